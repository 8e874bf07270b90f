"""The commands and controls that look something up: which game is meant, and which lookup."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from discord import app_commands
from discord.app_commands import Choice

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import ControlId, one_of
from carcassonne_bot.chat.core.feature import answers, suggests
from carcassonne_bot.chat.core.lookup_link import LookupKey, ShowLookup, View
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features import referee
from carcassonne_bot.chat.features.lookups import (
    board,
    board_in_words,
    log,
    no_game,
    replay,
    rules,
    score,
    tiles,
)
from carcassonne_bot.chat.features.lookups.answers import (
    Answer,
    ChooseLookup,
    ShareLookup,
    private_screen,
    shared_screen,
)
from carcassonne_bot.games import channels, people
from carcassonne_bot.games.results import archive
from carcassonne_bot.games.seating import defaults
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import NO_GAME, GameId
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Position
from carcassonne_engine.notation import cell_to_text

_BOARD_VIEWS: dict[View, str] = {
    "board": "Board",
    "farms": "Farms",
    "zoom": "Zoom in",
    "words": "Board in words",
}
_WITH_A_PICTURE: set[View] = {
    "score", "board", "zoom", "farms", "tiles", "squares", "square", "replay",
}  # fmt: skip
_BEFORE_PLAY: set[View] = {"rules", "ruling", "timer"}  # these have an answer in a lobby too
_ANIMATION_COST = 10  # in pictures, towards one person's quota


@app_commands.command(name="score", description="The score, and what each figure stands to earn")
@answers
async def show_score(request: Request) -> Screen:
    return await _show_here(request, LookupKey("score"))


@app_commands.command(name="board", description="The board: whole, closer, its farms, or in words")
@app_commands.describe(view="How to show it")
@app_commands.choices(view=[Choice(name=name, value=view) for view, name in _BOARD_VIEWS.items()])
@answers
async def show_board(request: Request, view: str = "board") -> Screen:
    return await _show_here(request, LookupKey(one_of(view, _BOARD_VIEWS)))


@suggests
async def suggest_square(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    position = await _position_with_aids(request)
    return tiles.suggest_squares(request.tr, position, typed) if position else []


@app_commands.command(name="tiles", description="The tiles left to draw, and which fit where")
@app_commands.describe(square="An empty square: the tiles that fit it, and your chance of one")
@app_commands.autocomplete(square=suggest_square)
@answers
async def show_tiles(request: Request, square: str | None = None) -> Screen:
    if square is not None and (position := await _position_with_aids(request)):
        cell = tiles.parse_square(request.tr, position, square)
        return await _show_here(request, LookupKey("square", cell_to_text(cell)))
    return await _show_here(request, LookupKey("tiles"))


@app_commands.command(name="log", description="What happened since your last move, and before")
@answers
async def show_log(request: Request) -> Screen:
    return await _show_here(request, LookupKey("log"))


@app_commands.command(name="timer", description="Everyone's time left, and the next reminder")
@answers
async def show_timer(request: Request) -> Screen:
    return await _show_here(request, LookupKey("timer"))


@suggests
async def suggest_game(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    return [(game.label, game.id) for game in await replay.search(request, typed)]


@app_commands.command(name="replay", description="A finished game as an animation, and its record")
@app_commands.describe(game="A player, a channel or a date; left out, the last game here")
@app_commands.autocomplete(game=suggest_game)
@answers
async def show_replay(request: Request, game: str | None = None) -> Screen:
    tr, key = request.tr, LookupKey("replay")
    if game is None:
        last = await archive.last_in_channel(request.manager, request.guild_id, request.channel_id)
        return await _show(request, last, key)
    found = await replay.search(request, game)
    if not found:
        raise Declined(replay.not_found(tr, game))
    if len(found) == 1:
        return await _show(request, found[0].id, key)
    return private_screen(tr, None, key, replay.choose_game(tr, found), in_its_channel=False)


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
        return await _show_here(request, LookupKey("rules"))
    topics = await asyncio.to_thread(referee.ask, request.tr, question, await _setup_here(request))
    return await _show_here(request, rules.ruling_key(topics))


async def look(request: Request, control: ShowLookup) -> Screen:
    return await _show(request, control.game.id, control.key)


async def browse(request: Request, _: ChooseLookup) -> Screen:
    chosen = ShowLookup.read(ControlId.parse(request.value))
    if chosen.game.id:
        await access.require_can_view(request, chosen.game.id)
    return await look(request, chosen)


async def share(request: Request, control: ShareLookup) -> None:
    tr = request.tr
    access.require_can_post(request)
    request.charge("share")
    game = await request.manager.view(control.game.id) if control.game.id else None
    public = await request.in_public(game.state.language if game else None)
    table, answer = await _load_and_answer(public, control.game.id, control.key)
    if not _in_its_channel(request, table):
        raise Declined(tr("A game can be shown to the table only in its own channel."))
    if not answer.shareable:
        raise Declined(tr("There is nothing to show the table there."))
    screen = shared_screen(public.tr, table, control.key, answer, request.member.name)
    await request.tell_everyone(public.tr, screen)


def look_up(tr: Locale, table: Table, reader: Seat | None, key: LookupKey) -> Answer:
    """`reader` is the asker's seat, or None for a spectator."""
    if table.history is None and key.view not in _BEFORE_PLAY:
        return Answer(tr("Not started"), [no_game.not_started(tr, table)], shareable=False)
    match key.view:
        case "score":
            return score.score(tr, table, reader, key.detail)
        case "farms":
            return score.farms(tr, table, reader)
        case "board":
            return board.board(tr, table)
        case "zoom":
            return board.zoom(tr, table, reader, key.detail)
        case "words":
            return board_in_words.overview(tr, table, reader)
        case "spot":
            return board_in_words.spot(tr, table, reader, key.detail)
        case "map":
            return board_in_words.every_tile(tr, table)
        case "tiles" | "unseen" | "squares" | "square" | "fitting":
            return tiles.tiles(tr, table, reader, key.view, key.detail)
        case "log":
            return log.log(tr, table, reader)
        case "rules":
            return rules.rules(tr, table.setup, table.state.id)
        case "ruling":
            return rules.ruling(tr, table.setup, table.state.id, key.detail)
        case "timer":
            return rules.timer(tr, table)
        case "replay":
            return replay.replay(tr, table)
        case _:
            assert_never(key.view)


