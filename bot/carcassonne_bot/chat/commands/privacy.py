"""A person's own data. Every control acts on whoever presses it."""

import asyncio

from discord import app_commands

from carcassonne_bot.chat.control_types import EraseData, ExportData
from carcassonne_bot.chat.request import Commands, Request, answers, on
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens import privacy as screens
from carcassonne_bot.games import privacy


@app_commands.command(name="privacy", description="What is stored about you; export or erase it")
@answers
async def overview(request: Request) -> Screen:
    return screens.overview(request.services.host)


async def export(request: Request, _: ExportData) -> Screen:
    request.charge("export")
    data = await privacy.export(request.manager, request.user_id)
    return await asyncio.to_thread(screens.exported, data, request.interaction.filesize_limit)


async def erase(request: Request, control: EraseData) -> Screen:
    if control.step == "ask":
        return screens.confirm_erasing(await privacy.live_games(request.manager, request.user_id))
    await privacy.erase(request.manager, request.user_id)
    return screens.ERASED


COMMANDS: Commands = (overview,)
HANDLERS = [on(ExportData, export, aside=True), on(EraseData, erase)]
