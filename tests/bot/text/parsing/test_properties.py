"""Whatever is typed, in any language: a value or a clear question, never a crash or a stall."""

import random
import re
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from babel import dates, units

from carcassonne_bot.chat.features.lookups.replay_query import parse_query
from carcassonne_bot.games.timing.running_time import zone_named
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.languages import for_region
from carcassonne_bot.text.locale import ENGLISH, Locale
from carcassonne_bot.text.parsing import days, durations, holidays, zone_names, zones
from carcassonne_bot.text.parsing.readings import Ambiguous
from tests.bot.text.parsing.parsers import NOW, PARSERS
from tests.bot.text.parsing.test_examples import EXAMPLES

MOMENT = datetime.fromtimestamp(NOW, UTC)
REGIONS = ["en-US", "en-GB", "de", "es-ES", "es-419", "fr", "pt-BR", "ja"]
NOISE = [*"0-+:./,(%²٣\u202e\0😀", "00", "31", "9999", "9" * 30, " · ", "@everyone", "ab " * 2000]


def mangled(rng, kind):
    """An example with some of its pieces dropped, or swapped for others and for noise."""
    first, second = (
        re.findall(r"[^\W\d]+|\d+|.", rng.choice(rng.choice(inputs).split(" | ")))
        for inputs in [list(EXAMPLES.get(kind, EXAMPLES["timers"]).values())] * 2
    )
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(first) + 1)
        first[at : at + rng.randint(0, 1)] = [rng.choice(rng.choice([second, NOISE, [""]]))]
    return "".join(first)


def check(kind, tr, typed):
    try:
        values = [PARSERS[kind](tr, typed)]
    except Ambiguous as ambiguous:
        values = [reading.value for reading in ambiguous.readings]
        assert 0 < len(values) == len(set(values)) <= 20
    except Declined as declined:
        assert "`" in str(declined) and len(str(declined)) < 600, "it gives an example"
        assert "@everyone" not in str(declined)
        return
    for value in values:
        again = PARSERS[kind](ENGLISH, value)
        assert zone_names.canonical(again) == zone_names.canonical(value)


@pytest.mark.parametrize("region", REGIONS)
def test_any_text_gives_a_value_that_reads_back_or_a_question(region):
    rng, tr = random.Random(region), for_region(region)
    for _ in range(12):
        for kind in PARSERS:
            check(kind, tr, mangled(rng, kind))
        assert parse_query(tr, mangled(rng, "away"), NOW).readings


@pytest.mark.parametrize("region", REGIONS)
def test_what_a_locale_writes_is_read_back(region):
    rng, tr = random.Random(region), for_region(region)
    for _ in range(4):
        day = date(2026, 12, 25) + timedelta(days=rng.randrange(90))
        for width in ("short", "medium", "long", "full"):
            assert PARSERS["away"](tr, dates.format_date(day, width, tr.region)) == str(day)
        number, (unit, size) = rng.randint(1, 99), rng.choice([("hour", 3600), ("day", 86400)])
        for width in ("long", "short", "narrow"):
            written = units.format_unit(number, f"duration-{unit}", width, locale=tr.region)
            assert durations.seconds_in(written) == number * size
        night = rng.randrange(20 * 60, 24 * 60), rng.randrange(8 * 60)
        written = " – ".join(map(tr.time_of_day, night))
        expected = "-".join("{:02}:{:02}".format(*divmod(minutes, 60)) for minutes in night)
        assert PARSERS["quiet_hours"](tr, written) == expected


def test_every_zone_that_has_a_name_exists_and_its_label_reads_back():
    known = zone_names.world_names().names | zone_names.common_names()
    german = Locale("de")
    for zone in {zone for each in known.values() for zone in each}:
        assert zone_named(zones.parse_zone(ENGLISH, zone, NOW)).utcoffset(MOMENT) == (
            ZoneInfo(zone).utcoffset(MOMENT)
        )
    for reading in zones.suggest_zones(german, "", NOW):
        label, value = reading.suggestion()
        assert zones.parse_zone(german, label, NOW) == value


def test_little_reaches_dateparser(monkeypatch):
    """Its time grows with the text, and with each language that it tries."""
    seen, parser = [], days._parser

    class Noting:
        def __init__(self, language, kind):
            self.parser = parser(language, kind)

        def get_date_data(self, text):
            seen.append(text)
            return self.parser.get_date_data(text)

    monkeypatch.setattr(days, "_parser", Noting)
    for typed in ("1 de " * 1200, "x" * 6000, "\ufdfa" * 6000, "9" * 6000 + " mai", "1.1." * 1500):
        seen.clear()
        with pytest.raises(Declined):
            holidays.parse_away(ENGLISH, typed, NOW, UTC)
        assert len(seen) <= 48 and all(len(text) <= 100 for text in seen)


def test_the_libraries_are_not_loaded_to_start_or_to_read_plain_english():
    script = """
import sys, carcassonne_bot.app
from tests.bot.text.parsing.parsers import PARSERS
from carcassonne_bot.text.locale import ENGLISH
for kind, typed in dict(zones="berlin", quiet_hours="23-8", away="3 Jan", timers="24h").items():
    PARSERS[kind](ENGLISH, typed)
print([name for name in ("dateparser", "unicode_rbnf") if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr
