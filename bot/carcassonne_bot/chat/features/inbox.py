"""The list of someone's games."""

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


class ShowGames(Control, verb="games"):
    page: int


class ChooseGameToWake(Control, verb="wake"): ...


GAMES_A_PAGE = 6


def my_games(tr: Locale, tables: Sequence[Table], user_id: UserId, page: int) -> Screen:
    if not tables:
        return Screen("You are in no game in this server. Begin one with `/carcassonne start`.")
    page_count = -(-len(tables) // GAMES_A_PAGE)
    page %= page_count
    shown = list(enumerate(tables, 1))[page * GAMES_A_PAGE :][:GAMES_A_PAGE]
    text = lines(
        "## Your games" + (f" ({page + 1} of {page_count})" if page_count > 1 else ""),
        [
            f"**{number}.** {names.url(t.state.link)} {game_state(tr, t, user_id)}"
            for number, t in shown
        ],
    )
    stopped = [
        option(f"Game {number}", table.state.id, "Parked" if table.state.parked else "Paused")
        for number, table in shown
        if table.state.parked or table.state.paused
    ]
    gone = [option(f"Game {n}", table.state.id) for n, table in shown if table.state.hold == "gone"]
    rows: list[list[Item]] = [
        [menu("Leave a game whose channel is gone", ChooseGameToLeave(), gone)] if gone else [],
        [menu("Wake a game", ChooseGameToWake(), stopped)] if stopped else [],
        [button("More games ▸", ShowGames(page + 1))] if page_count > 1 else [],
    ]
    return Screen(text, rows)


def game_state(tr: Locale, table: Table, user_id: UserId) -> str:
    state = table.state
    if state.hold:
        return f"⚠️ on hold\n-# {tr(problems.HOLDS[state.hold])}"
    if state.current_seat is None:
        return "**waiting for you to agree**" if people.waits_for(table, user_id) else "not started"
    up = table.seats[state.current_seat]
    turn = "**your turn**" if up.user_id == user_id else f"{names.who(tr, up)} is up"
    stopped = (
        "💤 parked" if state.parked else "⏸️ paused" if state.paused else clock_status.due(tr, table)
    )
    return f"{turn}, {stopped}" if stopped else turn


@app_commands.command(name="games", description="Your games here, those waiting for you first")
@answers
async def list_games(request: Request) -> Screen:
    return my_games(request.tr, await access.my_games(request), request.user_id, 0)


async def turn_page(request: Request, control: ShowGames) -> Screen:
    return my_games(request.tr, await access.my_games(request), request.user_id, control.page)


async def wake(request: Request, _: ChooseGameToWake) -> Screen:
    await access.require_can_view(request, GameId(request.value))
    return await resume(request, Resume(GameRef(GameId(request.value))))


FEATURE = Feature(
    commands=[list_games], handlers=[on(ShowGames, turn_page), on(ChooseGameToWake, wake)]
)
