"""Discord's rate limits: one over all of a bot's requests, and one for each route in a channel."""

import asyncio
import time
from collections import deque

GLOBAL_PER_SECOND = 50
# Discord publishes no figures for routes. These are the ones that bots commonly meet.
_PER_WINDOW, _WINDOW_SECONDS = 5, 5.0


class TooFast(Exception):
    def __init__(self, retry_after: float, *, is_global: bool = False) -> None:
        self.retry_after, self.is_global = retry_after, is_global


class Limits:
    def __init__(self) -> None:
        self.peak_per_second = 0  # refused requests included
        self.global_refusals = 0
        self.blocked = asyncio.Event()  # set once a block has begun
        self._last_second: deque[float] = deque()
        self._windows: dict[tuple[str, str], tuple[float, int]] = {}
        self._blocked_until = 0.0
        self._traps: dict[str, float] = {}

    def block(self, seconds: float) -> None:
        """Answer every request with a global 429 for so long."""
        self._blocked_until = time.monotonic() + seconds
        self.blocked.set()

    def block_on(self, route: str, seconds: float) -> None:
        """The block begins with the next request on this route."""
        self._traps[route] = seconds

    def admit(self, route: str, place: str) -> dict[str, str]:
        """Count a request, and return the headers of its answer; or raise `TooFast`."""
        now, recent = time.monotonic(), self._last_second
        recent.append(now)
        while recent[0] <= now - 1:
            recent.popleft()
        self.peak_per_second = max(self.peak_per_second, len(recent))
        if route in self._traps:
            self.block(self._traps.pop(route))
        if now < self._blocked_until:
            self.global_refusals += 1
            raise TooFast(self._blocked_until - now, is_global=True)
        if len(recent) > GLOBAL_PER_SECOND:
            self.global_refusals += 1
            raise TooFast(1, is_global=True)

        ends, used = self._windows.get((route, place), (now, 0))
        if ends <= now:
            ends, used = now + _WINDOW_SECONDS, 0
        if used == _PER_WINDOW:
            raise TooFast(ends - now)
        self._windows[route, place] = ends, used + 1
        return {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(_PER_WINDOW),
            "X-RateLimit-Remaining": str(_PER_WINDOW - used - 1),
            "X-RateLimit-Reset-After": f"{ends - now:.3f}",
        }
