"""The list of someone's games."""

import math
from collections.abc import Sequence

from discord import app_commands

from carcassonne_bot.chat.core import access, clock_status, problems
from carcassonne_bot.chat.core.controls import Control, Item, button, menu, option
from carcassonne_bot.chat.core.feature import Feature, answers, on
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.seats import ChooseGameToLeave
from carcassonne_bot.chat.features.votes import Resume, resume
from carcassonne_bot.games import people
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId, UserId
from carcassonne_bot.text import names
from carcassonne_bot.text.locale import Locale

_GAMES_PER_PAGE = 6


class ShowGames(Control, verb="games"):
    page: int


class ChooseGameToWake(Control, verb="wake"): ...


@app_commands.command(name="games", description="Your games here, those waiting for you first")
@answers
async def list_games(request: Request) -> Screen:
    return await show_page(request, ShowGames(0))


async def show_page(request: Request, control: ShowGames) -> Screen:
    return _games_screen(request.tr, await access.my_games(request), request.user_id, control.page)


async def wake(request: Request, _: ChooseGameToWake) -> Screen:
    game_id = GameId(request.value)
    await access.require_can_view(request, game_id)
    return await resume(request, Resume(GameRef(game_id)))


def _games_screen(tr: Locale, tables: Sequence[Table], user_id: UserId, page: int) -> Screen:
    if not tables:
        return Screen(tr("You are in no game in this server. Begin one with `/carcassonne start`."))
    page_count = math.ceil(len(tables) / _GAMES_PER_PAGE)
    page %= page_count  # after the last page comes the first
    first = page * _GAMES_PER_PAGE
    shown = dict(enumerate(tables[first : first + _GAMES_PER_PAGE], first + 1))
    heading, rows = tr("Your games"), _menus(tr, shown)
    if page_count > 1:
        heading = tr("Your games ({page} of {pages})", page=page + 1, pages=page_count)
        rows.append([button(tr("More games ▸"), ShowGames(page + 1))])
    entries = [
        f"**{number}.** {names.url(table.state.link)} {game_state(tr, table, user_id)}"
        for number, table in shown.items()
    ]
    return Screen(lines(f"## {heading}", entries), rows)


def _menus(tr: Locale, tables_by_number: dict[int, Table]) -> list[list[Item]]:
    gone, stopped = [], []
    for number, table in tables_by_number.items():
        state, label = table.state, tr("Game {number}", number=number)
        if state.hold == "gone":
            gone.append(option(label, state.id))
        if state.parked:
            stopped.append(option(label, state.id, tr.context("game", "Parked")))
        elif state.paused:
            stopped.append(option(label, state.id, tr.context("game", "Paused")))
    rows: list[list[Item]] = []
    if gone:
        rows.append([menu(tr("Leave a game whose channel is gone"), ChooseGameToLeave(), gone)])
    if stopped:
        rows.append([menu(tr("Wake a game"), ChooseGameToWake(), stopped)])
    return rows


def game_state(tr: Locale, table: Table, user_id: UserId) -> str:
    """Such as `your turn, due in 3 hours`."""
    state = table.state
    if state.hold:
        return lines(tr("⚠️ on hold"), "-# " + tr(problems.HOLDS[state.hold]))
    if state.current_seat is None:
        if people.waits_for(table, user_id):
            return tr("**waiting for you to agree**")
        return tr.context("game", "not started")
    seat = table.seats[state.current_seat]
    if seat.user_id == user_id:
        labels = [tr("**your turn**")]
    else:
        labels = [tr("{name} is up", name=names.who(tr, seat))]
    if state.parked:
        labels.append(tr.context("game", "💤 parked"))
    elif state.paused:
        labels.append(tr.context("game", "⏸️ paused"))
    elif due := clock_status.due(tr, table):
        labels.append(due)
    return tr.series(labels)


FEATURE = Feature(
    commands=[list_games], handlers=[on(ShowGames, show_page), on(ChooseGameToWake, wake)]
)
