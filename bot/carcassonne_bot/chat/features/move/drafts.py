"""A move that is being put together, as it travels in the ids of the close-up's controls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from carcassonne_bot.chat.core.controls import integer, one_of
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_engine import Action, Cell, Move, Placement, Position, notation
from carcassonne_engine.insights import spot_facts
from carcassonne_engine.notation import action_to_text, cell_to_text
from carcassonne_renderer import spots

# move: for the present turn. plan: for the tile that a waiting player expects.
Mode = Literal["move", "plan"]


class Draft(NamedTuple):
    mode: Mode
    placement: Placement
    action: Action | None = None

    @staticmethod
    def at(mode: Mode, position: Position, cell: Cell, *, aids: bool = False) -> Draft:
        """In the first rotation that fits there. If none does, playing it will be refused.

        With `aids`, in the first that does what the spot's label says.
        """
        facts = spot_facts(position, cell) if aids else ()
        if facts:
            return Draft(mode, Placement(*cell, facts[0].rotations[0]))
        ways = placements_at(position, cell)
        return Draft(mode, ways[0] if ways else Placement(*cell, 0))

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> Draft:
        match arguments:
            case [mode, cell, rotation, action, *_]:
                placement = Placement(*read_cell(cell), integer(rotation))
                return Draft(one_of(mode, get_args(Mode)), placement, read_action(action))
        raise BadControl

    def to_arguments(self) -> Sequence[str]:
        cell, rotation = cell_to_text(self.placement.cell), str(self.placement.rotation)
        return [self.mode, cell, rotation, action_to_text(self.action)]

    @property
    def move(self) -> Move:
        return Move(self.placement, self.action)


def placements_at(position: Position, cell: Cell) -> list[Placement]:
    return [placement for placement in position.placements if placement.cell == cell]


def spot_number(position: Position, cell: Cell) -> int:
    return spots(position).index(cell) + 1


def read_cell(text: str) -> Cell:
    try:
        return notation.cell_from_text(text)
    except notation.MalformedMove:
        raise BadControl from None


def read_action(text: str) -> Action | None:
    try:
        return notation.action_from_text(text)
    except notation.MalformedMove:
        raise BadControl from None
