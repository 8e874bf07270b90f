"""The bot among many unfinished games: steady play, one server's flood, then a wave of reminders.

Every move is made in a game that the bot has not touched lately, so it has to be replayed. Steady
play is timed once the bot has painted its tiles; `late_acks` counts every press from the start.
"""

import argparse
import asyncio
import gc
import math
import random
import sys
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import islice, takewhile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.arguments import at_least
from benchmarks.shared import MissingReference
from benchmarks.stand_in.finished import add_finished
from benchmarks.stand_in.players import Match, Players, is_choice_of_spot, is_reminder
from benchmarks.stand_in.process import (
    PATIENCE_SECONDS,
    BotProcess,
    report_tracebacks,
    running,
)
from benchmarks.stand_in.seeding import Kind, Seeder
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.servers import mixed
from benchmarks.stand_in.world import Press
from benchmarks.targets import TRUE, ZERO, or_less, or_more, under
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing.uptime import HEARTBEAT_SECONDS
from carcassonne_bot.model.setups import Setup
from carcassonne_engine import Rules
from carcassonne_engine.rules import SET_NAMES

MOVES_PER_SECOND = 20
# A little more is offered, since the wait for the last move counts as time played.
OFFERED_PER_SECOND = 20.5
MOVES_PER_LOOKUP = 10
FINISHED_PER_GAME = 10
CLICKS = 300
REMINDERS = 1000
FEWER_GAMES = 1000

TARGETS = {
    f"startup_s_vs_{FEWER_GAMES}": or_less(1.3),
    f"cpu_ms_per_move_vs_{FEWER_GAMES}": or_less(1.3),
    "moves_per_s": or_more(MOVES_PER_SECOND),
    "ack_p99_ms": or_less(50),
    "answer_p99_ms": or_less(500),
    "turn_post_p99_ms": or_less(1500),
    "quiet_server_post_p99_ms": or_less(2000),
    "turns_before_reminders": TRUE,
    "peak_requests_per_s": under(50),
    "rss_mb": or_less(350),
    **dict.fromkeys(
        ("late_acks", "failed_moves", "failed_lookups", "global_429s", "tracebacks_logged"), ZERO
    ),
}

_BIG_BOX = Setup(Rules(sets=SET_NAMES, abbot=True))
_OF_PEOPLE = [*(Kind(Setup(), people) for people in (2, 2, 2, 3, 3, 4, 5)), Kind(_BIG_BOX, 4)]
_WITH_COMPUTERS = [Kind(Setup(), 1, 1, level=level) for level in ("easy", "normal", "hard")]
_KINDS = [*(_OF_PEOPLE * 8)[:57], *_WITH_COMPUTERS]  # 5% have a computer
_LOOKUPS = (
    "score",
    "score",
    "games",
    "games",
    "board",
    "tiles",
    "log",
    "stats",
    "leaderboard",
    "club",
)
_QUIET_MOVES_PER_SECOND = 3  # in the other servers, while one floods the bot
_MOVES_IN_A_WAVE = 10  # a second, which leaves requests over for the reminders
_STARTS = 21
_WARM_UP_MOVES = 150  # a new process has yet to paint its tiles
_MOST_REMINDERS_AHEAD = 50  # what Discord would take in one second

Figures = dict[str, float]


class Handover(NamedTuple):
    """From a press of Confirm to the message that calls the next player."""

    confirmed_at: float
    posted_at: float  # or, of a move that failed, when its players would give up
    failed: bool = False

    @property
    def seconds(self) -> float:
        return self.posted_at - self.confirmed_at


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=at_least(100), default=10_000, help="default 10000")
    parser.add_argument(
        "--seconds", type=at_least(1), default=120, help="of steady play (default 120)"
    )
    parser.add_argument(
        "--compare",
        action="store_true",
        help=f"also play among {FEWER_GAMES} games, and compare CPU per move and start-up time",
    )


def run(arguments: argparse.Namespace) -> Figures:
    if sys.platform != "linux":
        raise MissingReference("the bot's CPU time and memory are read from Linux's /proc")
    sizes = [arguments.games, FEWER_GAMES] if arguments.compare else [arguments.games]
    with tempfile.TemporaryDirectory() as folder:
        loads = [
            Load(Path(folder) / f"{n}.db", games, arguments.seconds, surges=n == 0)
            for n, games in enumerate(sizes)
        ]
        figures, *others = asyncio.run(_measure(loads))
    for fewer in others:
        for key in ("cpu_ms_per_move", "startup_s"):
            figures[f"{key}_vs_{FEWER_GAMES}"] = round(figures[key] / fewer[key], 2)
    return figures


async def _measure(loads: Sequence["Load"]) -> list[Figures]:
    async with AsyncExitStack() as stack:
        for load in loads:
            await stack.enter_async_context(load.prepared())
        # A start is brief, so the loads take turns: a busy moment then slows both.
        for _ in range(_STARTS):
            for load in loads:
                await load.time_a_start()
        return [await load.play() for load in loads]


