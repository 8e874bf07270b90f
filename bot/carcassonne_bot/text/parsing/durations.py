"""Durations: `24h`, `1 day`, `1h30`, `2,5h`; and chess clocks: `3d+12h`."""

import re
from fractions import Fraction

from carcassonne_bot.model import setups
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.setups import Pace
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import echoed
from carcassonne_bot.text.parsing.normalising import OFF, normalised

_UNITS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        7 * DAY: "w wk wks week weeks",
    }.items()
    for name in names.split()
}
_NEXT_SMALLER = {7 * DAY: DAY, DAY: HOUR, HOUR: MINUTE, MINUTE: 1}
_NUMBER = r"[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+"
_PART = re.compile(rf"({_NUMBER}) ?([a-z]*)\.?(?:,? and |, | )?")
_PER_MOVE = re.compile(r" ?(a |per |/)(move|turn)$")


def try_one_of(tr: Locale, *examples: str) -> str:
    return tr("Try {examples}.", examples=tr.one_of(f"`{example}`" for example in examples))


def parse_duration(
    tr: Locale, typed: str, bounds: tuple[int, int], advice: str | None = None
) -> int:
    """In seconds. `advice` is the sentence with examples that ends a refusal."""
    shortest, longest = bounds
    seconds = seconds_in(typed)
    if re.fullmatch(_NUMBER, normalised(typed)):
        problem = tr("{typed} needs a unit: minutes, hours or days?", typed=echoed(typed))
    elif seconds is None:
        problem = tr("I can't read {typed} as a length of time.", typed=echoed(typed))
    elif not shortest <= seconds <= longest:
        problem = tr(
            "{typed} is not between {shortest} and {longest}.",
            typed=echoed(typed),
            shortest=tr.duration(shortest),
            longest=tr.duration(longest),
        )
    else:
        return seconds
    raise Declined(sentences(problem, advice or try_one_of(tr, "24h", "90 min", "2 days")))


def seconds_in(typed: str) -> int | None:
    """Larger units come first. A last number without a unit takes the next smaller: `1h30`."""
    text = re.sub(r"^(an?|one) ", "1 ", normalised(typed))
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
        total += Fraction(number.replace(",", ".")) * unit
        previous_unit = unit
    return round(total)


def parse_timer(tr: Locale, typed: str) -> Pace:
    text = _PER_MOVE.sub("", normalised(typed))
    return Pace() if text in OFF else Pace(parse_duration(tr, text, setups.MOVE_LIMITS))


def parse_clock(tr: Locale, typed: str) -> Pace:
    """`3d+12h`, or in words: `3 days each, plus 12 hours a move`."""
    if normalised(typed) in OFF:
        return Pace()
    advice = tr("Try `15m`, or `3d+12h` for three days and twelve hours more each move.")
    text = re.sub(r"^chess clock:? | each\b", "", _PER_MOVE.sub("", normalised(typed)))
    typed_bank, plus, typed_increment = re.sub(r",? plus ", "+", text).partition("+")
    bank = parse_duration(tr, typed_bank, setups.BANKS, advice)
    if not plus or typed_increment.strip() == "0" or seconds_in(typed_increment) == 0:
        return Pace(bank=bank)
    return Pace(bank=bank, increment=parse_duration(tr, typed_increment, setups.INCREMENTS, advice))


def as_typed(pace: Pace) -> str:
    """A short text that reads back as this pace, such as `3d+12h`."""
    return "+".join(_in_one_unit(seconds) for seconds in pace if seconds) or "off"


def _in_one_unit(seconds: int) -> str:
    for size, letter in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m")):
        if seconds % size == 0:
            return f"{seconds // size}{letter}"
    return f"{seconds}s"
