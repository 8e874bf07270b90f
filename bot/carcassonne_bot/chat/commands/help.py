"""How to play."""

from discord import app_commands

from carcassonne_bot.chat.control_types import ShowHelp
from carcassonne_bot.chat.request import Commands, Request, answers, on
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens.help import first_move


@app_commands.command(name="help", description="How to play, on one screen")
@answers
async def show_help(request: Request) -> Screen:
    return await _help(request)


async def press_help(request: Request, _: ShowHelp) -> Screen:
    return await _help(request)


async def _help(request: Request) -> Screen:
    table = await request.table_if_any()
    return first_move(table.setup.rules if table else None)


COMMANDS: Commands = (show_help,)
HANDLERS = [on(ShowHelp, press_help)]
