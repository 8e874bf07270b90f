"""What the bot says when it cannot read what someone typed: why, and an example that works."""

from collections.abc import Iterable

from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import echoed

LENGTH_EXAMPLES = "`24h`, `90 min` or `2 days`"
CLOCK_EXAMPLES = "`15m`, or `3d+12h` for three days and twelve hours more each move"
AWAY_EXAMPLES = "`5 days`, `monday`, `3 Jan` or `2027-01-03`"
_QUIET_EXAMPLES = "`23-8` or `11pm to 7:30am`"


def unreadable_length(tr: Locale, typed: str, examples: str) -> str:
    return f"I can't read {echoed(typed)} as a length of time. Try {examples}."


def bare_number(tr: Locale, typed: str, examples: str) -> str:
    return f"{echoed(typed)} needs a unit: minutes, hours or days? Try {examples}."


def out_of_range(tr: Locale, typed: str, bounds: tuple[int, int], examples: str) -> str:
    shortest, longest = map(tr.duration, bounds)
    return f"{echoed(typed)} is not between {shortest} and {longest}. Try {examples}."


def unreadable_date(tr: Locale, typed: str) -> str:
    return f"I can't read {echoed(typed)} as a date or a length. Try {AWAY_EXAMPLES}, or `back`."


def date_out_of_range(tr: Locale, typed: str, longest: int) -> str:
    return f"{echoed(typed)} is not within the next {tr.duration(longest)}. Try {AWAY_EXAMPLES}."


def unreadable_quiet_hours(tr: Locale, typed: str) -> str:
    return f"I can't read {echoed(typed)} as quiet hours. Try {_QUIET_EXAMPLES}, or `off`."


def quiet_hours_too_long(tr: Locale, typed: str, minutes: int, most: int) -> str:
    return (
        f"{echoed(typed)} is {tr.duration(minutes * 60)}, and quiet hours last at most"
        f" {tr.duration(most * 60)}. Try {_QUIET_EXAMPLES}."
    )


def unknown_zone(tr: Locale, typed: str, guesses: Iterable[str]) -> str:
    if options := [f"`{guess}`" for guess in guesses]:
        return f"Which time zone do you mean by {echoed(typed)}: {tr.one_of(options)}?"
    return (
        f"I don't know the time zone {echoed(typed)}. Which large city is near you? Try `Berlin`,"
        " `New York`, or an offset such as `UTC+2`."
    )
