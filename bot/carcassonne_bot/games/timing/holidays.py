"""Holidays stop a player's clock and pings. Each game allows each player so many days."""

from __future__ import annotations

from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks
from carcassonne_bot.model import setups
from carcassonne_bot.model.durations import DAY
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import Away
from carcassonne_bot.model.seat import Seat

ALLOWANCE = 21 * DAY


def set_away_until(table: Table, seat: Seat, until: int) -> None:
    """Be away until then, as far as the allowance goes. Days not taken are given back."""
    if not setups.allows_away(table.setup):
        return
    seat.away_left += max(seat.away_until - table.now, 0)
    granted = min(max(until - table.now, 0), seat.away_left)
    seat.away_left -= granted
    seat.away_until = table.now + granted if granted else 0


def change(table: Table, user_id: UserId, until: int) -> None:
    """Begin, lengthen, shorten or end a holiday in a game that is being played."""
    seat, clock = table.player(user_id), table.state.clock
    was_away = seat.away_until > table.now
    set_away_until(table, seat, until)
    if seat is table.current:
        left = clocks.time_left(table)
        if left is None or left > 0:
            _stop_clock_until(table, seat.away_until)
        else:  # an overdue turn cannot be stopped for longer, only resumed sooner
            _stop_clock_until(table, min(clock.away_until, seat.away_until))
    if seat.away_until > table.now and not was_away:
        table.tell(Away(seat.seat))


def _stop_clock_until(table: Table, until: int) -> None:
    clock = table.state.clock
    if until == clock.away_until:
        return
    if until > table.now:
        table.state.pings.pinged = False  # so the return brings a ping
        table.state.pings.snoozed_until = None
    # A holiday may end while the player sleeps, so add time. One who returns early needs none.
    clock.away_grace = clock.used + min(until - table.now, clocks.time_to_return(table))
    clock.away_until = until
