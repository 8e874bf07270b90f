from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from carcassonne_engine import Deploy, Game, IllegalMove, Placement, RecallFarmer, Rules
from carcassonne_engine.deck import draw_stage
from carcassonne_engine.insights import (
    News,
    chance_to_draw,
    dead_squares,
    draws_left,
    fitting_tiles,
    holdings,
    news,
    plan_still_holds,
)
from carcassonne_engine.records import positions
from carcassonne_engine.scoring import total_points
from carcassonne_engine.shapes import ROTATIONS
from tests.engine.play import RIVAL_CITIES, STANDARD, meeple, move, random_game, staged

GAP = (0, -2)  # between the rival cities: it needs a city to the south and to the east
RIVER = Rules(sets=("base", "river"))
INNS = Rules(sets=("base", "inns_cathedrals"))


def can_be_laid(position, tile, cell):
    for rotation in ROTATIONS:
        try:
            position.supposing(0, tile).lay(Placement(*cell, rotation))
        except IllegalMove:
            continue
        return True
    return False


def test_fitting_tiles_are_unseen_and_obey_the_rules_in_force():
    then = ["M", "N", "N", "I", "E", "U"]
    assert fitting_tiles(staged(RIVAL_CITIES, then).position, GAP) == {"N": 2, "I": 1}
    no_joining = staged(RIVAL_CITIES, then, Rules(join_cities=False)).position
    assert fitting_tiles(no_joining, GAP) == {"I": 1}
    assert fitting_tiles(no_joining, (0, 0)) == fitting_tiles(no_joining, (9, 9)) == Counter()


def test_a_square_is_dead_once_the_last_tile_for_it_has_gone():
    game = staged(RIVAL_CITIES, then=["N", "U", "E"])
    assert dead_squares(game.position) == []
    assert dead_squares(game.play(move(0, 1, 180)).position) == [GAP]


def test_draws_left_go_round_the_seats_still_playing():
    game = Game.new(STANDARD, 3, ["U"] * 6)
    assert [draws_left(game.position, seat) for seat in range(3)] == [1, 2, 2]
    assert [draws_left(game.leave(1).position, seat) for seat in range(3)] == [2, 0, 3]
    assert draws_left(game.leave(1).leave(2).position, 0) == 0


@pytest.mark.parametrize(
    "game",
    [
        staged(RIVAL_CITIES, ["U", "N", "N", "E", "B", "V"]),
        staged(RIVAL_CITIES, ["U", "N", "I", "E", "B", "V"], Rules(join_cities=False)),
        random_game(players=3, seed=1, turns=65),
        random_game(players=4, seed=2, turns=65).leave(2),
        staged(
            [("river-bend", 1, 0, 0)],
            ["river-straight", "river-bridge", "river-bend-city", "river-lake", "C", "B", "U"],
            RIVER,
            players=3,
        ),
    ],
    ids=["base", "no joining", "three players", "a leaver", "river"],
)
def test_the_odds_equal_a_count_of_every_order_of_the_deck(game):
    position = game.position
    orders = [
        order
        for order in permutations(position.unseen().elements())
        if list(order) == sorted(order, key=draw_stage)
    ]
    round_the_table = [(position.seat + n) % position.players for n in range(1, 20)]
    drawers = [seat for seat in round_the_table if not position.has_left(seat)]
    chances = set()
    for cell in position.board.needs:
        fits = {tile for tile in position.unseen() if can_be_laid(position, tile, cell)}
        for seat in range(position.players):
            lucky = sum(
                any(who == seat and tile in fits for who, tile in zip(drawers, order, strict=False))
                for order in orders
            )
            chances.add(chance := chance_to_draw(position, seat, cell))
            assert chance == Fraction(lucky, len(orders))
    assert any(0 < chance < 1 for chance in chances)


def test_a_holding_says_what_it_is_worth_and_what_it_lacks():
    (city,) = holdings(staged(RIVAL_CITIES, then=["N"]).position, 0)
    assert (city.kind, city.cell, city.strengths, city.gaps) == ("city", (0, -1), (1, 0), (GAP,))
    assert (city.points, total_points(city.if_completed), city.blocked) == (2, 6, False)
    assert holdings(staged(RIVAL_CITIES, then=["U"]).position, 0)[0].blocked


@pytest.mark.parametrize(
    ("steps", "then", "blocked"),
    [
        pytest.param([("B", 0, 1, 0, meeple(0))], "BBBBUU", True, id="too few tiles"),
        pytest.param([("B", 0, 1, 0, meeple(0))], "BBBBBUU", False, id="just enough"),
        pytest.param([("G", 0, -1, 90, meeple(0))], "GGC", True, id="all that fit extend it"),
        pytest.param([("G", 0, -1, 90, meeple(0))], "GGE", False, id="one closes it"),
        pytest.param([("U", 1, 0, 0, meeple(0))], "ABBUU", True, id="two gaps for one tile"),
        pytest.param([("U", 1, 0, 0, meeple(0))], "VVVVUU", False, id="a loop closes it"),
    ],
)
def test_a_holding_is_blocked_if_the_tiles_left_cannot_complete_it(steps, then, blocked):
    (held,) = holdings(staged(steps, then).position, 0)
    assert held.blocked is blocked


