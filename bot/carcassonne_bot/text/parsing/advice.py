"""What the bot says when it cannot read what someone typed: why, and an example that works."""

from collections.abc import Iterable

from carcassonne_bot.text.formatting import format_duration, listed
from carcassonne_bot.text.names import echoed

LENGTH_EXAMPLES = "`24h`, `90 min` or `2 days`"
CLOCK_EXAMPLES = "`15m`, or `3d+12h` for three days and twelve hours more each move"
AWAY_EXAMPLES = "`5 days`, `monday`, `3 Jan` or `2027-01-03`"
_QUIET_EXAMPLES = "`23-8` or `11pm to 7:30am`"


def unreadable_length(typed: str, examples: str) -> str:
    return f"I can't read {echoed(typed)} as a length of time. Try {examples}."


def bare_number(typed: str, examples: str) -> str:
    return f"{echoed(typed)} needs a unit: minutes, hours or days? Try {examples}."


def out_of_range(typed: str, bounds: tuple[int, int], examples: str) -> str:
    shortest, longest = map(format_duration, bounds)
    return f"{echoed(typed)} is not between {shortest} and {longest}. Try {examples}."


def unreadable_date(typed: str) -> str:
    return f"I can't read {echoed(typed)} as a date or a length. Try {AWAY_EXAMPLES}, or `back`."


def date_out_of_range(typed: str, longest: int) -> str:
    return (
        f"{echoed(typed)} is not within the next {format_duration(longest)}. Try {AWAY_EXAMPLES}."
    )


def unreadable_quiet_hours(typed: str) -> str:
    return f"I can't read {echoed(typed)} as quiet hours. Try {_QUIET_EXAMPLES}, or `off`."


def quiet_hours_too_long(typed: str, minutes: int, most: int) -> str:
    return (
        f"{echoed(typed)} is {format_duration(minutes * 60)}, and quiet hours last at most"
        f" {format_duration(most * 60)}. Try {_QUIET_EXAMPLES}."
    )


def unknown_zone(typed: str, guesses: Iterable[str]) -> str:
    if options := [f"`{guess}`" for guess in guesses]:
        return f"Which time zone do you mean by {echoed(typed)}: {listed(options, 'or')}?"
    return (
        f"I don't know the time zone {echoed(typed)}. Which large city is near you? Try `Berlin`,"
        " `New York`, or an offset such as `UTC+2`."
    )
