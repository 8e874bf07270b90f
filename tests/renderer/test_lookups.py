"""The unseen tiles, a region, the chart and the animation."""

import io
from typing import get_args

import pytest
from PIL import Image

from benchmarks.picture import sample_players
from carcassonne_engine import Deploy
from carcassonne_renderer import Part, spots, unseen_order
from carcassonne_renderer.art.colours import CREAM, SCORED, SPOT
from carcassonne_renderer.canvas import Box
from carcassonne_renderer.pictures.view import number_plate
from carcassonne_renderer.players import PAINT
from carcassonne_renderer.sprites import Face
from tests.renderer.looking import changes, opened, panel_box, pixels_of, staged

TWO, FOUR = sample_players(2), sample_players(4)


def find(png, sprite):
    """Where the middle rows of a sprite are in a picture, as an offset in reading order."""
    image = Image.open(io.BytesIO(png))
    pixels, side = image.tobytes(), sprite.width
    rows = [
        sprite.image().crop((8, y, side - 8, y + 1)).tobytes()
        for y in range(side // 3, side * 2 // 3)
    ]
    start = -1
    while (start := pixels.find(rows[0], start + 1)) >= 0:
        if all(pixels.startswith(row, start + i * image.width) for i, row in enumerate(rows)):
            return start
    return None


def find_tile(sprites, png, tile):
    return find(png, sprites.tile(Face.of(tile, gardens=False), 128))


def test_unseen_tiles_are_drawn_in_their_stated_order(renderer, sprites, base_game):
    position = base_game[45]
    png = renderer.tiles(position)
    places = [find_tile(sprites, png, tile) for tile in unseen_order(position)]
    assert len(places) > 10
    assert places == sorted(places)


def test_the_tiles_picture_shows_counts_but_not_the_order_of_the_deck(renderer):
    def picture(deck):
        return renderer.tiles(staged(then=deck))

    assert picture("UAAB") == picture("UBAA") != picture("UABB")


def test_discards_follow_the_unseen_tiles_unless_a_square_is_asked_about(renderer, sprites):
    position = staged(("E", 0, -1, 180, None), then="CUAX")
    assert position.discarded == ("C",)
    everything, fitting = renderer.tiles(position), renderer.tiles(position, fitting=["A", "B"])
    assert find_tile(sprites, everything, "X") < find_tile(sprites, everything, "C")
    assert [tile for tile in "ABCX" if find_tile(sprites, fitting, tile)] == ["A"]
    assert not find_tile(sprites, renderer.tiles(position, fitting=[]), "A")


def test_the_regions_together_show_every_spot(renderer, sprites, base_game):
    position = base_game[-4]
    pngs = [renderer.region(position, FOUR, part) for part in get_args(Part)]
    assert len(set(pngs)) == 9
    for number in range(1, len(spots(position)) + 1):
        plate = number_plate(sprites, number, 128, False)
        assert any(find(png, plate) for png in pngs)
    assert opened(pngs[0]).width < 0.6 * opened(renderer.turn(position, FOUR)).width


def test_a_region_crosses_out_dead_squares(renderer):
    crossed = staged(("U", 1, 0, 0, None), ("E", 1, -1, 0, None))
    plain = opened(renderer.region(crossed, TWO, "centre"))
    cross = changes(plain, opened(renderer.region(crossed, TWO, "centre", dead=[(0, -1)])))
    assert 20 < cross.width < 64


def test_a_square_is_ringed_where_it_lies(renderer):
    position = staged(("U", 1, 0, 0, None))
    for square, side in (((-1, 0), 0), ((2, 0), 1)):
        image = opened(renderer.tiles(position, fitting=[], square=square))
        half = Box(side * image.width / 2, 0, image.width / 2, image.height)
        assert pixels_of(image, SCORED, half) > 0.9 * pixels_of(image, SCORED) > 0


def test_figures_and_farms_can_be_marked(renderer):
    position = staged(("B", 0, 1, 0, Deploy("meeple", 1)))
    for plain, marked in (
        (renderer.board(position, TWO), renderer.figures(position, TWO)),
        (renderer.farms(position, TWO), renderer.farms(position, TWO, marked=True)),
    ):
        assert pixels_of(opened(marked), CREAM) > pixels_of(opened(plain), CREAM) + 400


def test_the_chart_ends_with_the_players_in_the_order_of_their_totals(renderer, base_game):
    end = base_game[-1]
    image = opened(renderer.chart(end, FOUR))

    def label_height(seat):
        rows = range(panel_box(image).height, image.height, 8)
        paint = PAINT[FOUR[seat].colour]
        return max(rows, key=lambda y: pixels_of(image, paint, Box(1060, y, 36, 24)))

    assert len(set(end.totals())) == 4
    assert sorted(range(4), key=label_height) == sorted(range(4), key=lambda s: -end.totals()[s])


def test_the_charts_key_hides_no_line(renderer, base_game):
    end = base_game[-1]
    projected = [(max(end.totals()), 0, 0, 0)] * (len(end.turns) + 1)
    image = opened(renderer.chart(end, FOUR, projected=projected))
    top_left = Box(150, panel_box(image).height, 300, 120)
    assert pixels_of(image, PAINT[FOUR[0].colour], top_left) > 1000


def test_a_game_without_a_turn_has_a_chart(renderer):
    image = opened(renderer.chart(staged(), TWO))
    assert pixels_of(image, SPOT) > 5000  # the grid


def test_the_animation_has_a_true_frame_for_each_position(renderer, base_game):
    positions = base_game[:8]
    gif = Image.open(io.BytesIO(renderer.animation(positions, FOUR)))
    assert (gif.format, gif.n_frames, gif.info["loop"]) == ("GIF", 8, 0)
    first = gif.convert("RGB")
    gif.seek(7)
    alone = Image.open(io.BytesIO(renderer.animation(positions[-1:], FOUR)))
    assert changes(gif.convert("RGB"), alone.convert("RGB")) is None
    assert changes(gif.convert("RGB"), first)


def test_a_big_box_animation_is_small(renderer, big_game):
    gif = renderer.animation(big_game, sample_players(6))
    assert len(gif) < 3_000_000
    assert Image.open(io.BytesIO(gif)).n_frames == len(big_game)


def test_an_animation_of_nothing_is_refused(renderer):
    with pytest.raises(ValueError, match="at least one position"):
        renderer.animation([], TWO)
