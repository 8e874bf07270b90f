"""Each fact about a spot is held against the move, played for real in every rotation."""

from collections import Counter

import pytest

from carcassonne_engine import Move, Rules
from carcassonne_engine.insights import SpotFact, claimed_spots, spot_facts
from tests.engine.play import BIG_BOX, RIVAL_CITIES, STANDARD, meeple, random_stages, staged

HOUSE = Rules(farm_scoring="first_edition", two_tile_city_points=2, farmer_recall=True)


def what_happened(before, after):
    """Found by following each figure from one position to the next."""
    old, new, paid = before.board, after.board, {}
    for award in after.turns[-1].awards:
        paid.setdefault(award.feature, {})[award.seat] = award.points
    closed = Counter()
    for feature, points in paid.items():
        closed["closes", new.feature(feature).kind, tuple(sorted(points))] += max(points.values())
    happened = {(*effect, points) for effect, points in closed.items()}

    parts = {}
    for piece in old.all_pieces():
        parts.setdefault(new.feature_under(piece), set()).add(old.feature_under(piece))
    for whole, (first, *others) in parts.items():
        kind = new.feature(whole).kind
        holders = tuple(sorted({s for part in (first, *others) for s in before.majority_on(part)}))
        grew = new.feature(whole).size > old.feature(first).size
        if kind == "field":
            grew = grew and completed_cities(new, whole) > completed_cities(old, first)
        if holders and others:
            happened.add(("joins", kind, holders, 0))
        elif holders and grew and whole not in paid:
            happened.add(("extends", kind, holders, 0))
    return happened


def completed_cities(board, field):
    return sum(board.feature(city).complete for city in board.cities_beside(field))


@pytest.mark.parametrize(("rules", "players"), [(STANDARD, 2), (BIG_BOX, 4), (HOUSE, 3)])
def test_the_facts_of_a_spot_are_what_happens_there(rules, players):
    seen = set()
    for game in list(random_stages(rules, players, seed=4))[:-1:3]:
        position, marked = game.position, claimed_spots(game.position)
        for placement in position.placements:
            facts = spot_facts(position, placement.cell)
            stated = {fact[:4] for fact in facts if placement.rotation in fact.rotations}
            assert stated == what_happened(position, game.play(Move(placement)).position)
            assert set(marked.get(placement.cell, ())) == {s for f in facts for s in f.holders}
            seen.update(fact.what for fact in facts)
    assert seen >= {"closes", "extends"}


def test_a_shared_city_pays_both():
    position = staged(RIVAL_CITIES, then="NU").position
    assert [fact[:3] for fact in spot_facts(position, (0, -2))] == [
        ("closes", "city", (0, 1)),
        ("joins", "city", (0, 1)),
    ]


def test_a_road_that_ends_at_a_monastery_is_closed_in_each_rotation():
    position = staged([("A", 1, 0, 90, meeple(0)), ("B", 0, 1, 0)], then="LU").position
    ways = tuple(way.rotation for way in position.placements if way.cell == (-1, 0))
    assert spot_facts(position, (-1, 0)) == (SpotFact("closes", "road", (0,), 3, ways),)
