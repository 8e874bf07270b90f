"""Points and paths."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

Point = tuple[float, float]
Path = list[Point]

CENTRE: Point = (0.5, 0.5)


def bezier(a: Point, b: Point, c: Point, d: Point, steps: int = 40) -> Path:
    def at(t: float) -> Point:
        wa, wb, wc, wd = (1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t * t, t**3
        return (
            wa * a[0] + wb * b[0] + wc * c[0] + wd * d[0],
            wa * a[1] + wb * b[1] + wc * c[1] + wd * d[1],
        )

    return [at(i / steps) for i in range(steps + 1)]


def arc(centre: Point, rx: float, ry: float, start: float, end: float, steps: int = 12) -> Path:
    """Part of an ellipse. Angles are in degrees, clockwise from east."""
    angles = (math.radians(start + (end - start) * i / steps) for i in range(steps + 1))
    return [(centre[0] + rx * math.cos(a), centre[1] + ry * math.sin(a)) for a in angles]


def turned(point: Point, quarters: int) -> Point:
    """The point turned clockwise about the centre of the tile."""
    x, y = point
    for _ in range(quarters % 4):
        x, y = 1 - y, x
    return x, y


def shifted(path: Sequence[Point], dx: float, dy: float) -> Path:
    return [(x + dx, y + dy) for x, y in path]


def scaled(path: Sequence[Point], factor: float) -> Path:
    return [(x * factor, y * factor) for x, y in path]


def mirrored(right_half: Sequence[Point]) -> Path:
    """A whole symmetrical outline from its right half."""
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def normals(path: Sequence[Point]) -> Path:
    """Unit vectors to the right of travel."""
    result = []
    for (ax, ay), (bx, by) in zip([path[0], *path[:-1]], [*path[1:], path[-1]], strict=True):
        length = math.hypot(bx - ax, by - ay) or 1
        result.append(((ay - by) / length, (bx - ax) / length))
    return result


def offset(path: Sequence[Point], distance: float) -> Path:
    """The parallel path, `distance` to the right."""
    return [
        (x + nx * distance, y + ny * distance)
        for (x, y), (nx, ny) in zip(path, normals(path), strict=True)
    ]


def resampled(path: Sequence[Point], step: float) -> Path:
    """Evenly spaced points along a path, both ends included."""
    run = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(path))]
    count = max(1, round(run[-1] / step))
    result, leg = [], 0
    for i in range(count + 1):
        along = run[-1] * i / count
        while leg < len(path) - 2 and run[leg + 1] < along:
            leg += 1
        t = (along - run[leg]) / (run[leg + 1] - run[leg] or 1)
        (ax, ay), (bx, by) = path[leg], path[leg + 1]
        result.append((ax + (bx - ax) * t, ay + (by - ay) * t))
    return result


def extended(path: Path) -> Path:
    """The path continued straight past the tile's edge, so that its end never shows."""

    def beyond(point: Point) -> Path:
        dx, dy = point[0] - 0.5, point[1] - 0.5
        if max(abs(dx), abs(dy)) < 0.499:
            return []
        return [(point[0] + dx * k, point[1] + dy * k) for k in (0.02, 0.2)]

    return beyond(path[0])[::-1] + path + beyond(path[-1])
