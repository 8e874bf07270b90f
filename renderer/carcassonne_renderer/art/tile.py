"""Paints a tile. Each rotation is painted afresh, so buildings stay upright.

The ground is flat colour: soft shading there makes a board's file a seventh larger.
"""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial

from PIL import Image, ImageChops, ImageDraw

from carcassonne_renderer.art import scenery
from carcassonne_renderer.art.colours import CITY, GRASS, KERB, ROAD, SHADOW, WALL, WALL_INK, WATER
from carcassonne_renderer.art.curves import (
    CENTRE,
    Path,
    extended,
    offset,
    resampled,
    shifted,
    turned,
)
from carcassonne_renderer.art.emblems import draw_emblem
from carcassonne_renderer.art.masks import contains_disc, scatter
from carcassonne_renderer.art.pen import Pen
from carcassonne_renderer.art.plan import KERB_WIDTH, RIVER_WIDTH, ROAD_WIDTH, TilePlan
from carcassonne_renderer.art.scenery import STONE_INK, STONE_SHADE
from carcassonne_renderer.art.sites import Sites

_SUPERSAMPLING = 2
_WALL_WIDTH = 0.036
_WALL_HEIGHT = 0.042
_CITY_SHADE = "#d3a76c"
_PARAPET = "#bdb39d"

Upright = tuple[float, Callable[[], None]]  # how far south it stands, and how to draw it


def paint_tile(plan: TilePlan, sites: Sites, size: int, seed: str) -> Image.Image:
    """The seed places the houses and trees."""
    rng = random.Random(seed)
    pen = Pen(Image.new("RGB", (size * _SUPERSAMPLING,) * 2, GRASS))
    _paint_grass(pen, rng)
    _paint_water(pen, plan, rng)
    _paint_roads(pen, plan, rng)
    _paint_cities(pen, plan, rng)
    uprights = [*_city_scenery(pen, plan, sites, rng), *_field_scenery(pen, plan, sites, rng)]
    for _, draw in sorted(uprights, key=lambda upright: upright[0]):
        draw()
    for emblem, point in sites.emblems:
        draw_emblem(pen.at(point), emblem)
    image = pen.image.reduce(_SUPERSAMPLING)
    # A faint rim lets people count tiles.
    ImageDraw.Draw(image, "RGBA").rectangle(
        (0, 0, size - 1, size - 1), outline="#1e280f26", width=max(1, size // 160)
    )
    return image


def _paint_grass(pen: Pen, rng: random.Random) -> None:
    for _ in range(22):
        x, y = rng.uniform(0.02, 0.98), rng.uniform(0.03, 0.99)
        colour = rng.choice(("#6f9f49", "#7aab50", "#abce72"))
        for lean in (-1, 0, 1):
            tip = (x + lean * 0.014, y - 0.022 + abs(lean) * 0.007)
            pen.line([(x + lean * 0.006, y), tip], colour, 0.005)
    for _ in range(3):
        x, y = rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9)
        colour = rng.choice(("#f6f6dc", "#f3e07a"))
        for _ in range(4):
            pen.dot((x + rng.uniform(-0.04, 0.04), y + rng.uniform(-0.03, 0.03)), 0.006, colour)


def _paint_water(pen: Pen, plan: TilePlan, rng: random.Random) -> None:
    is_source = plan.tile.id == "river-source"
    pool = 0.005 if is_source else 0.085
    layers = (("#d9d29a", 0.05), ("#35799f", 0.014), (WATER, 0), ("#6cbce4", -0.085))
    for river in plan.rivers:
        for colour, extra in layers:
            width = RIVER_WIDTH + extra
            pen.band(extended(river), colour, width)
            if plan.has_pool:
                for centre in ((0.44, 0.52), (0.57, 0.48), (0.5, 0.54)):
                    pen.oval(centre, width / 2 + pool, width / 2 + pool - 0.025, colour)
        for i in range(3, len(river) - 5, 5):
            pen.line(offset(river, rng.uniform(-0.06, 0.06))[i : i + 3], "#d5f0fb", 0.007)
    if is_source:
        outflow = plan.tile.edges.index("river")
        for angle in (-2.2, 2.2, -1.4, 1.4, -0.7, 0.7, 0):
            centre = turned((0.5 + 0.16 * math.sin(angle), 0.5 + 0.15 * math.cos(angle)), outflow)
            rock = pen.at(centre, rng.uniform(0.05, 0.07))
            rock.oval((0, 0), 1, 0.8, "#8f9290", STONE_INK, 0.1)
            rock.oval((-0.2, -0.22), 0.68, 0.48, "#bfc2bb")


def _paint_roads(pen: Pen, plan: TilePlan, rng: random.Random) -> None:
    roads = list(plan.roads.values())
    for span in plan.bridges():
        _paint_bridge(pen, span)
    for colour, extra in (("#3c501e28", 0.06), (KERB, 2 * KERB_WIDTH), (ROAD, 0)):
        for road in roads + plan.lanes:
            pen.band(extended(road), colour, ROAD_WIDTH + extra)
    for road in roads:
        for x, y in resampled(road, 0.09)[1:-1]:
            pebble = x + rng.uniform(-0.022, 0.022), y + rng.uniform(-0.022, 0.022)
            pen.oval(pebble, 0.008, 0.005, "#e2d3ad")
    if plan.has_flyover:
        _paint_bridge(pen, roads[1][12:-12])
        pen.band(roads[1][10:-10], ROAD, ROAD_WIDTH)
    if plan.has_village:
        pen.dot(CENTRE, 0.125, "#cdbd9b", KERB, KERB_WIDTH)


