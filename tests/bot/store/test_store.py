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
    async def count(fails):
        async with database.transaction() as tx:
            so_far = await metadata.get(tx, "heartbeat") or 0
            await metadata.put(tx, "heartbeat", so_far + 1)
            if fails:
                raise asyncio.CancelledError

    await asyncio.gather(*(count(n % 3 == 0) for n in range(90)), return_exceptions=True)
    async with database.reading() as tx:
        assert await metadata.get(tx, "heartbeat") == 60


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
