"""Usage, and the commands that look at the database."""

import subprocess
import sys
import time
from contextlib import closing

import pytest

from carcassonne_bot.store import files

LOOKS = [("status",), ("verify",), ("backup", "copy.db")]


@pytest.fixture
def running(database, sql):
    """The file of a bot that is up, and up to date."""
    now = int(time.time())
    sql("UPDATE facts SET value = ? WHERE name = 'heartbeat'", str(now))
    sql("UPDATE outbox SET created_at = ?", now)
    sql("UPDATE timers SET due_at = ?", now + 600)
    with closing(files.take_lock(database)):
        yield


def test_help_loads_nothing_heavy():
    script = "import runpy; runpy.run_module('carcassonne_bot', run_name='__main__')"
    words = [sys.executable, "-X", "importtime", "-c", script, "--help"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"discord", "PIL", "aiohttp", "simcord"}


def test_version(command):
    status, out, _ = command("--version")
    assert (status, out.split()[0], out.count(".")) == (0, "carcassonne-bot", 2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["stats"], "invalid choice"),
        (["backup"], "FILE"),
        (["demo", "--port", "70000"], "a port is a number"),
        (["demo", "--seed", "x"], "--seed"),
        (["demo", "--auto", "out", "--port", "80"], "takes no --port"),
        (["demo", "--auto", __file__], "Cannot write in the folder"),
        (["replay", "nothing.json"], "Cannot read nothing.json"),
    ],
)
def test_wrong_usage_exits_2(command, words, cause):
    status, _, err = command(*words)
    assert status == 2
    assert cause in err


def test_the_demo_names_its_missing_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    status, _, err = command("demo")
    assert status == 78
    assert 'pip install ".[demo]"' in err


@pytest.mark.parametrize("words", LOOKS)
def test_a_missing_database_is_not_created(command, home, words):
    status, _, err = command(*words)
    assert status == (1 if words == ("status",) else 2)
    assert "There is no database at" in err
    assert not list(home.iterdir())


@pytest.mark.parametrize("words", LOOKS)
@pytest.mark.parametrize(
    ("content", "cause"), [(b"some notes\n" * 99, "not a database"), (b"", "is empty")]
)
def test_another_file_is_named_and_left_alone(command, home, words, content, cause):
    (home / "carcassonne.db").write_bytes(content)
    status, _, err = command(*words)
    assert status != 0
    assert cause in err
    assert (home / "carcassonne.db").read_bytes() == content


@pytest.mark.parametrize("words", LOOKS)
def test_looking_changes_nothing(command, running, database, words):
    before = database.read_bytes()
    assert command(*words).status == 0
    assert database.read_bytes() == before


def test_status_counts_the_games(command, running, ids):
    out = command("status").out
    assert f"{len(ids) - 2} being played, 1 lobby, 1 finished, 0 abandoned" in out
    assert out.endswith("Healthy.\n")


@pytest.mark.parametrize(
    ("fault", "trouble"),
    [
        ("UPDATE facts SET value = value - 200 WHERE name = 'heartbeat'", "not connected"),
        ("DELETE FROM facts", "not connected"),
        ("UPDATE outbox SET created_at = created_at - 700", "not getting through"),
        ("UPDATE timers SET due_at = due_at - 1000", "timers are late"),
        ("UPDATE games SET hold = 'frozen' WHERE status = 'lobby'", "1 game frozen"),
    ],
)
def test_status_names_each_trouble(command, running, sql, fault, trouble):
    sql(fault)
    status, out, _ = command("status")
    assert status == 1
    assert trouble in out.splitlines()[-1]


def test_a_bot_that_has_just_stopped_is_unhealthy(command, database, sql):
    sql("UPDATE facts SET value = ? WHERE name = 'heartbeat'", str(int(time.time())))
    status, out, _ = command("status")
    assert status == 1
    assert "the bot is not running" in out


@pytest.mark.parametrize("hold", ["forbidden", "gone"])
def test_a_closed_channel_is_listed_but_healthy(command, running, sql, ids, hold):
    sql("UPDATE games SET hold = ? WHERE id = ?", hold, ids["lobby"])
    assert sql("UPDATE outbox SET created_at = 0 WHERE game_id = ? RETURNING id", ids["lobby"])
    status, out, _ = command("status")
    assert status == 0
    assert f"game {ids['lobby']} (server 1" in out


def test_last_words_refused_by_a_channel_are_healthy(command, running, sql, ids):
    sql("UPDATE games SET status = 'abandoned' WHERE id = ?", ids["lobby"])
    sql("DELETE FROM outbox WHERE game_id IS NOT ?", ids["lobby"])
    sql("UPDATE outbox SET created_at = 0")
    assert command("status").status == 1
    sql("UPDATE outbox SET attempts = 1 WHERE id = (SELECT min(id) FROM outbox)")
    assert command("status").status == 0


def test_verify_names_each_game_that_differs_and_goes_on(command, database, sql, ids):
    sql("UPDATE actions SET digest = 'x' WHERE game_id = ? AND seq = 5", ids["standard"])
    sql("DELETE FROM actions WHERE game_id = ? AND seq = 2", ids["river"])
    sql("UPDATE actions SET detail = '[[9,9,0],null]' WHERE game_id = ?", ids["finished"])
    sql("UPDATE games SET setup = '{' WHERE id = ?", ids["lobby"])
    status, out, err = command("verify")
    assert status == 1
    named = {name for name, game_id in ids.items() if game_id in out}
    assert named == {"standard", "river", "finished", "lobby"}
    assert "action 5 gives another position" in out
    assert f"Checked {len(ids)} games: 4 not as stored." in out
    assert f"0 of {len(ids)} games" in err
    assert not sql("SELECT id FROM games WHERE hold IS NOT NULL")


def test_verify_notices_a_final_score_that_would_now_differ(command, database, sql, ids):
    sql("UPDATE placings SET total = total + 1 WHERE place = 1")
    status, out, _ = command("verify")
    assert status == 1
    assert f"{ids['finished']}: its final scores" in out


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("carcassonne.db", "own files"),
        ("./carcassonne.db-journal", "own files"),
        (".", "is a folder"),
        ("notes.txt", "exists already"),
        ("no/such.db", "does not exist"),
    ],
)
def test_backup_overwrites_nothing(command, database, home, name, cause):
    (home / "notes.txt").write_text("mine")
    status, _, err = command("backup", name)
    assert status == 2
    assert cause in err
    assert (home / "notes.txt").read_text() == "mine"
