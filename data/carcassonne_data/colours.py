"""The colours of the seats, in the order in which they are handed out."""

from typing import Literal, get_args

Colour = Literal["red", "blue", "yellow", "black", "white", "pink"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
