"""What a player can do in a turn."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from carcassonne_engine.geometry import Cell

Figure = Literal["meeple", "big_meeple", "abbot", "builder", "pig"]

# What each figure counts towards the majority on a feature.
STRENGTH: dict[Figure, int] = {"meeple": 1, "big_meeple": 2, "abbot": 1, "builder": 0, "pig": 0}


class Placement(NamedTuple):
    """Where a tile goes, and how far it is turned, in clockwise degrees."""

    x: int
    y: int
    rotation: int

    @property
    def cell(self) -> Cell:
        return self.x, self.y


class Deploy(NamedTuple):
    """Put a figure on a segment of the tile just laid."""

    figure: Figure
    segment: int


@dataclass(frozen=True, slots=True)
class RecallAbbot:
    """Take the abbot back, and score what it stands on."""


@dataclass(frozen=True, slots=True)
class RecallFarmer:
    """Take back the farmer on this square, for no points."""

    cell: Cell


Action = Deploy | RecallAbbot | RecallFarmer


class Move(NamedTuple):
    placement: Placement
    action: Action | None = None
