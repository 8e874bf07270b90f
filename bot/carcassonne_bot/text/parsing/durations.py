"""Lengths of time: `24h`, `1 day`, `1h30`, `2,5h`; and chess clocks: `3d+12h`."""

import re
from fractions import Fraction

from carcassonne_bot.model import setups
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.setups import Pace
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing import advice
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
_SHORT_UNITS = ((DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s"))


def parse_duration(
    tr: Locale, typed: str, bounds: tuple[int, int], examples: str = advice.LENGTH_EXAMPLES
) -> int:
    if re.fullmatch(_NUMBER, normalised(typed)):
        raise Declined(advice.bare_number(tr, typed, examples))
    seconds = seconds_in(typed)
    if seconds is None:
        raise Declined(advice.unreadable_length(tr, typed, examples))
    if not bounds[0] <= seconds <= bounds[1]:
        raise Declined(advice.out_of_range(tr, typed, bounds, examples))
    return seconds


def seconds_in(typed: str) -> int | None:
    """Units must fall from left to right. A last number without one takes the next smaller."""
    text = re.sub(r"^(an?|one) ", "1 ", normalised(typed))
    total, last_unit, at = Fraction(0), None, 0
    while part := _PART.match(text, at):
        at = part.end()
        implied = _NEXT_SMALLER.get(last_unit or 0) if at == len(text) else None
        unit = _UNITS.get(part[2]) if part[2] else implied
        if unit is None or (last_unit is not None and unit >= last_unit):
            return None
        total, last_unit = total + Fraction(part[1].replace(",", ".")) * unit, unit
    return round(total) if text and at == len(text) else None


def parse_timer(tr: Locale, typed: str) -> Pace:
    text = _PER_MOVE.sub("", normalised(typed))
    return Pace() if text in OFF else Pace(parse_duration(tr, text, setups.MOVE_LIMITS))


def parse_clock(tr: Locale, typed: str) -> Pace:
    if normalised(typed) in OFF:
        return Pace()
    text = re.sub(r"^chess clock:? | each\b", "", _PER_MOVE.sub("", normalised(typed)))
    bank, plus, increment = re.sub(r",? plus ", "+", text).partition("+")
    pace = Pace(bank=parse_duration(tr, bank, setups.BANKS, advice.CLOCK_EXAMPLES))
    if not plus or increment.strip() == "0" or seconds_in(increment) == 0:
        return pace
    return pace._replace(
        increment=parse_duration(tr, increment, setups.INCREMENTS, advice.CLOCK_EXAMPLES)
    )


def as_typed(pace: Pace) -> str:
    """The shortest text that reads back as this pace."""
    parts = [
        next(f"{seconds // size}{unit}" for size, unit in _SHORT_UNITS if seconds % size == 0)
        for seconds in pace
        if seconds
    ]
    return "+".join(parts) or "off"
