"""Games, seasons and reviews go on while the bot is killed again and again, and Discord misbehaves.

The bot's count of recent logins is cleared at each start, or it would back off as in a crash loop.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.arguments import at_least
from benchmarks.stand_in.plants import PLANTS
from benchmarks.stand_in.seeding import Kind
from benchmarks.stand_in.storms import SHORTEST_STORM, STORMS, weather
from benchmarks.stand_in.tally import FAULTS, Figures
from benchmarks.stand_in.trial import HURRIED, Moment, Trial
from benchmarks.targets import TRUE, ZERO, missed, or_more

TARGETS = {
    **dict.fromkeys(FAULTS, ZERO),
    # A run in which nothing happened shows nothing.
    **dict.fromkeys(("moves", "plans", "votes", "reminders", "games_finished"), or_more(1)),
    **dict.fromkeys(("season_games", "reviews"), or_more(1)),
    "integrity_ok": TRUE,
}

_MOMENTS: tuple[Moment, ...] = (
    *("ping", "move", "reminder", "any", "move"),
    *("result", "ping", "move", "any", "start"),
)
# A bot that has just started draws small boards soonest, so most games are young.
_YOUNG, _ENDING, _LAST_MOVE = slice(10), slice(-6, None), slice(-1, None)
_KINDS = (
    Kind(HURRIED, 2, stages=_YOUNG),
    Kind(HURRIED, 1, computers=1, stages=_YOUNG),
    Kind(HURRIED, 3, stages=_YOUNG),
    Kind(HURRIED, 2, computers=2, stages=_YOUNG),
    Kind(HURRIED, 2, computers=1, stages=_ENDING),
    Kind(HURRIED, 2, stages=_LAST_MOVE),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kills", type=at_least(0), default=200, help="default 200")
    parser.add_argument("--seed", type=int, default=0, help="of the games and the mishaps")
    parser.add_argument("--plant", choices=PLANTS, help="a fault for the harness to catch")
    storms = parser.add_mutually_exclusive_group()
    storms.add_argument(
        "--storm-seconds",
        type=at_least(SHORTEST_STORM),
        default=150,
        help="how long each trouble lasts that comes just before a forfeit (default 150)",
    )
    storms.add_argument("--no-storms", action="store_true", help="leave out storms and forfeits")


def run(arguments: argparse.Namespace) -> Figures:
    folder, passed = Path(tempfile.mkdtemp(prefix="carcassonne-crash-")), False
    try:
        figures = asyncio.run(_measure(folder, arguments))
        passed = not missed(figures, TARGETS)
        return figures
    finally:
        if passed:
            shutil.rmtree(folder)
        else:
            print(f"The bot's logs and databases are kept in {folder}", file=sys.stderr)


async def _measure(folder: Path, arguments: argparse.Namespace) -> Figures:
    plants = [arguments.plant] if arguments.plant else []
    figures = await Trial(folder / "games.db", arguments.seed, plants).run(
        _KINDS,
        len(_KINDS) + arguments.kills // 3,
        list(islice(cycle(_MOMENTS), arguments.kills)),
        votes=1 + arguments.kills // 10,
        contests=2 + arguments.kills // 8,
        troubles=True,
        long_reviews=True,
    )
    if arguments.no_storms:
        return figures
    seconds, plant = arguments.storm_seconds, arguments.plant
    storms = [weather(folder / f"{storm}.db", storm, seconds, plant) for storm in STORMS]
    figures["forfeits"] = 0
    for storm, found in zip(STORMS, await asyncio.gather(*storms), strict=True):
        if found.pop("databases_unsound"):
            figures["integrity_ok"] = False
        for key, count in found.items():
            figures[key] += count
        if faults := [fault for fault in FAULTS if found[fault]]:
            print(f"The storm {storm!r} found: {', '.join(faults)}", file=sys.stderr)
    return figures
