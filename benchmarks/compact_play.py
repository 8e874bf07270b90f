"""Random moves that make boards like those that people build."""

import random

from carcassonne_engine import Move, Position
from carcassonne_engine.geometry import surrounding


def compact_move(position: Position, rng: random.Random) -> Move:
    """The most surrounded of four random placements, with a figure more often than not."""
    placement = max(
        rng.choices(position.placements, k=4),
        key=lambda p: sum(cell in position.board.cells for cell in surrounding(p.cell)),
    )
    options = position.lay(placement).options
    return Move(placement, rng.choice(options) if options and rng.random() < 0.55 else None)
