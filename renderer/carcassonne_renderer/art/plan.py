"""Where the walls, roads and rivers of one turned tile run, worked out from its segments.

Any two tiles meet without a seam because roads and rivers cross an edge at its middle and at a
right angle, a city owns its whole edge, and every wall leaves a corner at the same angle.
"""

import math

from PIL import Image

from carcassonne_data import Kind, Segment, Tile
from carcassonne_renderer.art.curves import (
    CENTRE,
    Path,
    Point,
    bezier,
    extended,
    normals,
    offset,
    resampled,
    turned,
)
from carcassonne_renderer.art.masks import flood_fill
from carcassonne_renderer.art.pen import Pen

ROAD_WIDTH = 0.08
KERB_WIDTH = 0.014
RIVER_WIDTH = 0.19
_WALL_ANGLE = math.radians(40)

# Six tiles separate their fields in a way that their segments do not show. With a spur, the
# first city reaches the south-east corner. Lanes lead from the village to gates on these sides.
_SPURS = frozenset({"ic07", "tb05", "tb13", "tb20"})
_LANES = {"ic15": (0, 2), "tb22": (0,)}


class TilePlan:
    """The ground plan of a tile. Dictionaries are by segment index."""

    def __init__(self, tile: Tile, rotation: int) -> None:
        quarters = rotation // 90
        self.tile = tile.rotated(rotation)
        self._spur_corner = (2 + quarters) % 4 if tile.id in _SPURS else None
        self._lane_sides = [(side + quarters) % 4 for side in _LANES.get(tile.id, ())]
        road_ends = sum(len(road.sides) == 1 for road in self.segments("road").values())
        self.monastery = self._monastery_site()
        self.has_village = not self.monastery and road_ends + len(self._lane_sides) > 2

        self.rivers = [_river(river.sides) for river in self.segments("river").values()]
        self.has_pool = any(len(river.sides) == 1 for river in self.segments("river").values())
        self.walls: dict[int, list[Path]] = {}
        self.cities = {index: self._lay_city(index) for index in self.segments("city")}
        self.gates: list[Point] = []
        self.roads = {i: self._lay_road(road.sides) for i, road in self.segments("road").items()}
        self.lanes = [self._to_gate(CENTRE, side, self.all_walls) for side in self._lane_sides]

    def segments(self, kind: Kind) -> dict[int, Segment]:
        return {i: segment for i, segment in enumerate(self.tile.segments) if segment.kind == kind}

    @property
    def all_walls(self) -> list[Path]:
        return [wall for walls in self.walls.values() for wall in walls]

    @property
    def is_crowded(self) -> bool:
        return len(self.cities) > 1 or self._spur_corner is not None

    @property
    def spur_tower(self) -> Point | None:
        """Where a tower covers the meeting of a spur's two walls."""
        return None if self._spur_corner is None else turned((0.14, 0.14), self._spur_corner)

    @property
    def has_flyover(self) -> bool:
        """Whether two roads cross without meeting."""
        sides = sorted(sorted(road.sides) for road in self.segments("road").values())
        return sides == [[0, 2], [1, 3]]

    def bridges(self) -> list[Path]:
        """The stretches of road that cross a river."""
        reach = RIVER_WIDTH / 2 + 0.05
        spans = (
            [at for at in resampled(road, 0.01) if any(math.dist(at, w) < reach for w in river)]
            for road in self.roads.values()
            for river in self.rivers
        )
        return [span for span in spans if len(span) > 15]

    def obstacles(self, size: int) -> Image.Image:
        """White wherever there is no field."""
        pen = Pen.mask(size)
        for outline in self.cities.values():
            pen.polygon(outline, 255, 255, 0.008)
        for road in [*self.roads.values(), *self.lanes]:
            pen.band(extended(road), 255, ROAD_WIDTH + 2 * KERB_WIDTH)
        for river in self.rivers:
            pen.band(extended(river), 255, RIVER_WIDTH + 0.04)
        if self.monastery:
            pen.dot(self.monastery, 0.16 if self.rivers else 0.25, 255)
        elif self.has_village or self.has_pool:
            pen.dot(CENTRE, 0.12 if self.has_village else 0.22, 255)
        return pen.image

    def mask(self, index: int, size: int) -> Image.Image:
        """White on the ground of a city, a road or a field."""
        pen = Pen.mask(size)
        if index in self.cities:
            pen.polygon(self.cities[index], 255)
        elif index in self.roads:
            pen.band(extended(self.roads[index]), 255, ROAD_WIDTH)
        else:
            return flood_fill(self.obstacles(size), self._point_in(self.tile.segments[index]))
        return pen.image

    def _point_in(self, field: Segment) -> Point:
        if field.half_edges:
            return half_edge_point(field.half_edges[0])
        wall = self.all_walls[-1]  # an enclosed field lies just outside it
        return offset(wall, -0.05)[len(wall) // 2]

    def _monastery_site(self) -> Point | None:
        if not self.segments("monastery"):
            return None
        if not self.segments("river"):
            return CENTRE
        (road,) = self.segments("road").values()
        return _side_middle(road.sides[0] + 2, inward=0.3)  # on the far bank

    def _lay_city(self, index: int) -> Path:
        sides = sorted(self.tile.segments[index].sides)
        outline: Path = []
        self.walls[index] = []
        for side, following in zip(sides, [*sides[1:], sides[0]], strict=True):
            outline += [turned((0, 0), side), turned((1, 0), side)]
            for wall in self._walls_between(side, following, sides):
                self.walls[index].append(wall)
                outline += wall
        return outline

    def _walls_between(self, side: int, following: int, own_sides: list[int]) -> list[Path]:
        """The walls from the end of one side of a city to the start of its next."""
        gap = (following - side - 1) % 4
        if not gap:
            return []
        if self._spur_corner is not None and len(self.walls) == 1:
            out, back = (self._spur_corner - side - 1) % 4, (following - self._spur_corner) % 4
            return [
                [turned(point, side + 1) for point in _spur_wall(out)],
                [turned((y, x), following) for x, y in reversed(_spur_wall(back))],
            ]
        beside_a_city = any(
            self.tile.edges[other] == "city" and other not in own_sides
            for other in ((side + 1) % 4, (following - 1) % 4)
        )
        busy_middle = bool(self.rivers or self._lane_sides) or len(self.segments("road")) > 2
        wall = _wall(gap, drawn_back=beside_a_city or (gap > 1 and busy_middle))
        return [[turned(point, side + 1) for point in wall]]

    def _lay_road(self, sides: tuple[int, ...]) -> Path:
        if len(sides) == 2:
            return _across(*sides, sway=0.03)
        start = _side_middle(sides[0])
        if self.has_village or self.monastery:
            return resampled([start, self.monastery or CENTRE], 0.02)
        return self._to_gate(start, sides[0] + 2, next(iter(self.walls.values())))

    def _to_gate(self, start: Point, towards: int, walls: list[Path]) -> Path:
        """Set off towards a side, and bend to meet the nearest wall squarely at a new gate."""
        (x, y), aim = start, _side_middle(towards)
        dx, dy = (aim[0] - x) / math.dist(aim, start), (aim[1] - y) / math.dist(aim, start)
        ahead = (x + dx * 0.2, y + dy * 0.2)
        wall = min(walls, key=lambda wall: math.dist(wall[len(wall) // 2], ahead))
        first_city = next(iter(self.segments("city").values()))
        is_diagonal = len(walls) == 1 and len(first_city.sides) == 2  # it has room for two gates
        places = [int(len(wall) * share) for share in ((0.37, 0.63) if is_diagonal else (0.5,))]
        place = min(places, key=lambda i: math.dist(wall[i], start))
        (gx, gy), (nx, ny) = wall[place], normals(wall)[place]
        reach = math.dist(start, (gx, gy)) * 0.45
        self.gates.append((gx + nx * 0.012, gy + ny * 0.012))
        return bezier(
            start,
            (x + dx * reach, y + dy * reach),
            (gx - nx * reach, gy - ny * reach),
            (gx + nx * 0.03, gy + ny * 0.03),
        )


def half_edge_point(half_edge: int) -> Point:
    """A point just inside the tile at this half-edge."""
    return turned((0.27 + 0.46 * (half_edge % 2), 0.02), half_edge // 2)


def _side_middle(side: int, inward: float = 0) -> Point:
    return turned((0.5, inward), side)


def _across(a: int, b: int, *, sway: float) -> Path:
    if (a - b) % 2:
        return bezier(
            _side_middle(a), _side_middle(a, 0.29), _side_middle(b, 0.29), _side_middle(b)
        )
    return [
        turned((0.5 + sway * math.sin(math.tau * t) * math.sin(math.pi * t), t), a)
        for t in (i / 40 for i in range(41))
    ]


def _river(sides: tuple[int, ...]) -> Path:
    if len(sides) == 2:
        return _across(*sides, sway=0.07)
    (side,) = sides
    return bezier(_side_middle(side), _side_middle(side, 0.2), turned((0.56, 0.35), side), CENTRE)


def _from_corner(length: float) -> Point:
    return length * math.sin(_WALL_ANGLE), length * math.cos(_WALL_ANGLE)


def _wall(gap: int, *, drawn_back: bool) -> Path:
    """A wall from the north-west corner, past `gap` sides, with its city on the west side.

    A wall that is drawn back leaves visible grass between it and another feature.
    """
    if gap == 1:
        bend, middle = ((0.17, 0.44), (0.5, 0.44)) if drawn_back else ((0.28, 0.23), (0.5, 0.23))
        half = bezier((0, 0), _from_corner(0.17), bend, middle)
        return half + [(1 - x, y) for x, y in half[-2::-1]]
    if gap == 2:
        bend, middle = ((0.15, 0.36), (0.395, 0.605))
        if not drawn_back:
            bend, middle = ((0.21, 0.34), (0.435, 0.565))
        half = bezier((0, 0), _from_corner(0.1), bend, middle)
        return half + [(1 - y, 1 - x) for x, y in half[-2::-1]]
    depth, reach, shoulder = (0.25, 0.05, 0.3) if drawn_back else (0.31, 0.17, 0.21)
    half = bezier((0, 0), _from_corner(reach), (depth, shoulder), (depth, 0.5))
    return half + [(x, 1 - y) for x, y in half[-2::-1]]


def _spur_wall(gap: int) -> Path:
    """Like `_wall`, but ending at the tip of a city that parts two fields."""
    if gap == 1:
        return bezier((0, 0), _from_corner(0.42), (0.66, 0.21), (1, 0))
    return bezier((0, 0), _from_corner(0.5), (0.72, 0.48), (1, 1))
