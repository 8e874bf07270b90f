"""The tiles on the table, the features they form, and the figures on those.

Every segment on the table is a numbered *node*. Joined nodes form a tree (union-find), and the
root of the tree is the feature's id, so laying a tile never walks along a feature. It does copy
the board's containers, so a late move costs more than an early one.
"""

from __future__ import annotations

from collections.abc import Iterator, KeysView, Mapping, Sequence
from typing import NamedTuple

from carcassonne_data import Kind, Mark, Tile
from carcassonne_engine.geometry import ORIGIN, SIDES, Cell, neighbours, surrounding
from carcassonne_engine.moves import STRENGTH, Figure
from carcassonne_engine.shapes import MONASTIC, Needs, Shape, needed_edge

FeatureId = int  # valid on one board; `Board.root` gives the same feature's id on a later one

_NO_GAPS: frozenset[Cell] = frozenset()


class Piece(NamedTuple):
    """A figure on the board."""

    seat: int
    figure: Figure
    cell: Cell
    segment: int

    @property
    def is_follower(self) -> bool:
        """Whether it claims its feature, as the builder and the pig do not."""
        return STRENGTH[self.figure] > 0


class LaidTile(NamedTuple):
    shape: Shape
    first_node: int  # the node of segment 0; the other segments follow it
    bit: int  # stands for this tile in `Feature.tiles`


class Feature(NamedTuple):
    """A whole road, city, field, river, monastery or garden."""

    kind: Kind
    tiles: int  # one bit for each tile that counts, so that none counts twice
    marks: tuple[Mark, ...]
    gaps: frozenset[Cell]  # empty squares that keep it unfinished; none for a field
    city_nodes: tuple[int, ...]  # of a field: the city segments that it borders

    @property
    def size(self) -> int:
        return self.tiles.bit_count()

    @property
    def complete(self) -> bool:
        return not self.gaps and self.kind != "field"


