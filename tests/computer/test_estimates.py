"""The evaluation's shortcuts agree with the engine, and with working things out afresh."""

from collections import Counter
from itertools import pairwise

import pytest

from carcassonne_engine import Rules
from carcassonne_engine.computer.claims import claim_of
from carcassonne_engine.computer.farms import Farm, expected_farm_points
from carcassonne_engine.computer.open_features import (
    fields_after,
    find_fields,
    find_prospects,
    prospects_after,
)
from carcassonne_engine.computer.prospects import EvaluationContext
from carcassonne_engine.computer.ranking import seat_weights
from tests.engine.play import BIG_BOX, random_game, random_stages


@pytest.mark.parametrize("rules", [Rules(), BIG_BOX])
def test_open_features_kept_up_tile_by_tile_match_those_found_afresh(rules):
    for game, later in pairwise(random_stages(rules, players=3)):
        position, context = game.position, EvaluationContext(game.position)
        laid = position.lay(later.position.turns[-1].move.placement)
        fields = fields_after(laid, find_fields(position.board))
        assert find_fields(laid.board).items() <= fields.items()
        prospects = prospects_after(laid, find_prospects(position.board, context), context)
        for feature, prospect in find_prospects(laid.board, context).items():
            assert prospects[feature] is prospect
        assert all(laid.board.features[feature].gaps for feature in prospects)


@pytest.mark.parametrize("edition", ["current", "second_edition", "first_edition"])
def test_expected_farm_points_are_what_finished_cities_pay(edition):
    for seed in range(25):
        rules = Rules(sets=("base", "traders_builders"), farm_scoring=edition)
        end = random_game(rules, players=3, seed=seed).position
        farms = [
            Farm(field, claim_of(pieces, 3), dict.fromkeys(field.finished, 1), len(field.finished))
            for feature, field in find_fields(end.board).items()
            if (pieces := end.board.pieces.get(feature))
        ]
        expected, paid = Counter(), Counter()
        for seat, points in expected_farm_points(farms, edition):
            expected[seat] += points
        for award in end.final_awards():
            paid[award.seat] += award.points * (award.kind == "field")
        assert expected == paid


def test_the_leading_rival_matters_most_and_a_leaver_not_at_all():
    position = random_game(players=4, turns=0).leave(3).position._replace(scores=(0, 5, 30, 90))
    own, trailing, leading, leaver = seat_weights(position, 0)
    assert leading < trailing < leaver == 0
    assert own + trailing + leading == pytest.approx(0)
