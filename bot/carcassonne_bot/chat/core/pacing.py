"""Staying under Discord's global rate, and sharing the bot fairly between servers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, nullcontext
from types import SimpleNamespace
from weakref import WeakValueDictionary

import aiohttp

REQUESTS_PER_SECOND = 48  # Discord allows 50

_UNCOUNTED = ("/interactions/", "/webhooks/")  # answers to interactions

# In seconds, the most that a request is assumed to need:
_LONGEST_TRIP = 0.25  # to reach Discord, once it is sent
_LONGEST_START = 10  # to be sent


def pacer() -> aiohttp.TraceConfig:
    """Holds each request back until there is room: discord.py only reacts to the global limit."""
    places = asyncio.Semaphore(REQUESTS_PER_SECOND)
    first_edit = asyncio.Lock()  # the other edits queue here, so that a post waits for one at most

    async def take_place(
        _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        request.place = None
        if sent.url.path.startswith("/api/") and not any(p in sent.url.path for p in _UNCOUNTED):
            async with first_edit if sent.method == "PATCH" else nullcontext():
                await places.acquire()
            request.place = _Place(places)

    async def note_sent(_: object, request: SimpleNamespace, __: object) -> None:
        if request.place is not None:
            request.place.note_sent()

    async def note_end(_: object, request: SimpleNamespace, __: object) -> None:
        if request.place is not None:
            request.place.note_end()

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(take_place)
    trace.on_request_headers_sent.append(note_sent)
    trace.on_request_chunk_sent.append(note_sent)
    trace.on_request_end.append(note_end)
    trace.on_request_exception.append(note_end)
    return trace


class _Place:
    """It is given back a second after its request has reached Discord."""

    def __init__(self, places: asyncio.Semaphore) -> None:
        self._places = places
        self._loop = asyncio.get_running_loop()
        self._release = self._loop.call_later(_LONGEST_START + 1, places.release)

    def note_sent(self) -> None:
        if self._loop.time() < self._release.when():
            self._release_in(_LONGEST_TRIP + 1)

    def note_end(self) -> None:
        if self._loop.time() + 1 < self._release.when():
            self._release_in(1)

    def _release_in(self, seconds: float) -> None:
        self._release.cancel()
        self._release = self._loop.call_later(seconds, self._places.release)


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
