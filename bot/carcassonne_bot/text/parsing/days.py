"""Days to come: `15/1`, `next monday`, `15 de enero`, `明後日`."""

from __future__ import annotations

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import babel

from carcassonne_bot.model.durations import DAY
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing import durations, vocabulary
from carcassonne_bot.text.parsing.vocabulary import WEEKDAYS

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_ENGLISH_FORMATS = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y")
_WEEKS_AHEAD = {"this week": 0, "next week": 1, "week after next": 2}
_YEAR_FIRST = re.compile(r"([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})\.?")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([./ -]) ?([0-9]{1,2})(?:\2 ?([0-9]{4}|[0-9]{2})?)?")
_DAY_OF_MONTH = re.compile(r"([0-9]{1,2}) ?[.日]?")
_ORDINAL_ENDING = r"(?<=[0-9])(?:st|nd|rd|th|er|o)\b"  # `1º` is normalised to `1o`
_LONGEST = 40  # characters that reach dateparser
# dateparser keeps tables for each "today" that it is given, so it always gets this one, from a
# leap year. Only the distance from it, or the month and day, are used.
_BASE = datetime(1996, 1, 1)  # noqa: DTZ001


class Written(NamedTuple):
    """A date as it was written. It may not exist."""

    year: int | None
    month: int
    day: int

    def next_from(self, today: date) -> date | None:
        for year in [self.year] if self.year else [today.year, today.year + 1]:
            with suppress(ValueError):
                day = date(year, self.month, self.day)
                if self.year or day >= today:
                    return day
        return None


class Days(NamedTuple):
    likely: list[date]  # more than one is a question
    unlikely: list[date]  # worth asking about when no likely one will do


def read_days(tr: Locale, text: str, today: date) -> Days:
    """The reader's language settles a word that two languages have, such as `do`."""
    if day := in_plain_english(text, today):
        return Days([day], [])
    if later := _counted_from(tr, text, today):
        return Days(later, [])
    found = Days([], [])
    for language in vocabulary.languages(tr):
        days = _in_language(tr, text, language, today)
        if days.likely and language in ("en", tr.language, tr.region.language):
            return days
        found = Days(found.likely + days.likely, found.unlikely + days.unlikely)
    return Days(sorted(set(found.likely)), sorted(set(found.unlikely)))


def _counted_from(tr: Locale, text: str, today: date) -> list[date]:
    """Such as `a week from monday`."""
    length, _, start = text.partition(" from ")
    if not start or _after_length(length, today) is None:
        return []
    starts = [day for day in read_days(tr, start, today).likely if day.year < date.max.year]
    return [later for day in starts if (later := _after_length(length, day))]


def in_numbers(tr: Locale, text: str) -> tuple[list[Written], list[Written]]:
    """The dates in the reader's order of day and month, and those in the other order."""
    if match := _YEAR_FIRST.fullmatch(text):
        return [Written(*map(int, match.groups()))], []
    match = _YEAR_LAST.fullmatch(text)
    if match is None:
        return [], []
    first, second = int(match[1]), int(match[3])
    year = int(match[4]) if match[4] else None
    if year is not None and year < 100:
        year += 2000
    day_first, month_first = Written(year, second, first), Written(year, first, second)
    if first > 12 or second > 12:
        return [day_first if first > 12 else month_first], []
    orders = {_puts_day_first(tr.region)}
    if tr.language != "en":  # English is also what readers of any other language get
        orders.add(_puts_day_first(tr.formats))
    if match[2] == ".":  # as in Germany, and hardly anywhere that puts the month first
        orders.add(True)
    if len(orders) > 1:
        return [day_first, month_first], []
    return ([day_first], [month_first]) if True in orders else ([month_first], [day_first])


def _puts_day_first(locale: babel.Locale) -> bool:
    pattern: str = locale.date_formats["short"].pattern
    return pattern.index("d") < pattern.index("M")


def in_plain_english(text: str, today: date) -> date | None:
    """`tomorrow`, `wed`, `3 Jan` and `2027-01-03` need no library."""
    if text in ("today", "tomorrow"):
        return today if text == "today" else today + timedelta(days=1)
    for weekday, name in enumerate(WEEKDAYS):
        if len(text) >= 3 and name.startswith(text):
            return _next_weekday(weekday, today)
    without_ordinals = re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text)
    words = " ".join(re.findall(r"[a-z]+|[0-9]+", without_ordinals))
    if day := _full_date(words):
        return day
    days = (_full_date(f"{words} {year}") for year in (today.year, today.year + 1))
    return next((day for day in days if day and day >= today), None)


def _full_date(words: str) -> date | None:
    for date_format in _ENGLISH_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(words, date_format).date()  # noqa: DTZ007
    return None


def _in_language(tr: Locale, typed: str, language: str, today: date) -> Days:
    text = re.sub(_ORDINAL_ENDING, "", typed)
    text = vocabulary.in_english(text, language, "days", "weekdays", "short weekdays")
    words = [word for word in text.replace(",", " ").split() if word != "the"]
    weekdays = [WEEKDAYS.index(word) for word in words if word in WEEKDAYS]
    rest = " ".join(word for word in words if word not in WEEKDAYS)
    if not weekdays:
        return _date(tr, rest, language, today)
    if len(weekdays) > 1:
        return Days([], [])
    if named := _named_weekday(weekdays[0], rest, today):
        return Days(named, [])
    dates = _date(tr, re.sub(r"^(next|this) ", "", rest), language, today)
    if agreed := [day for day in dates.likely + dates.unlikely if day.weekday() == weekdays[0]]:
        return Days(agreed, [])
    # The date is not on that weekday, so one of them is a slip.
    nearest = [_next_weekday(weekdays[0], day - timedelta(days=4)) for day in dates.likely]
    return Days([], dates.likely + nearest)


