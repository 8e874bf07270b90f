"""Pings for the player whose turn it is.

Reminders are due after so many running seconds, so a stopped clock sends none and none pile up.
The *last call* comes just before the limit. Where a time-out follows, it is the *warning*.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, running_time
from carcassonne_bot.model import refusals, setups
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import Reminder
from carcassonne_bot.model.refusals import Refused

OWN_INTERVALS = (HOUR, 7 * DAY)  # the shortest and the longest that a player may choose
_FIRST_OVERDUE_GAP = (5 * MINUTE, DAY)  # half the limit or the full bank, within these bounds
_EARLIEST_REMINDER = 10 * MINUTE
_LONGEST_GAP = 4 * DAY
_SHORTEST_LAST_CALL = 30
_TIME_TO_ACT = (20, HOUR)  # after a warning: a twentieth of the limit, within these bounds
_SNOOZE, _REALTIME_SNOOZE = 4 * HOUR, 5 * MINUTE
_NUDGE_GAP, _REALTIME_NUDGE_GAP = 6 * HOUR, 5 * MINUTE


def next_due(table: Table) -> int | None:
    if clocks.halted(table) or table.current.user_id is None or table.state.clock.auto_move:
        return None
    moments = [at for at in (_routine_due(table), warning_due(table)) if at is not None]
    return _when_awake(table, min(moments)) if moments else None


def warning_due(table: Table) -> int | None:
    """When the last call is owed: near the limit, and again after each long stop."""
    clock, pings, limit = table.state.clock, table.state.pings, clocks.limit(table)
    if limit is None or not clocks.timeout_action(table):
        return None
    if pings.warned_at is None:
        return clocks.time_when_used(table, _last_call(table))
    for at, used in running_time.running_starts(clock, table.outages):
        if at > table.now and used > limit:
            break
        stopped_for = (at - pings.warned_at) - (used - pings.warned_used)
        if stopped_for >= _time_to_act(table):
            return max(at, clocks.time_when_used(table, _last_call(table)))
    return None


def send_if_due(table: Table) -> None:
    due, clock, pings = next_due(table), table.state.clock, table.state.pings
    if due is None or due > table.now:
        return
    table.tell(Reminder(table.state.turn_seq, "clock" if pings.pinged else "turn"))
    pings.pinged, pings.reminded_to, pings.snoozed_until = True, clock.used, None
    warning = warning_due(table)
    if warning is not None and warning <= table.now:
        _note_warning(table, delivered=False)


def note_delivered(table: Table, turn_seq: int, *, warned: bool) -> None:
    if turn_seq == table.state.turn_seq and table.state.status == "playing":
        table.state.pings.pinged = True
        if warned:
            _note_warning(table, delivered=True)


def note_not_sent(table: Table, turn_seq: int) -> None:
    """A ping could not go out after all, as when quiet hours had begun. It is still owed."""
    pings = table.state.pings
    if turn_seq == table.state.turn_seq:
        pings.pinged = False
        if not pings.warning_delivered:
            pings.warned_at = None


def may_ping_now(table: Table) -> bool:
    """Whether the current player is awake and their clock runs, or will once they are told."""
    if table.current.user_id is None:
        return False
    if clocks.stop_reason(table) not in (None, "unannounced", "held"):
        return False
    if setups.is_realtime(table.setup):
        return True
    return not running_time.is_quiet(table.current_person.quiet_hours, table.now)


def board_pings(table: Table) -> bool:
    """Whether the turn message pings its player.

    If not, a reminder does: later, by direct message, or as the last call.
    """
    is_owed = not table.state.pings.pinged and may_ping_now(table)
    return is_owed and not table.current_person.direct_messages and not is_warning(table)


def awake(table: Table, user_ids: Iterable[UserId | None]) -> list[UserId]:
    """Those of these people who may be pinged now. Players of a realtime game always may."""

    def resting(user_id: UserId) -> bool:
        if setups.is_realtime(table.setup) and table.state.seat_of(user_id) is not None:
            return False
        return user_id in table.people and running_time.is_resting(table.people[user_id], table.now)

    return [user_id for user_id in user_ids if user_id is not None and not resting(user_id)]


def players_awake(table: Table) -> list[UserId]:
    return awake(table, (seat.user_id for seat in table.people_seated))


def is_last_call(table: Table) -> bool:
    limit, used = clocks.limit(table), table.state.clock.used
    if limit is None or used < _last_call(table):
        return False
    return used < limit or clocks.timeout_action(table) is not None


def is_warning(table: Table) -> bool:
    """Whether a reminder sent now is the warning that a time-out needs."""
    return is_last_call(table) and clocks.timeout_action(table) is not None


def snooze(table: Table, user_id: UserId, turn_seq: int) -> None:
    table.player(user_id)
    table.require_turn(turn_seq)
    if table.current.user_id != user_id:
        raise Refused(refusals.NotYourReminder(table.current))
    length = _REALTIME_SNOOZE if setups.is_realtime(table.setup) else _SNOOZE
    pings, deadline = table.state.pings, clocks.deadline(table)
    pings.snoozed_until = table.now + length
    if deadline is not None and clocks.timeout_action(table) and pings.warned_at is not None:
        # The snooze ends while there is still time to move, or brings no reminder at all.
        latest = clocks.time_when_used(table, (clocks.limit(table) or 0) - _time_to_act(table))
        pings.snoozed_until = min(pings.snoozed_until, latest) if latest > table.now else None


def nudge(table: Table, user_id: UserId) -> None:
    seat, current, pings = table.player(user_id), table.current, table.state.pings
    if seat is current:
        raise Refused(refusals.NudgeOwnTurn())
    if current.user_id is None:
        raise Refused(refusals.NobodyToNudge())
    stop = clocks.stop_reason(table)
    if stop or not may_ping_now(table):
        raise Refused(refusals.NudgeWhileStopped(current=current, stop=stop or "quiet"))
    gap = _REALTIME_NUDGE_GAP if setups.is_realtime(table.setup) else _NUDGE_GAP
    allowed_at = pings.snoozed_until or 0
    if pings.nudged_at is not None:
        allowed_at = max(allowed_at, pings.nudged_at + gap)
    if table.now < allowed_at:
        raise Refused(refusals.NudgeTooSoon(current=current, at=allowed_at))
    pings.nudged_at = table.now
    table.tell(Reminder(table.state.turn_seq, "nudge", by=seat.seat))


def _when_awake(table: Table, moment: int) -> int:
    """Pings follow the player's present quiet hours, even where the clock keeps older ones."""
    if setups.is_realtime(table.setup):
        return moment
    awake_at = running_time.awake_from(table.current_person, moment)
    if awake_at == moment:
        return moment
    return clocks.time_when_used(table, not_before=awake_at)


