"""Someone's games on one screen, from which each turn can be played without leaving it."""

from collections.abc import Sequence
from contextlib import suppress

from discord import app_commands

from carcassonne_bot.chat.core import access, clock_status, problems
from carcassonne_bot.chat.core.controls import Control, Item, button, menu, option
from carcassonne_bot.chat.core.feature import Feature, answers, on
from carcassonne_bot.chat.core.links import PlayGame, ShowGames, play_rows
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines, text_length
from carcassonne_bot.chat.features.move import private_board
from carcassonne_bot.chat.features.seats import ChooseGameToLeave
from carcassonne_bot.chat.features.votes import Resume, resume
from carcassonne_bot.games import people, votes
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.errors import CorruptGame
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId, UserId
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import facts
from carcassonne_bot.text.locale import Locale

_GAMES_PER_PAGE = 6
_PAGE_LENGTH = 1700


class ChooseGameToWake(Control, verb="wake"): ...


@app_commands.command(name="games", description="Your games, and a way to play each turn from here")
@answers
async def list_games(request: Request) -> Screen:
    return await _inbox(request)


async def show_page(request: Request, control: ShowGames) -> Screen:
    return await _inbox(request, control.page)


async def play(request: Request, control: PlayGame) -> Screen:
    table = await request.manager.view(control.game.id)
    if table.state.status == "playing" and table.current.user_id == request.user_id:
        return private_board(request.tr, table)
    return await _inbox(request, note=request.tr("It is not your turn in that game just now."))


async def wake(request: Request, _: ChooseGameToWake) -> Screen:
    game_id = GameId(request.value)
    await access.require_can_view(request, game_id)
    resumed = await resume(request, Resume(GameRef(game_id)))
    return await _inbox(request, note=resumed.text)


async def _inbox(request: Request, page: int = 0, note: str | None = None) -> Screen:
    tr, user_id = request.tr, request.user_id
    tables = [await _with_position(request, each) for each in await access.my_games(request)]
    if not tables:
        none = tr("You have no game going here. Begin one with `/carcassonne start`.")
        return Screen(lines(note, none))
    tables.sort(key=lambda table: not people.is_to_move(table, user_id))
    entries = [_entry(tr, number, table, user_id) for number, table in enumerate(tables, 1)]
    all_pages = _pages(entries)
    page %= len(all_pages)  # after the last page comes the first
    shown = {index + 1: tables[index] for index in all_pages[page]}

    waiting = sum(people.is_to_move(table, user_id) for table in tables)
    if waiting:
        heading = tr.plural("Your turn in {n} game", "Your turn in {n} games", waiting)
    else:
        heading = tr("No turn waits for you")
    playable = {n: table for n, table in shown.items() if people.is_to_move(table, user_id)}
    rows = [*play_rows(tr, playable), *_menus(tr, shown)]
    if len(all_pages) > 1:
        label = tr("More games ({page} of {pages}) ▸", page=page + 1, pages=len(all_pages))
        rows.append([button(label, ShowGames(page + 1))])
    return Screen(lines(note, f"## {heading}", (entries[number - 1] for number in shown)), rows)


async def _with_position(request: Request, summary: Table) -> Table:
    """A lobby or a frozen game has none, and stays a summary."""
    if summary.state.status == "playing" and summary.state.hold != "frozen":
        with suppress(CorruptGame):
            return await request.manager.view(summary.state.id)
    return summary


def _pages(entries: Sequence[str]) -> list[list[int]]:
    """The indexes of the entries on each page."""
    pages: list[list[int]] = [[]]
    for index, entry in enumerate(entries):
        text = lines((entries[earlier] for earlier in pages[-1]), entry)
        if len(pages[-1]) == _GAMES_PER_PAGE or text_length(text) > _PAGE_LENGTH:
            pages.append([])
        pages[-1].append(index)
    return pages


def _entry(tr: Locale, number: int, table: Table, user_id: UserId) -> str:
    state, own = table.state, table.state.seat_of(user_id)
    if own is None:  # they left while the list was being made
        return f"**{number}.** {names.url(state.link)}"
    status = game_state(tr, table, user_id)
    if people.is_to_move(table, user_id) and not state.hold:  # its button says whose turn it is
        status = clock_status.due(tr, table) or status
    tiles_left = None
    if table.history:
        tiles_left = tr.plural("{n} tile left", "{n} tiles left", table.position.tiles_left)
    return lines(
        f"**{number}.** {facts(_players(tr, table, own), tiles_left)}",
        f"-# {facts(status, names.url(state.link))}",
        f"-# {tr(problems.HOLDS[state.hold])}" if state.hold else None,
        (_vote_line(tr, table, vote.id) for vote in votes.awaiting(table, own)),
    )


def _players(tr: Locale, table: Table, own: Seat) -> str:
    """Such as `🔵 Bo 28 · you 34`."""
    if table.history is None:
        return names.game_title(tr, table.seats, own)
    scores = table.position.scores
    others = [
        names.dotted(seat.colour, names.escaped(tr, names.short_name(tr, seat)))
        + f" **{scores[seat.seat]}**"
        for seat in table.seats
        if seat is not own
    ]
    return facts(*others, tr("you **{points}**", points=scores[own.seat]))


def game_state(tr: Locale, table: Table, user_id: UserId) -> str:
    """Such as `your turn · due in 3 hours`."""
    state = table.state
    if state.hold:
        return tr("⚠️ on hold")
    if state.current_seat is None:
        if people.waits_for(table, user_id):
            return tr("**waiting for you to agree**")
        return tr.context("game", "not started")
    if state.parked:
        return tr.context("game", "💤 parked")
    if state.paused:
        return tr.context("game", "⏸️ paused")
    if table.current.user_id == user_id:
        return facts(tr("**your turn**"), clock_status.due(tr, table))
    up = tr("{name} is up", name=names.who(tr, table.current))
    return facts(up, clock_status.due(tr, table))


def _vote_line(tr: Locale, table: Table, vote_id: str) -> str:
    ballot = table.state.link._replace(message_id=table.state.posted.ballots.get(vote_id))
    return tr("🗳️ [A vote waits for you]({link})", link=names.url(ballot))


def _menus(tr: Locale, tables_by_number: dict[int, Table]) -> list[list[Item]]:
    gone, stopped = [], []
    for number, table in tables_by_number.items():
        state, label = table.state, tr("Game {number}", number=number)
        if state.hold == "gone":
            gone.append(option(label, state.id))
        elif state.parked:
            stopped.append(option(label, state.id, tr.context("game", "Parked")))
        elif state.paused:
            stopped.append(option(label, state.id, tr.context("game", "Paused")))
    rows: list[list[Item]] = []
    if gone:
        rows.append([menu(tr("Leave a game whose channel is gone"), ChooseGameToLeave(), gone)])
    if stopped:
        rows.append([menu(tr("Wake a game"), ChooseGameToWake(), stopped)])
    return rows


FEATURE = Feature(
    commands=[list_games],
    handlers=[on(ShowGames, show_page), on(PlayGame, play), on(ChooseGameToWake, wake)],
    in_direct_messages=True,
)
