"""Quiet hours, and the end of a holiday."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo

from carcassonne_bot.model.durations import DAY, HOUR
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing import advice
from carcassonne_bot.text.parsing.durations import parse_duration, seconds_in
from carcassonne_bot.text.parsing.normalising import OFF, normalised

MOST_QUIET_MINUTES = 12 * 60
AWAY_LENGTHS = (HOUR, 90 * DAY)

_MINUTES_A_DAY = 24 * 60
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(?:h|([ap])\.?m?\.?)?")
_NAMED_TIMES = {"midnight": 0, "noon": 12 * 60}
_BACK = OFF | {"back", "now", "end", "i'm back"}


def parse_quiet_hours(tr: Locale, typed: str) -> tuple[int, int] | None:
    """Minutes after midnight at which they begin and end, or None for `off`."""
    text = normalised(typed).removeprefix("from ")
    if text in OFF:
        return None
    match [_minutes(part) for part in re.split(r" ?(?:-|to|until|till) ?", text)]:
        case [int(start), int(end)]:
            minutes = (end - start) % _MINUTES_A_DAY or _MINUTES_A_DAY
            if minutes > MOST_QUIET_MINUTES:
                raise Declined(advice.quiet_hours_too_long(tr, typed, minutes, MOST_QUIET_MINUTES))
            return start, end
    raise Declined(advice.unreadable_quiet_hours(tr, typed))


def parse_away(tr: Locale, typed: str, now: int, zone: tzinfo) -> int | None:
    """When a holiday ends, or None for `back`. A date means the end of that day."""
    text = re.sub(r"^(until|till|for) ", "", normalised(typed))
    if text in _BACK:
        return None
    if seconds_in(text) is not None or text.isdigit():
        return now + parse_duration(tr, text, AWAY_LENGTHS, advice.AWAY_EXAMPLES)
    today = datetime.fromtimestamp(now, zone).date()
    last_day = _date(text, today)
    if last_day is None:
        raise Declined(advice.unreadable_date(tr, typed))
    if not 0 <= (last_day - today).days < AWAY_LENGTHS[1] // DAY:
        raise Declined(advice.date_out_of_range(tr, typed, AWAY_LENGTHS[1]))
    return int(datetime.combine(last_day + timedelta(days=1), time(), zone).timestamp())


def _minutes(text: str) -> int | None:
    match = _TIME.fullmatch(text)
    if match is None:
        return _NAMED_TIMES.get(text)
    hour, minute = int(match[1]), int(match[2] or 0)
    if match[3]:
        return (hour % 12 + 12 * (match[3] == "p")) * 60 + minute if 1 <= hour <= 12 else None
    return (hour * 60 + minute) % _MINUTES_A_DAY if hour < 24 or (hour, minute) == (24, 0) else None


def _date(text: str, today: date) -> date | None:
    """All-number dates are read only year first: `3/1` is two different days in two countries."""
    if text in ("today", "tomorrow"):
        return today + timedelta(days=text == "tomorrow")
    for weekday, name in enumerate(calendar.day_name):
        if len(text) >= 3 and name.lower().startswith(text):
            return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    parts = " ".join(re.findall(r"[a-z]+|[0-9]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text)))
    dates = [_read(parts, layout) for layout in ("%Y %m %d", *_layouts())]
    for year in (today.year, today.year + 1):
        upcoming = (_read(f"{parts} {year}", layout) for layout in _layouts())
        dates += [day for day in upcoming if day and day >= today]
    return next(filter(None, dates), None)


def _layouts() -> list[str]:
    return [f"{order} %Y" for month in ("%b", "%B") for order in (f"%d {month}", f"{month} %d")]


def _read(text: str, layout: str) -> date | None:
    with suppress(ValueError):
        return datetime.strptime(text, layout).date()  # noqa: DTZ007
    return None