def _routine_due(table: Table) -> int | None:
    pings = table.state.pings
    if not pings.pinged:
        return clocks.time_when_used(table)
    if pings.snoozed_until is not None:
        return clocks.time_when_used(table, not_before=pings.snoozed_until)
    for used in _reminder_times(table):
        if used > pings.reminded_to:
            return clocks.time_when_used(table, used)
    return None


def _note_warning(table: Table, *, delivered: bool) -> None:
    clock, pings = table.state.clock, table.state.pings
    pings.warned_at, pings.warned_used, pings.warning_delivered = table.now, clock.used, delivered
    clocks.grant_grace(table, _time_to_act(table))


def _time_to_act(table: Table) -> int:
    shortest, longest = _TIME_TO_ACT
    return min(max(_full_time(table) // 20, shortest), longest)


def _full_time(table: Table) -> int:
    return table.setup.move_limit or table.setup.bank or clocks.UNTIMED_PATIENCE


def _last_call(table: Table) -> int:
    """The running seconds from which a reminder is the last call."""
    limit = clocks.limit(table) or 0
    ahead = max(clocks.overdue_after(table) // 10, _SHORTEST_LAST_CALL)
    if clocks.timeout_action(table):
        ahead = max(ahead, _time_to_act(table))
    return limit - ahead


def _reminder_times(table: Table) -> Iterator[int]:
    """The running seconds of each routine reminder. For a time-out's warning, see `warning_due`."""
    allowance, own_gap = table.state.clock.allowance, table.current_person.remind_every
    if allowance is None or own_gap == 0:
        return
    times_out = clocks.timeout_action(table) is not None
    within_limit = [allowance // 2] if times_out else [allowance // 2, _last_call(table), allowance]
    # In a slow game, a bank that is nearly empty does not crowd its reminders into minutes.
    earliest = 0 if setups.is_realtime(table.setup) else _EARLIEST_REMINDER
    yield from (used for used in within_limit if used >= earliest)
    if times_out:
        return
    shortest, longest = _FIRST_OVERDUE_GAP
    gap = min(max(_full_time(table) // 2, shortest), longest)
    used = allowance
    while True:
        used += own_gap or gap
        yield used
        gap = min(2 * gap, _LONGEST_GAP)
