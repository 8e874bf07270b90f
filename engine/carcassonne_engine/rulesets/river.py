"""The River: it starts the game, must be continued, and may not turn straight back."""

from carcassonne_engine.board import Board
from carcassonne_engine.geometry import SIDES, Cell, neighbours, opposite
from carcassonne_engine.refusals import IllegalMove, RiverNotContinued, RiverUTurn
from carcassonne_engine.rulesets.ruleset import RuleSet
from carcassonne_engine.shapes import Shape

SOURCE = "river-source"
LAKE = "river-lake"


def _veto_river_placement(board: Board, shape: Shape, cell: Cell) -> IllegalMove | None:
    if shape.tile.set != "river":
        return None
    around = neighbours(cell)
    ends = [side for side in SIDES if shape.tile.edges[side] == "river"]
    inflow = next((side for side in ends if around[side] in board.tiles), None)
    if inflow is None:
        return RiverNotContinued()
    upstream = board.tiles[around[inflow]].shape.tile
    # Two bends make a U exactly when the water leaves on the side by which it entered the first.
    sideways = [side for side in ends if side not in (inflow, opposite(inflow))]
    if any(upstream.edges[side] == "river" for side in sideways):
        return RiverUTurn()
    return None


RIVER = RuleSet(vetoes=(_veto_river_placement,))
