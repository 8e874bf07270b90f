"""Questions about regions, held as square black-and-white masks of a tile."""

import math
import random
from collections.abc import Iterable

from PIL import Image, ImageFilter, ImageOps

from carcassonne_renderer.art.curves import CENTRE, Point, arc

Disc = tuple[Point, float]


def flood_fill(walls: Image.Image, start: Point) -> Image.Image:
    """The black region round `start`, in white.

    It fills a run of pixels at a time; Pillow's own fill goes pixel by pixel and would take
    longer than painting the tile.
    """
    size = walls.width
    pitch = size + 2
    closed = bytearray(ImageOps.expand(walls, 1, 255).tobytes())
    region = bytearray(len(closed))
    seeds = [(int(start[1] * size) + 1) * pitch + int(start[0] * size) + 1]
    while seeds:
        seed = seeds.pop()
        if closed[seed]:
            continue
        left, right = closed.rfind(255, 0, seed) + 1, closed.find(255, seed)
        closed[left:right] = region[left:right] = b"\xff" * (right - left)
        for row in (-pitch, pitch):
            gap = closed.find(0, left + row, right + row)
            while gap >= 0:
                seeds.append(gap)
                gap = closed.find(0, closed.find(255, gap), right + row)
    return ImageOps.crop(Image.frombytes("L", (pitch, pitch), bytes(region)), 1)


def deepest_point(mask: Image.Image, near: Point = CENTRE, enough: float = 0.5) -> Point:
    """The point deepest inside the white. Of several `enough` deep, the nearest to `near`."""
    size = mask.width
    core = ImageOps.expand(mask, 1)
    # Eroding by a square and a cross in turn is close to eroding by a disc.
    brushes = (ImageFilter.BoxBlur(1), ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0)))
    for step in range(round(enough * size)):
        eroded = core.filter(brushes[step % 2]).point([0] * 255 + [255])
        if not eroded.getbbox():
            break
        core = eroded
    points = (
        ((i % core.width - 0.5) / size, (i // core.width - 0.5) / size)
        for i, level in enumerate(core.tobytes())
        if level
    )
    return min(points, key=lambda point: math.dist(point, near), default=near)


def contains_disc(mask: Image.Image, centre: Point, radius: float) -> bool:
    """Whether a disc lies on the white, as far as it lies on the tile."""
    rim = (
        point
        for point in arc(centre, radius, radius, 0, 330, 11)
        if 0 <= min(point) <= max(point) < 1
    )
    return all(mask.getpixel((int(x * mask.width), int(y * mask.width))) for x, y in rim)


def scatter(
    free: Image.Image,
    radii: Iterable[float],
    rng: random.Random,
    *,
    tries: int,
    spacing: float,
    near: Point | None = None,
) -> list[Disc]:
    """Random discs that lie wholly on the white and keep apart."""
    levels, size = free.tobytes(), free.width
    probes = [(0.0, 0.0), *arc((0, 0), 1, 1, 0, 315, 7)]
    discs: list[Disc] = []

    def fits(x: float, y: float, radius: float) -> bool:
        return (
            max(abs(x - 0.5), abs(y - 0.5)) < 0.5 - radius * 1.2
            and all(
                levels[int((y + dy * radius) * size) * size + int((x + dx * radius) * size)]
                for dx, dy in probes
            )
            and all(math.dist((x, y), at) > (radius + other) * spacing for at, other in discs)
        )

    for radius in radii:
        for _ in range(tries):
            if near:
                x, y = rng.gauss(near[0], 0.16), rng.gauss(near[1], 0.16)
            else:
                x, y = rng.random(), rng.random()
            if fits(x, y, radius):
                discs.append(((x, y), radius))
    return discs
