"""News of the table."""

from collections.abc import Sequence
from typing import assert_never

from carcassonne_bot.chat.control_types import OfferToComputer, Rematch, Resume, TakeSeat
from carcassonne_bot.chat.controls import button, main_button
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.wording import names
from carcassonne_bot.chat.wording.basics import dated
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import notices
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import SeatOpenCause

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


def open_seat_notice(
    table: Table,
    notice: notices.SeatOpened,
    pings: Sequence[UserId] = (),
    *,
    replaced: bool = False,
) -> Screen:
    seat = table.seats[notice.seat]
    if replaced or not table.row.live or seat.state not in ("open", "vacant"):
        return Screen(f"-# 🪑 The {seat.colour} seat was on offer for a while.")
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


def away_notice(table: Table, notice: notices.Away, *, replaced: bool = False) -> Screen:
    seat = table.seats[notice.seat]
    if replaced or not table.row.live or seat.away_until <= table.now or seat.state == "left":
        return Screen(f"-# 🏖️ {names.DOTS[seat.colour]} was away for a while.")
    return Screen(f"🏖️ {names.who(seat)} is away until {dated(seat.away_until)}.", lasting=True)


def paused_notice(table: Table, *, replaced: bool = False) -> Screen:
    if replaced or not (table.row.live and table.row.paused):
        return Screen("-# ⏸️ The game was paused for a while.")
    resume = main_button("Resume", Resume(table.row.ref))
    return Screen("⏸️ The game is paused, and the clock with it.", [[resume]], lasting=True)


def parked_notice(table: Table, notice: notices.Parked, *, replaced: bool = False) -> Screen:
    if replaced or not (table.row.live and table.row.parked):
        return Screen("-# 💤 The game was parked for a while.")
    text = (
        f"💤 I have parked this game, as {_WHY_PARKED[notice.cause]}. It waits, without"
        " pings. Any player can wake it here, or from `/carcassonne games`."
    )
    return Screen(text, [[main_button("Resume", Resume(table.row.ref))]], lasting=True)


SeatNews = notices.Left | notices.VacantSeatForfeited | notices.SeatTaken | notices.CalledOff
VoteNews = notices.Resumed | notices.TakenBack | notices.Abandoned
ModeratorNews = notices.Moved | notices.EndedByModerator


def seat_news(table: Table, notice: SeatNews) -> Screen:
    seat = table.seats[notice.seat]
    who = names.who(seat)
    match notice:
        case notices.Left():
            return Screen(f"{who} has left the game. Their figures stay, and they rank last.")
        case notices.VacantSeatForfeited():
            return Screen(f"{who} ran out of time and forfeits. Their figures stay on the board.")
        case notices.SeatTaken():
            return Screen(f"{who} has taken the {seat.colour} seat.")
        case notices.CalledOff():
            again = main_button("Start again", Rematch(table.row.ref))
            text = f"{who} left before everyone had moved, so this game is called off, unrated."
            return Screen(text, [[again]])
        case _:
            assert_never(notice)


def vote_news(table: Table, notice: VoteNews) -> Screen:
    who = None if notice.seat is None else names.who(table.seats[notice.seat])
    match notice:
        case notices.Resumed():
            return Screen(f"▶️ {who} has resumed the game.")
        case notices.TakenBack():
            return Screen(f"↩️ The last move of {who} is taken back.")
        case notices.Abandoned() if who:
            return Screen(f"{who} has abandoned this game. It has no result.")
        case notices.Abandoned():
            return Screen("This game was abandoned by everyone's vote. It has no result.")
        case _:
            assert_never(notice)


def moderator_news(table: Table, notice: ModeratorNews) -> Screen:
    match notice:
        case notices.Moved():
            return Screen(f"A moderator has moved this game to {names.channel(table.row)}.")
        case notices.EndedByModerator():
            return Screen("A moderator has ended this game. It has no result.")
        case _:
            assert_never(notice)
