"""Properties of the clock, whatever mix of pauses, quiet hours, holidays and restarts occurs."""

import asyncio
import random
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from carcassonne_bot.games import deliveries, people, votes
from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.seating import lobbies
from carcassonne_bot.games.timing import clocks, reminders, running_time
from carcassonne_bot.games.timing.uptime import Uptime
from carcassonne_bot.model.clock import TurnClock
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.person import Member, QuietHours
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.store.database import Database

# A few days before the clocks change in one of the zones.
STARTS = [int(datetime(2026, m, d, tzinfo=UTC).timestamp()) for m, d in ((3, 6), (3, 27), (10, 23))]
ZONES = ["Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "UTC+05:30"]

quiet_hours = st.builds(
    lambda zone, start, length: QuietHours(zone, start * 30, (start + length) % 48 * 30),
    st.sampled_from(ZONES),
    st.integers(0, 47),
    st.integers(1, 24),
)
steps = st.lists(
    st.tuples(
        st.sampled_from(["wait", "pause", "resume", "away", "back", "restart", "quiet", "snooze"]),
        st.integers(1, 2 * DAY),
        quiet_hours,
    ),
    max_size=14,
)


@given(st.sampled_from(STARTS), quiet_hours, st.integers(0, 3 * DAY), st.integers(0, 5 * DAY))
def test_time_when_used_is_the_inverse_of_used_by(start, quiet, away, seconds):
    clock = TurnClock(counted_at=start, quiet=quiet, away_until=start + away)
    outages = [(start + DAY, start + DAY + 5 * HOUR)]
    at = running_time.time_when_used(clock, outages, seconds)
    assert running_time.used_by(clock, outages, at) == seconds
    assert running_time.used_by(clock, outages, at + 1) == seconds + 1
    assert not running_time.is_quiet(quiet, at)


def test_a_night_follows_the_wall_clock_when_it_changes():
    berlin = QuietHours("Europe/Berlin", 23 * 60, 8 * 60)
    for start, lengths in ((STARTS[1], [9, 9, 8, 9]), (STARTS[2], [9, 9, 10, 9])):
        nights = running_time.quiet_spans(berlin, start)
        assert [(ends - begins) / HOUR for begins, ends in islice(nights, 4)] == lengths


class OneTurn:
    """The real game manager on a real file, with a clock that the test sets."""

    def __init__(self, path, now):
        self.path, self.now = path, now

    async def boot(self):
        self.manager = GameManager(
            Database(self.path), Uptime(lambda: self.now, DAY), random.Random(0)
        )
        await self.manager.database.open()
        async with self.manager.database.reading() as tx:
            await self.manager.uptime.load(tx)
        await self.beat()

    async def beat(self):
        async with self.manager.database.transaction() as tx:
            await self.manager.uptime.beat(tx)

    async def set_quiet(self, user_id, quiet):
        changes = {"zone": quiet.zone, "quiet_from": quiet.start, "quiet_to": quiet.end}
        await people.change_settings(self.manager, user_id, **changes)

    async def deal(self, quiet):
        manager = self.manager
        table = await lobbies.open_lobby(
            manager, Place(1, 2), Member(1, "Ada"), Setup(move_limit=5 * DAY)
        )
        self.id = table.state.id
        await lobbies.join(manager, self.id, Member(2, "Bo"))
        for user_id in (1, 2):
            await self.set_quiet(user_id, quiet)
        self.up = (await manager.change(self.id, lobbies.start, 1, 0, manager.rng)).current.user_id

    async def do(self, step, seconds, quiet):
        manager = self.manager
        await manager.change(
            self.id, deliveries.board_posted, message_id=9, turn_seq=0, turns=0, pinged=True
        )
        match step:
            case "wait":
                self.now += seconds
                await self.beat()
            case "pause":
                for user_id in (1, 2):
                    await manager.change(self.id, votes.propose, user_id, "pause")
            case "resume":
                await manager.change(self.id, votes.resume, 1)
            case "away":
                await people.set_away(manager, self.up, self.now + seconds)
            case "back":
                await people.set_away(manager, self.up, None)
            case "restart":
                await manager.database.close()
                self.now += seconds
                await self.boot()
            case "quiet":
                await self.set_quiet(self.up, quiet)
            case "snooze":
                await manager.change(self.id, reminders.snooze, self.up, 0)

    async def left(self):
        return clocks.time_left(await self.manager.view(self.id))


@settings(max_examples=40)
@given(st.sampled_from(STARTS), quiet_hours, steps)
def test_time_left_never_rises_and_falls_only_while_time_passes(start, quiet, steps):
    async def play(turn):
        await turn.boot()
        try:
            await turn.deal(quiet)
            for step, seconds, other_hours in [*steps, ("wait", MINUTE, quiet)]:
                before = await turn.left()
                with suppress(Refused):
                    await turn.do(step, seconds, other_hours)
                assert 0 <= before - await turn.left() <= (seconds if step == "wait" else 0)
        finally:
            await turn.manager.database.close()

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play(OneTurn(Path(folder) / "bot.db", start)))
