"""Quiet hours, and the end of a holiday."""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo

from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import echoed
from carcassonne_bot.text.parsing.durations import parse_duration, seconds_in, try_one_of
from carcassonne_bot.text.parsing.normalising import OFF, normalised

LONGEST_QUIET = 12 * HOUR
SHORTEST_AWAY = HOUR
LONGEST_AWAY = 90 * DAY

_MINUTES_A_DAY = 24 * 60
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(?:h|([ap])\.?m?\.?)?")
_NAMED_TIMES = {"midnight": 0, "noon": 12 * 60}
_BACK = OFF | {"back", "now", "end", "i'm back"}
# In numbers alone, the year has to come first: `3/1` is a different day in different countries.
_DATE_FORMATS = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y")
_QUIET_EXAMPLES = ("23-8", "11pm to 7:30am")
_AWAY_EXAMPLES = ("5 days", "monday", "3 Jan", "2027-01-03")


def parse_quiet_hours(tr: Locale, typed: str) -> tuple[int, int] | None:
    """Minutes after midnight at which they begin and end, or None for `off`."""
    text = normalised(typed).removeprefix("from ")
    if text in OFF:
        return None
    match [_minutes_after_midnight(part) for part in re.split(r" ?(?:-|to|until|till) ?", text)]:
        case [int(start), int(end)]:
            length = (end - start) * MINUTE % DAY or DAY
        case _:
            problem = tr("I can't read {typed} as quiet hours.", typed=echoed(typed))
            raise Declined(sentences(problem, try_one_of(tr, *_QUIET_EXAMPLES, "off")))
    if length > LONGEST_QUIET:
        problem = tr(
            "{typed} is {length}, and quiet hours last at most {longest}.",
            typed=echoed(typed),
            length=tr.duration(length),
            longest=tr.duration(LONGEST_QUIET),
        )
        raise Declined(sentences(problem, try_one_of(tr, *_QUIET_EXAMPLES)))
    return start, end


def parse_away(tr: Locale, typed: str, now: int, zone: tzinfo) -> int | None:
    """When a holiday ends, or None for `back`. A date means the end of that day."""
    text = re.sub(r"^(until|till|for) ", "", normalised(typed))
    if text in _BACK:
        return None
    advice = try_one_of(tr, *_AWAY_EXAMPLES)
    if seconds_in(text) is not None or text.isdigit():
        return now + parse_duration(tr, text, (SHORTEST_AWAY, LONGEST_AWAY), advice)
    today = datetime.fromtimestamp(now, zone).date()
    last_day = _named_day(text, today) or _calendar_day(text, today)
    if last_day is None:
        problem = tr("I can't read {typed} as a date or a length.", typed=echoed(typed))
        raise Declined(sentences(problem, try_one_of(tr, *_AWAY_EXAMPLES, "back")))
    if not 0 <= (last_day - today).days < LONGEST_AWAY // DAY:
        problem = tr(
            "{typed} is not within the next {longest}.",
            typed=echoed(typed),
            longest=tr.duration(LONGEST_AWAY),
        )
        raise Declined(sentences(problem, advice))
    return int(datetime.combine(last_day + timedelta(days=1), time(), zone).timestamp())


def _minutes_after_midnight(text: str) -> int | None:
    match = _TIME.fullmatch(text)
    if match is None:
        return _NAMED_TIMES.get(text)
    hour, minute, am_or_pm = int(match[1]), int(match[2] or 0), match[3]
    if am_or_pm:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if am_or_pm == "p" else 0)
    minutes = hour * 60 + minute
    return minutes % _MINUTES_A_DAY if minutes <= _MINUTES_A_DAY else None


def _named_day(text: str, today: date) -> date | None:
    """`today`, `tomorrow`, or a weekday: the next one after today."""
    if text == "today":
        return today
    if text == "tomorrow":
        return today + timedelta(days=1)
    for days_ahead in range(1, 8):
        day = today + timedelta(days=days_ahead)
        if len(text) >= 3 and calendar.day_name[day.weekday()].lower().startswith(text):
            return day
    return None


def _calendar_day(text: str, today: date) -> date | None:
    """Without a year, it is the next such day."""
    without_ordinals = re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text)
    words = " ".join(re.findall(r"[a-z]+|[0-9]+", without_ordinals))
    if day := _full_date(words):
        return day
    for year in (today.year, today.year + 1):
        day = _full_date(f"{words} {year}")
        if day and day >= today:
            return day
    return None


def _full_date(words: str) -> date | None:
    for date_format in _DATE_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(words, date_format).date()  # noqa: DTZ007
    return None
