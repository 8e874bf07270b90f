"""The rules of Carcassonne, as pure functions and immutable values."""

from carcassonne_engine.board import Board, Feature, FeatureId, Piece
from carcassonne_engine.deck import shuffled_deck
from carcassonne_engine.game import Game
from carcassonne_engine.geometry import Cell, neighbours
from carcassonne_engine.moves import (
    Action,
    Deploy,
    Figure,
    Move,
    Placement,
    RecallAbbot,
    RecallFarmer,
)
from carcassonne_engine.position import Laid, Outcome, Position, Turn
from carcassonne_engine.records import RecordError, from_record, to_record
from carcassonne_engine.refusals import IllegalMove
from carcassonne_engine.rules import RULES_VERSION, SET_NAMES, FarmScoring, InvalidRule, Rules
from carcassonne_engine.scoring import Award, AwardKind, Modifier, Term

__all__ = [
    "RULES_VERSION",
    "SET_NAMES",
    "Action",
    "Award",
    "AwardKind",
    "Board",
    "Cell",
    "Deploy",
    "FarmScoring",
    "Feature",
    "FeatureId",
    "Figure",
    "Game",
    "IllegalMove",
    "InvalidRule",
    "Laid",
    "Modifier",
    "Move",
    "Outcome",
    "Piece",
    "Placement",
    "Position",
    "RecallAbbot",
    "RecallFarmer",
    "RecordError",
    "Rules",
    "Term",
    "Turn",
    "from_record",
    "neighbours",
    "shuffled_deck",
    "to_record",
]
