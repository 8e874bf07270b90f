"""The clock of the present turn: starting it, reading it, and charging it to a seat."""

from __future__ import annotations

from typing import Literal

from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import running_time
from carcassonne_bot.model import setups
from carcassonne_bot.model.clock import StopReason, TurnClock
from carcassonne_bot.model.delivery import TurnPings
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.seat import Seat

# Even with an empty bank, a turn lasts long enough to read its message.
SHORTEST_TURN = MINUTE
# Without a timer, when a turn counts as overdue for a vote, and how long an open seat waits.
UNTIMED_PATIENCE = 3 * DAY

# After a stop that can end while its player sleeps, a slow game gives them this long.
TIME_TO_RETURN = 12 * HOUR


def start(table: Table) -> None:
    """Set the clock for the current seat. It runs once the turn message is delivered."""
    setup, seat = table.setup, table.current
    allowance = setup.move_limit if setup.bank is None else max(seat.bank, SHORTEST_TURN)
    table.state.clock = TurnClock(
        allowance=None if seat.computer else allowance,
        counted_at=table.now,
        away_until=seat.away_until,
    )
    table.state.pings, table.state.posted.reposts = TurnPings(), 0
    set_for_player(table)
    if setup.bank is not None and not setups.is_realtime(setup):
        grant_grace(table, HOUR)  # even with an empty bank
    if seat.away_until > table.now:
        table.state.clock.away_grace = min(seat.away_until - table.now, time_to_return(table))


def set_for_player(table: Table) -> None:
    """Copy their quiet hours for the whole turn, so that changing them cannot buy time."""
    clock, person = table.state.clock, table.current_person
    clock.quiet = None if setups.is_realtime(table.setup) else person.quiet_hours
    clock.for_nobody = table.current.user_id is None


def unpark(table: Table) -> None:
    """Unpark the game, and restart the time after which an idle one is parked."""
    state = table.state
    state.parked, state.unattended, state.clock.woken_at = False, 0, state.clock.used


def catch_up_clock(table: Table) -> None:
    """Bring the clock up to now. Call this before anything stops or restarts it."""
    clock = table.state.clock
    if not halted(table):
        used = running_time.used_by(clock, table.outages, table.now)
        if clock.overdue_at is None and used >= overdue_after(table):
            if clock.used < used:
                clock.overdue_at = time_when_used(table, overdue_after(table))
            else:
                clock.overdue_at = table.now
        clock.used = used
    clock.counted_at = table.now


def grant_grace(table: Table, seconds: int) -> None:
    """Keep the turn from timing out for the next so many running seconds."""
    clock = table.state.clock
    clock.grace = max(clock.grace, clock.used + seconds)


def time_to_return(table: Table) -> int:
    """How long a player gets to notice that their stopped clock is running again."""
    setup = table.setup
    if setups.is_realtime(setup):
        return 2 * MINUTE if setup.move_limit is None else min(setup.move_limit, 2 * MINUTE)
    return min(setup.move_limit or setup.bank or TIME_TO_RETURN, TIME_TO_RETURN)


def refund_unchecked_time(table: Table) -> None:
    """Give back the time since the player was last known to be able to move."""
    clock = table.state.clock
    clock.used = min(clock.used, clock.checked_used)
    clock.woken_at = 0
    table.state.pings.reminded_to = min(table.state.pings.reminded_to, clock.used)
    if clock.used < overdue_after(table):
        clock.overdue_at = None


def charge(table: Table, seat: Seat, *, moved: bool) -> None:
    """End the turn on a chess clock. Only a move earns the increment."""
    if table.setup.bank is not None:
        seat.bank = max(seat.bank - table.state.clock.used, 0)
        if moved:
            seat.bank += table.setup.increment


def halted(table: Table) -> bool:
    """Whether the clock stands still until something happens, rather than until a set time."""
    return suspended(table) or table.current.locked_out


def suspended(table: Table) -> bool:
    """Whether the whole game waits, the computer's moves too."""
    state = table.state
    running = state.status == "playing" and state.clock.announced
    return not running or bool(state.hold or state.paused or state.parked)


def stop_reason(table: Table) -> StopReason | None:
    """Why the clock is standing still, if it is."""
    state, clock = table.state, table.state.clock
    stops: dict[StopReason, object] = {
        "paused": state.paused,
        "parked": state.parked,
        "locked_out": table.current.locked_out,
        "away": clock.away_until > table.now,
        "quiet": running_time.is_quiet(clock.quiet, table.now),
        "held": state.hold,
        "unannounced": not clock.announced,
    }
    return next((reason for reason, applies in stops.items() if applies), None)


def time_when_used(table: Table, used: int = 0, not_before: int = 0) -> int:
    """When so many seconds of the turn will have run, if nothing halts the clock."""
    return running_time.time_when_used(table.state.clock, table.outages, used, not_before)


def timeout_action(table: Table) -> Literal["move", "forfeit"] | None:
    """What running out of time brings. An open or vacant seat is moved for, not just pinged."""
    on_timeout = table.setup.on_timeout
    if table.state.status != "playing" or table.current.computer:
        return None
    if on_timeout == "ping":
        return None if table.current.state == "seated" else "move"
    return on_timeout


def limit(table: Table) -> int | None:
    """The running seconds that this turn may take. None without a timer."""
    clock = table.state.clock
    if not timeout_action(table):
        return clock.allowance
    return max(overdue_after(table), clock.grace, clock.away_grace)


def time_left(table: Table) -> int | None:
    """Negative when overdue, and None without a timer."""
    seconds = limit(table)
    return None if seconds is None else seconds - table.state.clock.used


def deadline(table: Table) -> int | None:
    """When the turn will be overdue, unless it is already, has no limit, or is halted."""
    state, left = table.state, time_left(table)
    if state.status != "playing" or left is None or left <= 0:
        return None
    if state.paused or state.parked or state.hold or table.current.locked_out:
        return None
    return time_when_used(table, state.clock.used + left)


def overdue_after(table: Table) -> int:
    """The running seconds after which the turn is overdue, and the others may vote to skip it."""
    allowance = table.state.clock.allowance
    return UNTIMED_PATIENCE if allowance is None else allowance


def overdue_by(table: Table) -> int:
    """Negative while the turn is not overdue."""
    return table.state.clock.used - overdue_after(table)
