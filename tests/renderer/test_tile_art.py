"""The picture of a tile tells the same story as its facts."""

import math
from itertools import combinations

import pytest
from PIL import ImageChops, ImageDraw, ImageFilter

from carcassonne_data import load_tiles
from carcassonne_renderer.art.colours import CITY, GRASS, ROAD, WATER, rgb
from carcassonne_renderer.art.curves import turned
from carcassonne_renderer.art.masks import flood_fill
from carcassonne_renderer.art.plan import TilePlan, half_edge_point
from carcassonne_renderer.art.tile import paint_tile
from carcassonne_renderer.sprites import BOARD_TILE, LARGE_TILE, Face
from tests.renderer.looking import changes, in_colour, psnr

SIZE = 160
ROTATIONS = (0, 90, 180, 270)
GROUNDS = {"field": GRASS, "city": CITY, "road": ROAD, "river": WATER}


def at(image, point):
    return image.getpixel((int(point[0] * image.width), int(point[1] * image.height)))


def touch(a, b):
    return ImageChops.darker(a, b).histogram()[255] > 12


@pytest.mark.parametrize("tile", load_tiles())
def test_flooding_the_art_finds_the_segments_of_the_facts(sprites, tile):
    for rotation in ROTATIONS:
        face = Face.of(tile, rotation, gardens=True)
        plan, sites = face.plan(), sprites.sites(face).figures
        cities = {index: plan.mask(index, SIZE) for index in plan.cities}
        fields = {index: plan.mask(index, SIZE) for index in plan.segments("field")}
        roads = {index: plan.mask(index, SIZE) for index in plan.roads}
        assert not any(touch(a, b) for a, b in combinations((cities | fields).values(), 2))

        for index, mask in fields.items():
            facts = plan.tile.segments[index]
            assert {h for h in range(8) if at(mask, half_edge_point(h))} == set(facts.half_edges)
            grown = mask.filter(ImageFilter.BoxBlur(4)).point([0] + [255] * 255)
            assert {i for i, city in cities.items() if touch(grown, city)} == set(facts.cities)
        for index, mask in (cities | roads).items():
            reached = {side for side in range(4) if at(mask, turned((0.5, 0.01), side))}
            assert reached == set(plan.tile.segments[index].sides)

        assert set(sites) == set(range(len(plan.tile.segments))) - set(plan.segments("river"))
        assert all(at(mask, sites[index]) for index, mask in (cities | fields | roads).items())
        # Any closer, and one letter of a close-up would hide another.
        assert all(math.dist(a, b) > 0.18 for a, b in combinations(sites.values(), 2))


@pytest.mark.parametrize("number, tile", list(enumerate(load_tiles())))
def test_painted_edges_show_what_the_facts_say(sprites, number, tile):
    rotations = load_tiles()[tile].rotations
    face = Face.of(tile, rotations[number % len(rotations)], gardens=True)
    image = in_colour(sprites, sprites.large_tile(face))
    for side, edge in enumerate(face.plan().tile.edges):
        seen = [at(image, turned((x, 0.008), side)) for x in (0.48, 0.49, 0.5, 0.51, 0.52)]
        kinds = [min(GROUNDS, key=lambda k: math.dist(rgb(GROUNDS[k]), shade)) for shade in seen]
        assert max(kinds, key=kinds.count) == edge


def test_the_fast_flood_agrees_with_pillows():
    walls = TilePlan(load_tiles()["tb06+garden"], 90).obstacles(96)
    expected = walls.copy()
    ImageDraw.floodfill(expected, (26, 94), 128)
    expected = expected.point(lambda level: 255 * (level == 128))
    assert expected.getbbox()
    assert changes(flood_fill(walls, (26.5 / 96, 94.5 / 96)), expected) is None


@pytest.mark.parametrize("tile", ["A", "C", "O", "river-bridge", "ic11", "ic13", "tb18+garden"])
def test_the_palette_loses_little(sprites, tile):
    """When this fails after a change to the art, fit the palette again."""
    face = Face.of(tile, gardens=True)
    exact = paint_tile(face.plan(), sprites.sites(face), LARGE_TILE, f"{tile}/0/0").reduce(3)
    assert psnr(exact, in_colour(sprites, sprites.tile(face, BOARD_TILE))) > 34


def test_a_garden_is_painted_only_when_it_counts(sprites):
    def flowers(gardens):
        image = in_colour(sprites, sprites.tile(Face.of("E+garden", gardens=gardens), BOARD_TILE))
        return sum(n for n, shade in image.getcolors() if math.dist(shade, rgb("#e2679b")) < 40)

    assert flowers(gardens=True) > 30
    assert flowers(gardens=False) == 0
