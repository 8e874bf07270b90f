"""Options that several commands share."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from discord.app_commands import Choice

import carcassonne_data
from carcassonne_bot.chat.core.controls import one_of
from carcassonne_bot.chat.core.feature import suggests
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.model import setups
from carcassonne_bot.model.setups import Pace, Setup
from carcassonne_bot.text import setup_summary
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing import durations
from carcassonne_data import Colour

TIMER_AND_CLOCK = (
    "Give `timer` (a limit for each move) or `clock` (a bank for the whole game), not both."
)

COLOURS = [Choice(name=colour.title(), value=str(colour)) for colour in carcassonne_data.COLOURS]
LEVELS = [
    Choice(name=f"{k.title()}: {v.lower()}", value=str(k)) for k, v in setup_summary.LEVELS.items()
]
PRESETS = [
    Choice(name=f"{n}: {about}", value=str(k)) for k, (n, about) in setup_summary.PRESETS.items()
]

PRESET_HELP = "The rules to begin from; each can be changed afterwards"
TIMER_HELP = "Time for each move, such as 24h, 2 days or 10 min; or off"
CLOCK_HELP = "Instead of a timer, a chess clock: a bank and an increment, such as 3d+12h or 15m"


def colour_of(value: str | None) -> Colour | None:
    return None if value is None else one_of(value, carcassonne_data.COLOURS)


def chosen_setup(
    tr: Locale, base: Setup, preset: str | None, timer: str | None, clock: str | None
) -> Setup:
    setup = base if preset is None else setups.with_preset(base, one_of(preset, setups.PRESETS))
    limit = None if timer is None else durations.parse_timer(tr, timer)
    bank = None if clock is None else durations.parse_clock(tr, clock)
    running = [pace for pace in (limit, bank) if pace is not None and pace != Pace()]
    if len(running) > 1:
        raise Declined(TIMER_AND_CLOCK)
    if running:
        return setups.with_pace(setup, running[0])
    # `timer:off` is the way to play without any limit. `clock:off` leaves a move timer alone.
    if limit is not None or (bank is not None and setup.bank is not None):
        return setups.with_pace(setup, Pace())
    return setup


@suggests
async def suggest_timer(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    return _paces(request.tr, typed, durations.parse_timer, [*setups.COMMON_LIMITS, Pace()])


@suggests
async def suggest_clock(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    return _paces(request.tr, typed, durations.parse_clock, setups.COMMON_CLOCKS)


def _paces(
    tr: Locale, typed: str, parse: Callable[[Locale, str], Pace], common: list[Pace]
) -> list[tuple[str, str]]:
    """How the text is understood, if it is; then the common choices that contain it."""
    paces = [
        pace for pace in common if typed.strip().lower() in setup_summary.pace(tr, pace).lower()
    ]
    with suppress(Declined):
        paces.insert(0, parse(tr, typed))
    return [
        (setup_summary.pace(tr, pace), durations.as_typed(pace)) for pace in dict.fromkeys(paces)
    ]
