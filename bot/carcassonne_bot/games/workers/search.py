"""The computer's search, in a process of its own: in a thread it would slow every commit."""

from __future__ import annotations

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any

from carcassonne_engine import Move, Position
from carcassonne_engine.computer import choose_move

log = logging.getLogger(__name__)

OVERRUN_SECONDS = 20.0


class Searcher:
    """Starts its process on first use, and again whenever it has died or overrun."""

    def __init__(self) -> None:
        self.overrun = OVERRUN_SECONDS
        self._one_at_a_time = asyncio.Lock()
        self._one_hint_at_a_time = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self.process_id: int | None = None

    async def move(self, choose: Callable[..., Move], position: Position, *args: Any) -> Move:
        """What `choose(position, *args)` returns; if that fails, a quick legal move."""
        return await self._search(choose, position, *args) or Move(position.placements[0])

    async def hint(self, position: Position) -> Move | None:
        """None if the search fails. Hints have their own queue, so a move waits for one at most."""
        async with self._one_hint_at_a_time:
            return await self._search(choose_move, position, "normal")

    async def _search(self, choose: Callable[..., Move], *args: Any) -> Move | None:
        async with self._one_at_a_time:
            try:
                async with asyncio.timeout(self.overrun):
                    with suppress(BrokenProcessPool):  # the process may have died while idle
                        return await self._run(choose, *args)
                    self.stop()
                    return await self._run(choose, *args)
            except Exception as error:
                log.warning("The computer's search failed (%r).", error)
                self.stop()
                return None

    async def _run(self, choose: Callable[..., Move], *args: Any) -> Move:
        pool = self._pool or await self._start()
        return await asyncio.get_running_loop().run_in_executor(pool, choose, *args)

    def stop(self) -> None:
        for child in multiprocessing.active_children():
            if child.pid == self.process_id:
                child.kill()
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self.process_id = None

    async def _start(self) -> ProcessPoolExecutor:
        # Forking would copy the bot's threads' locks and its database connection.
        context = multiprocessing.get_context("spawn")
        pool = self._pool = ProcessPoolExecutor(1, context, initializer=_exit_with_parent)
        self.process_id = await asyncio.get_running_loop().run_in_executor(pool, os.getpid)
        return pool


def _exit_with_parent() -> None:
    """Leave Ctrl+C to the bot, and never outlive it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent is not None:
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
