"""A move that is being put together, as it travels in the ids of the close-up's controls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from carcassonne_bot.chat.controls import integer, one_of
from carcassonne_bot.chat.errors import BadControl
from carcassonne_engine import Action, Deploy, Move, Placement, Position, RecallAbbot, RecallFarmer
from carcassonne_engine.geometry import Cell
from carcassonne_engine.moves import Figure

# move: for the present turn. plan: for the tile that a waiting player expects.
Mode = Literal["move", "plan"]


class Draft(NamedTuple):
    mode: Mode
    placement: Placement
    action: Action | None = None

    @staticmethod
    def at(mode: Mode, position: Position, cell: Cell) -> Draft:
        """The first rotation that fits a spot."""
        return Draft(mode, next(iter(placements_at(position, cell)), Placement(*cell, 0)))

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> Draft:
        match arguments:
            case [mode, cell, rotation, action, *_]:
                placement = Placement(*read_cell(cell), integer(rotation))
                return Draft(one_of(mode, get_args(Mode)), placement, read_action(action))
        raise BadControl

    def to_arguments(self) -> Sequence[str]:
        cell, rotation = cell_code(self.placement.cell), str(self.placement.rotation)
        return [self.mode, cell, rotation, action_code(self.action)]

    @property
    def move(self) -> Move:
        return Move(self.placement, self.action)


def placements_at(position: Position, cell: Cell) -> list[Placement]:
    return [placement for placement in position.placements if placement.cell == cell]


def cell_code(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def read_cell(code: str) -> Cell:
    x, _, y = code.partition(",")
    return integer(x), integer(y)


def action_code(action: Action | None) -> str:
    match action:
        case Deploy(figure, segment):
            return f"{figure}.{segment}"
        case RecallAbbot():
            return "recall_abbot"
        case RecallFarmer(cell):
            return f"recall_farmer.{cell_code(cell)}"
    return "none"


def read_action(code: str) -> Action | None:
    match code.split("."):
        case ["none"]:
            return None
        case ["recall_abbot"]:
            return RecallAbbot()
        case ["recall_farmer", cell]:
            return RecallFarmer(read_cell(cell))
        case [figure, segment]:
            return Deploy(one_of(figure, get_args(Figure)), integer(segment))
    raise BadControl
