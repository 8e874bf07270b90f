"""The shading that shows who holds a field."""

import math
from collections.abc import Sequence

from PIL import Image, ImageFilter

from carcassonne_data import Colour
from carcassonne_renderer.art.colours import DARK, GRASS, WHITE, mix
from carcassonne_renderer.art.curves import Path, turned
from carcassonne_renderer.art.pen import Pen
from carcassonne_renderer.players import PAINT

SLANTS = 4
_PALE_GRASS = mix(GRASS, WHITE, 0.5)


def stripes(owners: Sequence[Colour], slant: int, size: int) -> Image.Image:
    """Stripes that continue from tile to tile. In solid blue, a field would look like a lake."""
    is_shared = len(owners) > 1
    ground = _PALE_GRASS if is_shared else mix(_PALE_GRASS, mix(_ink(owners[0]), WHITE, 0.5), 0.6)
    if owners[0] == "white" and not is_shared:
        ground = mix(GRASS, WHITE, 0.25)
    pen = Pen(Image.new("RGB", (size * 3, size * 3), ground))
    count = len(owners) * math.ceil((3 if slant < 2 else 4) / len(owners))
    for i in range(-1, 2 * count + 1):
        along = (i + 0.5) / count
        line: Path = [(along + 1, -1), (along - 2, 2)] if slant < 2 else [(along, -1), (along, 2)]
        paint = mix(ground, _ink(owners[i % len(owners)]), 0.7 if is_shared else 0.9)
        pen.band([turned(point, slant) for point in line], paint, 0.04 if is_shared else 0.055)
    return pen.image.reduce(3).convert("RGBA")


def rim_of(field: Image.Image) -> Image.Image:
    """A mask along each wall, road or river that ends the field."""
    inland = field.filter(ImageFilter.BoxBlur(field.width / 26))
    return inland.point(lambda level: min(255, (255 - level) * 8))


def shaded_field(
    pattern: Image.Image, field: Image.Image, rim: Image.Image, owners: Sequence[Colour]
) -> Image.Image:
    """The pattern cut to a field, and darker along its rim."""
    shading = pattern.copy()
    shading.paste(mix(_ink(owners[0]) if len(owners) == 1 else GRASS, DARK, 0.4), mask=rim)
    shading.putalpha(field)
    return shading


def _ink(owner: Colour) -> str:
    """Yellow paint is too pale to stripe grass with."""
    return "#f0b400" if owner == "yellow" else PAINT[owner]
