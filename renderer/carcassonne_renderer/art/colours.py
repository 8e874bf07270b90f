"""The colours that more than one drawing uses."""

from functools import lru_cache

from PIL import ImageColor

GRASS = "#8fba5c"
CITY = "#e5c088"
ROAD = "#fbf3dc"
KERB = "#6f5d3b"
WATER = "#4a9fd0"
WALL = "#b3a994"
WALL_INK = "#3b342d"
TIMBER = "#4a3324"
PLASTER = "#fbf0d8"
GOLD = "#ffd34e"
NAVY = "#1f3f86"
SHADOW = "#1e28143c"

BACKGROUND = "#1f2c35"
PANEL = "#141d24"
CHIP = "#293844"
SPOT = "#344a55"
SPOT_EDGE = "#58727f"
MUTED = "#a9bac6"
CREAM = "#ffefc2"
DARK = "#14161c"
WHITE = "#ffffff"
PLOT = "#17421f"
TICK = "#13713a"
SCORED = "#ff9d1e"


def rgb(colour: str) -> tuple[int, ...]:
    return ImageColor.getrgb(colour)[:3]


@lru_cache(maxsize=256)
def mix(base: str, other: str, share: float) -> str:
    """`base` with a share of `other` stirred in."""
    channels = (round(a + (b - a) * share) for a, b in zip(rgb(base), rgb(other), strict=True))
    return "#" + bytes(channels).hex()


def shaded(colour: str) -> str:
    """As it looks on a tile that stays in the background."""
    return mix(colour, BACKGROUND, 0.24)
