"""News of the table. A state is told while it holds, and then becomes a line of history."""

from collections.abc import Sequence
from typing import assert_never

from carcassonne_bot.chat.control_types import OfferToComputer, Rematch, Resume, TakeSeat
from carcassonne_bot.chat.controls import button, main_button
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.wording import names
from carcassonne_bot.chat.wording.basics import dated
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import (
    Abandoned,
    Away,
    Moved,
    Parked,
    Paused,
    SeatEvent,
    SeatOpenCause,
    SeatOpened,
)

State = SeatOpened | Away | Paused | Parked

_WHY_OPEN: dict[SeatOpenCause, str] = {
    "player": "has left and offers their seat",
    "left_server": "is no longer in this server",
    "timeout": "has missed three turns in a row",
    "vote": "could not be waited for, and the table has opened their seat",
    "moderator": "has had their seat opened by a moderator",
}
_WHY_PARKED = {
    "overdue": "this turn is 14 days overdue",
    "unattended": "nobody has moved for a whole round",
}


def news(table: Table, state: State) -> Screen | None:
    """None if it no longer holds."""
    row = table.row
    resume = [[main_button("Resume", Resume(row.ref))]]
    match state:
        case SeatOpened():
            return seat_opened(table, state)
        case Away(seat) if row.live and table.seats[seat].away_until > table.now:
            who, until = names.who(table.seats[seat]), dated(table.seats[seat].away_until)
            if table.seats[seat].state != "left":
                return Screen(f"🏖️ {who} is away until {until}.", lasting=True)
        case Paused() if row.live and row.paused:
            return Screen("⏸️ The game is paused, and the clock with it.", resume, lasting=True)
        case Parked(cause) if row.live and row.parked:
            text = (
                f"💤 I have parked this game, as {_WHY_PARKED[cause]}. It waits, without"
                " pings. Any player can wake it here, or from `/carcassonne games`."
            )
            return Screen(text, resume, lasting=True)
    return None


def seat_opened(table: Table, notice: SeatOpened, pings: Sequence[UserId] = ()) -> Screen | None:
    seat = table.seats[notice.seat]
    if not table.row.live or seat.state not in ("open", "vacant"):
        return None
    why = _WHY_OPEN[notice.cause]
    if seat.state == "vacant" and notice.cause != "left_server":
        why = _WHY_OPEN["player"]
    keep = " Until then, they get it back with `/carcassonne join`." if seat.state == "open" else ""
    text = (
        f"🪑 {names.addressed(seat, pings)} {why}. Anyone can take the seat, with its"
        f" {table.position.scores[seat.seat]} points and its figures.{keep}"
    )
    buttons = [
        main_button("Take the seat", TakeSeat(table.row.ref, seat.seat)),
        button("Give it to the computer", OfferToComputer(table.row.ref, seat.seat)),
    ]
    return Screen(text, [buttons], pings=pings, lasting=True)


def past(table: Table, state: State) -> Screen:
    match state:
        case SeatOpened(seat):
            return Screen(f"-# 🪑 The {table.seats[seat].colour} seat was on offer for a while.")
        case Away(seat):
            dot = names.DOTS[table.seats[seat].colour]
            return Screen(f"-# 🏖️ {dot} was away for a while.")
        case Paused():
            return Screen("-# ⏸️ The game was paused for a while.")
        case Parked():
            return Screen("-# 💤 The game was parked for a while.")
        case _:
            assert_never(state)


def history(table: Table, event: SeatEvent | Abandoned | Moved) -> Screen | None:
    match event:
        case SeatEvent():
            return _seat_event(table, event)
        case Abandoned():
            return _abandoned(table, event)
        case Moved():
            return Screen(f"A moderator has moved this game to {names.channel(table.row)}.")
        case _:
            assert_never(event)


def _seat_event(table: Table, notice: SeatEvent) -> Screen | None:
    seat = table.seats[notice.seat]
    who = names.who(seat)
    match notice.event:
        case "left":
            return Screen(f"{who} has left the game. Their figures stay, and they rank last.")
        case "forfeited":
            return Screen(f"{who} ran out of time and forfeits. Their figures stay on the board.")
        case "substitute":
            return Screen(f"{who} has taken the {seat.colour} seat.")
        case "resumed":
            return Screen(f"▶️ {who} has resumed the game.")
        case "taken_back":
            return Screen(f"↩️ The last move of {who} is taken back.")
        case "back":
            return None  # the notice of the holiday is edited instead
        case _:
            assert_never(notice.event)


def _abandoned(table: Table, notice: Abandoned) -> Screen:
    who = "" if notice.seat is None else names.who(table.seats[notice.seat])
    match notice.event:
        case "abandoned" if who:
            return Screen(f"{who} has abandoned this game. It has no result.")
        case "abandoned":
            return Screen("This game was abandoned by everyone's vote. It has no result.")
        case "ended_by_moderator":
            return Screen("A moderator has ended this game. It has no result.")
        case "called_off":
            again = main_button("Start again", Rematch(table.row.ref))
            text = f"{who} left before everyone had moved, so this game is called off, unrated."
            return Screen(text, [[again]])
        case _:
            assert_never(notice.event)
