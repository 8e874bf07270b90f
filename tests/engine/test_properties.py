"""What holds in every game, whatever its rules."""

import json
from collections import Counter

from hypothesis import given, settings

from carcassonne_engine import from_record, to_record
from carcassonne_engine.deck import full_deck, start_tile
from carcassonne_engine.insights import dead_squares, holdings, points_by_kind
from carcassonne_engine.records import positions
from tests.engine.play import any_players, any_rules, any_seed, random_game, random_stages

LEAVE_CHANCE = 0.005


def for_random_games(test):
    return settings(max_examples=30)(given(any_rules, any_players, any_seed)(test))


@for_random_games
def test_tiles_and_figures_are_conserved(rules, players, seed):
    box = Counter([start_tile(rules), *full_deck(rules)])
    figures = {"meeple": rules.meeples, "abbot": int(rules.abbot)}
    figures["big_meeple"] = int("inns_cathedrals" in rules.sets)
    figures["builder"] = figures["pig"] = int("traders_builders" in rules.sets)
    for position, _ in random_stages(rules, players, seed, LEAVE_CHANCE):
        laid = [tile.shape.tile.id for tile in position.board.tiles.values()]
        in_hand = [position.tile] if position.tile else []
        assert Counter(laid + in_hand + position.all_discarded()) + position.unseen() == box
        assert position.unseen().total() == position.tiles_left

        on_board = Counter((piece.figure, piece.seat) for piece in position.board.all_pieces())
        for figure, count in figures.items():
            for seat, spare in enumerate(position.supply.get(figure, [0] * players)):
                assert 0 <= spare == count - on_board[figure, seat]


@for_random_games
def test_figures_stand_only_where_the_rules_let_them(rules, players, seed):
    for position, _ in random_stages(rules, players, seed):
        for feature_id, pieces in position.board.pieces.items():
            feature = position.board.features[feature_id]
            holders = {piece.seat for piece in pieces if piece.is_follower}
            assert not feature.complete
            assert holders == {piece.seat for piece in pieces}, "a lone builder or pig"
            assert rules.farmers or feature.kind != "field"
            assert rules.join_cities or feature.kind != "city" or len(holders) == 1


@for_random_games
def test_explanations_add_up(rules, players, seed):
    position = random_game(rules, players, seed, leave_chance=LEAVE_CHANCE).position
    events = [(turn.awards, turn.scores) for turn in position.turns]
    running = [0] * players
    for awards, scores in [*events, (position.final_awards(), position.totals())]:
        for award in awards:
            assert award.strengths[award.seat] == max(award.strengths) > 0
            running[award.seat] += sum(term.number * term.each for term in award.terms)
        assert tuple(running) == scores


@for_random_games
def test_the_projection_is_what_ending_the_game_would_pay(rules, players, seed):
    game = random_game(rules, players, seed, turns=seed % 70)
    position = game.position
    for seat in range(1, players):
        game = game.leave(seat)
    final = to_record(game)["final"]
    so_far, projected = points_by_kind(position, final=False), points_by_kind(position, final=True)
    for seat, breakdown in enumerate(final["breakdown"]):
        assert sum(so_far[seat].values()) == position.scores[seat]
        assert sum(projected[seat].values()) == final["totals"][seat]
        held = sum(holding.points for holding in holdings(position, seat))
        assert held == sum(breakdown.values()) - breakdown["goods"]


@for_random_games
def test_a_dead_square_is_never_filled(rules, players, seed):
    dead = set()
    for position, _ in random_stages(rules, players, seed):
        assert dead.isdisjoint(position.board.tiles)
        dead.update(dead_squares(position))


@for_random_games
def test_a_record_gives_back_its_game(rules, players, seed):
    game = random_game(rules, players, seed, turns=seed % 200, leave_chance=0.02)
    assert from_record(json.loads(json.dumps(to_record(game)))) == game
    history = positions(game)
    assert [len(position.turns) for position in history] == list(range(len(history)))
    assert history[-1] == game.position
