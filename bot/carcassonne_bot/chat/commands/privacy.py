"""A person's own data. Every control acts on whoever presses it."""

import asyncio

from discord import app_commands

from carcassonne_bot.chat.controls import Control, one_of
from carcassonne_bot.chat.request import Commands, Handler, Request, answers
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens import privacy as screens
from carcassonne_bot.games import privacy


@app_commands.command(name="privacy", description="What is stored about you; export or erase it")
@answers
async def overview(request: Request) -> Screen:
    return screens.overview(request.services.host)


async def export(request: Request, _: Control) -> Screen:
    request.charge("export")
    data = await privacy.export(request.manager, request.user_id)
    return await asyncio.to_thread(screens.exported, data, request.interaction.filesize_limit)


async def erase(request: Request, control: Control) -> Screen:
    if one_of(control.argument(0), ("ask", "now")) == "ask":
        return screens.confirm_erasing(await privacy.live_games(request.manager, request.user_id))
    await privacy.erase(request.manager, request.user_id)
    return screens.ERASED


COMMANDS: Commands = (overview,)
HANDLERS = {"export": Handler(export, "aside"), "erase": Handler(erase)}