async def _show_here(request: Request, key: LookupKey) -> Screen:
    """Look at this channel's game. If it has none, its last game may be the one that is meant."""
    game_id = await channels.active_game(request.manager, request.channel_id)
    if game_id is None:
        in_thread = request.place.parent_id is not None
        if in_thread or (key.view not in _BEFORE_PLAY and not await access.my_games(request)):
            game_id = await channels.last_game(request.manager, request.channel_id)
    return await _show(request, game_id, key)


async def _show(request: Request, game_id: GameId | None, key: LookupKey) -> Screen:
    """The caller has made sure that the asker may view the game."""
    table, answer = await _load_and_answer(request, game_id, key)
    here = _in_its_channel(request, table)
    is_up = table is not None and people.is_to_move(table, request.user_id)
    return private_screen(request.tr, table, key, answer, in_its_channel=here, is_up=is_up)


async def _load_and_answer(
    request: Request, game_id: GameId | None, key: LookupKey
) -> tuple[Table | None, Answer]:
    if not game_id:
        return None, await _answer_without_game(request, key)
    if key.view in _WITH_A_PICTURE:
        request.require_quota("picture")
    table = await request.manager.view(game_id)
    if key.view == "replay" and table.state.status == "finished":
        request.charge("picture", _ANIMATION_COST - 1)  # the last is charged when it is drawn
    reader = table.state.seat_of(request.user_id)
    # In a thread, since some lookups replay the whole game or try every tile on every square.
    return table, await asyncio.to_thread(look_up, request.tr, table, reader, key)


async def _answer_without_game(request: Request, key: LookupKey) -> Answer:
    tr = request.tr
    if key.view == "replay":
        return replay.choose_game(tr, await replay.search(request))
    own_games = await access.my_games(request)
    if key.view not in ("rules", "ruling"):
        last_here = await channels.last_game(request.manager, request.channel_id)
        return no_game.choose_game(tr, key, request.user_id, own_games, last_here)
    setup = await defaults.default_setup(request.manager, request.guild_id)
    if key.view == "rules":
        answer = rules.rules(tr, setup, NO_GAME)
    else:
        answer = rules.ruling(tr, setup, NO_GAME, key.detail)
    return replace(answer, menus=[*answer.menus, no_game.games_menu(tr, key, own_games)])


def _in_its_channel(request: Request, table: Table | None) -> bool:
    """An answer about no game, such as the server's rules, belongs in any channel."""
    return table is None or table.state.channel_id == request.channel_id


async def _position_with_aids(request: Request) -> Position | None:
    """Of this channel's game, if it has begun and its tiles may be counted."""
    table = await request.table_if_any()
    return table.position if table and table.history and table.setup.aids else None


async def _setup_here(request: Request) -> Setup:
    if table := await request.table_if_any():
        return table.setup
    return await defaults.default_setup(request.manager, request.guild_id)
