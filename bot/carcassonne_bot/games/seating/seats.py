"""Who sits where once play has started: leaving, open seats and substitutes."""

from __future__ import annotations

from typing import Literal

from carcassonne_bot.games import turns
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, holidays
from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.log import ActionCause
from carcassonne_bot.model.notices import (
    CalledOff,
    Left,
    SeatOpenCause,
    SeatOpened,
    SeatTaken,
    VacantSeatForfeited,
)
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.seat import FormerHolder, Seat
from carcassonne_engine.computer import Level


def leave(table: Table, user_id: UserId, *, withdrawn: bool = False) -> None:
    seat = table.player(user_id)
    if outcome_of_leaving(table, seat) == "called_off":
        turns.abandon(table, CalledOff(seat.seat, withdrawn))
    else:
        table.tell(Left(seat.seat, withdrawn))
        _remove(table, seat, "player")


def outcome_of_leaving(table: Table, seat: Seat) -> Literal["called_off", "ending", "playing_on"]:
    if not everyone_has_moved(table):
        return "called_off"
    others = [other for other in table.seats if other is not seat and other.state != "left"]
    plays_on = len(others) > 1 and any(other.user_id is not None for other in others)
    return "playing_on" if plays_on else "ending"


def everyone_has_moved(table: Table) -> bool:
    """A move that was taken back counts, or a takeback would let a loser call the game off."""
    moved = {entry.action.seat for entry in table.played.log if entry.turn is not None}
    return all(seat.seat in moved or seat.state == "left" for seat in table.seats)


def can_offer(table: Table, seat: Seat) -> bool:
    has_company = any(other is not seat for other in _seats_with_people(table))
    return has_company and not table.state.in_season


def forfeit(table: Table) -> None:
    """The player who is up has run out of time. If it is a person, `TimeUp` has told them."""
    if table.current.user_id is None:
        table.tell(VacantSeatForfeited(table.current.seat))
    _remove(table, table.current, "timeout")


def _remove(table: Table, seat: Seat, cause: ActionCause) -> None:
    """Take a seat out of the game. Its figures stay, and it ranks last."""
    was_up = seat is table.current
    table.log("leave", seat, cause)
    seat.state, seat.plan = "left", None
    if was_up:
        clocks.unpark(table)
    if not _seats_with_people(table):
        turns.finish(table)
    elif was_up or table.position.over:
        turns.begin(table)


def offer(table: Table, user_id: UserId, why: SeatOpenCause = "player") -> None:
    """Leave, but keep the seat in the game for a substitute."""
    seat = table.player(user_id)
    if not can_offer(table, seat):
        leave(table, user_id)
        return
    if not everyone_has_moved(table):
        table.state.rated = False
    holidays.set_away_until(table, seat, 0)
    seat.state, seat.vacated_by = "vacant", user_id
    seat.user_id = seat.plan = None
    seat.locked_out = False
    table.tell(SeatOpened(seat.seat, why))
    if seat is table.current:
        table.state.clock.away_until = table.state.clock.away_grace = 0
        if why == "left_server":  # they may be long overdue, and a substitute needs a chance
            clocks.grant_grace(table, clocks.time_to_return(table))


def open_seat(table: Table, seat: Seat, cause: SeatOpenCause) -> None:
    """Let a substitute take a seat. Until one does, its player can take it back by moving."""
    if table.state.in_season:
        raise Refused(refusals.SeatsAreFixed())
    if seat.state != "seated":
        raise Refused(refusals.SeatAlreadyOpen())
    seat.state = "open"
    table.tell(SeatOpened(seat.seat, cause))


def open_seat_of(table: Table, user_id: UserId) -> None:
    table.require_playing()
    seat = table.state.seat_of(user_id)
    if seat is None:
        raise Refused(refusals.NoSuchPlayer())
    open_seat(table, seat, "moderator")


def available_seats(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.state in ("open", "vacant")]


def substitute(table: Table, member: Member, wanted: int | None = None) -> None:
    """Take an open seat, with its score and figures. A player can take back their own."""
    table.require_playing()
    user_id = member.user_id
    held = {former.seat for former in table.state.former_holders if former.user_id == user_id}
    own = [
        seat
        for seat in table.seats
        if seat.seat in held or user_id in (seat.user_id, seat.founder_id, seat.vacated_by)
    ]
    if any(s.user_id == user_id and s.state == "seated" for s in own):
        raise Refused(refusals.AlreadySeated())
    if own and wanted is None:
        wanted = own[0].seat
    seat = offered_seat(table, wanted)
    if own and seat not in own:
        raise Refused(refusals.PlayedHereBefore())
    _fill_seat(table, seat, member, None, returning=bool(own))


def give_to_computer(table: Table, user_id: UserId, wanted: int, level: Level) -> None:
    giver, seat = table.player(user_id), offered_seat(table, wanted)
    if giver is seat:
        raise Refused(refusals.AlreadySeated())
    _fill_seat(table, seat, None, level, returning=False)


def _fill_seat(
    table: Table, seat: Seat, member: Member | None, computer: Level | None, *, returning: bool
) -> None:
    """A newcomer gets a fresh clock. Nobody gets one by stepping out and back in."""
    last_player = seat.user_id or seat.vacated_by
    changes_hands = member is None or member.user_id != last_player
    if changes_hands:
        table.alert("seat_taken", seat)
        former = FormerHolder(seat.seat, table.state.seq, last_player, seat.name)
        table.state.former_holders.append(former)
        table.new_former_holders.append(former)
        seat.replies = seat.reply_seconds = 0
        seat.plan = seat.plan_dropped = None
        table.close_votes("moot", "takeback")
        for vote in table.state.votes:
            vote.withdraw(seat.seat)
    seat.user_id = member.user_id if member else None
    seat.name = member.name if member else ""
    seat.computer = computer
    seat.state = "seated"
    seat.auto_moves = 0
    seat.locked_out = False
    clocks.unpark(table)
    table.tell(SeatTaken(seat.seat))
    table.rename_thread()
    if member is None or not returning:
        reset_allowances(table, seat)
        table.log("substitute", seat, "player")
        if seat is table.current:
            turns.begin(table)
        return
    holidays.change(table, member.user_id, table.people[member.user_id].away_until)
    if seat is table.current:
        if changes_hands or table.state.clock.for_nobody:
            clocks.set_for_player(table)
        if changes_hands:
            table.state.pings.forget_warning()
        turns.repost(table, ping=True)


def reset_allowances(table: Table, seat: Seat) -> None:
    """Give a new player their full bank and days away."""
    seat.bank = table.setup.bank or 0
    seat.away_left = holidays.ALLOWANCE
    seat.away_until = 0
    if seat.user_id is not None:
        holidays.set_away_until(table, seat, table.people[seat.user_id].away_until)


def offered_seat(table: Table, wanted: int | None) -> Seat:
    offered = available_seats(table)
    if not offered:
        raise Refused(refusals.NoOpenSeat())
    seat = next((seat for seat in offered if wanted in (None, seat.seat)), None)
    if seat is None:
        raise Refused(refusals.SeatNotOpen())
    return seat


def _seats_with_people(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.user_id is not None and seat.state != "left"]