def test_nothing_that_was_called_blocked_is_completed_later():
    blocked = 0
    for seed in range(4):
        game = random_game(players=3, seed=seed)
        end = game.position.board
        for position in positions(game)[45::3]:
            for held in (held for seat in range(3) for held in holdings(position, seat)):
                blocked += held.blocked
                assert not (held.blocked and end.features[end.root(held.feature)].complete)
    assert blocked > 50


def test_holdings_of_other_kinds():
    steps = [("B", 0, 1, 0, meeple(0)), ("ic02+garden", 1, 0, 0, meeple(0))]
    steps += [("E", 0, -1, 180, meeple(1))]
    position = staged(steps, then=["B"], rules=INNS).position
    worth = [
        [
            (held.kind, held.points, total_points(held.if_completed))
            for held in holdings(position, seat)
        ]
        for seat in (0, 1)
    ]
    assert worth == [[("monastery", 3, 9), ("field", 3, 0)], [("road", 0, 8)]]


def news_of_last_turn(game, seat):
    before, after = positions(game)[-2:]
    return news(before, after, seat)


def test_news_of_a_tie():
    game = staged([*RIVAL_CITIES, ("C", *GAP, 0)], then=["E", "N"])
    assert news_of_last_turn(game, 0) == [News("tied", "city", (0, -1), rivals=(1,))]


def test_news_of_a_merger_that_one_side_wins():
    big_rival = [*RIVAL_CITIES[:3], ("E", 1, -2, 270, Deploy("big_meeple", 0))]
    game = staged([*big_rival, ("C", *GAP, 0)], then=["E", "N"], rules=INNS)
    assert news_of_last_turn(game, 0) == [News("outnumbered", "city", (0, -1), rivals=(1,))]
    assert news_of_last_turn(game, 1) == [News("joined", "city", (1, -2), rivals=(0,))]
    assert holdings(game.position, 0)[0].awards == ()

    game = staged([*big_rival, ("N", *GAP, 180)], then=["E"], rules=INNS)
    assert news_of_last_turn(game, 0) == [News("completed", "city", (0, -1), (1,), points=0)]
    assert news_of_last_turn(game, 1) == [News("completed", "city", (1, -2), (0,), points=8)]


def test_only_those_with_more_outnumber_a_player():
    steps = [("G", 0, -1, 90, meeple(0)), ("B", 1, -1, 0), ("B", -1, -1, 0), ("B", 0, 1, 0)]
    steps += [("E", 1, -2, 270, Deploy("big_meeple", 0)), ("E", -1, -2, 90, meeple(0))]
    game = staged([*steps, ("C", *GAP, 0)], then=["E", "E"], rules=INNS, players=3)
    assert holdings(game.position, 0)[0].strengths == (1, 2, 1)
    assert news_of_last_turn(game, 0) == [News("outnumbered", "city", (0, -1), rivals=(1,))]


def test_a_blocked_feature_is_news_once():
    game = staged([*RIVAL_CITIES, ("N", 0, 1, 180)], then=["U", "E"])
    assert news_of_last_turn(game, 0) == [News("blocked", "city", (0, -1), rivals=())]
    assert news_of_last_turn(game.play(move(-2, -1, 90)), 0) == []


def test_growth_and_a_farmer_taken_back_are_no_news():
    assert news_of_last_turn(staged([*RIVAL_CITIES[:1], ("G", *GAP, 90)], then=["E"]), 0) == []
    steps = [("U", 1, 0, 0, meeple(2)), ("U", 2, 0, 0), ("U", 3, 0, 0, RecallFarmer((1, 0)))]
    assert news_of_last_turn(staged(steps, ["U"], Rules(farmer_recall=True)), 0) == []


@pytest.mark.parametrize(
    ("meanwhile", "holds"),
    [
        pytest.param(("E", 0, -1, 180), True, id="elsewhere"),
        pytest.param(("U", 4, 0, 0), False, id="the square is taken"),
        pytest.param(("B", 3, 1, 0), False, id="a tile at the corner"),
        pytest.param(("U", -1, 0, 0), False, id="the road grows at its far end"),
        pytest.param(("B", 0, 1, 0), True, id="a field that it joins grows"),
    ],
)
def test_a_plan_holds_until_something_near_it_or_joined_to_it_changes(meanwhile, holds):
    road = [("U", x, 0, 0) for x in (1, 2, 3)]
    before, after = positions(staged([*road, meanwhile], then=["V"]))[-2:]
    assert plan_still_holds(before, after, move(4, 0, 0)) is holds
    assert plan_still_holds(before.supposing(0, "V"), after, move(4, 0, 0)) is holds


@pytest.mark.parametrize(
    ("tile", "rotation", "holds"),
    [
        pytest.param("V", 0, True, id="it only extends the field"),
        pytest.param("A", 90, False, id="it links two fields"),
        pytest.param("D", 180, False, id="it gives the field a city"),
    ],
)
def test_a_far_farmer_drops_a_plan_only_if_the_move_bears_on_the_farm(tile, rotation, holds):
    steps = [("U", x, 0, 0) for x in range(1, 5)]
    before, after = positions(staged([*steps, ("B", 0, 1, 0, meeple(1))], [tile]))[-2:]
    assert plan_still_holds(before, after, move(5, 0, rotation)) is holds
