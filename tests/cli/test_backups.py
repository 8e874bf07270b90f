"""Backups, restoring one, and upgrading the schema."""

import asyncio
import os
import random
import shutil

import pytest

from carcassonne_bot.cli import daily_backups
from carcassonne_bot.cli.daily_backups import STARTUP_DELAY, DailyBackups
from carcassonne_bot.model.durations import DAY, HOUR
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.store import files
from carcassonne_bot.store.database import Database
from tests.fixtures.make_stored import SAVED_AT, managing, play

VERSION = len(files.migrations())


class Clock:
    time = SAVED_AT

    def __call__(self):
        return self.time


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def next_release(monkeypatch):
    def add(script):
        scripts = [*files.migrations(), script]
        monkeypatch.setattr(files, "migrations", lambda: scripts)

    return add


async def opens(path):
    database = Database(path)
    await database.open()
    await database.close()


async def test_a_backup_among_moves_is_consistent(database, ids, command, monkeypatch):
    async with managing(database) as manager:
        copying = asyncio.create_task(asyncio.to_thread(command, "backup", "copy.db"))
        for _ in range(40):
            await manager.change(ids["standard"], play, manager.rng, 1)
        assert (await copying).status == 0
    monkeypatch.setenv("CARCASSONNE_DB", "copy.db")
    assert (await asyncio.to_thread(command, "verify")).status == 0
    assert os.name == "nt" or database.with_name("copy.db").stat().st_mode & 0o777 == 0o600


async def test_restoring_after_a_crash(database, ids, home):
    game_id, backup, log = ids["standard"], home / "backup.db", home / "carcassonne.db-wal"
    async with managing(database) as manager:
        saved = await manager.change(game_id, play, manager.rng, 2)
        files.back_up(database, backup)
        await manager.change(game_id, play, manager.rng, 10)
        left_by_a_crash = log.read_bytes()
    log.write_bytes(left_by_a_crash)

    shutil.copy(backup, database)
    with pytest.raises(StorageError, match=r"Delete carcassonne\.db-wal"):
        await opens(database)
    with pytest.raises(StorageError, match=r"Delete carcassonne\.db-wal"):
        files.needs_migrating(database)
    assert database.read_bytes() == backup.read_bytes()

    log.unlink()
    async with managing(database) as manager:
        assert (await manager.view(game_id)).game.digest() == saved.game.digest()
        assert not (await manager.change(game_id, play, random.Random(2))).state.is_active


async def test_a_databases_own_log_is_kept_after_a_crash(database, ids, home):
    async with managing(database) as manager:
        saved = await manager.change(ids["standard"], play, manager.rng, 2)
        for ending in ("", "-wal"):
            shutil.copy(f"{database}{ending}", home / f"crashed.db{ending}")
    async with managing(home / "crashed.db") as manager:
        assert (await manager.view(ids["standard"])).state.seq == saved.state.seq


@pytest.mark.parametrize("name", ["carcassonne.db", "carcassonne.db.lock"])
async def test_a_file_restored_by_another_user_is_refused(database, home, monkeypatch, name):
    await opens(database)
    access = os.access  # permissions would not stop root
    monkeypatch.setattr(
        os, "access", lambda path, mode: access(path, mode) and (path.name, mode) != (name, os.W_OK)
    )
    with pytest.raises(StorageError, match=f"may not write to .*{name}$"):
        await opens(database)


def test_a_failed_copy_leaves_nothing_behind(home):
    (home / "broken.db").write_text("not a database " * 99)
    with pytest.raises(StorageError):
        files.back_up(home / "broken.db", home / "copy.db")
    assert [path.name for path in home.iterdir()] == ["broken.db"]


async def test_one_backup_a_day_and_a_few_kept(database, home, clock, sql, ids):
    backups = DailyBackups(database, 3, clock)
    clock.time = await backups.run_due()
    assert (clock.time, daily_backups.existing(database)) == (SAVED_AT + STARTUP_DELAY, {})

    clock.time = await backups.run_due()
    others = [home / "backups" / name for name in ("mine.db", "carcassonne-before.db")]
    for other in others:
        other.touch()
    (home / "backups" / "carcassonne-2026-01-01-120000Z.db.partial").touch()
    for _ in range(4):
        clock.time = await backups.run_due()

    kept = daily_backups.existing(database)
    assert sorted(kept) == [SAVED_AT + STARTUP_DELAY + day * DAY for day in (2, 3, 4)]
    assert {*(home / "backups").iterdir()} == {*kept.values(), *others}
    assert sql("SELECT count(*) FROM games", file=kept[max(kept)]) == [(len(ids),)]


async def test_restarts_do_not_push_old_backups_out(database, clock):
    for _ in range(3):
        backups = DailyBackups(database, 2, clock)
        clock.time += HOUR
        assert await backups.run_due() == SAVED_AT + HOUR + DAY
    assert list(daily_backups.existing(database)) == [SAVED_AT + HOUR]


async def test_a_failed_backup_keeps_the_old_ones_and_is_tried_again(database, clock, caplog):
    backups = DailyBackups(database, 1, clock)
    clock.time += STARTUP_DELAY
    clock.time = await backups.run_due()
    database.write_text("not a database " * 99)
    assert await backups.run_due() == clock.time + HOUR
    assert "daily backup failed" in caplog.text
    assert list(daily_backups.existing(database)) == [SAVED_AT + STARTUP_DELAY]


async def test_a_migration_backs_up_first(database, sql, next_release):
    next_release("UPDATE seats SET name = 'migrated'")
    await opens(database)
    before = f"carcassonne.db.schema-{VERSION}"
    assert sql("PRAGMA user_version") == [(VERSION + 1,)]
    assert sql("SELECT DISTINCT name FROM seats") == [("migrated",)]
    assert sql("PRAGMA user_version", file=before) == [(VERSION,)]
    assert not sql("SELECT 1 FROM seats WHERE name = 'migrated'", file=before)


async def test_no_migration_without_its_backup(database, home, sql, next_release):
    next_release("DELETE FROM actions")
    (home / f"carcassonne.db.schema-{VERSION}").mkdir()
    with pytest.raises(StorageError, match="cannot copy"):
        await opens(database)
    assert sql("SELECT 1 FROM actions")


async def test_a_migration_that_fails_changes_nothing(database, sql, next_release):
    next_release("CREATE TABLE new (x); DELETE FROM actions; SELECT * FROM missing")
    with pytest.raises(StorageError, match="no such table"):
        await opens(database)
    assert sql("PRAGMA user_version") == [(VERSION,)]
    assert sql("SELECT 1 FROM actions")
    assert not sql("SELECT 1 FROM sqlite_schema WHERE name = 'new'")


def test_verify_tries_an_upgrade_on_a_copy(database, command, next_release):
    before = database.read_bytes()
    next_release("UPDATE actions SET digest = 'a bad migration' WHERE seq = 1")
    assert "action 1 gives another position" in command("verify").out
    assert database.read_bytes() == before


async def test_a_newer_schema_is_refused_untouched(database, sql):
    sql(f"PRAGMA user_version = {VERSION + 1}")
    before = database.read_bytes()
    with pytest.raises(StorageError, match="newer carcassonne-bot"):
        await opens(database)
    assert database.read_bytes() == before
