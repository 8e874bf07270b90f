"""Leaving a game, and open seats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, assert_never

from carcassonne_bot.chat.core.controls import (
    Control,
    button,
    danger_button,
    main_button,
    menu,
    option,
)
from carcassonne_bot.chat.core.delivery import Delivery
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.cancel import Cancel
from carcassonne_bot.chat.features.lobby import Rematch
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.seating import seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.model import notices
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import SeatOpenCause
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names, setup_summary
from carcassonne_bot.text.locale import Locale


class LeaveGame(Control, verb="leave"):
    game: GameRef
    how: Literal["now", "offer"]


class ChooseGameToLeave(Control, verb="leave_which"): ...


class TakeSeat(Control, verb="sit"):
    game: GameRef
    seat: int


class OfferToComputer(Control, verb="seat_computer"):
    game: GameRef
    seat: int


class GiveToComputer(Control, verb="seat_level"):
    game: GameRef
    seat: int


async def post_open_seat(delivery: Delivery, notice: notices.SeatOpened) -> Receipt:
    """Its player is told: by this message, or by another once they are awake."""
    awake = reminders.awake(delivery.table, [delivery.table.seats[notice.seat].user_id])
    screen = open_seat_notice(delivery.tr, delivery.table, notice, awake)
    if not screen.lasting:
        return Receipt()

    def effect(table: Table) -> None:
        if not awake:
            table.alert("seat_opened", table.seats[notice.seat])

    return await delivery.send(screen, notice, effect)


LEFT_LOBBY = Screen("You have left the lobby.")
LEFT = Screen("You have left the game.")
_LEAVING = {
    "called_off": "Not everyone has moved yet, so it is called off, with no result.",
    "ending": "The game ends, your figures stay on the board, and you rank last.",
    "playing_on": "The others play on, your figures stay on the board, and you rank last.",
}


def confirm_leaving(tr: Locale, table: Table, seat: Seat) -> Screen:
    text = f"Leave this game? {_LEAVING[seats.leaving_brings(table, seat)]}"
    buttons = [danger_button("Leave", LeaveGame(table.state.ref, "now"))]
    if seats.can_offer(table, seat):
        text += " Or offer your seat, so that a substitute can play on."
        buttons.append(danger_button("Offer my seat", LeaveGame(table.state.ref, "offer")))
    return Screen(text, [[*buttons, button("Stay", Cancel())]])


def choose_seat(tr: Locale, table: Table, seats: Sequence[Seat]) -> Screen:
    buttons = [
        button(
            f"{names.DOTS[seat.colour]} {table.position.scores[seat.seat]} points",
            TakeSeat(table.state.ref, seat.seat),
        )
        for seat in seats
    ]
    return Screen("Which open seat do you take?", [buttons[:3], buttons[3:]])


def choose_level(tr: Locale, table: Table, seat: int) -> Screen:
    levels = [option(key.title(), key, about) for key, about in setup_summary.LEVELS.items()]
    control = GiveToComputer(table.state.ref, seat)
    return Screen("How well should the computer play?", [[menu("Choose a level", control, levels)]])


def given_to_computer(tr: Locale, seat: Seat) -> Screen:
    return Screen(f"{names.who(tr, seat)} has the seat.")


_WHY_OPEN: dict[SeatOpenCause, str] = {
    "player": "has left and offers their seat",
    "left_server": "is no longer in this server",
    "timeout": "has missed three turns in a row",
    "vote": "could not be waited for, and the table has opened their seat",
    "moderator": "has had their seat opened by a moderator",
}


def open_seat_notice(
    tr: Locale,
    table: Table,
    notice: notices.SeatOpened,
    pings: Sequence[UserId] = (),
    *,
    replaced: bool = False,
) -> Screen:
    seat = table.seats[notice.seat]
    if replaced or not table.state.is_active or seat.state not in ("open", "vacant"):
        return Screen(f"-# 🪑 The {seat.colour} seat was on offer for a while.")
    why = _WHY_OPEN[notice.cause]
    if seat.state == "vacant" and notice.cause != "left_server":
        why = _WHY_OPEN["player"]
    keep = " Until then, they get it back with `/carcassonne join`." if seat.state == "open" else ""
    text = (
        f"🪑 {names.addressed(tr, seat, pings)} {why}. Anyone can take the seat, with its"
        f" {table.position.scores[seat.seat]} points and its figures.{keep}"
    )
    buttons = [
        main_button("Take the seat", TakeSeat(table.state.ref, seat.seat)),
        button("Give it to the computer", OfferToComputer(table.state.ref, seat.seat)),
    ]
    return Screen(text, [buttons], pings=pings, lasting=True)


SeatNews = notices.Left | notices.VacantSeatForfeited | notices.SeatTaken | notices.CalledOff


def seat_news(tr: Locale, table: Table, notice: SeatNews) -> Screen:
    seat = table.seats[notice.seat]
    who = names.who(tr, seat)
    match notice:
        case notices.Left():
            return Screen(f"{who} has left the game. Their figures stay, and they rank last.")
        case notices.VacantSeatForfeited():
            return Screen(f"{who} ran out of time and forfeits. Their figures stay on the board.")
        case notices.SeatTaken():
            return Screen(f"{who} has taken the {seat.colour} seat.")
        case notices.CalledOff():
            again = main_button("Start again", Rematch(table.state.ref))
            text = f"{who} left before everyone had moved, so this game is called off, unrated."
            return Screen(text, [[again]])
        case _:
            assert_never(notice)
