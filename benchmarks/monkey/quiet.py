"""Quiet hours, worked out without the bot's arithmetic."""

from datetime import datetime, timedelta, timezone
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple
from zoneinfo import ZoneInfo

# Every zone's offset, and all the quiet hours that the monkey types, are multiples of this.
SLICE = 30 * 60


class QuietHours(NamedTuple):
    zone: str
    start: int  # minutes after midnight
    end: int


def quiet_hours(person: SimpleNamespace | None) -> QuietHours | None:
    if person is None or person.zone is None or person.quiet_from is None:
        return None
    return QuietHours(person.zone, person.quiet_from, person.quiet_to)


def is_quiet(hours: QuietHours | None, at: int) -> bool:
    if hours is None:
        return False
    local = datetime.fromtimestamp(at, _zone(hours.zone))
    minute = local.hour * 60 + local.minute
    if hours.start < hours.end:
        return hours.start <= minute < hours.end
    return minute >= hours.start or minute < hours.end


@cache
def _zone(name: str) -> ZoneInfo | timezone:
    if not name.startswith(("UTC+", "UTC-")):
        return ZoneInfo(name)
    hours, minutes = name[4:].split(":")
    offset = timedelta(hours=int(hours), minutes=int(minutes))
    return timezone(offset if name[3] == "+" else -offset)
