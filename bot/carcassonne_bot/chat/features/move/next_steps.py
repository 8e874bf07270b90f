"""Where a player can go once a move is played or queued. Nothing moves on by itself."""

import discord

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import Item, button, link, main_button
from carcassonne_bot.chat.core.links import PlayGame, ShowGames, my_games_button
from carcassonne_bot.chat.core.request import NETWORK_ERRORS, Request
from carcassonne_bot.chat.features.move.buttons import OpenPlan
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.text import names
from carcassonne_engine.insights import draws_left


async def after_move(request: Request, table: Table) -> list[Item]:
    tr, state = request.tr, table.state
    own = state.seat_of(request.user_id)
    if state.status != "playing" or own is None:
        result = link(tr("See the result"), names.url(state.link))
        return [await next_game(request, table), result]
    again = PlayGame(GameRef(state.id))
    if own is table.current:
        other = await next_game(request, table, goes_on=True)
        return [main_button(tr("Your turn again"), again), other]
    if table.current.computer and table.people_seated == [own]:  # it answers within seconds
        other = await next_game(request, table, goes_on=True)
        return [main_button(tr("Next turn"), again), other]
    buttons = [await next_game(request, table)]
    if table.setup.plans and draws_left(table.position, own.seat):
        buttons.append(button(tr.context("button", "Plan"), OpenPlan(state.ref)))
    return buttons


async def next_game(request: Request, table: Table, *, goes_on: bool = False) -> Item:
    """The most urgent other game that waits for the player, or else the list of all.

    `goes_on`: they can play on in this game, which is then the main thing to do.
    """
    tr = request.tr
    try:
        to_move = await access.my_games(request, to_move=True)
    except (StorageError, discord.HTTPException, *NETWORK_ERRORS):
        return my_games_button(tr)  # the move is saved, so this must not be told as a failure
    if not to_move and not goes_on:
        return button(tr("All caught up · My games"), ShowGames(0))
    waiting = [other for other in to_move if other.state.id != table.state.id]
    if not waiting:
        return my_games_button(tr)
    label = tr.plural(
        "Next game: {game} ({n} waiting)",
        "Next game: {game} ({n} waiting)",
        len(waiting),
        game=names.game_name(tr, waiting[0].seats, waiting[0].current),
    )
    style = button if goes_on else main_button
    return style(label, PlayGame(GameRef(waiting[0].state.id)))
