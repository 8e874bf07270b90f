"""What a host is told about a database that is damaged, emptied, or too new for their SQLite."""

import sqlite3

import pytest

from carcassonne_bot.cli import database_file
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.store import files

PAGE = 4096
LEAF_WITHOUT_ROWID, LEAF = 10, 13  # a page's first byte


def wipe_page(database, number):
    with database.open("rb+") as file:
        file.seek(number * PAGE)
        file.write(bytes(PAGE))


def page_holding(database, kind, text):
    data = database.read_bytes()
    pages = [data[start : start + PAGE] for start in range(0, len(data), PAGE)]
    return next(n for n, page in enumerate(pages) if page[0] == kind and text.encode() in page)


def test_verify_notices_a_damaged_index(command, database, sql):
    ((page,),) = sql("SELECT rootpage FROM sqlite_schema WHERE name = 'timers_by_due'")
    wipe_page(database, page - 1)
    status, out, _ = command("verify")
    assert status == 1
    assert out.endswith("all as stored.\nThe file is damaged. Restore a backup.\n")


@pytest.mark.parametrize("upgrading", [False, True])
@pytest.mark.parametrize("table", ["actions", "games"])
def test_verify_names_a_damaged_game_and_checks_the_others(
    command, database, sql, monkeypatch, table, upgrading
):
    ((total,),) = sql("SELECT count(*) FROM games")
    ((victim, digest),) = sql("SELECT game_id, digest FROM actions ORDER BY seq DESC LIMIT 1")
    sql("VACUUM")  # so that no freed page holds an old copy of the row
    if table == "actions":
        wipe_page(database, page_holding(database, LEAF_WITHOUT_ROWID, digest))
    else:
        ((deck,),) = sql("SELECT deck FROM games WHERE id = ?", victim)
        wipe_page(database, page_holding(database, LEAF, deck))
    if upgrading:
        scripts = [*files.migrations(), "CREATE TABLE later (id INTEGER)"]
        monkeypatch.setattr(files, "migrations", lambda: scripts)

    status, out, _ = command("verify")
    assert status == 1
    assert f"Differs: game {victim}: " in out
    assert f"Checked {total} games" in out
    assert out.count("Differs") < total / 2


def test_an_empty_file_without_backups_becomes_a_database(home):
    database = home / "carcassonne.db"
    database.touch()
    database_file.check_for_loss(database)
    files.migrate(database)
    assert not files.needs_migrating(database)


def test_an_emptied_database_keeps_its_log(home):
    database, log = home / "carcassonne.db", home / "carcassonne.db-wal"
    database.touch()
    log.write_bytes(b"the newest moves")
    with pytest.raises(StorageError, match="is empty, but"):
        files.migrate(database)
    assert log.read_bytes() == b"the newest moves"


def test_a_missing_database_beside_backups_is_pointed_out(home, caplog):
    backup = home / "backups" / "carcassonne-2027-01-31-040500Z.db"
    backup.parent.mkdir()
    backup.touch()
    caplog.set_level("WARNING", "carcassonne_bot")
    database_file.check_for_loss(home / "carcassonne.db")
    assert f"restore {backup}" in caplog.text


def test_an_old_sqlite_is_named_before_anything_is_written(command, database, home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.36.0")
    with pytest.raises(StorageError, match=r"needs SQLite 3\.37 or newer.* has 3\.36\.0"):
        files.migrate(home / "new.db")
    assert not (home / "new.db").exists()
    assert "needs SQLite 3.37" in command("verify").err