def _paint_bridge(pen: Pen, span: Path) -> None:
    pen.band(shifted(span, 0.015, 0.027), SHADOW, 0.18)
    pen.band(span, STONE_INK, 0.18)
    pen.band(span, _PARAPET, 0.16)


def _paint_cities(pen: Pen, plan: TilePlan, rng: random.Random) -> None:
    if not plan.cities:
        return
    inside = Pen.mask(128)
    for outline in plan.cities.values():
        pen.polygon(outline, CITY, CITY, 0.002)
        inside.polygon(outline, 255)
    for _ in range(24):
        pebble = rng.random(), rng.random()
        if contains_disc(inside.image, pebble, 0.011):
            pen.oval(pebble, 0.011, 0.006, _CITY_SHADE)
    for wall in plan.all_walls:
        _paint_wall(pen, wall)


def _paint_wall(pen: Pen, wall: Path) -> None:
    """A wall lies inside its city, and is flat at the corners so that tiles meet evenly."""
    line = resampled(offset(wall, _WALL_WIDTH / 2 + 0.006), 0.0125)
    from_end = (min(i, len(line) - 1 - i) for i in range(len(line)))
    heights = [_WALL_HEIGHT * min(1, max(0, steps - 3) / 12) for steps in from_end]

    def wall_line(rise: float, lean: float = 0) -> Path:
        return [
            (x + height * lean, y + height * (0.35 - rise))
            for (x, y), height in zip(line, heights, strict=True)
        ]

    foot, middle, top = wall_line(0), wall_line(0.5), wall_line(1)
    pen.band(wall_line(-0.5, lean=0.4), SHADOW, _WALL_WIDTH + 0.014)
    for path in (foot, middle, top):
        pen.band(path, WALL_INK, _WALL_WIDTH + 0.032)  # heavy: on a phone only this line shows
    for path, colour in ((foot, "#847a69"), (middle, "#847a69"), (top, WALL)):
        pen.band(path, colour, _WALL_WIDTH)
    for x, y in sorted(offset(top, -0.008)[5:-4:4], key=lambda point: point[1]):
        pen.box((x - 0.012, y - 0.02), (x + 0.012, y + 0.01), STONE_SHADE, STONE_INK, 0.003)
        pen.box((x - 0.012, y - 0.02), (x + 0.012, y), "#f1ecdd")


def _city_scenery(pen: Pen, plan: TilePlan, sites: Sites, rng: random.Random) -> Iterator[Upright]:
    if not plan.cities:
        return
    lots = Pen.mask(128)
    for outline in plan.cities.values():
        lots.polygon(outline, 255)
    for wall in plan.all_walls:
        lots.band(shifted(offset(wall, 0.015), 0, -0.012), 0, 0.075)
        line = resampled(offset(wall, _WALL_WIDTH / 2), 0.01)
        for share in (0.5,) if plan.is_crowded else (0.28, 0.72):
            x, y = line[int(share * len(line))]
            if all(math.dist((x, y), gate) > 0.13 for gate in plan.gates):
                yield y + 0.03, partial(scenery.tower, pen.at((x, y + 0.03)))
    if plan.spur_tower:
        x, y = plan.spur_tower
        yield y, partial(scenery.tower, pen.at((x, y + 0.06), 1.15))
    for gate in plan.gates:
        yield gate[1] + 0.06, partial(scenery.gate, pen.at(gate))
    for emblem, point in sites.emblems:
        lots.dot(point, 0.27 if emblem == "cathedral" else 0.135, 0)
    for point, radius in scatter(lots.image, (0.07, 0.058, 0.046), rng, tries=170, spacing=1.25):
        if radius < 0.05 and rng.random() < 0.25:
            yield point[1], partial(scenery.tree, pen.at(point, 0.036), rng)
        else:
            yield point[1], partial(scenery.house, pen.at(point, radius), rng)


def _field_scenery(pen: Pen, plan: TilePlan, sites: Sites, rng: random.Random) -> Iterator[Upright]:
    free = Pen(ImageChops.invert(plan.obstacles(128)))
    for wall in plan.all_walls:
        free.band(wall, 0, 0.14)
    for _, point in sites.emblems:
        free.dot(point, 0.18, 0)
    if plan.monastery:
        free.dot(plan.monastery, 0.32, 0)
        scale = 0.8 if plan.rivers else 1
        yield plan.monastery[1], partial(scenery.monastery, pen.at(plan.monastery, scale))
    if plan.has_village:
        free.dot(CENTRE, 0.24, 0)
        yield 0.5, partial(scenery.house, pen.at(CENTRE, 0.082), rng)
        for point in (turned((0.357, 0.362), quarter) for quarter in range(4)):
            if all(math.dist(point, stone) > 0.2 for wall in plan.all_walls for stone in wall):
                yield point[1], partial(scenery.house, pen.at(point, 0.052), rng)
    corner = rng.choice((0.2, 0.8)), rng.choice((0.2, 0.8))
    grove = scatter(free.image, (0.07, 0.055, 0.04), rng, tries=14, spacing=0.85, near=corner)[:3]
    for point, _ in grove:
        free.dot(point, 0.2, 0)
    for point, radius in grove + scatter(free.image, (0.055,), rng, tries=6, spacing=3)[:1]:
        yield point[1], partial(scenery.tree, pen.at(point, radius), rng)
