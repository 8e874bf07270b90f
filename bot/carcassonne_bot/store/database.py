"""The one connection that writes, a few that read, and their transactions."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.store.files import migrate, take_lock

Parameters = Sequence[Any] | Mapping[str, Any]

_READERS = 3  # a long read, such as an export, leaves the others free
_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
"""


class Connection(NamedTuple):
    """Two ways into one connection. Only one may be in use at a time."""

    direct: sqlite3.Connection
    threaded: aiosqlite.Connection


class Transaction:
    """Passed to the functions of the store; nothing outside it writes SQL.

    A `brief` one finds a few rows by their keys. Its statements run on the event loop, since
    handing one to a thread costs ten times as much. Waiting for the disk is left to the thread.
    """

    def __init__(self, connection: Connection, *, brief: bool) -> None:
        self._connection = connection
        self._brief = brief
        self.after_commit: list[Callable[[], None]] = []

    def on_commit(self, effect: Callable[[], None]) -> None:
        """Keep memory in step with the file: this runs once everything is saved, or never."""
        self.after_commit.append(effect)

    async def all(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        if self._brief:
            return self._connection.direct.execute(sql, parameters).fetchall()
        return list(await self._connection.threaded.execute_fetchall(sql, parameters))

    async def one(self, sql: str, parameters: Parameters = ()) -> sqlite3.Row | None:
        rows = await self.all(sql, parameters)
        return rows[0] if rows else None

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        row = await self.one(sql, parameters)
        return None if row is None else row[0]

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.all(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        rows = list(rows)
        if rows and self._brief:
            self._connection.direct.executemany(sql, rows)
        elif rows:
            # An open cursor resets its statement when it is collected, in whichever thread that
            # happens, and SQLite's thread may be using the statement again by then.
            cursor = await self._connection.threaded.executemany(sql, rows)
            await cursor.close()


class Database:
    """aiosqlite queues statements, not transactions, so a connection serves one at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_use: Callable[[], None] = lambda: None  # tells a watchdog that a task gets on
        self._writing = asyncio.Lock()
        self._writer: Connection | None = None
        self._writer_lock: sqlite3.Connection | None = None
        self._starting_to_read = asyncio.Lock()
        self._reader_slots = asyncio.Semaphore(_READERS)
        self._idle_readers: list[Connection] = []
        self._is_open = False

    async def open(self) -> None:
        """Become the only writer, and bring the schema up to date. Or raise `StorageError`."""
        if self._is_open:
            return
        try:
            self._writer_lock = take_lock(self.path)
            await asyncio.to_thread(migrate, self.path)
            self._writer = await self._connect("rw", _SETTINGS)
        except BaseException:
            await self.close()
            raise
        self._is_open = True

    async def open_read_only(self) -> None:
        """For looking at a database that a running bot may own."""
        self._idle_readers.append(await self._connect_reader())
        self._is_open = True

    async def close(self) -> None:
        self._is_open = False
        while self._idle_readers:  # first, so that the writer is last and removes the log
            await self._idle_readers.pop().threaded.close()
        async with self._writing:
            if self._writer is not None:
                await self._writer.threaded.close()
            if self._writer_lock is not None:
                self._writer_lock.close()
            self._writer = self._writer_lock = None

    @asynccontextmanager
    async def transaction(self, *, brief: bool = False) -> AsyncIterator[Transaction]:
        """All of it is saved, or none. Never call Discord, draw or search inside it."""
        self.on_use()
        async with self._writing:
            if self._writer is None:
                raise StorageError("the database is closed")
            writer, tx = self._writer.threaded, Transaction(self._writer, brief=brief)
            async with _rolled_back_on_error(writer):
                await writer.execute_fetchall("BEGIN IMMEDIATE")  # may wait for another program
                yield tx
                await writer.commit()
            for effect in tx.after_commit:
                effect()

    @asynccontextmanager
    async def reading(self, *, brief: bool = False) -> AsyncIterator[Transaction]:
        """One consistent view. It does not wait for a write, and works when the disk is full."""
        self.on_use()
        # Most work follows a read. With one read to a round of the event loop, the rounds stay
        # short, and acknowledgements and commits, which take several, do not fall behind.
        async with self._starting_to_read:
            await asyncio.sleep(0)
        async with self._reader_slots:
            if not self._is_open:
                raise StorageError("the database is closed")
            reader = (
                self._idle_readers.pop() if self._idle_readers else await self._connect_reader()
            )
            try:
                async with _rolled_back_on_error(reader.threaded):
                    tx = Transaction(reader, brief=brief)
                    reader.direct.execute("BEGIN")  # neither this nor its end reads the file
                    yield tx
                    reader.direct.commit()
            finally:
                if self._is_open:
                    self._idle_readers.append(reader)
                else:
                    await reader.threaded.close()

    async def truncate_wal(self) -> None:
        """Call after erasing data: the write-ahead log still holds the old pages.

        If this cannot be done now, as during a backup, later writes overwrite them.
        """
        async with self._writing:
            if self._writer is not None:
                with suppress(sqlite3.Error):
                    await self._writer.threaded.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _connect_reader(self) -> Connection:
        # In kB. Every write empties a reader's cache, so a larger one would only hold memory.
        return await self._connect("ro", "PRAGMA cache_size = -500;")

    async def _connect(self, mode: str, settings: str) -> Connection:
        uri = f"{self.path.resolve().as_uri()}?mode={mode}"
        try:
            direct = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
            direct.row_factory = sqlite3.Row
            threaded = aiosqlite.Connection(lambda: direct, iter_chunk_size=64)
            try:
                await threaded
                await threaded.executescript(settings)
            except BaseException:
                await threaded.close()
                raise
        except sqlite3.Error as error:
            raise StorageError(f"cannot open {self.path}: {error}") from error
        return Connection(direct, threaded)


@asynccontextmanager
async def _rolled_back_on_error(connection: aiosqlite.Connection) -> AsyncIterator[None]:
    try:
        yield
    except BaseException as error:
        with suppress(sqlite3.Error):
            await connection.rollback()  # in the thread, so after any statement that still runs
        if isinstance(error, sqlite3.Error):
            raise StorageError(str(error)) from error
        raise
