"""Who sits at the table, and how each is told apart."""

from dataclasses import dataclass

from carcassonne_data import Colour

# No green: it is lost on grass, and too near red for colour-blind players.
PAINT: dict[Colour, str] = {
    "red": "#b80f2a",
    "blue": "#1659e0",
    "yellow": "#ffe014",
    "black": "#22222a",
    "white": "#ffffff",
    "pink": "#ff7ad0",
}


@dataclass(frozen=True)
class Player:
    """Pictures take one for each seat, in seat order."""

    name: str
    colour: Colour
    left: bool = False
