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
# After an outage, only boards whose deadline is less than this many outages away are edited.
_NEAR_DEADLINE_FACTOR = 100
_OUTAGES_KEPT_FOR = 120 * DAY  # longer than any running clock goes without being counted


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
        # Before this process's first heartbeat, any gap at all is the time that the bot was down.
        allowed_gap = _MISSED_BEATS * self.interval if self._has_beaten else 0
        since = self._trouble_since
        if self._last_beat is not None and (since or now) - self._last_beat > allowed_gap:
            since = self._last_beat
        if since is not None and since < now:
            return [*self._outages, (since, now)]
        return self._outages

    async def beat(self, tx: Transaction) -> None:
        now = self.now()
        outages = [
            (began, min(ended, now))
            for began, ended in self.outages(now)
            if began < now < ended + _OUTAGES_KEPT_FOR
        ]
        if outages != self._outages:
            await metadata.set_outages(tx, outages)
        if down_for := self._new_outage_seconds(outages, now):
            # A timer that fires saves its game, which brings the board up to date.
            horizon = now + down_for * _NEAR_DEADLINE_FACTOR
            await timers.make_due_if_deadline_before(tx, horizon, now)
        if self._last_beat is not None and now < self._last_beat:
            log.warning("The system clock went back by %d s.", self._last_beat - now)
            await timers.make_all_due(tx, now)
            await outbox.retry_now(tx, now)
        await metadata.put(tx, "heartbeat", now)
        tx.on_commit(lambda: self._remember(now, outages))

    def _new_outage_seconds(self, outages: list[Span], beat: int) -> int:
        """The length of the outage that this heartbeat ends, or 0."""
        if not outages or outages == self._outages:
            return 0
        began, ended = outages[-1]
        return ended - began if ended == beat else 0

    def _remember(self, beat: int, outages: list[Span]) -> None:
        if self.online:
            self._trouble_since = None
        if down_for := self._new_outage_seconds(outages, beat):
            log.info("Down for %d s. No player's clock counts that time.", down_for)
        self._last_beat = beat
        self._outages = outages
        self._has_beaten = True
