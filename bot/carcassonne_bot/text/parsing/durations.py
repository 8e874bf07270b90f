"""Durations: `24h`, `1h30`, `2,5h`, `zwei Tage`; and chess clocks: `3d+12h`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from carcassonne_bot.model import setups
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.setups import Pace
from carcassonne_bot.text import setup_summary
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import echoed
from carcassonne_bot.text.parsing import vocabulary
from carcassonne_bot.text.parsing.normalising import normalised
from carcassonne_bot.text.parsing.readings import Ambiguous, Reading, try_one_of

_UNITS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        7 * DAY: "w wk wks week weeks",
        30 * DAY: "month",
    }.items()
    for name in names.split()
}
_NEXT_SMALLER = {7 * DAY: DAY, DAY: HOUR, HOUR: MINUTE, MINUTE: 1}
_NUMBER = r"[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+"
_PART = re.compile(rf"({_NUMBER}) ?([a-z]*)\.?(?:,? and |, | )?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # `1.000` or `1,440`
_PER_MOVE = re.compile(r" ?(a |per |/)(move|turn)$")
_LONGEST_NUMBER = 4
_BANK_AND_INCREMENT_UNITS = (("m", "s"), ("h", "m"), ("d", "h"))


def parse_duration(
    tr: Locale, typed: str, bounds: tuple[int, int], advice: str | None = None
) -> int:
    """In seconds. `advice` is the sentence with examples that ends a refusal."""
    shortest, longest = bounds
    seconds = seconds_in(typed)
    if seconds is None:
        problem = tr("I can't read {typed} as a length of time.", typed=echoed(tr, typed))
    elif not shortest <= seconds <= longest:
        problem = tr(
            "{typed} is not between {shortest} and {longest}.",
            typed=echoed(tr, typed),
            shortest=tr.duration(shortest),
            longest=tr.duration(longest),
        )
    else:
        return seconds
    advice = advice or try_one_of(tr, *vocabulary.examples(tr, "lengths"))
    raise Declined(sentences(problem, advice))


def with_each_unit(typed: str, bounds: tuple[int, int]) -> list[int]:
    """What a number without a unit could mean, in seconds."""
    if not _is_number(typed):
        return []
    shortest, longest = bounds
    lengths = (_in_short_english(normalised(typed) + unit) for unit in "mhd")
    return [seconds for seconds in lengths if seconds and shortest <= seconds <= longest]


def seconds_in(typed: str) -> int | None:
    text = vocabulary.tidied(typed)
    seconds = _in_short_english(text)
    if seconds is not None or _is_number(text):
        return seconds
    for language in vocabulary.languages():
        english = vocabulary.in_english(text, language, "lengths", "units", "numbers")
        seconds = _in_short_english(_with_halves(english.replace(" ,", "")))
        if seconds is not None:
            return seconds
    return None


def _is_number(typed: str) -> bool:
    """A short one, so that its readings fit in the id of a control."""
    text = normalised(typed)
    return len(text) <= _LONGEST_NUMBER and re.fullmatch(_NUMBER, text) is not None


def _with_halves(text: str) -> str:
    """Such as `2 half hour`, `1 hour half` and `half day`."""
    text = re.sub(r"([0-9]+) half", r"\1.5", text)
    text = re.sub(r"^([a-z]+ half)$", r"1 \1", text)
    text = re.sub(r"([0-9]+) ([a-z]+) half$", r"\1.5 \2", text)
    return re.sub(r"^half", "0.5", text)


def _in_short_english(text: str) -> int | None:
    """Larger units come first. A last number without a unit takes the next smaller: `1h30`."""
    text = re.sub(r"^(an?|one) ", "1 ", text)
    if not text:
        return None
    total = Fraction(0)
    previous_unit: int | None = None
    while text:
        part = _PART.match(text)
        if part is None:
            return None
        number, unit_name = part.groups()
        text = text[part.end() :]
        unit = _UNITS.get(unit_name)
        if previous_unit and not unit_name and not text:
            unit = _NEXT_SMALLER.get(previous_unit)
        if unit is None or (previous_unit and unit >= previous_unit):
            return None
        total += _value_of(number) * unit
        previous_unit = unit
    return round(total)


def _value_of(number: str) -> Fraction:
    separator = "" if _THOUSANDS.fullmatch(number) else "."
    return Fraction(re.sub("[.,]", separator, number))


def parse_timer(tr: Locale, typed: str) -> Pace:
    text = _PER_MOVE.sub("", normalised(typed))
    if vocabulary.is_keyword(text, "off"):
        return Pace()
    _ask_about(tr, typed, map(Pace, with_each_unit(text, setups.MOVE_LIMITS)))
    return Pace(parse_duration(tr, _as_quoted(typed, text), setups.MOVE_LIMITS))


def parse_clock(tr: Locale, typed: str) -> Pace:
    """`3d+12h`, or in words: `3 days each, plus 12 hours a move`."""
    if vocabulary.is_keyword(typed, "off"):
        return Pace()
    text = re.sub(r"^chess clock:? | each\b", "", _PER_MOVE.sub("", normalised(typed)))
    text = re.sub(f",? ?(?:{vocabulary.any_of(vocabulary.keywords('plus'))}) ?", "+", text)
    bank, plus, increment = (part.strip() for part in text.partition("+"))
    if not plus or increment == "0":
        increment = "0s"
    paces = []
    if _is_number(bank) or _is_number(increment):
        for bank_unit, increment_unit in _BANK_AND_INCREMENT_UNITS:
            with suppress(Declined):
                parts = _with_unit(bank, bank_unit), _with_unit(increment, increment_unit)
                paces.append(_clock(tr, *parts))
    _ask_about(tr, typed, paces)
    return _clock(tr, _as_quoted(typed, bank), increment)


def _clock(tr: Locale, typed_bank: str, typed_increment: str) -> Pace:
    advice = tr("Try `15m`, or `3d+12h` for three days and twelve hours more each move.")
    bank = parse_duration(tr, typed_bank, setups.BANKS, advice)
    if seconds_in(typed_increment) == 0:
        return Pace(bank=bank)
    return Pace(bank=bank, increment=parse_duration(tr, typed_increment, setups.INCREMENTS, advice))


def _as_quoted(typed: str, part: str) -> str:
    """A refusal quotes the text with its accents, unless it is about a part of it."""
    return typed if normalised(typed) == part else part


def _with_unit(text: str, unit: str) -> str:
    return text + unit if _is_number(text) else text


def _ask_about(tr: Locale, typed: str, paces: Iterable[Pace]) -> None:
    if readings := [Reading(setup_summary.pace(tr, pace), as_typed(pace)) for pace in paces]:
        raise Ambiguous(tr, typed, readings)


def as_typed(pace: Pace) -> str:
    """A short text that reads back as this pace, such as `3d+12h`."""
    return "+".join(in_one_unit(seconds) for seconds in pace if seconds) or "off"


def in_one_unit(seconds: int) -> str:
    for size, letter in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m")):
        if seconds % size == 0:
            return f"{seconds // size}{letter}"
    return f"{seconds}s"
