"""The bot as a child process: starting it, ending it, and what it costs."""

import asyncio
import os
import re
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar

from benchmarks.stand_in.server import HOST, TOKEN, StandIn

T = TypeVar("T")

PATIENCE_SECONDS = 120  # for anything that a working bot does in one or two

_LOG_ENTRY = re.compile(r"\n(?=\d{4}-\d\d-\d\dT|--- life)")
_ENTRIES_BEFORE = 12


class BotFailed(Exception):
    """The bot exited or hung when it should have been working."""


class Child(Protocol):
    @property
    def pid(self) -> int: ...
    @property
    def returncode(self) -> int | None: ...
    async def wait(self) -> int: ...
    def kill(self) -> None: ...
    def terminate(self) -> None: ...


class BotProcess:
    """One life of the bot. Lives that share a database append to the same log beside it."""

    def __init__(self, child: Child, discord: StandIn, database: Path, ahead: int) -> None:
        self.child = child
        self._discord = discord
        self._database = database
        self._ahead = ahead

    async def connected(self) -> None:
        await self.alive_for(self._discord.gateway.connected.wait())
        # The bot would take the restarts for a crash loop, and wait longer each time. This is
        # done while it runs, so that it is the bot that recovers the file after a kill.
        await asyncio.to_thread(query, self._database, "DELETE FROM facts WHERE name = 'logins'")

    async def alive_for(self, work: Awaitable[T], seconds: float | None = PATIENCE_SECONDS) -> T:
        """Await something that needs the bot, or raise `BotFailed` with the end of its log."""
        working, exiting = asyncio.ensure_future(work), asyncio.create_task(self.child.wait())
        try:
            either: list[asyncio.Future[Any]] = [working, exiting]
            await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if working.done():
                return working.result()
            what = f"exited with {self.child.returncode}" if exiting.done() else "hung"
            raise BotFailed(f"The bot {what}. Its log ends:\n{read_log(self._database)[-3000:]}")
        finally:
            working.cancel()
            exiting.cancel()

    async def idle(self, seconds_ahead: int = 0) -> bool:
        """Wait until nothing is to be sent and no timer is due so soon. False if it never is.

        A season's card is left out: it waits on purpose, so that changes share one edit.
        """
        for _ in range(10 * PATIENCE_SECONDS):
            soon = int(time.time()) + self._ahead + seconds_ahead
            timers = f"SELECT 1 FROM timers WHERE kind = 'think' OR due_at <= {soon}"
            seasons = f"SELECT 1 FROM seasons WHERE due_at <= {soon}"
            outbox = "SELECT 1 FROM outbox WHERE kind != 'season_card'"
            pending = f"{outbox} UNION ALL {timers} UNION ALL {seasons} LIMIT 1"
            if not await asyncio.to_thread(query, self._database, pending):
                return True
            await self.alive_for(asyncio.sleep(0.1))
        return False

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.child.kill()

    async def stop(self) -> int:
        """Ask it to stop, as a service manager does. Return its exit code."""
        self.child.terminate()
        return await asyncio.wait_for(self.child.wait(), PATIENCE_SECONDS)

    def cpu_seconds(self) -> float:
        """Of its processes but the search, which is the nice one. From here on, Linux only."""
        ticks = 0
        for process_id in self.process_ids():
            with suppress(OSError):  # the process has ended
                fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
                if int(fields[16]) == os.nice(0):
                    ticks += int(fields[11]) + int(fields[12])
        return ticks / os.sysconf("SC_CLK_TCK")

    def process_ids(self) -> list[int]:
        """Its own, and those of the processes that it started."""
        found = [self.child.pid]
        for children in Path(f"/proc/{self.child.pid}/task").glob("*/children"):
            with suppress(OSError):  # the thread has ended
                found += map(int, children.read_text().split())
        return found

    def memory_mb(self, *, peak: bool = False) -> float:
        """Resident, of all its processes. What they share is counted for each."""
        kilobytes = 0
        for process_id in self.process_ids():
            with suppress(OSError, IndexError):  # the process has ended
                status = Path(f"/proc/{process_id}/status").read_text()
                kilobytes += int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0])
        return kilobytes * 1024 / 1e6


@asynccontextmanager
async def running(
    discord: StandIn, database: Path, plant: str | None = None, ahead: int = 0, **settings: str
) -> AsyncIterator[BotProcess]:
    """It is killed if it still runs at the end."""
    command = ["benchmarks.stand_in.launcher", HOST, str(discord.port), str(ahead)]
    child = await spawn([*command, plant] if plant else command, database, settings)
    bot = BotProcess(child, discord, database, ahead)
    try:
        yield bot
    finally:
        bot.kill()
        await child.wait()


async def spawn(
    command: Sequence[str],
    database: Path,
    settings: dict[str, str] | None = None,
    *,
    piped: bool = False,
) -> asyncio.subprocess.Process:
    """Run a module, with none of the caller's settings. What is not piped goes to the log."""
    inherited = {k: v for k, v in os.environ.items() if k in ("PATH", "LD_LIBRARY_PATH", "TMPDIR")}
    own = {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "DISCORD_TOKEN": TOKEN,
        "CARCASSONNE_DB": str(database),
    }
    with database.with_suffix(".log").open("ab") as log:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", *command),
            env=inherited | own | (settings or {}),
            cwd=database.parent,
            stdin=asyncio.subprocess.PIPE if piped else None,
            stdout=asyncio.subprocess.PIPE if piped else log,
            stderr=log,
        )


def add_to_log(database: Path, line: str) -> None:
    with database.with_suffix(".log").open("a", encoding="utf-8") as log:
        print(line, file=log)


def read_log(database: Path) -> str:
    return database.with_suffix(".log").read_text(encoding="utf-8", errors="replace")


def report_tracebacks(database: Path) -> int:
    """Print each one in the bot's log, whole and with what led up to it. Return how many."""
    entries = _LOG_ENTRY.split(read_log(database))
    found = [number for number, entry in enumerate(entries) if "Traceback" in entry]
    for number in found:
        print("=== A traceback, after these entries of the log", file=sys.stderr)
        print(*entries[max(number - _ENTRIES_BEFORE, 0) : number + 1], sep="\n", file=sys.stderr)
    return len(found)


def query(database: Path, sql: str, *values: object) -> list[Any]:
    with closing(sqlite3.connect(database, isolation_level=None, timeout=PATIENCE_SECONDS)) as file:
        return file.execute(sql, values).fetchall()
