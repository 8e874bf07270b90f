"""One language: its catalogue of sentences, and its way with lists, numbers and times.

A `Locale` is passed in as `tr`. `make catalogues` collects the English from each call of `tr`,
`tr.plural`, `tr.context` and `later`, so it must be written there as a literal.
"""

from __future__ import annotations

import copy
import gettext
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time
from functools import cache
from pathlib import Path
from typing import NoReturn

import babel
from babel import dates, lists, numbers, units
from babel.messages import Catalog, mofile, pofile

from carcassonne_bot.model.durations import DAY, HOUR, MINUTE

CATALOGUES = Path(__file__).parent / "locales"

_UNITS = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
_WIDE_COLON = "\uff1a"
_SPACE_BEFORE_HAN = re.compile(" (?=[\u4e00-\u9fff])")  # Babel writes one; Japanese text does not


@dataclass(frozen=True, slots=True)
class Phrase:
    """English that stands in a constant or a table until `tr` translates it."""

    english: str
    context: str | None = None

    def __str__(self) -> NoReturn:
        raise TypeError(f"{self.english!r} has to be translated before it is shown")


def later(english: str, context: str | None = None) -> Phrase:
    return Phrase(english, context)


class Locale:
    """Placeholders are named, as in `tr("{name} left.", name=name)`. Their values stay text."""

    def __init__(self, code: str, catalogue: Catalog | None = None) -> None:
        self.code = code
        self._cldr = babel.Locale.parse(code)
        # The reader's own, which says how they write dates. Its language may have no catalogue.
        self.region = self._cldr
        self._sentences = gettext.NullTranslations()
        if catalogue is not None:
            compiled = io.BytesIO()
            mofile.write_mo(compiled, catalogue)
            self._sentences = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))

    @classmethod
    def load(cls, code: str) -> Locale:
        """From `locales/CODE.po`. It is compiled here, so that hosts need no build step."""
        with (CATALOGUES / f"{code}.po").open("rb") as file:
            return cls(code, pofile.read_po(file, code))

    def in_region(self, code: str) -> Locale:
        """The same sentences, for a reader whose Discord locale is `code`."""
        regional = copy.copy(self)
        regional.region = _parse_region(code)
        return regional

    @property
    def language(self) -> str:
        return self._cldr.language

    @property
    def formats(self) -> babel.Locale:
        """For dates and times among these sentences: the reader's region, if it speaks them."""
        return self.region if self.region.language == self.language else self._cldr

    def __call__(self, english: str | Phrase, /, **values: object) -> str:
        if isinstance(english, str):
            return self._sentences.gettext(english).format(**values)
        if english.context is not None:
            return self.context(english.context, english.english, **values)
        return self(english.english, **values)

    def context(self, context: str, english: str, /, **values: object) -> str:
        """For English that could be translated in more than one way, such as `left`."""
        return self._sentences.pgettext(context, english).format(**values)

    def plural(self, one: str, several: str, n: int, /, **values: object) -> str:
        """The number fills `{n}`."""
        return self._sentences.ngettext(one, several, n).format(n=n, **values)

    def all_of(self, items: Iterable[str]) -> str:
        """Such as `a, b and c`."""
        return lists.format_list(list(items), "standard", locale=self._cldr)

    def one_of(self, items: Iterable[str]) -> str:
        """Such as `a, b or c`."""
        return lists.format_list(list(items), "or", locale=self._cldr)

    def series(self, items: Iterable[str]) -> str:
        """Such as `a, b, c`."""
        separator: str = self._cldr.list_patterns["standard"]["middle"].format("", "")
        return separator.join(items)

    def labelled(self, label: str, value: object) -> str:
        """Such as `Timer: 2 days`."""
        pattern = later("{label}: {value}", "punctuation after a label")
        return self(pattern, label=label, value=value)

    def noted(self, text: str, note: object) -> str:
        """Such as `Ada (red)`. A language with a full-width colon gets full-width brackets."""
        if _WIDE_COLON in self.labelled("", ""):
            return f"{text}\uff08{note}\uff09"
        return f"{text} ({note})"

    def clauses(self, items: Iterable[str]) -> str:
        """Such as `a; b; c`, for items that may have commas of their own."""
        pattern = later("{first}; {second}", "punctuation between clauses")
        return self(pattern, first="", second="").join(items)

    def stopped(self, text: str) -> str:
        """With a full stop."""
        return self(later("{text}.", "punctuation at the end of a sentence"), text=text)

    def ordinal(self, n: int) -> str:
        """Babel knows which form a number takes; the catalogue has each form's spelling."""
        forms = {
            "one": later("{n}st", "ordinal, form 'one'"),
            "two": later("{n}nd", "ordinal, form 'two'"),
            "few": later("{n}rd", "ordinal, form 'few'"),
        }
        other = later("{n}th", "ordinal, any other form")
        return self(forms.get(self._cldr.ordinal_form(n), other), n=n)

    def decimal(self, number: float, places: int = 1) -> str:
        return numbers.format_decimal(number, f"0.{'0' * places}", locale=self._cldr)

    def percent(self, share: float) -> str:
        """A whole number: 0.25 is `25%`."""
        return numbers.format_percent(share, locale=self._cldr)

    def duration(self, seconds: int) -> str:
        """In its two largest units, such as `3 days 4 hours`. Under two days are told in hours."""
        usable = _UNITS if seconds >= 2 * DAY else _UNITS[1:]
        largest_first = [unit for unit in usable if unit[0] <= max(seconds, 1)]
        parts: list[str] = []
        for size, name in largest_first[:2]:
            number, seconds = divmod(seconds, size)
            if number or not parts:
                part = units.format_unit(number, f"duration-{name}", locale=self._cldr)
                parts.append(_SPACE_BEFORE_HAN.sub("", part))
        if len(parts) == 1:
            return parts[0]
        # Babel's own pattern for this fails in German and Spanish.
        both = later("{larger} {smaller}", "a duration in two units")
        return self(both, larger=parts[0], smaller=parts[1])

    def day(self, moment: int) -> str:
        """Such as `3 Jan 2027`, in UTC: for labels, where Discord shows no timestamp."""
        return dates.format_date(datetime.fromtimestamp(moment, UTC), locale=self._cldr)

    def time_of_day(self, minutes: int) -> str:
        """Such as `08:30` or `8:30 AM`, from the minutes after midnight."""
        return dates.format_time(time(*divmod(minutes, 60)), "short", locale=self.formats)


ENGLISH = Locale("en_GB")


@cache
def catalogue_codes() -> list[str]:
    return sorted(path.stem for path in CATALOGUES.glob("*.po"))


def catalogue_for(language: str) -> str | None:
    """The catalogue of exactly this locale, or else one of its language."""
    code = language.replace("-", "_")
    if code in catalogue_codes():
        return code
    return next((c for c in catalogue_codes() if c.split("_")[0] == code.split("_")[0]), None)


@cache
def _parse_region(code: str) -> babel.Locale:
    try:
        return babel.Locale.parse(code.replace("-", "_"))
    except (ValueError, babel.UnknownLocaleError):  # Discord may add a locale at any time
        return ENGLISH.region
