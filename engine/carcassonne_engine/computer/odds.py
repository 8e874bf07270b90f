"""What the unseen tiles can do for an empty square."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from carcassonne_data import Kind, load_tiles
from carcassonne_engine.shapes import Needs, Shape, fitting_rotations, needed_edge, shape_of

Ports = int  # one bit for each port of the neighbours that face an empty square


class GapTiles(NamedTuple):
    """The unseen tiles for a square that keeps a feature unfinished."""

    fitting: int
    closing: int  # those of them that do not carry it on to another empty square


class TileOdds:
    """Counts of unseen tiles. Their order is not known here."""

    def __init__(self, unseen: Counter[str]) -> None:
        self.unseen = unseen
        self.left = unseen.total()
        self._gaps: dict[tuple[Needs, Kind], GapTiles] = {}
        self._counts: dict[frozenset[str], int] = {}

    def fitting(self, needs: Needs) -> int:
        return self._count(_fitting(needs))

    def gap(self, needs: Needs, kind: Kind) -> GapTiles:
        key = needs, kind
        if key not in self._gaps:
            self._gaps[key] = GapTiles(self.fitting(needs), self._count(_closing(needs, kind)))
        return self._gaps[key]

    def joining(self, needs: Needs, ours: Ports, theirs: Ports) -> int:
        """The tiles that fit and connect one of our ports to one of theirs."""
        return self._count(_joining(needs, ours, theirs))

    def chance(self, wanted: int, draws: int) -> float:
        """The chance that so many draws bring at least one of so many tiles."""
        return _chance(self.left, min(wanted, self.left), min(draws, self.left))

    def _count(self, tiles: frozenset[str]) -> int:
        if tiles not in self._counts:
            self._counts[tiles] = sum([n for tile, n in self.unseen.items() if tile in tiles])
        return self._counts[tiles]


@lru_cache(maxsize=4096)
def _chance(left: int, wanted: int, draws: int) -> float:
    return 1 - comb(left - wanted, draws) / comb(left, draws)


@cache
def _fitting(needs: Needs) -> frozenset[str]:
    return _shared(frozenset(shape.tile.id for shape in _shapes_meeting(needs)))


@cache
def _closing(needs: Needs, kind: Kind) -> frozenset[str]:
    def carries_on(sides: tuple[int, ...]) -> bool:
        """Whether a segment both meets a neighbour and faces an empty square."""
        faces_empty = [needed_edge(needs, side) is None for side in sides]
        return any(faces_empty) and not all(faces_empty)

    closing = frozenset(
        shape.tile.id
        for shape in _shapes_meeting(needs)
        if not any(carries_on(part.sides) for part in shape.tile.segments if part.kind == kind)
    )
    return _shared(closing)


@lru_cache(maxsize=2048)
def _joining(needs: Needs, ours: Ports, theirs: Ports) -> frozenset[str]:
    tiles = set()
    for shape in _shapes_meeting(needs):
        for part in shape.parts:
            ports_met = sum(1 << port for _, port in part.exits)
            if ports_met & ours and ports_met & theirs:
                tiles.add(shape.tile.id)
    return _shared(frozenset(tiles))


@cache
def _shared(tiles: frozenset[str]) -> frozenset[str]:
    """One copy of each set, since thousands of questions have the same few answers."""
    return tiles


def _shapes_meeting(needs: Needs) -> Iterator[Shape]:
    for tile in load_tiles():
        for rotation in fitting_rotations(tile, needs):
            yield shape_of(tile, rotation)
