"""The commands that look something up."""

import asyncio
import re
from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Choice

from carcassonne_bot.chat.core.controls import one_of
from carcassonne_bot.chat.core.feature import answers, suggests
from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features import referee
from carcassonne_bot.chat.features.lookups import handlers, odds, replay_search, sentences
from carcassonne_bot.chat.features.lookups.rules_view import ruling_address
from carcassonne_bot.chat.features.lookups.views import LOOKUPS
from carcassonne_bot.games.seating import defaults
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.parsing.normalising import normalised
from carcassonne_bot.text.tiles import describe_square
from carcassonne_engine import Position
from carcassonne_engine.notation import cell_to_text
from carcassonne_renderer import spots_then_squares


@suggests
async def suggest_question(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    topics = await asyncio.to_thread(referee.suggest, request.tr, typed, await _setup_here(request))
    return [(topic.title, topic.key) for topic in topics]


@app_commands.command(name="rules", description="Our rules and scoring, or the referee's answer")
@app_commands.describe(question="Choose a question, or ask in your own words")
@app_commands.autocomplete(question=suggest_question)
@answers
async def show_rules(request: Request, question: str | None = None) -> Screen:
    if question is None:
        return await handlers.show_here(request, LookupKey("rules"))
    topics = await asyncio.to_thread(referee.ask, request.tr, question, await _setup_here(request))
    return await handlers.show_here(request, ruling_address(topics))


async def _setup_here(request: Request) -> Setup:
    if table := await request.table_if_any():
        return table.setup
    return await defaults.default_setup(request.manager, request.guild_id)


Suggestions = Iterable[tuple[str, str]]

_BOARD_VIEWS = ("board", "farms", "zoom", "words")


@suggests
async def suggest_square(request: Request, typed: str) -> Suggestions:
    position = await _countable(request)
    if position is None:
        return []
    choices = (
        (f"{number} · {describe_square(request.tr, position.board, cell)}", str(number))
        for number, cell in enumerate(spots_then_squares(position), 1)
    )
    wanted = normalised(typed).removeprefix("square").strip()
    return [choice for choice in choices if wanted in choice[0]]


@suggests
async def suggest_game(request: Request, typed: str) -> Suggestions:
    return [(game.label, game.id) for game in await replay_search.search(request, typed)]


@app_commands.command(name="score", description="The score, and what each figure stands to earn")
@answers
async def show_score(request: Request) -> Screen:
    return await handlers.show_here(request, LookupKey("score"))


@app_commands.command(name="board", description="The board: whole, closer, its farms, or in words")
@app_commands.describe(view="How to show it")
@app_commands.choices(view=[Choice(name=LOOKUPS[view].label, value=view) for view in _BOARD_VIEWS])
@answers
async def show_board(request: Request, view: str = "board") -> Screen:
    return await handlers.show_here(request, LookupKey(one_of(view, _BOARD_VIEWS)))


@app_commands.command(name="tiles", description="The tiles left to draw, and which fit where")
@app_commands.describe(square="An empty square: the tiles that fit it, and your chance of one")
@app_commands.autocomplete(square=suggest_square)
@answers
async def show_tiles(request: Request, square: str | None = None) -> Screen:
    if square is None or (position := await _countable(request)) is None:
        return await handlers.show_here(request, LookupKey("tiles"))
    cells = spots_then_squares(position)
    number = re.fullmatch(r"(?:square)? ?#? ?([0-9]+)\.?", normalised(square.partition("·")[0]))
    if number is None or not 1 <= int(number[1]) <= len(cells):
        raise Declined(odds.unknown_square(request.tr, square, len(cells)))
    return await handlers.show_here(
        request, LookupKey("square", cell_to_text(cells[int(number[1]) - 1]))
    )


@app_commands.command(name="log", description="What happened since your last move, and before")
@answers
async def show_log(request: Request) -> Screen:
    return await handlers.show_here(request, LookupKey("log"))


@app_commands.command(name="timer", description="Everyone's time left, and the next reminder")
@answers
async def show_timer(request: Request) -> Screen:
    return await handlers.show_here(request, LookupKey("timer"))


@app_commands.command(name="replay", description="A finished game as an animation, and its record")
@app_commands.describe(game="A player, a channel or a date; left out, the last game here")
@app_commands.autocomplete(game=suggest_game)
@answers
async def show_replay(request: Request, game: str | None = None) -> Screen:
    if game is None:
        last_here = await replay_search.last_finished_here(request)
        return await handlers.show(request, last_here, LookupKey("replay"))
    found = await replay_search.search(request, game)
    if not found:
        raise Declined(sentences.no_such_game(request.tr, game))
    if len(found) == 1:
        return await handlers.show(request, found[0].id, LookupKey("replay"))
    return await handlers.show_finished(request, found)


async def _countable(request: Request) -> Position | None:
    """The position of this channel's game, if it has begun and its tiles may be counted."""
    table = await request.table_if_any()
    return table.position if table and table.history and table.setup.aids else None
