"""Where on a tile the emblems stand, and where a figure goes on each segment."""

import math
from dataclasses import dataclass, field
from typing import Literal

from PIL import ImageChops

from carcassonne_data import Mark, Segment
from carcassonne_renderer.art.curves import Point, turned
from carcassonne_renderer.art.masks import contains_disc, deepest_point
from carcassonne_renderer.art.pen import Pen
from carcassonne_renderer.art.plan import TilePlan

Emblem = Mark | Literal["garden"]

_GRID = 64
_FIGURE_RADIUS = 0.21


@dataclass(frozen=True, slots=True)
class Sites:
    figures: dict[int, Point] = field(default_factory=dict)  # by segment index
    emblems: list[tuple[Emblem, Point]] = field(default_factory=list)
    cramped: set[int] = field(default_factory=set)  # segments too small for a full-sized figure

    def taken(self) -> list[Point]:
        return [*self.figures.values(), *(point for _, point in self.emblems)]


def find_sites(plan: TilePlan, *, gardens: bool) -> Sites:
    """Place each emblem and figure in turn, where its segment has the most room left."""
    sites = Sites()
    if plan.monastery:
        (index,), (x, y) = plan.segments("monastery"), plan.monastery
        sites.figures[index] = (x + 0.15, y + 0.14)  # by the wing, so that the spire still shows
    is_bridged = plan.has_flyover or plan.bridges()
    for index, road in plan.roads.items():
        if is_bridged:
            along = 0.2  # short of the bridge
        elif len(plan.tile.segments[index].sides) == 2:
            along = 0.5
        else:
            along = 0.38  # clear of the village, gate or monastery where it ends
        sites.figures[index] = road[int(len(road) * along)]
    garden = next(iter(plan.segments("garden")), None) if gardens else None
    for index in plan.cities:
        _place_in_city(plan, index, garden, sites)
    _place_in_fields(plan, garden, sites)
    for index in [*plan.cities, *plan.segments("field")]:
        if not contains_disc(plan.mask(index, _GRID), sites.figures[index], _FIGURE_RADIUS):
            sites.cramped.add(index)
    return sites


def _place_in_city(plan: TilePlan, index: int, garden: int | None, sites: Sites) -> None:
    city = plan.tile.segments[index]
    free = Pen(plan.mask(index, _GRID))
    for wall in plan.walls[index]:
        free.band(wall, 0, 0.09)
    emblems: list[Emblem] = [*city.marks]
    if garden is not None and len(city.sides) == 3:  # there is no room outside the walls
        emblems.append("garden")
    for emblem in emblems:
        is_large = emblem == "cathedral"
        point = (
            (0.5, 0.42) if is_large else deepest_point(free.image, _corner_of(city), enough=0.13)
        )
        point = _inside_tile(point)
        sites.emblems.append((emblem, point))
        free.dot(point, 0.3 if is_large else 0.24, 0)
        if emblem == "garden" and garden is not None:
            sites.figures[garden] = point
    sites.figures[index] = deepest_point(free.image, enough=0.16)


def _inside_tile(point: Point) -> Point:
    """Far enough from the edges that an emblem and its shadow are not cut off."""
    return min(max(point[0], 0.145), 0.845), min(max(point[1], 0.15), 0.825)


def _corner_of(city: Segment) -> Point:
    """The corner where emblems go, so that the middle is free for a figure."""
    ends = [turned((end, 0), side) for side in city.sides for end in (0, 1)]
    if len(city.sides) == 2:
        ends = [end for end in ends if ends.count(end) == 1]
    return min(ends, key=lambda end: math.dist(end, (0, -0.1)))


def _place_in_fields(plan: TilePlan, garden: int | None, sites: Sites) -> None:
    free = Pen(ImageChops.invert(plan.obstacles(_GRID)))
    if garden is not None and garden not in sites.figures:
        sites.figures[garden] = point = deepest_point(free.image)
        sites.emblems.append(("garden", point))
        free.dot(point, 0.17, 0)
    for index, road in plan.segments("road").items():
        if "inn" in road.marks:
            point = deepest_point(free.image, sites.figures[index], enough=0.15)
            sites.emblems.append(("inn", _inside_tile(point)))
    for index in plan.segments("field"):
        ground = plan.mask(index, _GRID)
        clear = Pen(ground.copy())
        for point in sites.taken():
            clear.dot(point, 0.19, 0)
        sites.figures[index] = deepest_point(clear.image if clear.image.getbbox() else ground)
