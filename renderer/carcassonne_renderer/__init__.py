"""Pictures of a game: a position in, image bytes out."""

from carcassonne_data import COLOURS, Colour
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.numbering import (
    Part,
    farmers,
    letters,
    marks,
    spots,
    spots_then_squares,
    squares,
    unseen_order,
)
from carcassonne_renderer.players import Player
from carcassonne_renderer.renderer import Renderer

__all__ = [
    "COLOURS",
    "Colour",
    "Labels",
    "Part",
    "Player",
    "Renderer",
    "farmers",
    "letters",
    "marks",
    "spots",
    "spots_then_squares",
    "squares",
    "unseen_order",
]
