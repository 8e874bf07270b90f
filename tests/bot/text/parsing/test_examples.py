"""What people type in six languages is read as they mean it, or asked about."""

import re
import tomllib
from datetime import UTC, datetime
from pathlib import Path

import pytest

from carcassonne_bot.chat.features.lookups.replay_query import parse_query
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.languages import for_region
from carcassonne_bot.text.locale import ENGLISH, Locale
from carcassonne_bot.text.parsing import vocabulary
from carcassonne_bot.text.parsing.holidays import parse_away
from carcassonne_bot.text.parsing.readings import Ambiguous
from tests.bot.text.parsing.parsers import NOW, PARSERS

EXAMPLES = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))


def outcome(parse, tr, typed):
    try:
        return parse(tr, typed)
    except Ambiguous as ambiguous:
        return ["?", *(reading.value for reading in ambiguous.readings)]
    except Declined:
        return "refused"


def is_right(found, expected):
    if expected.startswith("?"):
        return isinstance(found, list) and set(expected.split()) <= set(found)
    return found == expected


@pytest.mark.parametrize("kind", EXAMPLES)
def test_examples(kind):
    wrong = {
        typed: found
        for expected, inputs in EXAMPLES[kind].items()
        for typed in inputs.split(" | ")
        if not is_right(found := outcome(PARSERS[kind], ENGLISH, typed), expected)
    }
    assert wrong == {}


@pytest.mark.parametrize(
    ("region", "typed", "expected"),
    [
        ("en-US", "1/2", "2027-01-02"), ("en-GB", "1/2", "2027-02-01"), ("ja", "1/2", "2027-01-02"),
        ("es-ES", "1/2", "2027-02-01"), ("es-419", "1/2", "2027-02-01"),
        ("pt-BR", "01/02/27", "2027-02-01"), ("en-US", "15/1", "2027-01-15"),
        ("en-US", "1.2.", "? 2027-01-02 2027-02-01"), ("en-US", "5/1", "? 2027-01-05"),
        ("en-US", "Monday 1/2", "2027-02-01"), ("de", "Do", "2026-12-31"),
        ("es-ES", "do", "2026-12-27"), ("hu", "1/2", "2027-01-02"),
    ],
)  # fmt: skip
def test_the_readers_locale_settles_a_date(region, typed, expected):
    assert is_right(outcome(PARSERS["away"], for_region(region), typed), expected)


@pytest.mark.parametrize("typed", ["tomorrow at 9", "morgen um 9", "mañana a las 9", "amanhã às 9"])
def test_an_hour_alone_is_asked_about(typed):
    found = outcome(PARSERS["away"], ENGLISH, typed)
    assert found == ["?", "2026-12-26 09h00", "2026-12-26 21h00"]


@pytest.mark.parametrize("language", vocabulary.languages())
@pytest.mark.parametrize("kind", ["timers", "quiet_hours", "away"])
def test_a_refusal_suggests_what_works_in_the_readers_language(language, kind):
    tr, parse = Locale(language), PARSERS[kind]
    with pytest.raises(Declined) as refusal:
        parse(tr, "?")
    suggested = re.findall("`(.+?)`", str(refusal.value))
    assert len(suggested) >= 3 and all(parse(tr, typed) for typed in suggested)
    assert bool({"2 days", "off", "back"} & set(suggested)) == (language == "en")


def test_a_date_is_asked_about_where_the_chosen_language_and_discords_disagree():
    found = outcome(PARSERS["away"], Locale("de").in_region("en-US"), "1/2")
    assert found == ["?", "2027-01-02", "2027-02-01"]


@pytest.mark.parametrize(
    "typed", ["Sept 3", "3 sept", "3 de setembro", "trois septembre", "9月3日"]
)
def test_september_in_summer(typed):
    now = int(datetime(2026, 8, 1, tzinfo=UTC).timestamp())
    assert parse_away(ENGLISH, typed, now, UTC).reading.value == "2026-09-03"


@pytest.mark.parametrize(
    ("inputs", "date", "words"),
    [
        ("yesterday | gestern Abend | ayer | hier | ontem | 昨日", (2026, 12, 24), []),
        ("this month | diesen Monat | 今月", (2026, 12, None), []),
        ("Ada last monday | Ada letzten Montag | lundi dernier Ada", (2026, 12, 21), ["ada"]),
        ("last week | letzte Woche | la semana pasada | 先週", (2026, 12, 14), []),
        ("last month | le mois dernier | mês passado | 先月", (2026, 11, None), []),
        ("3 de jan. de 2026 | 03.01.2026 | 3 janv. 2026 | 2026/01/03", (2026, 1, 3), []),
    ],
)
def test_days_of_finished_games(inputs, date, words):
    for typed in inputs.split(" | "):
        assert (date, words) in parse_query(ENGLISH, typed, NOW).readings, typed
