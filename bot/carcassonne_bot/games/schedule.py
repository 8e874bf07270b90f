"""What time does to a game, and when it next will.

`catch_up` runs before every save, so a timer that fires has only to load its game and save it.
A move and its time-out therefore have one winner: whichever transaction comes first.
"""

from __future__ import annotations

from carcassonne_bot.games import clocks, holds, reminders, timeouts, turns, votes
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.durations import DAY
from carcassonne_bot.model.notices import Abandoned, AccessCheck, Parked
from carcassonne_bot.store.timers import TimerKind

OVERDUE_BEFORE_PARKING = 14 * DAY


def catch_up(table: Table) -> None:
    """Do everything that is due."""
    row = table.row
    if row.status == "lobby" and _due(table, row.lapses_at):
        turns.abandon(table, Abandoned())
    votes.settle(table)
    timeouts.start_if_due(table)
    votes.settle(table)  # a forfeit can decide one
    if _due(table, _parking_at(table)):
        row.parked = True
        table.tell(Parked("overdue"))
    if _due(table, holds.next_check(table)):
        row.clock.checked_at = table.now
        table.tell(AccessCheck())
    reminders.send_if_due(table)


def next_reminder(table: Table) -> int | None:
    """None too if the turn is taken, or the game parked, before it."""
    due = reminders.next_due(table)
    ends = [at for at in (timeouts.due_at(table), _parking_at(table)) if at is not None]
    return due if due is not None and all(due < at for at in ends) else None


def timers(table: Table) -> dict[TimerKind, int]:
    row = table.row
    moments = [
        row.lapses_at if row.status == "lobby" else None,
        None if row.clock.timing_out else timeouts.due_at(table),
        holds.next_check(table),
        _next_return(table),
        _parking_at(table),
        reminders.next_due(table),
        *(vote.expires_at for vote in row.votes),
    ]
    due: dict[TimerKind, int] = {}
    if upcoming := [moment for moment in moments if moment is not None]:
        due["clock"] = min(upcoming)
    if turns.awaits_computer(table):
        due["think"] = table.now
    return due


def _due(table: Table, moment: int | None) -> bool:
    return moment is not None and moment <= table.now


def _next_return(table: Table) -> int | None:
    """The end of a holiday changes the messages that tell of it."""
    returns = [seat.away_until for seat in table.seats if seat.away_until > table.now]
    return min(returns) if returns and table.row.live else None


def _parking_at(table: Table) -> int | None:
    if clocks.halted(table) or turns.awaits_computer(table):
        return None
    since = max(clocks.patience(table), table.row.clock.woken_at)
    return clocks.moment(table, since + OVERDUE_BEFORE_PARKING)
