"""Trees and buildings. Each is drawn round its pen's origin, lit from the top left."""

import math
import random

from carcassonne_renderer.art.colours import GOLD, PLASTER, SHADOW, TIMBER, mix
from carcassonne_renderer.art.curves import Point, arc
from carcassonne_renderer.art.pen import Pen

STONE_INK = "#4b4238"
STONE_SHADE = "#9d937f"
_STONE = "#d6cdb8"
_STONE_LIT = "#e9e3d3"
_PLASTER_SHADE = "#dcc7a2"
_BEAM = "#7a4a30"
_ROOFS = ("#cf6f49", "#cf6f49", "#c4603f", "#d98355")
_LEAVES = [("#356b3a", "#478443", "#69a353")] * 3 + [("#47772f", "#629636", "#8ab84c")]


def tree(pen: Pen, rng: random.Random) -> None:
    """Its crown has radius 1."""
    dark, middle, highlighted = rng.choice(_LEAVES)
    pen.oval((0.35, 1.05), 0.95, 0.4, SHADOW)
    pen.box((-0.13, 0.4), (0.13, 1.15), "#6b4a2f")
    angles = [i * math.tau / 6 + rng.random() / 2 for i in range(6)]
    lobes = [(0.48 * math.cos(angle), 0.4 * math.sin(angle)) for angle in angles]
    outline = mix(dark, "#10301c", 0.35)
    for colour, radius, lift in ((outline, 0.61, 0), (dark, 0.52, 0), (middle, 0.41, 0.1)):
        for x, y in [*lobes, (0, 0)]:
            pen.dot((x - lift, y - lift * 1.3), radius, colour)
    for centre, radius in (((-0.35, -0.38), 0.27), ((0.05, -0.52), 0.2), ((-0.56, -0.05), 0.16)):
        pen.dot(centre, radius, highlighted)


def house(pen: Pen, rng: random.Random) -> None:
    """It is about 2 wide."""
    pen.polygon([(-0.7, 0.85), (1.15, 0.95), (1.25, -0.1), (0.8, -0.4)], "#46280a32")
    rng.choice((_house_gable_on, house_side_on))(pen, rng.choice(_ROOFS))


def _house_gable_on(pen: Pen, roof: str) -> None:
    left = [(0, -0.25), (-0.82, 0.25), (-0.82, -0.55), (0, -1.05)]
    pen.box((-0.66, -0.3), (0.66, 0.75), PLASTER, _BEAM, 0.07)
    pen.polygon([*left, (0.82, -0.55), (0.82, 0.25)], mix(roof, "#4a1c14", 0.25), _BEAM, 0.07)
    pen.polygon(left, mix(roof, "#ffe0b0", 0.22))
    pen.box((-0.15, 0.28), (0.15, 0.75), _BEAM)


def house_side_on(pen: Pen, roof: str) -> None:
    ridge = [(0.72, -0.72), (-0.72, -0.72)]
    pen.box((-0.85, 0), (0.85, 0.72), PLASTER, _BEAM, 0.07)
    pen.box((-0.85, 0), (0.85, 0.3), _PLASTER_SHADE)
    pen.polygon([(-1, 0.15), (1, 0.15), *ridge], roof, _BEAM, 0.07)
    pen.polygon([(-0.79, -0.5), (0.79, -0.5), *ridge], mix(roof, "#ffe0b0", 0.22))
    pen.box((-0.5, 0.33), (-0.2, 0.72), _BEAM)
    pen.box((0.22, 0.33), (0.52, 0.55), _BEAM)


def tower(pen: Pen) -> None:
    """The origin is its foot."""
    r, height = 0.043, 0.085
    pen.oval((r * 0.55, r * 0.35), r * 1.25, r * 0.7, SHADOW)
    pen.oval((0, 0), r, r * 0.6, STONE_SHADE, STONE_INK)
    pen.box((-r - 0.006, -height), (r + 0.006, 0), STONE_INK)
    pen.box((-r, -height), (r, 0), STONE_SHADE)
    pen.oval((-r * 0.3, 0), r * 0.7, r * 0.52, _STONE)
    pen.box((-r, -height), (r * 0.4, 0), _STONE)
    pen.box((-0.006, -height * 0.48), (0.006, -height * 0.1), STONE_INK)
    eaves, tip = arc((0, -height), r * 1.22, r * 0.5, 0, 180), (0, -height - r * 1.75)
    pen.polygon([*eaves, tip], "#a8472f", TIMBER, 0.005)
    pen.polygon([*eaves[5:], tip], "#d8704a")


