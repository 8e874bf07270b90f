"""Which tiles can fill an empty square, and how likely a player is to draw one."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from math import comb

from carcassonne_engine.deck import draw_stage
from carcassonne_engine.geometry import Cell
from carcassonne_engine.position import Position
from carcassonne_engine.shapes import fitting_rotations, shape_of


def fitting_tiles(position: Position, cell: Cell) -> Counter[str]:
    """The unseen tiles that could be laid on a square, if the board stayed as it is."""
    unseen = position.unseen()
    return Counter({tile: n for tile, n in unseen.items() if _can_be_laid(position, tile, cell)})


def dead_squares(position: Position) -> list[Cell]:
    """Empty squares beside the board whose edges no tile still to be laid can match.

    Only edges count: they never relax, whereas a rule that forbids a tile today (the river is
    elsewhere, rivals hold the cities) may allow it later. A game that is over has none.
    """
    if position.tile is None:
        return []
    tiles = [position.tile, *position.unseen()]
    needs = position.board.needs
    unmet = {
        need
        for need in set(needs.values())
        if not any(fitting_rotations(tile, need) for tile in tiles)
    }
    return sorted(cell for cell, need in needs.items() if need in unmet)


def draws_left(position: Position, seat: int) -> int:
    """How many unseen tiles reach a seat if nobody discards or takes an extra turn."""
    return _drawing_seats(position).count(seat)


def chance_to_draw(position: Position, seat: int, cell: Cell) -> Fraction:
    """The chance that a seat draws at least one of a square's `fitting_tiles` before the end."""
    seats = _drawing_seats(position)
    unseen, fitting = _by_stage(position.unseen()), _by_stage(fitting_tiles(position, cell))
    none_fits = Fraction(1)
    for stage, tiles in sorted(unseen.items()):  # each stage is shuffled by itself
        own, seats = seats[:tiles].count(seat), seats[tiles:]
        none_fits *= Fraction(comb(tiles - fitting[stage], own), comb(tiles, own))
    return 1 - none_fits


def _can_be_laid(position: Position, tile: str, cell: Cell) -> bool:
    board = position.board
    return cell in board.needs and any(
        not position.rulebook.veto(board, shape_of(tile, rotation), cell)
        for rotation in fitting_rotations(tile, board.needs[cell])
    )


def _drawing_seats(position: Position) -> list[int]:
    """The seat that draws each unseen tile, in order."""
    if position.over:
        return []
    seats, seat = [], position.seat
    for _ in range(position.tiles_left):
        seat = position.seat_after(seat)
        seats.append(seat)
    return seats


def _by_stage(tiles: Counter[str]) -> Counter[int]:
    return Counter(map(draw_stage, tiles.elements()))
