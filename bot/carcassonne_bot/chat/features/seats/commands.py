"""The commands and controls for taking a seat and giving it up."""

from dataclasses import replace

from discord import app_commands

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import one_of
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features import lobby, tips
from carcassonne_bot.chat.features.seats import screens
from carcassonne_bot.chat.features.seats.screens import (
    AskToLeave,
    ChooseGameToLeave,
    GiveToComputer,
    LeaveGame,
    OfferToComputer,
    TakeSeat,
)
from carcassonne_bot.games import people
from carcassonne_bot.games.seating import lobbies, seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.text import names
from carcassonne_data import Colour
from carcassonne_engine.computer import LEVELS


@app_commands.command(name="join", description="Take a seat in this channel's game")
@app_commands.describe(colour="The colour of your meeples, if the game has not started")
@app_commands.choices(colour=lobby.COLOURS)
@answers
async def join(request: Request, colour: str | None = None) -> Screen:
    table = await request.table_here()
    offered = seats.available_seats(table)
    if len(offered) > 1 and table.state.seat_of(request.user_id) is None:
        return screens.choose_seat(request.tr, table, offered)
    return await _join(request, table.state.id, colour=lobby.colour_of(colour))


@app_commands.command(name="leave", description="Leave this channel's game, or offer your seat")
@answers
async def leave_game(request: Request) -> Screen:
    return await _leave(request, await request.table_here())


async def ask_to_leave(request: Request, control: AskToLeave) -> Screen:
    return await _leave(request, await request.manager.view(control.game.id))


async def choose_game_to_leave(request: Request, _: ChooseGameToLeave) -> Screen:
    await access.require_can_view(request, GameId(request.value))
    return await _leave(request, await request.manager.view(GameId(request.value)))


async def _leave(request: Request, table: Table) -> Screen:
    if table.state.status == "lobby":
        await request.manager.change(table.state.id, lobbies.leave, request.user_id)
        return Screen(request.tr("You have left the lobby."))
    return screens.confirm_leaving(request.tr, table, table.player(request.user_id))


async def press_leave(request: Request, control: LeaveGame) -> Screen:
    if control.how == "offer":
        await request.manager.change(control.game.id, seats.offer, request.user_id)
    else:
        await request.manager.change(control.game.id, seats.leave, request.user_id)
    return Screen(request.tr("You have left the game."))


async def take_seat(request: Request, control: TakeSeat) -> Screen:
    return await _join(request, control.game.id, seat=control.seat)


async def offer_to_computer(request: Request, control: OfferToComputer) -> Screen:
    table = await request.manager.view(control.game.id)
    table.player(request.user_id)  # refuses anyone who is not playing
    return screens.choose_level(request.tr, table, seats.offered_seat(table, control.seat).seat)


async def give_to_computer(request: Request, control: GiveToComputer) -> Screen:
    seat, level = control.seat, one_of(request.value, LEVELS)
    table = await request.manager.change(
        control.game.id, seats.give_to_computer, request.user_id, seat, level
    )
    return Screen(
        request.tr("{player} has the seat.", player=names.who(request.tr, table.seats[seat]))
    )


async def _join(
    request: Request, game_id: GameId, *, colour: Colour | None = None, seat: int | None = None
) -> Screen:
    table = await lobbies.join(request.manager, game_id, request.member, colour=colour, seat=seat)
    newcomer = await people.welcome(request.manager, request.user_id)
    joined = lobby.joined(request.tr, table, request.user_id, newcomer=newcomer)
    return replace(joined, rows=[await tips.offer_of_lessons(request)])