def _named_weekday(weekday: int, which: str, today: date) -> list[date]:
    coming = _next_weekday(weekday, today)
    in_this_week = today + timedelta(days=weekday - today.weekday())
    if which in _WEEKS_AHEAD:
        return [in_this_week + timedelta(weeks=_WEEKS_AHEAD[which])]
    if which == "this" and weekday == today.weekday():
        return [today]
    if which == "next" and coming == in_this_week:  # people disagree about which that is
        return [coming, coming + timedelta(weeks=1)]
    return [coming] if which in ("", "this", "next") else []


def _next_weekday(weekday: int, after: date) -> date:
    return after + timedelta(days=(weekday - after.weekday() - 1) % 7 + 1)


def _date(tr: Locale, text: str, language: str, today: date) -> Days:
    likely, unlikely = in_numbers(tr, text)
    if likely:
        return Days(_existing(likely, today), _existing(unlikely, today))
    day = _in_words(text, language, today)
    if day is None:  # second, since `sept` and `dez` are months as well as numbers
        in_digits = vocabulary.in_english(text, language, "numbers", "ordinals")
        if not re.search("[a-z]", in_digits):  # Japanese is written without spaces
            in_digits = in_digits.replace(" ", "")
        if in_digits != text and not in_digits.isdigit():
            day = _in_words(in_digits, language, today)
    return Days([day] if day else [], [])


def _existing(written: list[Written], today: date) -> list[date]:
    return sorted({day for each in written if (day := each.next_from(today))})


def _in_words(text: str, language: str, today: date) -> date | None:
    if text == "this week":
        return _next_weekday(calendar.SUNDAY, today - timedelta(days=1))
    if text in _WEEKS_AHEAD:
        return today + timedelta(weeks=_WEEKS_AHEAD[text])
    if month := re.search("(this|next) month", text):
        first = today if month[1] == "this" else _end_of_month(today) + timedelta(days=1)
        return _in_month(first, text.replace(month[0], "").strip())
    if number := _DAY_OF_MONTH.fullmatch(text):
        days = (today + timedelta(days=ahead) for ahead in range(62))
        return next((day for day in days if day.day == int(number[1])), None)
    if text in ("end month", "月 end"):
        return _end_of_month(today)
    if month := re.fullmatch(r"end ([^0-9]+(?: [0-9]{4})?)|(.+月) end", text):
        its_first = f"1 {month[1]}" if month[1] else f"{month[2]}1日"
        if written := _by_dateparser(its_first, language, today.replace(day=1), "absolute-time"):
            return _end_of_month(written)
    if day_only := re.fullmatch(r"end (.+)|(.+) end", text):  # `1月3日いっぱい` is all of that day
        return _in_words(day_only[1] or day_only[2], language, today)
    if re.search("[0-9]", text):
        day = _by_dateparser(text, language, today, "absolute-time")
        return day or _after_length(text, today)
    # Only without digits: it would skip the 9 of `tomorrow at 9`, and add the 5 of `来年5日`.
    return _after_length(text, today) or _by_dateparser(text, language, today, "relative-time")


def _in_month(month: date, text: str) -> date | None:
    if text == "end":
        return _end_of_month(month)
    number = _DAY_OF_MONTH.fullmatch(text)
    return Written(month.year, month.month, int(number[1])).next_from(month) if number else None


def _after_length(text: str, today: date) -> date | None:
    """What is left of `bis in 2 Wochen` or `3日後まで`."""
    seconds = durations.seconds_in(text)
    if not seconds or seconds % DAY or seconds > 365 * DAY:
        return None
    return today + timedelta(seconds=seconds)


def _end_of_month(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _by_dateparser(text: str, language: str, today: date, kind: str) -> date | None:
    """It finds a date in almost anything, so it gets little, and must give a whole day."""
    if len(text) > _LONGEST or not re.search(r"[^\W\d]", text):
        return None
    if re.search(r"[0-9]{5}|:", text):
        return None
    for each in dict.fromkeys([language, "en"]):
        try:
            found = _parser(each, kind).get_date_data(text)
        except (ValueError, OverflowError):
            continue
        moment: datetime | None = found.date_obj
        if moment is None or moment.time() != _BASE.time() or moment.tzinfo is not None:
            continue
        if kind == "absolute-time":
            year = None if moment.year == _BASE.year else moment.year
            return Written(year, moment.month, moment.day).next_from(today)
        if found.period == "day" and abs(moment.year - _BASE.year) <= 1:
            return today + (moment - _BASE)
    return None


@cache
def _parser(language: str, kind: str) -> DateDataParser:
    from dateparser.date import DateDataParser

    settings = {"RELATIVE_BASE": _BASE, "PARSERS": [kind], "REQUIRE_PARTS": ["day", "month"]}
    return DateDataParser(languages=[language], settings=settings)
