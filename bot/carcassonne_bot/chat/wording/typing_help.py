"""What the bot says when it cannot read what someone typed: why, and an example that works."""

from collections.abc import Iterable

from carcassonne_bot.chat.wording.basics import length, listed
from carcassonne_bot.chat.wording.names import echoed

LENGTH_EXAMPLES = "`24h`, `90 min` or `2 days`"
CLOCK_EXAMPLES = "`15m`, or `3d+12h` for three days and twelve hours more each move"
AWAY_EXAMPLES = "`5 days`, `monday`, `3 Jan` or `2027-01-03`"
SPOT_COMES_FIRST = (
    "⚠️ Nothing was played: `rotation` and `meeple` need a `spot`. Type the move again with one, or"
    " choose a spot here and set them in the close-up."
)
SENT_TWICE = (
    "⚠️ Your last move was played, and this is the same command again. **You have a new tile**,"
    " so look before you confirm."
)
_QUIET_EXAMPLES = "`23-8` or `11pm to 7:30am`"


def unreadable_length(typed: str, examples: str) -> str:
    return f"I can't read {echoed(typed)} as a length of time. Try {examples}."


def bare_number(typed: str, examples: str) -> str:
    return f"{echoed(typed)} needs a unit: minutes, hours or days? Try {examples}."


def out_of_range(typed: str, bounds: tuple[int, int], examples: str) -> str:
    shortest, longest = map(length, bounds)
    return f"{echoed(typed)} is not between {shortest} and {longest}. Try {examples}."


def unreadable_date(typed: str) -> str:
    return f"I can't read {echoed(typed)} as a date or a length. Try {AWAY_EXAMPLES}, or `back`."


def date_out_of_range(typed: str, longest: int) -> str:
    return f"{echoed(typed)} is not within the next {length(longest)}. Try {AWAY_EXAMPLES}."


def unreadable_quiet_hours(typed: str) -> str:
    return f"I can't read {echoed(typed)} as quiet hours. Try {_QUIET_EXAMPLES}, or `off`."


def quiet_hours_too_long(typed: str, minutes: int, most: int) -> str:
    return (
        f"{echoed(typed)} is {length(minutes * 60)}, and quiet hours last at most"
        f" {length(most * 60)}. Try {_QUIET_EXAMPLES}."
    )


def unknown_zone(typed: str, guesses: Iterable[str]) -> str:
    if options := [f"`{guess}`" for guess in guesses]:
        return f"Which time zone do you mean by {echoed(typed)}: {listed(options, 'or')}?"
    return (
        f"I don't know the time zone {echoed(typed)}. Which large city is near you? Try `Berlin`,"
        " `New York`, or an offset such as `UTC+2`."
    )


def unknown_spot(typed: str, spots: int) -> str:
    choice = "only spot 1" if spots == 1 else f"spots 1 to {spots}"
    return f"There is no spot {echoed(typed)}. This tile fits {choice}, as numbered on the board."


def unknown_rotation(typed: str) -> str:
    return (
        f"I can't read {echoed(typed)} as a rotation. Give 0, 90, 180 or 270: degrees clockwise"
        " from the tile as it is pictured."
    )


def rotation_does_not_fit(reason: str, spot: int, rotations: Iterable[int]) -> str:
    fitting = listed((f"`{rotation}`" for rotation in rotations), "or")
    return f"{reason} At spot {spot} it fits with rotation {fitting}."


def unknown_figure(typed: str, labels: Iterable[str], why: str | None) -> str:
    choices = listed([*(f"`{label}`" for label in labels), "`none`"], "or")
    return f"{echoed(typed)} is not on offer there. Choose {choices}." + (f"\n{why}" if why else "")


def ambiguous_figure(typed: str, labels: Iterable[str]) -> str:
    choices = listed((f"`{label}`" for label in labels), "or")
    return f"{echoed(typed)} could be {choices}. Give one, or leave `meeple` out to see them."
