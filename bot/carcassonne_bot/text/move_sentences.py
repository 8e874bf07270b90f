"""A whole sentence for each move that can be made, since its words must agree in any language."""

from typing import NamedTuple, assert_never

from carcassonne_bot.text.locale import Phrase, later
from carcassonne_data import Kind, load_tiles
from carcassonne_engine import Deploy, Figure, RecallAbbot, RecallFarmer, Turn


class MoveSentence(NamedTuple):
    of_others: Phrase
    own: Phrase


_NO_FIGURE = MoveSentence(later("{player} laid a tile."), later("You laid a tile."))
_ABBOT_BACK = MoveSentence(
    later("{player} took the abbot back."), later("You took the abbot back.")
)
_FARMER_BACK = MoveSentence(later("{player} took a farmer back."), later("You took a farmer back."))
_DEPLOYED: dict[tuple[Figure, Kind], MoveSentence] = {
    ("meeple", "road"): MoveSentence(
        later("{player} put a meeple on a road."), later("You put a meeple on a road.")
    ),
    ("meeple", "city"): MoveSentence(
        later("{player} put a meeple in a city."), later("You put a meeple in a city.")
    ),
    ("meeple", "monastery"): MoveSentence(
        later("{player} put a meeple in a monastery."), later("You put a meeple in a monastery.")
    ),
    ("meeple", "field"): MoveSentence(
        later("{player} put a farmer in a field."), later("You put a farmer in a field.")
    ),
    ("big_meeple", "road"): MoveSentence(
        later("{player} put the big meeple on a road."), later("You put the big meeple on a road.")
    ),
    ("big_meeple", "city"): MoveSentence(
        later("{player} put the big meeple in a city."), later("You put the big meeple in a city.")
    ),
    ("big_meeple", "monastery"): MoveSentence(
        later("{player} put the big meeple in a monastery."),
        later("You put the big meeple in a monastery."),
    ),
    ("big_meeple", "field"): MoveSentence(
        later("{player} put the big meeple in a field."),
        later("You put the big meeple in a field."),
    ),
    ("abbot", "monastery"): MoveSentence(
        later("{player} put the abbot in a monastery."), later("You put the abbot in a monastery.")
    ),
    ("abbot", "garden"): MoveSentence(
        later("{player} put the abbot in a garden."), later("You put the abbot in a garden.")
    ),
    ("builder", "road"): MoveSentence(
        later("{player} put the builder on a road."), later("You put the builder on a road.")
    ),
    ("builder", "city"): MoveSentence(
        later("{player} put the builder in a city."), later("You put the builder in a city.")
    ),
    ("pig", "field"): MoveSentence(
        later("{player} put the pig in a field."), later("You put the pig in a field.")
    ),
}


def sentence_for(turn: Turn) -> MoveSentence:
    match turn.move.action:
        case None:
            return _NO_FIGURE
        case Deploy(figure, segment):
            return _DEPLOYED[figure, load_tiles()[turn.tile].segments[segment].kind]
        case RecallAbbot():
            return _ABBOT_BACK
        case RecallFarmer():
            return _FARMER_BACK
        case other:
            assert_never(other)
