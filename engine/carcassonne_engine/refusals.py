"""Why a move is not allowed. Each refusal carries the facts; the caller words them."""

from __future__ import annotations

from dataclasses import dataclass

from carcassonne_data import Kind
from carcassonne_engine.board import Piece
from carcassonne_engine.geometry import Cell
from carcassonne_engine.moves import Action, Figure


class IllegalMove(Exception):
    """The base of every refusal."""


class GameOver(IllegalMove):
    pass


@dataclass(eq=False)
class SeatNotPlaying(IllegalMove):
    seat: int


@dataclass(eq=False)
class UnknownRotation(IllegalMove):
    rotation: int


@dataclass(eq=False)
class SquareTaken(IllegalMove):
    cell: Cell


@dataclass(eq=False)
class NotBesideBoard(IllegalMove):
    cell: Cell


@dataclass(eq=False)
class EdgeMismatch(IllegalMove):
    side: int
    has: Kind
    needs: Kind | None


class RiverNotContinued(IllegalMove):
    pass


class RiverUTurn(IllegalMove):
    pass


@dataclass(eq=False)
class JoinsRivalCities(IllegalMove):
    seats: tuple[int, ...]


@dataclass(eq=False)
class NoSuchSegment(IllegalMove):
    segment: int


@dataclass(eq=False)
class NoSuchFigure(IllegalMove):
    """These rules do not have it."""

    figure: Figure


@dataclass(eq=False)
class NoFigureLeft(IllegalMove):
    figure: Figure


@dataclass(eq=False)
class FeatureOccupied(IllegalMove):
    kind: Kind
    pieces: tuple[Piece, ...]


@dataclass(eq=False)
class ActionNotOffered(IllegalMove):
    action: Action


MoveRefusal = (
    GameOver
    | SeatNotPlaying
    | UnknownRotation
    | SquareTaken
    | NotBesideBoard
    | EdgeMismatch
    | RiverNotContinued
    | RiverUTurn
    | JoinsRivalCities
    | NoSuchSegment
    | NoSuchFigure
    | NoFigureLeft
    | FeatureOccupied
    | ActionNotOffered
)


def narrow(error: IllegalMove) -> MoveRefusal:
    """A caught refusal, typed so that a `match` over it can be checked to be exhaustive."""
    if isinstance(error, MoveRefusal):
        return error
    raise TypeError(f"{type(error).__name__} is missing from MoveRefusal")