class Load:
    def __init__(self, database: Path, games: int, seconds: int, *, surges: bool) -> None:
        self._database = database
        self._games = games
        self._seconds = seconds
        self._surges = surges
        self._rng = random.Random(0)
        self._discord = StandIn(self._rng)
        self._seeder = Seeder(self._discord.world, database, self._rng)
        self._players = Players(self._discord, self._rng, PATIENCE_SECONDS)
        self._matches: list[Match] = []
        self._flood: list[Match] = []
        self._slow: list[Table] = []
        self._starts: list[float] = []
        self._failed_moves = self._failed_lookups = 0

    @asynccontextmanager
    async def prepared(self) -> AsyncIterator[None]:
        """The games are stored, and the stand-in is waiting for the bot."""
        seeder, rng = self._seeder, self._rng
        servers = mixed(self._discord.world, self._games, rng)
        tables = await seeder.seed(_KINDS, self._games, servers)
        finished = seeder.finished(Kind(Setup(), 2))
        await add_finished(self._database, finished, servers, FINISHED_PER_GAME * self._games, rng)
        if self._surges:  # among few games, they are smaller
            clicks, reminders = min(CLICKS, self._games // 4), min(REMINDERS, self._games // 4)
            self._flood, tables = [*map(seeder.show, tables[:clicks])], tables[clicks:]
            rng.shuffle(tables)
            self._slow, tables = tables[:reminders], tables[reminders:]
        rng.shuffle(tables)
        needed = int(OFFERED_PER_SECOND * (self._seconds + PATIENCE_SECONDS)) + _WARM_UP_MOVES
        self._matches = [seeder.show(table) for table in tables[:needed]]
        gc.freeze()  # or collecting would stall the stand-in, and the bot would be blamed
        async with self._discord.serving():
            yield

    async def time_a_start(self) -> None:
        """From starting Python to the acknowledgement of a press."""
        began = time.monotonic()
        async with running(self._discord, self._database) as bot:
            await bot.connected()
            await bot.alive_for(self._players.choose_spot(self._matches[0]))
            await bot.stop()
        press = next(reversed(self._discord.world.interactions.values()))
        self._starts.append(press.at + press.delay - began)

    async def play(self) -> Figures:
        figures: Figures = {"games": self._games, "startup_s": round(median(self._starts), 3)}
        in_turn = deque(self._matches)
        async with running(self._discord, self._database) as bot:
            await bot.connected()
            figures |= await self._warm_up(bot, _playable(in_turn))
            figures |= _told(await self._steady(bot, _playable(in_turn), self._seconds))
            peak_memory = bot.memory_mb(peak=True)  # the search process may be gone by the end
            if self._surges:
                figures |= _told(await self._burst(bot, _playable(in_turn)))
                figures |= await self._wave(bot, _playable(in_turn), self._slow)
            figures["rss_mb"] = round(max(peak_memory, bot.memory_mb(peak=True)))
            await bot.stop()
        presses = self._discord.world.interactions.values()
        return figures | {
            "late_acks": sum(press.acknowledged_at is None for press in presses),
            "failed_moves": self._failed_moves,
            "failed_lookups": self._failed_lookups,
            "peak_requests_per_s": self._discord.limits.peak_per_second,
            "global_429s": self._discord.limits.global_refusals,
            "tracebacks_logged": report_tracebacks(self._database),
        }

    async def _warm_up(self, bot: BotProcess, matches: Iterator[Match]) -> Figures:
        began = time.monotonic()
        for match in islice(matches, _WARM_UP_MOVES):
            await bot.alive_for(self._move(match), None)
        return {"warm_up_slowest_ack_ms": round(1000 * max(self._delays_since(began)), 0)}

    async def _steady(self, bot: BotProcess, matches: Iterator[Match], seconds: int) -> Figures:
        began, cpu_before = time.monotonic(), bot.cpu_seconds()
        playing = self._play(matches, self._arrivals(OFFERED_PER_SECOND, seconds))
        looking = self._look_up(self._arrivals(OFFERED_PER_SECOND / MOVES_PER_LOOKUP, seconds))
        moves, _ = await bot.alive_for(asyncio.gather(playing, looking), None)
        asked = [each for each in self._discord.world.interactions.values() if each.at >= began]
        played = sum(not move.failed for move in moves)
        cpu_ms = 1000 * (bot.cpu_seconds() - cpu_before)
        elapsed = max(time.monotonic() - began, seconds)
        return {
            "moves_per_s": round(played / elapsed, 1),
            "ack_p99_ms": _p99_ms(self._delays_since(began)),
            "answer_p99_ms": _p99_ms(a.answered_at - a.at for a in asked if is_choice_of_spot(a)),
            "lookup_p99_ms": _p99_ms(
                a.answered_at - a.at for a in asked if not isinstance(a, Press)
            ),
            "turn_post_p99_ms": _p99_ms(move.seconds for move in moves),
            "cpu_ms_per_move": round(cpu_ms / max(played, 1), 1),
        }

    async def _burst(self, bot: BotProcess, matches: Iterator[Match]) -> Figures:
        """In the big server, all choose a spot at once and confirm. The others play on."""
        began = time.monotonic()
        flood = asyncio.gather(*map(self._move, self._flood))
        elsewhere = (m for m in matches if m.thread.guild_id != self._flood[0].thread.guild_id)
        arrivals = self._arrivals(_QUIET_MOVES_PER_SECOND, PATIENCE_SECONDS)
        playing = self._play(elsewhere, takewhile(lambda _: not flood.done(), arrivals))
        moves, quiet = await bot.alive_for(asyncio.gather(flood, playing), None)
        return {
            "clicks": len(moves),
            "clicks_slowest_ack_ms": round(1000 * max(self._delays_since(began)), 0),
            "clicks_all_played_s": round(max(move.posted_at for move in moves) - began, 1),
            "quiet_server_post_p99_ms": _p99_ms(move.seconds for move in quiet),
        }

    async def _wave(
        self, bot: BotProcess, matches: Iterator[Match], slow: Sequence[Table]
    ) -> Figures:
        """Steady play goes on for as long as the reminders do, up to two minutes."""
        threads = [self._discord.world.threads[table.state.channel_id] for table in slow]

        def reminders_wait() -> bool:
            return not all(thread.posts for thread in threads)

        async def last_reminder() -> None:
            while reminders_wait():  # noqa: ASYNC110
                await asyncio.sleep(0.1)

        due = int(time.time()) + HEARTBEAT_SECONDS + 2
        self._seeder.snooze(slow, due)
        await bot.alive_for(asyncio.sleep(due - time.time()))
        began = time.monotonic()
        arrivals = takewhile(
            lambda _: reminders_wait(), self._arrivals(_MOVES_IN_A_WAVE, PATIENCE_SECONDS)
        )
        moves = await bot.alive_for(self._play(matches, arrivals), None)
        await bot.alive_for(last_reminder())
        sent = [post.at for thread in threads for post in thread.posts if is_reminder(post)]
        played = [move for move in moves if not move.failed]
        ahead = [sum(move.confirmed_at < at < move.posted_at for at in sent) for move in played]
        return {
            "reminders": len(sent),
            "reminders_all_sent_s": round(max(sent, default=math.inf) - began, 1),
            "reminders_turn_post_p99_ms": _p99_ms(move.seconds for move in moves),
            "most_reminders_ahead_of_a_turn": max(ahead, default=0),
            "turns_before_reminders": bool(ahead) and max(ahead) <= _MOST_REMINDERS_AHEAD,
        }

    def _arrivals(self, per_second: float, seconds: int) -> list[float]:
        """Players do not wait for each other, so moves come in clumps."""
        now = time.monotonic()
        return sorted(now + self._rng.uniform(0, seconds) for _ in range(int(per_second * seconds)))

    async def _play(self, matches: Iterator[Match], arrivals: Iterable[float]) -> list[Handover]:
        moves = []
        async with asyncio.TaskGroup() as group:
            for arrival, match in zip(arrivals, matches, strict=False):
                await asyncio.sleep(arrival - time.monotonic())
                moves.append(group.create_task(self._move(match)))
        return [move.result() for move in moves]

    async def _look_up(self, arrivals: Iterable[float]) -> None:
        async def ask(match: Match, command: str) -> None:
            if not await self._players.look_up(match, f"carcassonne {command}"):
                self._failed_lookups += 1

        async with asyncio.TaskGroup() as group:
            for arrival in arrivals:
                await asyncio.sleep(arrival - time.monotonic())
                group.create_task(ask(self._rng.choice(self._matches), self._rng.choice(_LOOKUPS)))

    async def _move(self, match: Match) -> Handover:
        board, confirm = match.board, await self._players.move(match)
        if confirm is not None:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return Handover(confirm.at, (await match.next_call(board)).at)
        self._failed_moves += 1
        now = time.monotonic()
        return Handover(now, now + PATIENCE_SECONDS, failed=True)

    def _delays_since(self, moment: float) -> list[float]:
        return [p.delay for p in self._discord.world.interactions.values() if p.at >= moment]


def _told(figures: Figures) -> Figures:
    """At once, since a later step may take minutes or fail."""
    print(*(f"{key} {value}" for key, value in figures.items()), sep=", ", file=sys.stderr)
    return figures


def _playable(queue: deque[Match]) -> Iterator[Match]:
    """Round and round, until every game is over or has a move under way."""
    offered: set[int] = set()

    def is_free(match: Match) -> bool:
        return match.waits_for_a_player and match.board.id not in offered

    while match := next(filter(is_free, queue), None):
        offered.add(match.board.id)
        queue.remove(match)
        queue.append(match)
        yield match


def _p99_ms(seconds: Iterable[float]) -> float:
    ordered = sorted(seconds)
    return round(1000 * ordered[math.ceil(0.99 * len(ordered)) - 1], 0) if ordered else math.nan
