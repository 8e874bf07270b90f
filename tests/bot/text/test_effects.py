"""What players read about a move, against totals and majorities that are reckoned here.

`python -m tests.bot.text.test_effects FOLDER` checks every `*.jsonl.gz` of reference games in it.
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest

from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.effects import hint_reason, preview_lines
from carcassonne_bot.text.locale import ENGLISH
from carcassonne_bot.text.moves import turn_report
from carcassonne_bot.text.names import DOTS
from carcassonne_data import COLOURS
from carcassonne_engine import Deploy, RecallFarmer, Rules
from carcassonne_engine.insights import impact_of, news
from tests.engine.play import RIVAL_CITIES, meeple, move, reference_games, staged
from tests.engine.test_reference_games import OTHER_RIVER_RULE, replay_of_choices

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
SEATS = [Seat(n, n, NAMES[n], colour) for n, colour in enumerate(COLOURS)]
DOT = [DOTS[colour] for colour in COLOURS]
AIDS = re.compile("Projected|ended now|[Bb]lock|−|–")
INNS = Rules(sets=("base", "inns_cathedrals"))


def preview(position, chosen, aids=True):
    seats = SEATS[: position.players]
    return "\n".join(preview_lines(ENGLISH, position, chosen, seats, aids=aids))


def report(position, chosen, aids=True):
    outcome, seats = (
        position.lay(chosen.placement).resolve(chosen.action),
        SEATS[: position.players],
    )
    said = turn_report(ENGLISH, outcome.turn, impact_of(outcome), "player", seats, aids=aids)
    return "\n".join(said)


def holders(pieces):
    count = Counter()
    for piece in pieces:
        count[piece.seat] += {"big_meeple": 2, "builder": 0, "pig": 0}.get(piece.figure, 1)
    return {seat for seat, n in count.items() if n == max(count.values())}


def changes_of_hands(before, after):
    """For each feature whose holders changed: its name, and who gained or lost some part of it."""
    turn, parts, now = after.turns[-1], defaultdict(list), defaultdict(list)
    recalled = isinstance(turn.move.action, RecallFarmer)
    for piece in before.board.all_pieces():
        parts[before.board.feature_under(piece)].append(piece)
    for piece in (*after.board.all_pieces(), *turn.returned):
        feature = after.board.feature_under(piece)
        if not (recalled and piece in turn.returned and not after.board.feature(feature).complete):
            now[feature].append(piece)
    changed = defaultdict(set)
    for pieces in parts.values():
        feature = after.board.feature_under(pieces[0])
        if now[feature] and holders(pieces) != holders(now[feature]):
            changed[feature] |= holders(pieces) ^ holders(now[feature])
    kinds = {feature: after.board.feature(feature).kind for feature in changed}
    return [(kinds[f].replace("field", "farm"), seats) for f, seats in changed.items()]


def check_numbers(text, before, after, counts):
    old, new = before.totals(), after.totals()
    swing = [b - a for a, b in zip(old, new, strict=True)]
    if stated := re.search(r"Projected: (.*?)\.", text):
        by_dot = dict(re.findall(r"(\S)\s([+−]\d+)", stated[1]))
        assert [int(by_dot.get(dot, "0").replace("−", "-")) for dot in DOT[: len(new)]] == swing
        counts["swings"] += 1
    elif any(swing):  # the points that were scored say it all
        assert swing == [b - a for a, b in zip(before.scores, after.scores, strict=True)]
    if lead := re.search(r"ended now,? (?:you|\S\s(\w+)) would (\w+) (\d+)–(\d+)", text):
        seat = NAMES.index(lead[1]) if lead[1] else before.seat
        own, rival = new[seat], max(n for other, n in enumerate(new) if other != seat)
        assert (int(lead[3]), int(lead[4])) == (own, rival)
        assert {"lead": own > rival, "tie": own == rival, "trail": own < rival}[lead[2]]
        counts["leads"] += 1
    if tie := re.search(r"a tie at (\d+)", text):
        assert sorted(new)[-2:] == [int(tie[1])] * 2
    if "scores nothing" in text:
        assert not any(swing)


def check_hands(text, changes, mover):
    contests = re.findall(
        r"(?i)(?:takes|took|loses|lost|hands|handed|ties|tied) (?:a|your) [^.]+", text
    )
    assert bool(contests) == bool(changes), text
    for kind, seats in changes:
        names = [NAMES[seat] for seat in seats - {mover}]
        assert any(kind in said and all(name in said for name in names) for said in contests), text


def check_game(reference):
    counts, stages = Counter(), [stage.position for stage in replay_of_choices(reference).stages]
    assert list(stages[-1].totals()) == reference["final"]["totals"]
    for before, after in pairwise(stages):
        chosen, changes = after.turns[-1].move, changes_of_hands(before, after)
        for words in (preview, report):
            aided, plain = words(before, chosen), words(before, chosen, aids=False)
            check_numbers(aided, before, after, counts)
            check_hands(aided, changes, before.seat)
            check_hands(plain, changes, before.seat)
            assert not AIDS.search(plain)
        assert hint_reason(ENGLISH, before, chosen, SEATS).endswith(".")
        counts["moves"] += 1
        counts["changes of hands"] += len(changes)
        counts["only laid a tile"] += aided.endswith("laid a tile.")
    return counts


@pytest.mark.parametrize("reference", reference_games()[::8], ids=lambda game: game["id"])
def test_swings_are_true_and_changes_of_hands_are_told(reference):
    assert check_game(reference)["swings"]


def test_a_city_that_is_taken():
    steps = [*RIVAL_CITIES[:3], ("E", 1, -2, 270, Deploy("big_meeple", 0)), ("B", 0, 1, 0)]
    position, taking = staged(steps, "CEN", INNS).position, move(0, -2, 0)
    assert preview(position, taking).splitlines() == [
        "Takes a city from 🔴\xa0Ada.",
        "Projected: 🔵\xa0+4, 🔴\xa0−2. If it ended now you would lead 5–0.",
    ]
    assert report(position, taking, aids=False) == "🔵\xa0Bo took a city from 🔴\xa0Ada."


def test_adding_to_a_feature_is_told():
    position = staged([("U", 1, 0, 0, meeple(0))], "UU").position
    assert report(position, move(2, 0, 0), aids=False) == "🔵\xa0Bo added to 🔴\xa0Ada's road."


def test_a_block_is_told_only_with_aids():
    position, blocking = (
        staged(RIVAL_CITIES[:2], "BC").position,
        move(1, -2, 0),
    )
    assert "blocked their own city" in report(position, blocking)
    assert "block" not in report(position, blocking, aids=False)


def test_a_hint_gives_its_reason():
    position = staged(RIVAL_CITIES, "CEN").position
    reason = hint_reason(ENGLISH, position, move(0, -2, 0), SEATS)
    assert reason == "A tie pays everyone in it in full."


def test_news_of_a_farm_that_a_rival_gave_up():
    steps = [("U", 1, 0, 0, meeple(1)), ("U", -1, 0, 0, meeple(2)), ("A", 2, 0, 90)]
    game = staged(steps, "BB", Rules(farmer_recall=True))
    after = game.play(move(0, 1, 0, RecallFarmer((-1, 0)))).position
    assert [item.what for item in news(game.position, after, 0)] == ["won"]


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).glob("*.jsonl.gz")):
        references = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
        games = [check_game(r) for r in references if OTHER_RIVER_RULE not in r["situations"]]
        typical = median(game["only laid a tile"] for game in games)
        print(path.name, len(games), dict(sum(games, Counter())), f"median: {typical}", flush=True)