class Board(NamedTuple):
    """An immutable value: each change gives a new board. It does not check the rules.

    The fields are the engine's own. Other packages use the methods.
    """

    tiles: dict[Cell, LaidTile]  # in the order they were laid
    needs: dict[Cell, Needs]  # of each empty square beside a tile
    features: dict[FeatureId, Feature]
    pieces: dict[FeatureId, tuple[Piece, ...]]  # occupied features only
    parents: list[int]  # by node; a root is its own parent
    open_monastic: tuple[FeatureId, ...]  # monasteries and gardens that still have gaps

    @staticmethod
    def starting_with(shape: Shape) -> Board:
        return Board({}, {ORIGIN: 0}, {}, {}, [], ()).with_tile(shape, ORIGIN)

    @property
    def cells(self) -> KeysView[Cell]:
        """The squares that have a tile, in the order they were laid."""
        return self.tiles.keys()

    @property
    def empty_squares(self) -> KeysView[Cell]:
        """The empty squares that share an edge with a tile."""
        return self.needs.keys()

    @property
    def occupied_features(self) -> KeysView[FeatureId]:
        """The features that have a figure on them."""
        return self.pieces.keys()

    def tile_at(self, cell: Cell) -> Tile:
        """The tile on a square, with its edges and segments turned as it lies."""
        return self.tiles[cell].shape.tile

    def rotation_at(self, cell: Cell) -> int:
        return self.tiles[cell].shape.rotation

    def needed_edges(self, cell: Cell) -> tuple[Kind | None, ...]:
        """The edges that an empty square must match, clockwise from north; None where any does."""
        return tuple(needed_edge(self.needs[cell], side) for side in SIDES)

    def feature(self, feature_id: FeatureId) -> Feature:
        return self.features[feature_id]

    def pieces_on(self, feature_id: FeatureId) -> tuple[Piece, ...]:
        return self.pieces.get(feature_id, ())

    def monastic_features_around(self, cell: Cell) -> list[FeatureId]:
        """The monasteries and gardens that a tile on this empty square would count for."""
        return [found for found in self.open_monastic if cell in self.features[found].gaps]

    def root(self, node: int) -> FeatureId:
        """The feature that a node, or a feature of an earlier board, is now part of."""
        parents = self.parents
        while parents[node] != node:
            node = parents[node]
        return node

    def features_on(self, cell: Cell) -> list[FeatureId]:
        """The feature that each segment of a laid tile belongs to."""
        shape, first, _ = self.tiles[cell]
        return [*map(self.root, range(first, first + len(shape.parts)))]

    def feature_under(self, piece: Piece) -> FeatureId:
        return self.root(self.tiles[piece.cell].first_node + piece.segment)

    def seats_on(self, feature_id: FeatureId) -> tuple[int, ...]:
        """The seats with any figure on a feature, in order, with or without the majority."""
        return tuple(sorted({piece.seat for piece in self.pieces.get(feature_id, ())}))

    def cells_of(self, feature_id: FeatureId) -> list[Cell]:
        """The tiles that count for a feature: for a monastery or garden, those around it too."""
        bits = self.features[feature_id].tiles
        return [cell for cell, laid in self.tiles.items() if laid.bit & bits]

    def segments_of(self, feature_id: FeatureId) -> list[tuple[Cell, int]]:
        return [
            (cell, segment)
            for cell in self.cells_of(feature_id)
            for segment, owner in enumerate(self.features_on(cell))
            if owner == feature_id
        ]

    def cities_beside(self, field: FeatureId) -> list[FeatureId]:
        return sorted({self.root(node) for node in self.features[field].city_nodes})

    def all_pieces(self) -> Iterator[Piece]:
        for pieces in self.pieces.values():
            yield from pieces

    def with_pieces(self, pieces: dict[FeatureId, tuple[Piece, ...]]) -> Board:
        return Board(
            self.tiles, self.needs, self.features, pieces, self.parents, self.open_monastic
        )

    def with_tile(self, shape: Shape, cell: Cell) -> Board:
        """The board with a tile on an empty square, each segment joined to those it meets."""
        tiles, needs = self.tiles.copy(), self.needs.copy()
        features, pieces, parents = self.features.copy(), self.pieces.copy(), self.parents.copy()
        first, bit = len(parents), 1 << len(tiles)
        around = neighbours(cell)
        beside = [*map(tiles.get, around)]

        tiles[cell] = LaidTile(shape, first, bit)
        del needs[cell]
        for side, square in enumerate(around):
            if beside[side] is None:
                needs[square] = needs.get(square, 0) | shape.demands[side]

        monastic = _surround(self.open_monastic, features, cell, bit)
        for node, (kind, marks, cities, exits) in enumerate(shape.parts, first):
            parents.append(node)
            if kind in MONASTIC:
                features[node] = _monastic_feature(kind, cell, tiles)
                monastic += (node,)
                continue
            root, covered, gaps = node, bit, _NO_GAPS
            city_nodes = tuple([first + index for index in cities]) if cities else ()
            for side, port in exits:
                other = beside[side]
                if other is None:
                    if kind != "field":
                        gaps |= {around[side]}
                    continue
                joined = other.first_node + other.shape.segment_at[port]
                while parents[joined] != joined:  # `root`, written out: this is the hot loop
                    joined = parents[joined]
                if joined == root:
                    continue
                _, their_tiles, their_marks, their_gaps, their_cities = features.pop(joined)
                covered |= their_tiles
                marks += their_marks
                city_nodes += their_cities
                if their_gaps:
                    gaps |= their_gaps - {cell}
                parents[root] = joined
                if root in pieces:
                    pieces[joined] = pieces.get(joined, ()) + pieces.pop(root)
                root = joined
            features[root] = Feature(kind, covered, marks, gaps, city_nodes)
        return Board(tiles, needs, features, pieces, parents, monastic)


def _monastic_feature(kind: Kind, cell: Cell, tiles: Mapping[Cell, LaidTile]) -> Feature:
    ring = surrounding(cell)
    covered = sum(tiles[square].bit for square in (cell, *ring) if square in tiles)
    return Feature(kind, covered, (), frozenset(ring).difference(tiles), ())


def _surround(
    monastic: Sequence[FeatureId], features: dict[FeatureId, Feature], cell: Cell, bit: int
) -> tuple[FeatureId, ...]:
    """Count a new tile for the monasteries and gardens near it. Return those still open."""
    still_open = []
    for feature_id in monastic:
        gaps = features[feature_id].gaps
        if cell in gaps:
            kind, covered, *_ = features[feature_id]
            gaps -= {cell}
            features[feature_id] = Feature(kind, covered | bit, (), gaps, ())
        if gaps:
            still_open.append(feature_id)
    return tuple(still_open)
