"""The five figures. Each player has a badge as well as a colour, for those who confuse colours."""

from PIL import Image, ImageFilter

from carcassonne_data import Colour
from carcassonne_engine import Figure
from carcassonne_renderer.art.colours import DARK, PLOT, WHITE, mix
from carcassonne_renderer.art.curves import Path, arc, bezier, mirrored, scaled, shifted
from carcassonne_renderer.art.pen import Pen
from carcassonne_renderer.players import PAINT

FRAME = 1.8  # the side of a figure's image, in heights of a meeple
_HEIGHT = 360


def ink_on(colour: Colour) -> str:
    """What shows best on this colour."""
    return WHITE if colour in ("red", "blue", "black") else DARK


def badge(colour: Colour) -> Path:
    """A shape of about radius 1."""

    def ring(corners: int, radius: float, start: float = -90) -> Path:
        return arc((0, 0), radius, radius, start, start + 360, corners)[:-1]

    match colour:
        case "red":
            return ring(24, 0.9)
        case "blue":
            return [(0, -1.2), (0.95, 0), (0, 1.2), (-0.95, 0)]
        case "yellow":
            return shifted(ring(3, 1.2), 0, 0.2)
        case "black":
            spikes = zip(ring(5, 1.25), ring(5, 0.55, -54), strict=True)
            return [point for spike in spikes for point in spike]
        case "white":
            return ring(4, 1.12, 45)
        case "pink":
            upper = [(0.38, -1), (0.38, -0.38), (1, -0.38)]
            return mirrored([*upper, *((x, -y) for x, y in reversed(upper))])


def paint_figure(figure: Figure, colour: Colour, lying: bool) -> Image.Image:
    """A dark keyline inside a white halo shows on any ground.

    A farmer lies on a dark plot instead, because on a phone the pose alone is lost.
    """
    pen = Pen.centred(round(_HEIGHT * FRAME), _HEIGHT)
    body = outline(figure)
    if lying:
        body = [(y, -x * 0.78) for x, y in body]
    pen.grown_polygon(shifted(body, 0.02, 0.04), "#0a0e08aa", 0.11)
    pen.image.putalpha(pen.image.getchannel("A").filter(ImageFilter.BoxBlur(_HEIGHT * 0.035)))
    if lying:
        reach = max(x for x, _ in body)
        pen.oval((0.04, 0), reach * 1.2 + 0.06, reach + 0.01, PLOT)
        pen.grown_polygon(body, PLOT, 0.1)
        pen.grown_polygon(body, ink_on(colour), 0.055)
    else:
        pen.grown_polygon(body, WHITE, 0.1)
        pen.grown_polygon(body, DARK, 0.045)
    pen.polygon(body, PAINT[colour])
    _details(pen, figure, colour, lying=lying)
    return pen.image.reduce(2)


def paint_silhouette(figure: Figure, ink: str) -> Image.Image:
    pen = Pen.centred(round(_HEIGHT * FRAME), _HEIGHT)
    pen.polygon(outline(figure), ink)
    return pen.image.reduce(4)


def outline(figure: Figure) -> Path:
    match figure:
        case "meeple":
            return _meeple()
        case "big_meeple":
            return scaled(_meeple(), 1.3)
        case "abbot":
            return _abbot()
        case "builder":
            return _builder()
        case "pig":
            return _pig()


def _details(pen: Pen, figure: Figure, colour: Colour, *, lying: bool) -> None:
    ink = ink_on(colour)
    seam = mix(PAINT[colour], ink, 0.75)
    chest, size = ((0.05, 0.0) if lying else (0.0, 0.05)), 0.135
    match figure:
        case "big_meeple":
            pen.dot(chest, 0.26, ink)  # its badge is reversed, on a disc
            ink, size = PAINT[colour], 0.16
        case "abbot":
            pen.box((-0.22, -0.29), (0.22, -0.24), seam)
            pen.box((-0.1, -0.46), (0.1, -0.41), seam)
            pen.box((-0.025, -0.55), (0.025, -0.27), seam)
            chest = (0, 0.22)
        case "builder":
            pen.box((-0.3, -0.27), (0.3, -0.22), seam)
            chest = (0, 0.2)
        case "pig":
            pen.dot((0.35, -0.08), 0.035, ink)
            chest = (-0.07, -0.01)
    pen.at(chest, size).polygon(badge(colour), ink)


def _meeple() -> Path:
    return mirrored(
        bezier((0, -0.5), (0.13, -0.5), (0.185, -0.4), (0.165, -0.29), 8)
        + bezier((0.14, -0.22), (0.3, -0.18), (0.5, -0.12), (0.5, -0.02), 8)
        + bezier((0.5, -0.02), (0.5, 0.07), (0.37, 0.08), (0.27, 0.075), 6)
        + bezier((0.27, 0.075), (0.33, 0.22), (0.45, 0.33), (0.45, 0.45), 6)
        + bezier((0.45, 0.45), (0.45, 0.49), (0.43, 0.5), (0.39, 0.5), 3)
        + bezier((0.17, 0.5), (0.11, 0.5), (0.08, 0.32), (0, 0.32), 6)
    )


def _abbot() -> Path:
    """A pointed mitre over a robe."""
    return mirrored(
        bezier((0, -0.68), (0.17, -0.58), (0.3, -0.44), (0.22, -0.24), 8)
        + bezier((0.17, -0.23), (0.19, -0.16), (0.17, -0.11), (0.13, -0.07), 4)
        + bezier((0.13, -0.07), (0.32, -0.04), (0.42, 0.08), (0.44, 0.24), 6)
        + bezier((0.3, 0.25), (0.32, 0.35), (0.36, 0.45), (0.42, 0.54), 4)
    )


def _builder() -> Path:
    """A brimmed hat over a square body, with a raised hammer."""
    hat = arc((0, -0.28), 0.22, 0.24, 180, 360, 10)
    neck_and_brim = [(0.13, -0.06), (0.17, -0.21), (0.33, -0.21), (0.33, -0.28)]
    hammer = [(0.47, -0.06), (0.47, -0.36), (0.37, -0.36), (0.37, -0.56), (0.66, -0.56)]
    hammer += [(0.66, -0.36), (0.56, -0.36), (0.56, 0.12), (0.29, 0.14)]
    body = [(0.29, 0.5), (-0.29, 0.5), (-0.29, 0.22), (-0.4, 0.22), (-0.36, -0.02)]
    left = [(-x, y) for x, y in neck_and_brim]
    return shifted([*hat, *reversed(neck_and_brim), *hammer, *body, *left], -0.08, 0)


def _pig() -> Path:
    """Side on, facing right."""
    back = bezier((-0.48, -0.1), (-0.42, -0.36), (-0.05, -0.35), (0.18, -0.28), 10)
    head = [(0.3, -0.44), (0.37, -0.22), (0.47, -0.08), (0.6, -0.06), (0.6, 0.12), (0.42, 0.15)]
    legs = [(0.29, 0.22), (0.27, 0.4), (0.11, 0.4), (0.08, 0.27), (-0.18, 0.27), (-0.22, 0.4)]
    tail = [(-0.38, 0.4), (-0.42, 0.2), (-0.5, 0.02), (-0.62, -0.1), (-0.6, -0.22)]
    return back + head + legs + tail
