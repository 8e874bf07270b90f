"""What the engine offers to other packages, and that they use nothing else."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import carcassonne_bot
import carcassonne_renderer
from carcassonne_engine import Board, IllegalMove, Piece, Placement, Rules, refusals
from tests.engine.play import RIVAL_CITIES, meeple, staged

PACKAGES = [carcassonne_bot, carcassonne_renderer]


def private_uses(source):
    """Each read of the engine's own fields. A board is known by a name that ends in `board`."""
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Attribute):
            continue
        of_a_board = ast.unparse(node.value).endswith("board")
        if node.attr in ("rulebook", "shape", "open_monastic") or (
            of_a_board and node.attr in Board._fields
        ):
            yield ast.unparse(node)


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.__name__)
def test_other_packages_leave_the_boards_containers_alone(package):
    files = Path(package.__file__).parent.rglob("*.py")
    assert [(f.name, use) for f in files for use in private_uses(f.read_text("utf-8"))] == []


def test_a_use_of_a_container_is_noticed():
    source = "laid.board.tiles[cell].shape, laid.features, position.rulebook"
    found = {"laid.board.tiles", "laid.board.tiles[cell].shape", "position.rulebook"}
    assert set(private_uses(source)) == found


def test_a_board_answers_questions():
    position = staged(RIVAL_CITIES, then="NU").position
    board = position.board
    first, second = board.occupied_features
    assert list(board.cells) == [(0, 0), (0, -1), (1, -1), (-1, -1), (1, -2)]
    assert (board.tile_at((1, -2)).edges[3], board.rotation_at((1, -2))) == ("city", 270)
    assert (0, -2) in board.empty_squares
    assert board.needed_edges((0, -2)) == (None, "city", "city", None)
    assert board.pieces_on(second) == (Piece(1, "meeple", (1, -2), 0),)
    assert (position.majority_on(first), position.majority_on(second)) == ([0], [1])
    around = board.monastic_features_around((0, -2))
    assert [board.feature(found).kind for found in around] == ["monastery", "monastery"]

    laid = position.lay(Placement(0, -2, 180))
    assert laid.rotated_tile.edges == ("field", "city", "city", "field")
    assert laid.feature_of(0).complete


def test_what_can_be_claimed_follows_the_rules():
    def claimable(rules):
        position = staged([], then="U", rules=rules).position
        return [kind for kind in ("road", "field", "garden") if position.can_be_claimed(kind)]

    assert claimable(Rules()) == ["road", "field"]
    assert claimable(Rules(abbot=True, farmers=False)) == ["road", "garden"]


def test_the_union_of_refusals_has_them_all():
    assert set(get_args(refusals.MoveRefusal)) == set(IllegalMove.__subclasses__())
    refusal = refusals.ActionNotOffered(meeple(0))
    assert refusals.narrow(refusal) is refusal
