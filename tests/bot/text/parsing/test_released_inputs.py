"""What version 0.1 accepted keeps its meaning, whoever reads.

Each line of `released_inputs.jsonl` is a generated text and what that version's parser made of it.
"""

import json
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from carcassonne_bot.text.languages import for_region
from carcassonne_bot.text.parsing import durations, holidays, hours, zones
from tests.bot.text.parsing.parsers import NOW

LINES = Path(__file__).with_name("released_inputs.jsonl").read_text(encoding="utf-8").splitlines()


def meaning(tr, kind, typed, now=NOW, zone="UTC"):
    match kind:
        case "zone":
            return zones.parse_zone(tr, typed, now)
        case "away":
            return holidays.parse_away(tr, typed, now, ZoneInfo(zone)).ends_at
        case "quiet_hours":
            found = hours.parse_quiet_hours(tr, typed)
            return found and list(found)
        case "timer":
            return list(durations.parse_timer(tr, typed))
        case "clock":
            return list(durations.parse_clock(tr, typed))


@pytest.mark.parametrize("region", ["en-US", "de", "ja"])
def test_released_inputs_keep_their_meaning(region):
    tr = for_region(region)
    for kind, typed, expected, *when in map(json.loads, LINES):
        assert meaning(tr, kind, typed, *when) == expected, typed
