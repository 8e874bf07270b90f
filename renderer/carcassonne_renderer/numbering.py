"""The numbers and letters in the pictures, for the text and the controls that go with them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from string import ascii_uppercase
from typing import Literal

from carcassonne_data import load_tiles
from carcassonne_engine import Board, Cell, Deploy, FeatureId, Laid, Position, Rules, neighbours
from carcassonne_engine.memo import remembered

# The ninths of the board that `Renderer.region` shows, in reading order.
Part = Literal[
    "north-west",
    "north",
    "north-east",
    "west",
    "centre",
    "east",
    "south-west",
    "south",
    "south-east",
]


@remembered
def spots(position: Position) -> tuple[Cell, ...]:
    """Where the drawn tile fits, clockwise round the board. Spot n is at index n - 1."""
    legal = {placement.cell for placement in position.placements}
    return tuple(cell for cell in squares(position) if cell in legal)


@remembered
def squares(position: Position) -> tuple[Cell, ...]:
    """Every empty square beside the board: clockwise from the top, then those it encloses."""
    board = position.board
    return tuple(
        dict.fromkeys([*_perimeter(board), *sorted(board.empty_squares, key=_reading_order)])
    )


def spots_then_squares(position: Position) -> tuple[Cell, ...]:
    """Every empty square, in an order in which the `spots` keep their numbers."""
    return tuple(dict.fromkeys([*spots(position), *squares(position)]))


def marks(position: Position) -> dict[FeatureId, str]:
    """A letter for each feature that has a figure on it, in reading order. AA follows Z."""
    board = position.board

    def first_figure(feature_id: FeatureId) -> tuple[int, int]:
        return min(_reading_order(piece.cell) for piece in board.pieces_on(feature_id))

    held = sorted(board.occupied_features, key=first_figure)
    names = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
    return dict(zip(held, names, strict=False))


def letters(laid: Laid) -> dict[int, str]:
    """A letter for each segment of the new tile on which some figure may go."""
    segments = {option.segment for option in laid.options if isinstance(option, Deploy)}
    return dict(zip(sorted(segments), ascii_uppercase, strict=False))


def farmers(position: Position) -> tuple[Cell, ...]:
    """Where the farmers of the player to move lie, in reading order."""
    board = position.board
    cells = (
        piece.cell
        for piece in board.all_pieces()
        if piece.seat == position.seat
        and piece.is_follower
        and board.feature(board.feature_under(piece)).kind == "field"
    )
    return tuple(sorted(cells, key=_reading_order))


def unseen_order(position: Position) -> tuple[str, ...]:
    """The types of the unseen tiles, in the order of the picture of them."""
    return tuple(count_types(position.unseen().elements(), position.rules))


def count_types(tile_ids: Iterable[str], rules: Rules) -> dict[str, int]:
    """How many there are of each type. A garden makes a new type only in abbot games."""
    tiles = load_tiles()

    def type_of(tile_id: str) -> str:
        plain = tiles[tile_id].plain_id
        return plain if not rules.abbot and plain in tiles else tile_id

    counts = Counter(map(type_of, tile_ids))
    return {tile_id: counts[tile_id] for tile_id in tiles if tile_id in counts}


def _perimeter(board: Board) -> Iterator[Cell]:
    """The squares met on a walk round the board, keeping the tiles on the right hand."""
    start = cell, side = min(board.cells, key=_reading_order), 0
    while True:
        around = neighbours(cell)
        yield around[side]
        ahead = around[(side + 1) % 4]
        diagonal = neighbours(ahead)[side]
        if ahead not in board.cells:
            side = (side + 1) % 4
            if diagonal in board.empty_squares:  # passed on the way round the corner
                yield diagonal
        elif diagonal in board.cells:
            cell, side = diagonal, (side - 1) % 4
        else:
            cell = ahead
        if (cell, side) == start:
            return


def _reading_order(cell: Cell) -> tuple[int, int]:
    return cell[1], cell[0]
