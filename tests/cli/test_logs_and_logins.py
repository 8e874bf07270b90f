import logging

import pytest

from carcassonne_bot.cli import logins
from carcassonne_bot.cli.logs import RedactingFormatter, _shorten_disconnection
from carcassonne_bot.model.durations import DAY, HOUR


def test_tokens_are_hidden_in_messages_and_tracebacks():
    error = OSError("'Authorization': 'Bot abc.def', url='/webhooks/12/aW50ZXI-x/messages/1'")
    record = logging.makeLogRecord(
        {"msg": "failed: %r", "args": (error,), "exc_info": (OSError, error, None)}
    )
    text = RedactingFormatter("abc.def").format(record)
    assert text.count("'Bot [token]', url='/webhooks/12/[token]/messages/1'") == 2


@pytest.mark.parametrize(("error", "lines"), [(OSError("unreachable"), 1), (KeyError("a bug"), 2)])
def test_only_a_lost_connection_loses_its_traceback(error, lines):
    record = logging.makeLogRecord(
        {"msg": "Reconnecting in %d s", "args": (2,), "exc_info": (type(error), error, None)}
    )
    assert _shorten_disconnection(record)
    text = RedactingFormatter("").format(record)
    assert "Reconnecting in 2 s" in text
    assert str(error) in text
    assert len(text.splitlines()) == lines


def test_a_few_restarts_are_immediate():
    assert logins.delay([1000] * (logins.FREE_LOGINS - 1), 1000) == 0
    assert logins.delay([1000] * logins.FREE_LOGINS, 1000) > 0


@pytest.mark.parametrize("lifetime", [0, 1, 10, 60, 86, 200])
def test_no_crash_loop_nears_discords_thousand_logins_a_day(lifetime):
    now, past = 0, []
    while now < DAY:
        now += logins.delay(past[-100:], now)
        past.append(now)
        now += lifetime
        assert len(past) < 450


@pytest.mark.parametrize("now", [DAY + HOUR, DAY - 1])
def test_old_logins_and_those_of_a_wrong_clock_are_forgotten(now):
    assert logins.delay([DAY] * 50, now) == 0
