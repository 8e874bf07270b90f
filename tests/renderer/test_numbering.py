from itertools import pairwise

from carcassonne_engine import Deploy, RecallFarmer, Rules
from carcassonne_renderer import (
    farmers,
    letters,
    marks,
    spots,
    spots_then_squares,
    squares,
    unseen_order,
)
from tests.renderer.looking import staged


def test_squares_run_clockwise_from_the_top():
    position = staged(("U", 1, 0, 0, None))
    assert squares(position) == ((0, -1), (1, -1), (2, 0), (1, 1), (0, 1), (-1, 0))


def test_an_enclosed_square_comes_last():
    ring = [(0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (2, 2), (2, 1), (1, 1)]
    position = staged(*(("B", x, y, 0, None) for x, y in ring))
    *outside, hole = squares(position)
    assert hole == (1, 2)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(outside))


def test_every_square_and_spot_is_numbered_once(base_game, big_game):
    for position in [*base_game, *big_game]:
        assert sorted(squares(position)) == sorted(position.board.needs)
        assert sorted(spots(position)) == sorted({p.cell for p in position.placements})


def test_spots_keep_their_numbers_among_all_squares(base_game):
    for position in base_game:
        numbered = spots_then_squares(position)
        assert numbered[: len(spots(position))] == spots(position)
        assert sorted(numbered) == sorted(position.board.needs)


def test_every_held_feature_has_a_mark_of_its_own(big_game):
    for position in big_game:
        assert marks(position).keys() == position.board.pieces.keys()
        assert len(set(marks(position).values())) == len(position.board.pieces)
    assert "AA" in marks(big_game[-1]).values()


def test_letters_and_farmers_match_the_options(big_game):
    recalls = 0
    for position in big_game[:-1]:
        laid = position.lay(position.placements[0])
        named = letters(laid)
        assert set(named) == {o.segment for o in laid.options if isinstance(o, Deploy)}
        assert "ABCDEFGHI".startswith("".join(named.values()))
        offered = [option.cell for option in laid.options if isinstance(option, RecallFarmer)]
        assert sorted(farmers(position)) == sorted(offered)
        recalls += len(offered)
    assert recalls


def test_gardens_are_types_of_their_own_only_for_the_abbot():
    deck = ["U", "ic02+garden", "E+garden", "A", "E"]
    assert unseen_order(staged(then=deck)) == ("A", "E", "ic02+garden")
    with_abbot = staged(rules=Rules(abbot=True), then=deck)
    assert unseen_order(with_abbot) == ("A", "E", "E+garden", "ic02+garden")
