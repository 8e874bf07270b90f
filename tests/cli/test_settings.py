import codecs
import logging
import os
import re
from pathlib import Path

import pytest

from carcassonne_bot.cli import env_file, settings
from carcassonne_bot.cli.exits import Failure

TOKEN = "MTIz.abc-DEF.ghi_JKL"
LINE = f"DISCORD_TOKEN={TOKEN}"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture
def env(home):
    return home / ".env"


def faults(**options):
    with pytest.raises(Failure) as raised:
        settings.load(**options)
    assert raised.value.status == 78
    assert TOKEN not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    "saved",
    [
        LINE,
        f"# comment\r\n\r\n{LINE}\r\n",
        f"A=1\r{LINE}\r",
        f"  DISCORD_TOKEN = {TOKEN}  # mine",
        f'DISCORD_TOKEN="{TOKEN}"',
        f"export DISCORD_TOKEN='{TOKEN}'",
        f"DISCORD_TOKEN=Bot {TOKEN}",
        f'DISCORD_TOKEN=" Bot {TOKEN} "',
        f"DISCORD_TOKEN=\u201c{TOKEN}\u201d",
        f"DISCORD_TOKEN=<{TOKEN}>",
        f"DISCORD_TOKEN=\u00a0{TOKEN}\u200b",
        f"discord_token={TOKEN}",
        f"DISCORD_TOKEN=\n{LINE}",
        f"DISCORD_APP_ID=1\nDISCORD_GUILD=2\nDISCORD_TOKEN_OLD=x\n{LINE}",
        codecs.BOM_UTF8 + LINE.encode(),
        f"{LINE}\r\n".encode("utf-16"),
        codecs.BOM_UTF16_BE + LINE.encode("utf-16-be"),
        LINE.encode("utf-16-le"),
        b"# as PowerShell appends\n" + f"{LINE}\r\n".encode("utf-16-le"),
        f"# clé\n{LINE}".encode("cp1252"),
    ],
    ids=ascii,
)
def test_the_file_is_read_as_people_save_it(env, saved):
    env.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    assert settings.load(needs_token=True).token == TOKEN


def test_the_example_names_every_setting_with_its_default(env, home, command):
    defaults = settings.load()
    env.write_text(re.sub(r"(?m)^#(?=\w+=)", "", EXAMPLE.read_text()))
    assert settings.load() == defaults
    assert defaults.database == home / "carcassonne.db"
    names = {entry.name for entry in env_file.entries(env)}
    assert names == set(settings._READERS)
    assert all(name in command("--help").out for name in names)


def test_the_environment_comes_first_unless_it_is_empty(env, monkeypatch):
    env.write_text("DISCORD_TOKEN=old\nCARCASSONNE_LOG_LEVEL=debug\nCARCASSONNE_BACKUPS=wrong")
    monkeypatch.setenv("DISCORD_TOKEN", f'"Bot {TOKEN}"\r')
    monkeypatch.setenv("CARCASSONNE_LOG_LEVEL", "")
    monkeypatch.setenv("CARCASSONNE_BACKUPS", "'2'")
    chosen = settings.load()
    assert (chosen.token, chosen.log_level, chosen.backups) == (TOKEN, logging.DEBUG, 2)
    assert TOKEN not in repr(chosen)


def test_backslashes_in_a_quoted_path_are_not_escapes(env):
    env.write_text(r'CARCASSONNE_DB="C:\new\table.db"')
    assert [entry.value for entry in env_file.entries(env)] == [r"C:\new\table.db"]


def test_all_faults_are_reported_together(env, monkeypatch):
    env.write_text(
        f"{TOKEN}\nOTHER='unclosed\nDISCORD_TOKN=x\nCARCASSONNE_DB=no/such/games.db\n"
        "CARCASSONNE_LOG_LEVEL=loud\n"
    )
    monkeypatch.setenv("CARCASSONNE_BACKUPS", "-1")
    message = faults(needs_token=True)
    for part in (
        "understand line 1",
        "understand line 2",
        "(line 3 of .env) is not a setting. Did you mean DISCORD_TOKEN?",
        "(line 4 of .env) is in a folder that does not exist",
        "CARCASSONNE_LOG_LEVEL (line 5 of .env) must be one of DEBUG",
        "CARCASSONNE_BACKUPS (in the environment) must be",
        "DISCORD_TOKEN is not set",
    ):
        assert part in message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{LINE} {TOKEN}", "holds a space"),
        (f"{LINE}é", "a character that no token has"),
        ("DISCORD_TOKEN=1125899906842624001", "is the Application ID"),
        (f"DISCORD_TOKEN={'ab12' * 16}", "is the Public Key"),
        (f"DISCORD_BOT_TOKEN={TOKEN}", "Did you mean DISCORD_TOKEN?"),
        ("CARCASSONNE_DB=.", "names a folder"),
        ("CARCASSONNE_DATABASE=x.db", "Did you mean CARCASSONNE_DB?"),
    ],
)
def test_a_wrong_value_is_named(env, line, cause):
    env.write_text(line, encoding="utf-8")
    assert cause in faults()


def test_notepads_file_ending_is_noticed(home):
    (home / ".env.txt").write_text(LINE)
    assert "Rename the file to .env" in faults(needs_token=True)


def test_saving_keeps_the_other_lines_and_shuts_others_out(env, home):
    env.write_bytes("# clé\r\nDISCORD_TOKEN=\r\nCARCASSONNE_BACKUPS=3".encode("utf-16"))
    env_file.save(env, "DISCORD_TOKEN", TOKEN)
    assert env.read_text(encoding="utf-8") == f"# clé\n{LINE}\nCARCASSONNE_BACKUPS=3\n"
    assert list(home.iterdir()) == [env]
    assert os.name == "nt" or env.stat().st_mode & 0o777 == 0o600


def test_the_hosts_policy_and_contact(env):
    env.write_text(
        "CARCASSONNE_PRIVACY_URL=<HTTPS://example.org/bot#privacy>\n"
        "CARCASSONNE_CONTACT=Zoë <zoe@example.org>\n",
        encoding="utf-8",
    )
    chosen = settings.load()
    assert chosen.privacy_url == "https://example.org/bot#privacy"
    assert chosen.contact == "Zoë <zoe@example.org>"


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("PRIVACY_URL", "example.org/privacy", "must be a web address"),
        ("PRIVACY_URL", "https://policy", "must be a web address"),
        ("PRIVACY_URL", "https://example.org/my policy", "must be a web address"),
        ("PRIVACY_URL", "https://example.org:port", "must be a web address"),
        ("PRIVACY_URL", "https://example.org/" + "x" * 500, "longer than the 512"),
        ("CONTACT", "x" * 201, "at most 200"),
    ],
)
def test_a_policy_or_contact_that_discord_could_not_show(env, name, value, cause):
    env.write_text(f"CARCASSONNE_{name}={value}")
    assert cause in faults()
