"""The arithmetic of a clock that stands still in quiet hours, holidays and outages."""

from __future__ import annotations

import heapq
import sys
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from carcassonne_bot.model.clock import TurnClock
from carcassonne_bot.model.person import Person, QuietHours

Span = tuple[int, int]  # from the first time, up to but not including the second


def zone_named(name: str) -> tzinfo:
    """A zone of the tz database, or a fixed offset such as `UTC+05:30`."""
    if name.startswith(("UTC+", "UTC-")):
        hours, minutes = name[4:].split(":")
        offset = timedelta(hours=int(hours), minutes=int(minutes))
        return timezone(offset if name[3] == "+" else -offset)
    return ZoneInfo(name)


def quiet_spans(quiet: QuietHours, since: int) -> Iterator[Span]:
    """Each night of quiet hours that ends after `since`, without end, in local time."""
    zone = zone_named(quiet.zone)
    day = datetime.fromtimestamp(since, zone).date() - timedelta(days=1)
    end = quiet.end if quiet.end > quiet.start else quiet.end + 24 * 60
    while True:
        midnight = datetime.combine(day, time(), zone)
        begins = midnight + timedelta(minutes=quiet.start)
        # When the clocks go back, an hour occurs twice. End in the second, to leave no gap.
        ends = midnight + timedelta(minutes=end)
        ends_at = int(max(ends.timestamp(), ends.replace(fold=1).timestamp()))
        if ends_at > since:
            yield int(begins.timestamp()), ends_at
        day += timedelta(days=1)


def is_quiet(quiet: QuietHours | None, now: int) -> bool:
    if quiet is None:
        return False
    begins, _ = next(quiet_spans(quiet, now))
    return begins <= now


def awake_from(person: Person, moment: int) -> int:
    """The first time from then on that is outside their quiet hours."""
    if person.quiet_hours is None:
        return moment
    begins, ends = next(quiet_spans(person.quiet_hours, moment))
    return ends if begins <= moment else moment


def reachable_at(person: Person, now: int) -> int:
    """When they are next neither away nor in their quiet hours."""
    return awake_from(person, max(now, person.away_until))


def is_resting(person: Person, now: int) -> bool:
    """Away, or in their quiet hours: not to be pinged."""
    return person.away_until > now or is_quiet(person.quiet_hours, now)


def used_by(clock: TurnClock, outages: Sequence[Span], now: int) -> int:
    """The running seconds of the turn up to a time."""
    used = clock.used
    for start, end in _running_spans(clock, outages):
        if start >= now:
            break
        used += min(end, now) - start
    return used


def time_when_used(
    clock: TurnClock, outages: Sequence[Span], used: int, not_before: int = 0
) -> int:
    """The first time at which so many seconds have run and the clock is running."""
    to_go = used - clock.used
    for start, end in _running_spans(clock, outages):
        at = max(start + max(to_go, 0), not_before)
        if at < end:
            return at
        to_go -= end - start
    raise AssertionError("the last running span has no end")


def running_starts(clock: TurnClock, outages: Sequence[Span]) -> Iterator[tuple[int, int]]:
    """The start of each span in which the clock runs, with the running seconds used by then."""
    used = clock.used
    for start, end in _running_spans(clock, outages):
        yield start, used
        used += end - start


def _running_spans(clock: TurnClock, outages: Sequence[Span]) -> Iterator[Span]:
    start = clock.counted_at
    nights = quiet_spans(clock.quiet, start) if clock.quiet else ()
    holiday = [(0, clock.away_until)]
    for stop, resume in heapq.merge(holiday, outages, nights):
        if stop > start:
            yield start, stop
        start = max(start, resume)
    yield start, sys.maxsize
