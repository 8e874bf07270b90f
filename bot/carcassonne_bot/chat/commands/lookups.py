"""The commands that look something up. Each only names a lookup; `looking` shows it."""

import re
from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Choice

from carcassonne_bot.chat import archive
from carcassonne_bot.chat.commands import looking
from carcassonne_bot.chat.controls import one_of
from carcassonne_bot.chat.errors import Declined
from carcassonne_bot.chat.parsing.text import normalised
from carcassonne_bot.chat.request import Commands, Request, answers, suggests
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens.lookups.catalogue import LOOKUPS
from carcassonne_bot.chat.screens.lookups.look import Address
from carcassonne_bot.chat.wording import lookups as words
from carcassonne_bot.chat.wording import odds
from carcassonne_bot.chat.wording.tiles import describe_square
from carcassonne_engine import Position
from carcassonne_engine.notation import cell_to_text
from carcassonne_renderer import spots_then_squares

Suggestions = Iterable[tuple[str, str]]

_BOARD_VIEWS = ("board", "farms", "zoom", "words")


@suggests
async def suggest_square(request: Request, typed: str) -> Suggestions:
    position = await _countable(request)
    if position is None:
        return []
    choices = (
        (f"{number} · {describe_square(position.board, cell)}", str(number))
        for number, cell in enumerate(spots_then_squares(position), 1)
    )
    wanted = normalised(typed).removeprefix("square").strip()
    return [choice for choice in choices if wanted in choice[0]]


@suggests
async def suggest_game(request: Request, typed: str) -> Suggestions:
    return [(game.label, game.id) for game in await archive.search(request, typed)]


@app_commands.command(name="score", description="The score, and what each figure stands to earn")
@answers
async def score(request: Request) -> Screen:
    return await looking.show_here(request, Address("score"))


@app_commands.command(name="board", description="The board: whole, closer, its farms, or in words")
@app_commands.describe(view="How to show it")
@app_commands.choices(view=[Choice(name=LOOKUPS[view].label, value=view) for view in _BOARD_VIEWS])
@answers
async def board(request: Request, view: str = "board") -> Screen:
    return await looking.show_here(request, Address(one_of(view, _BOARD_VIEWS)))


@app_commands.command(name="tiles", description="The tiles left to draw, and which fit where")
@app_commands.describe(square="An empty square: the tiles that fit it, and your chance of one")
@app_commands.autocomplete(square=suggest_square)
@answers
async def tiles(request: Request, square: str | None = None) -> Screen:
    if square is None or (position := await _countable(request)) is None:
        return await looking.show_here(request, Address("tiles"))
    cells = spots_then_squares(position)
    number = re.fullmatch(r"(?:square)? ?#? ?([0-9]+)\.?", normalised(square.partition("·")[0]))
    if number is None or not 1 <= int(number[1]) <= len(cells):
        raise Declined(odds.unknown_square(square, len(cells)))
    return await looking.show_here(
        request, Address("square", cell_to_text(cells[int(number[1]) - 1]))
    )


@app_commands.command(name="log", description="What happened since your last move, and before")
@answers
async def log(request: Request) -> Screen:
    return await looking.show_here(request, Address("log"))


@app_commands.command(name="timer", description="Everyone's time left, and the next reminder")
@answers
async def timer(request: Request) -> Screen:
    return await looking.show_here(request, Address("timer"))


@app_commands.command(name="replay", description="A finished game as an animation, and its record")
@app_commands.describe(game="A player, a channel or a date; left out, the last game here")
@app_commands.autocomplete(game=suggest_game)
@answers
async def replay(request: Request, game: str | None = None) -> Screen:
    if game is None:
        last_here = await archive.last_finished_here(request)
        return await looking.show(request, last_here, Address("replay"))
    found = await archive.search(request, game)
    if not found:
        raise Declined(words.no_such_game(game))
    if len(found) == 1:
        return await looking.show(request, found[0].id, Address("replay"))
    return await looking.show_finished(request, found)


async def _countable(request: Request) -> Position | None:
    """The position of this channel's game, if it has begun and its tiles may be counted."""
    table = await request.table_if_any()
    return table.position if table and table.history and table.setup.aids else None


COMMANDS: Commands = (score, board, tiles, log, timer, replay)
HANDLERS = looking.HANDLERS
