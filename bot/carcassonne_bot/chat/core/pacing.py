"""Staying under Discord's global rate, and sharing the bot fairly between servers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, nullcontext
from types import SimpleNamespace
from weakref import WeakValueDictionary

import aiohttp

REQUESTS_PER_SECOND = 48  # Discord allows 50

_UNCOUNTED = ("/interactions/", "/webhooks/")  # answers to interactions
_LONGEST_TRIP = 0.25  # seconds that a request is assumed to need to reach Discord, at most


def pacer() -> aiohttp.TraceConfig:
    """Holds each request back until there is room: discord.py only reacts to the global limit.

    Discord counts a request when it arrives, so it keeps its place until a second after that.
    """
    places = asyncio.Semaphore(REQUESTS_PER_SECOND)
    first_edit = asyncio.Lock()  # the other edits queue here, so that a post waits for one at most

    async def take_place(
        _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        request.release = None
        if sent.url.path.startswith("/api/") and not any(p in sent.url.path for p in _UNCOUNTED):
            async with first_edit if sent.method == "PATCH" else nullcontext():
                await places.acquire()
            loop = asyncio.get_running_loop()
            request.release = loop.call_later(_LONGEST_TRIP + 1, places.release)

    async def note_answer(_: object, request: SimpleNamespace, __: object) -> None:
        loop = asyncio.get_running_loop()
        if request.release is not None and loop.time() + 1 < request.release.when():
            request.release.cancel()
            loop.call_later(1, places.release)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(take_place)
    trace.on_request_end.append(note_answer)
    return trace


class ServerSlots:
    """So many things at once for each server. Its flood then waits here, not in front of others."""

    def __init__(self, each: int, longest: float | None = None) -> None:
        """After `longest` seconds, as in a wait for Discord, work goes on without its slot."""
        self._longest = longest
        self._each = each
        self._slots: WeakValueDictionary[int | None, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def of(self, server: int | None) -> AsyncIterator[None]:
        slots = self._slots.setdefault(server, asyncio.Semaphore(self._each))
        await slots.acquire()
        with ExitStack() as held:
            held.callback(slots.release)
            if self._longest is not None:
                timer = asyncio.get_running_loop().call_later(self._longest, held.close)
                held.callback(timer.cancel)
            yield
