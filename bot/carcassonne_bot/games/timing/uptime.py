"""When the bot was down, so that nobody's clock is charged for it.

Trouble that the bot sees, such as a lost connection or a failed save, is an outage from that
moment to the next heartbeat. So is any long gap between two heartbeats: a stop, a crash, a host
that slept, or a system clock that jumped ahead. Clocks subtract outages when they are read.
"""

from __future__ import annotations

import logging
from collections.abc import Callable

from carcassonne_bot.games.timing.running_time import Span
from carcassonne_bot.model.durations import DAY
from carcassonne_bot.store import metadata, outbox, timers
from carcassonne_bot.store.database import Transaction

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 20
_MISSED_BEATS = 3
_TOLERATED_ERROR = 100  # a posted deadline may be early by one part in so many of the time left
_REMEMBERED = 120 * DAY  # longer than any running clock goes without being counted


class Uptime:
    def __init__(self, clock: Callable[[], float], interval: int = HEARTBEAT_SECONDS) -> None:
        self.interval = interval
        self.online = False  # whether players can reach the bot
        self._clock = clock
        self._outages: list[Span] = []
        self._last_beat: int | None = None
        self._has_beaten = False
        self._trouble_since: int | None = None

    def now(self) -> int:
        return int(self._clock())

    def note_trouble(self, since: int) -> None:
        """Players cannot move from then until the next heartbeat is saved."""
        if self._trouble_since is None:
            self._trouble_since = since

    async def load(self, tx: Transaction) -> None:
        self._outages = await metadata.outages(tx)
        self._last_beat = await metadata.get(tx, "heartbeat")

    def outages(self, now: int) -> list[Span]:
        """The recorded ones, and the one that the next heartbeat will record."""
        last, grace = self._last_beat, _MISSED_BEATS * self.interval if self._has_beaten else 0
        since = self._trouble_since
        if last is not None and (since or now) - last > grace:
            since = last
        if since is not None and since < now:
            return [*self._outages, (since, now)]
        return self._outages

    async def beat(self, tx: Transaction) -> None:
        now = self.now()
        outages = [(a, min(b, now)) for a, b in self.outages(now) if a < now < b + _REMEMBERED]
        if outages != self._outages:
            await metadata.set_outages(tx, outages)
        if outages and outages[-1][1] == now and outages != self._outages:
            # Saving a game brings its board up to date.
            horizon = now + (now - outages[-1][0]) * _TOLERATED_ERROR
            await timers.due_if_deadline_before(tx, horizon, now)
        if self._last_beat is not None and now < self._last_beat:
            log.warning("The system clock went back by %d s.", self._last_beat - now)
            await timers.all_due(tx, now)
            await outbox.hurry(tx, now)
        await metadata.put(tx, "heartbeat", now)
        tx.on_commit(lambda: self._remember(now, outages))

    def _remember(self, beat: int, outages: list[Span]) -> None:
        if self.online:
            self._trouble_since = None
        if outages and outages[-1][1] == beat and outages != self._outages:
            log.info("Down for %d s. No player's clock counts that time.", beat - outages[-1][0])
        self._last_beat, self._outages, self._has_beaten = beat, outages, True
