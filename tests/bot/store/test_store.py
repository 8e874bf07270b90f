"""Transactions, on a real file."""

import asyncio

import pytest

from carcassonne_bot.model.errors import DatabaseInUse, StorageError
from carcassonne_bot.model.game import GameState
from carcassonne_bot.model.log import LoggedAction
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.store import games, metadata
from carcassonne_bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "a b#?.db")
    await database.open()
    yield database
    await database.close()


async def test_of_many_transactions_at_once_only_the_cancelled_ones_are_lost(database):
    async def count(fails, brief):
        async with database.transaction(brief=brief) as tx:
            so_far = await metadata.get(tx, "heartbeat") or 0
            await metadata.put(tx, "heartbeat", so_far + 1)
            if fails:
                raise asyncio.CancelledError

    counting = [count(n % 3 == 0, brief=n % 2 == 0) for n in range(90)]
    await asyncio.gather(*counting, return_exceptions=True)
    async with database.reading() as tx:
        assert await metadata.get(tx, "heartbeat") == 60


async def test_a_brief_read_sees_one_moment_and_reports_errors_like_any_other(database):
    async with database.reading(brief=True) as tx:
        assert await metadata.get(tx, "heartbeat") is None
        async with database.transaction(brief=True) as other:
            await metadata.put(other, "heartbeat", 1)
        assert await metadata.get(tx, "heartbeat") is None
    with pytest.raises(StorageError, match="no such table"):
        async with database.reading(brief=True) as tx:
            await tx.all("SELECT * FROM absent")
    async with database.reading(brief=True) as tx:
        assert await metadata.get(tx, "heartbeat") == 1


async def test_a_crowd_of_readers_lets_other_work_in_between(database):
    order = []

    async def read():
        async with database.reading(brief=True):
            order.append("read")

    async def acknowledge():
        for _ in range(4):
            await asyncio.sleep(0)
        order.append("acknowledged")

    await read()  # this one connects
    await asyncio.gather(*(read() for _ in range(30)), acknowledge())
    assert order.index("acknowledged") < 6


async def test_emptying_the_log_waits_for_a_reader(database):
    async with database.transaction() as tx:
        await metadata.put(tx, "heartbeat", 1)
    async with database.reading() as tx:
        await metadata.get(tx, "heartbeat")
        emptying = asyncio.create_task(database.truncate_wal())
        await asyncio.sleep(0.05)
    await emptying
    assert database.path.with_name(f"{database.path.name}-wal").stat().st_size == 0


async def test_a_save_is_refused_if_the_log_has_grown_meanwhile(database):
    state = GameState("g", Place(1, 2), Setup(), 3, 0)
    async with database.transaction() as tx:
        await games.add(tx, state)
    state.seq, action = 1, LoggedAction(1, "leave", 0, None, "player", "digest", 0)
    async with database.transaction() as tx:
        await games.save(tx, state, [action])
    with pytest.raises(StorageError, match="changed by someone else"):
        async with database.transaction() as tx:
            await games.save(tx, state, [action])
    async with database.reading() as tx:
        assert (await games.load(tx, "g"), await games.actions(tx, "g")) == (state, [action])


async def test_there_is_one_writer_at_a_time(database):
    second = Database(database.path)
    with pytest.raises(DatabaseInUse):
        await second.open()
    await database.close()
    await second.open()
    await second.close()
