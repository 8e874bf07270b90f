"""Read-only facts that the rules rest on, and their loaders."""

from carcassonne_data.colours import COLOURS, Colour
from carcassonne_data.tiles import Kind, Mark, Segment, SetName, Tile, load_tiles

__all__ = ["COLOURS", "Colour", "Kind", "Mark", "Segment", "SetName", "Tile", "load_tiles"]
