"""Why the rules forbid a move."""

from typing import assert_never

from carcassonne_bot.text.formatting import SIDE_NAMES
from carcassonne_engine import (
    Action,
    Deploy,
    Figure,
    IllegalMove,
    RecallAbbot,
    RecallFarmer,
    refusals,
)

FIGURE_NAMES: dict[Figure, str] = {
    "meeple": "meeple",
    "big_meeple": "big meeple",
    "abbot": "abbot",
    "builder": "builder",
    "pig": "pig",
}


def explain_illegal_move(refusal: IllegalMove) -> str:
    match refusals.narrow(refusal):
        case refusals.GameOver():
            return "The game is over."
        case refusals.SeatNotPlaying():
            return "That seat is not in the game."
        case refusals.UnknownRotation(rotation):
            return f"A tile turns by 0, 90, 180 or 270 degrees, not {rotation}."
        case refusals.SquareTaken():
            return "There is a tile on that square already."
        case refusals.NotBesideBoard():
            return "That square does not touch the board."
        case refusals.EdgeMismatch(side, has, needs):
            return f"The tile's {SIDE_NAMES[side]} edge would be {has}, but it meets {needs}."
        case refusals.RiverNotContinued():
            return "A river tile has to continue the river."
        case refusals.RiverUTurn():
            return "The river may not turn straight back on itself."
        case refusals.JoinsRivalCities():
            return "That would join cities of different players, which this game's rules forbid."
        case refusals.NoSuchSegment(segment):
            return f"The tile has no segment {segment}."
        case refusals.NoSuchFigure(figure):
            return f"This game has no {FIGURE_NAMES[figure]}."
        case refusals.NoFigureLeft(figure):
            return f"There is no {FIGURE_NAMES[figure]} left in hand."
        case refusals.FeatureOccupied(kind, _):
            return f"That {kind} already has a figure on it."
        case refusals.ActionNotOffered(action):
            return _not_offered(action)
        case other:
            assert_never(other)


def _not_offered(action: Action) -> str:
    match action:
        case Deploy("builder", _):
            return (
                "The builder goes on an unfinished road or city that holds a meeple of its colour."
            )
        case Deploy("pig", _):
            return "The pig goes in a field that holds a farmer of its colour."
        case Deploy("abbot", _):
            return "The abbot goes on a free monastery or garden."
        case Deploy(figure, _):
            return f"The {FIGURE_NAMES[figure]} cannot go on that part of the tile."
        case RecallAbbot():
            return "There is no abbot to take back."
        case RecallFarmer():
            return "There is no farmer to take back there."
        case _:
            assert_never(action)
