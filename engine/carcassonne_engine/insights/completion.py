"""Whether the tiles still to be laid are enough to complete a feature."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from carcassonne_engine.board import Board, FeatureId
from carcassonne_engine.position import Position
from carcassonne_engine.shapes import fitting_rotations, shape_of

_MOST_TRIES = 300

_SearchState = tuple[Board, Counter[str]]  # a board, and the tiles that are not on it yet


def cannot_be_completed(position: Position, feature_id: FeatureId) -> bool:
    """True only if it is certain: every way to fill the gaps was tried, in any order of the deck.

    As for a dead square, only edges count. A search that grows long answers False.
    """
    tiles = Counter() if position.tile is None else position.unseen() + Counter([position.tile])
    stack: list[Iterator[_SearchState]] = [iter([(position.board, tiles)])]
    for _ in range(_MOST_TRIES):
        if not stack:
            return True
        state = next(stack[-1], None)
        if state is None:
            stack.pop()
            continue
        board, left = state
        gaps = board.features[board.root(feature_id)].gaps
        if not gaps:
            return False
        if len(gaps) <= left.total():
            stack.append(_fill_one_gap(board, left, feature_id))
    return False


def _fill_one_gap(
    board: Board, tiles: Counter[str], feature_id: FeatureId
) -> Iterator[_SearchState]:
    """Each way to fill the gap that has the fewest, those likeliest to close the feature first."""
    feature = board.features[board.root(feature_id)]
    ways = {
        gap: [(tile, turn) for tile in tiles for turn in fitting_rotations(tile, board.needs[gap])]
        for gap in sorted(feature.gaps)
        if gap in board.needs
    }
    gap = min(ways, key=lambda gap: len(ways[gap]))
    shapes = [shape_of(tile, rotation) for tile, rotation in ways[gap]]
    for shape in sorted(shapes, key=lambda shape: shape.tile.edges.count(feature.kind)):
        yield board.with_tile(shape, gap), tiles - Counter([shape.tile.id])
