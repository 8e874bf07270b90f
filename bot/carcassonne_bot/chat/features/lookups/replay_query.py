"""What people type to find a finished game: names, mentions, channels and a date."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from babel.dates import get_month_names

from carcassonne_bot.model.ids import ChannelId, UserId
from carcassonne_bot.model.results import Period
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing.normalising import normalised

_SHORTEST_MONTH = 3  # letters
_USER = re.compile(r"<@!?([0-9]{1,19})>")
_CHANNEL = re.compile(r"<#([0-9]{1,19})>")
_LARGEST_ID = 2**63 - 1
_YEAR = r"(20[0-9]{2})"
_DAY_OR_MONTH = r"([0-9]{1,2})"


class Date(NamedTuple):
    """A day, a month or a year, in UTC as the labels are. None stands for any."""

    year: int | None = None
    month: int | None = None
    day: int | None = None

    def includes(self, moment: int) -> bool:
        then = datetime.fromtimestamp(moment, UTC)
        parts = zip(self, (then.year, then.month, then.day), strict=True)
        return all(wanted in (None, actual) for wanted, actual in parts)

    def periods(self, years: Iterable[int]) -> list[Period]:
        """One for each of these years in which the date exists."""
        periods = []
        for year in years:
            try:
                start = datetime(year, self.month or 1, self.day or 1, tzinfo=UTC)
            except ValueError:
                continue
            if self.day:
                end = start + timedelta(days=1)
            elif self.month:
                end = (start + timedelta(days=31)).replace(day=1)
            else:
                end = start.replace(year=year + 1)
            if self.year in (None, year):
                periods.append(Period(int(start.timestamp()), int(end.timestamp())))
        return periods


class Reading(NamedTuple):
    """One way to understand what was typed: a date, and the words that are left."""

    date: Date | None
    words: list[str]


class Query(NamedTuple):
    user_ids: set[UserId]
    channel_ids: set[ChannelId]
    readings: list[Reading]  # `may` is a month or a name, and `1/2` is either of two days


def parse_query(tr: Locale, typed: str) -> Query:
    text = normalised(_CHANNEL.sub(" ", _USER.sub(" ", typed)))
    words = re.findall(r"[^ ,·@]+", text)
    readings = [Reading(None, words), *(_in_digits(words) or _in_words(tr, words))]
    users, channels = map(UserId, _ids(_USER, typed)), map(ChannelId, _ids(_CHANNEL, typed))
    return Query(set(users), set(channels), readings)


def _ids(mention: re.Pattern[str], typed: str) -> set[int]:
    return {min(int(digits), _LARGEST_ID) for digits in mention.findall(typed)}


def _in_digits(words: list[str]) -> list[Reading]:
    for index, word in enumerate(words):
        if dates := _dates(re.sub(r"[-.]", "/", word).rstrip("/")):
            return [Reading(date, words[:index] + words[index + 1 :]) for date in dates]
    return []


def _dates(digits: str) -> list[Date]:
    if match := re.fullmatch(f"{_YEAR}/{_DAY_OR_MONTH}(?:/{_DAY_OR_MONTH})?", digits):
        return [Date(int(match[1]), int(match[2]), int(match[3]) if match[3] else None)]
    if match := re.fullmatch(f"{_DAY_OR_MONTH}/{_YEAR}", digits):
        return [Date(int(match[2]), int(match[1]))]
    if match := re.fullmatch(f"{_DAY_OR_MONTH}/{_DAY_OR_MONTH}(?:/(?:20)?([0-9]{{2}}))?", digits):
        year = 2000 + int(match[3]) if match[3] else None
        first, second = int(match[1]), int(match[2])
        return [Date(year, second, first), Date(year, first, second)]
    return []


def _in_words(tr: Locale, words: list[str]) -> list[Reading]:
    """Such as `2026`, `january` or `3rd of Jan 2026`. Any word that could be the month is tried."""
    year = next((word for word in words if re.fullmatch(_YEAR, word)), None)
    rest = [word for word in words if word != year]
    in_year = Date(int(year) if year else None)
    readings = [Reading(in_year, rest)] if year else []
    for index, word in enumerate(rest):
        if month := _month(tr, word):
            others = [other for other in rest[:index] + rest[index + 1 :] if other != "of"]
            readings.append(_with_day(in_year._replace(month=month), others))
    return readings


def _month(tr: Locale, word: str) -> int | None:
    word = word.rstrip(".")
    if len(word) < _SHORTEST_MONTH:
        return None
    months = get_month_names(locale=tr.language)
    return next((n for n, name in months.items() if normalised(name).startswith(word)), None)


def _with_day(month: Date, words: list[str]) -> Reading:
    for index, word in enumerate(words):
        if day := re.fullmatch(rf"{_DAY_OR_MONTH}(?:st|nd|rd|th|\.)?", word):
            return Reading(month._replace(day=int(day[1])), words[:index] + words[index + 1 :])
    return Reading(month, words)