def gate(pen: Pen) -> None:
    pen.box((-0.055, -0.055), (0.085, 0.052), SHADOW)
    for x in (-0.05, 0, 0.05):
        pen.box((x - 0.015, -0.105), (x + 0.015, -0.06), _STONE_LIT, STONE_INK)
    pen.box((-0.065, -0.078), (0.065, 0.035), _STONE, STONE_INK)
    pen.box((-0.065, -0.078), (0.065, -0.055), _STONE_LIT)
    _arch(pen, (0, 0.037), 0.031, 0.04)


def monastery(pen: Pen) -> None:
    pen.oval((0, 0.05), 0.275, 0.215, "#e6d7ab", "#4d8040", 0.022)
    _church(pen, "#5a6f9e")


def cathedral(pen: Pen) -> None:
    roof = "#7b54a0"
    for x in (-0.17, 0.17):
        spire = pen.at((x, 0))
        spire.box((-0.045, -0.15), (0.045, 0.05), PLASTER, TIMBER, 0.007)
        _arch(spire, (0, -0.09), 0.014, 0.03)
        spire.polygon([(-0.06, -0.15), (0.06, -0.15), (0, -0.3)], roof, TIMBER, 0.007)
    _church(pen.at((0, 0.02), 1.15), roof)


def _church(pen: Pen, roof: str) -> None:
    highlighted, dark = mix(roof, "#ffffff", 0.22), mix(roof, "#101830", 0.3)
    pen.polygon([(-0.19, 0.17), (0.23, 0.185), (0.255, 0), (0.15, -0.08)], "#32230f41")

    ridge = [(0.185, -0.075), (-0.185, -0.075)]
    pen.box((-0.2, 0.02), (0.2, 0.14), _PLASTER_SHADE, TIMBER, 0.007)
    pen.polygon([(-0.22, 0.035), (0.22, 0.035), *ridge], roof, TIMBER, 0.007)
    pen.polygon([(-0.194, -0.047), (0.194, -0.047), *ridge], highlighted)
    for x in (-0.165, -0.12, 0.12, 0.165):
        _arch(pen, (x, 0.115), 0.011, 0.035)

    pen.box((-0.05, -0.19), (0.05, 0), PLASTER, TIMBER, 0.007)
    pen.box((0.028, -0.19), (0.05, 0), _PLASTER_SHADE)
    _arch(pen, (0, -0.115), 0.019, 0.032)
    pen.dot((0, -0.135), 0.011, GOLD)
    pen.polygon([(-0.07, -0.19), (0.07, -0.19), (0, -0.315)], dark, TIMBER, 0.007)
    pen.polygon([(-0.07, -0.19), (0.005, -0.19), (0, -0.315)], highlighted)
    pen.dot((0, -0.322), 0.013, GOLD, TIMBER, 0.005)

    porch_roof = [(-0.1, 0.04), (0, -0.04), (0.1, 0.04), (0.1, -0.005), (0, -0.09), (-0.1, -0.005)]
    pen.box((-0.08, 0.02), (0.08, 0.17), PLASTER, TIMBER, 0.007)
    pen.polygon([(-0.08, 0.03), (0, -0.05), (0.08, 0.03)], PLASTER)
    pen.polygon(porch_roof, roof, TIMBER)
    pen.dot((0, 0.035), 0.02, GOLD, TIMBER)
    _arch(pen, (0, 0.172), 0.028, 0.055, "#6b4226")


def _arch(pen: Pen, foot: Point, radius: float, height: float, fill: str = TIMBER) -> None:
    x, y = foot
    pen.dot((x, y - height), radius, fill)
    pen.box((x - radius, y - height), (x + radius, y), fill)
