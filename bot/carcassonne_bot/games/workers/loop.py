"""Background work that sleeps until it is next due."""

from __future__ import annotations

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

from carcassonne_bot.model.errors import StorageError

log = logging.getLogger(__name__)

# Wraps each sleep. A simulated Discord passes its own, to know when the bot has nothing to do.
SleepWrapper = Callable[[Awaitable[None]], Awaitable[None]]

_RETRY_SECONDS = 30


async def plain_sleep(sleep: Awaitable[None]) -> None:
    await sleep


class Alarm:
    """How others tell a worker that it is needed sooner than it thought."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()
        self._set_for = math.inf

    def ring(self, by: float = -math.inf) -> None:
        """Wake the worker now, unless it is going to wake by that time anyway."""
        if by < self._set_for:
            self._rung.set()

    def clear(self) -> None:
        self._rung.clear()
        self._set_for = math.inf

    async def sleep(self, until: int | None, now: int) -> None:
        self._set_for = math.inf if until is None else until
        with suppress(TimeoutError):
            async with asyncio.timeout(None if until is None else max(until - now, 0)):
                await self._rung.wait()


async def run_forever(
    run_due: Callable[[], Awaitable[int | None]],
    alarm: Alarm,
    now: Callable[[], int],
    idle: SleepWrapper,
) -> None:
    """Call `run_due` for ever. It does what is due, and returns when it is next needed."""
    while True:
        alarm.clear()
        try:
            due = await run_due()
        except StorageError as error:
            log.error("The database failed: %s. Trying again in %d s.", error, _RETRY_SECONDS)
            due = now() + _RETRY_SECONDS
        except Exception:
            log.exception("Background work failed. Trying again in %d s.", _RETRY_SECONDS)
            due = now() + _RETRY_SECONDS
        await idle(alarm.sleep(due, now()))
