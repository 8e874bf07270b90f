"""The pictures of the whole board."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from PIL import Image

from benchmarks.picture import sample_players
from carcassonne_engine import Deploy, Rules
from carcassonne_renderer import COLOURS, Player, Renderer, farmers, spots, squares
from carcassonne_renderer.art.colours import BACKGROUND, CREAM, SCORED, SPOT, SPOT_EDGE, rgb
from carcassonne_renderer.canvas import Box
from carcassonne_renderer.labels import ENGLISH
from carcassonne_renderer.pictures.board import score_panel
from carcassonne_renderer.pictures.layout import LONGEST_SIDE
from carcassonne_renderer.pictures.view import number_plate
from carcassonne_renderer.players import PAINT
from tests.renderer.looking import (
    changes,
    in_colour,
    is_within,
    opened,
    panel_box,
    pixels_of,
    staged,
    view_of,
)

TWO, FOUR, SIX = sample_players(2), sample_players(4), sample_players(6)
FIGURES = ("meeple", "big_meeple", "abbot", "builder", "pig")


def assert_numbered(image, view, cells):
    for number, cell in enumerate(cells, 1):
        plate = in_colour(view.sprites, number_plate(view.sprites, number, view.size, False))
        box = Box.around(view.square(cell).centre, *plate.size)
        middle = Box(0, 0, *plate.size).grown(-view.size / 6).pixels()  # a figure may overhang
        assert changes(image.crop(box.pixels()).crop(middle), plate.crop(middle)) is None


def test_a_turn_numbers_the_spots_and_no_other_square(renderer, sprites, base_game):
    position = base_game[-4]
    png, legal = renderer.turn(position, FOUR), spots(position)
    image, view = opened(png), view_of(sprites, score_panel(position, FOUR, ENGLISH, None), legal)
    assert view.size == 128
    assert len(png) < 370_000
    assert_numbered(image, view, legal)
    others = [cell for cell in squares(position) if cell not in legal and view.in_sight(cell)]
    assert others
    assert not any(pixels_of(image, SPOT, view.square(cell).grown(-16)) > 50 for cell in others)


def test_a_claimed_spot_has_the_colours_of_its_holders_and_nothing_else_changes(renderer, sprites):
    position = staged(then="UU")
    plain = opened(renderer.turn(position, TWO))
    marked = opened(renderer.turn(position, TWO, claimed={(1, 0): (0, 1)}))
    view = view_of(sprites, score_panel(position, TWO, ENGLISH, None), spots(position))
    assert is_within(changes(plain, marked), view.square((1, 0)))
    assert all(pixels_of(marked, PAINT[c], view.square((1, 0))) > 500 for c in ("red", "blue"))


def test_each_tile_is_drawn_in_its_place_and_rotation(renderer, sprites):
    position = staged(("V", 1, 0, 90, None), ("B", 0, 1, 0, None), ("U", -1, 0, 0, None))
    image = opened(renderer.board(position, TWO))
    view = view_of(sprites, score_panel(position, TWO, ENGLISH, None))
    assert (view.face((1, 0)).tile, view.face((1, 0)).rotation) == ("V", 90)
    for cell in [(0, 0), (1, 0)]:
        tile = in_colour(sprites, sprites.tile(view.face(cell), 128))
        assert changes(image.crop(view.square(cell).pixels()), tile) is None
    assert pixels_of(image, PAINT["blue"], view.square((0, 1))) > 500  # the last tile of each
    assert pixels_of(image, PAINT["red"], view.square((-1, 0))) > 500


def test_figures_keep_their_size_on_a_phone_as_the_board_grows(sprites, big_game):
    position = big_game[-2]
    view = view_of(sprites, score_panel(position, SIX, ENGLISH, None))
    view.draw_pieces(position.board.all_pieces(), SIX)
    heights = [box.height * 390 / view.canvas.box.width for box in view.keep_clear]
    assert max(heights) >= 13 and min(heights) >= 10


def test_every_figure_stands_on_its_segment_in_its_true_colour(renderer, sprites, big_game):
    position = next(p for p in reversed(big_game) if not p.turns[-1].awards)
    image = opened(renderer.board(position, SIX))
    view = view_of(sprites, score_panel(position, SIX, ENGLISH, None))
    pieces = list(position.board.all_pieces())
    assert {piece.seat for piece in pieces} == set(range(6))
    for piece in pieces:
        box = Box.around(view.site(piece.cell, piece.segment), view.size / 4, view.size / 4)
        assert pixels_of(image, PAINT[COLOURS[piece.seat]], box) > 40


def test_the_figures_differ_in_outline_even_on_a_phone(sprites):
    def outline(figure, lying=False):
        sprite = sprites.figure(figure, "red", 12, lying=lying)
        alpha = sprite.image().getchannel("A").tobytes()
        return {
            (i % sprite.width + sprite.left // 1, i // sprite.width + sprite.top // 1)
            for i, level in enumerate(alpha)
            if level > 128
        }

    for a, b in combinations([*map(outline, FIGURES), outline("meeple", lying=True)], 2):
        assert len(a ^ b) > 0.15 * len(a | b)


def test_what_was_just_scored_glows_for_one_turn(renderer, sprites):
    closing = ("E", 0, -1, 180, Deploy("meeple", 0))
    position = staged(closing)
    image = opened(renderer.board(position, TWO))
    view = view_of(sprites, score_panel(position, TWO, ENGLISH, None))
    assert all(pixels_of(image, SCORED, view.square(cell)) > 500 for cell in [(0, 0), (0, -1)])
    later = opened(renderer.board(staged(closing, ("U", 1, 0, 0, None)), TWO))
    assert pixels_of(later, SCORED) < 50


def test_a_dead_square_is_crossed_and_nothing_else_changes(renderer, sprites):
    position = staged(("U", 1, 0, 0, None), ("B", 0, 1, 0, None))
    plain, marked = (opened(renderer.board(position, TWO, dead=dead)) for dead in ([], [(1, 1)]))
    square = view_of(sprites, score_panel(position, TWO, ENGLISH, None)).square((1, 1))
    assert is_within(changes(plain, marked), square)
    assert pixels_of(marked, SPOT_EDGE, square) > 100


@pytest.mark.parametrize("count", [2, 3, 6])
def test_the_panel_shows_everything_that_a_player_holds(renderer, big_game, count):
    start, players = big_game[0], SIX[:count]
    start = start._replace(
        scores=start.scores[:count],
        supply={figure: held[:count] for figure, held in start.supply.items()},
    )

    def last_seat_has(held, number):
        return (*held[: count - 1], number)

    variants = [start, start._replace(scores=last_seat_has(start.scores, 108))]
    for figure, held in start.supply.items():
        variants.append(start._replace(supply={**start.supply, figure: last_seat_has(held, 0)}))
    for kind, held in start.goods.items():
        variants.append(start._replace(goods={**start.goods, kind: last_seat_has(held, 2)}))
    images = [opened(renderer.turn(position, players)) for position in variants]
    assert len({image.tobytes() for image in images}) == len(images) == 10
    assert all(is_within(changes(images[0], image), panel_box(image)) for image in images[1:])


def test_the_final_board_has_the_totals_and_a_leaver_does_not_win(renderer, base_game):
    end = base_game[-1]
    panel = score_panel(end, FOUR, ENGLISH, None)
    assert panel.values == [str(total) for total in end.totals()]
    (winner,) = panel.highlighted
    assert end.totals()[winner] == max(end.totals())
    players = [Player(p.name, p.colour, left=seat == winner) for seat, p in enumerate(FOUR)]
    assert winner not in score_panel(end, players, ENGLISH, None).highlighted
    assert renderer.board(end, FOUR) != renderer.board(end, players)


def test_a_final_board_has_no_drawn_tile(renderer):
    a, b = staged(then="AU"), staged(then="BU")
    assert renderer.board(a, TWO) != renderer.board(b, TWO)
    assert renderer.board(a, TWO, final=True) == renderer.board(b, TWO, final=True)


def test_every_empty_square_can_be_numbered(renderer, sprites, base_game):
    position = base_game[3]
    view = view_of(sprites, score_panel(position, FOUR, ENGLISH, None), squares(position))
    assert not position.turns[-1].awards
    assert_numbered(opened(renderer.empty_squares(position, FOUR)), view, squares(position))


def test_own_farmers_are_numbered_and_the_chosen_one_ringed(renderer, sprites):
    position = staged(
        ("B", 0, 1, 0, Deploy("meeple", 1)), ("U", 1, 0, 0, None), rules=Rules(farmer_recall=True)
    )
    assert farmers(position) == ((0, 1),)
    plain = opened(renderer.own_farmers(position, TWO))
    chosen = opened(renderer.own_farmers(position, TWO, chosen=(0, 1)))
    near = view_of(sprites, score_panel(position, TWO, ENGLISH, None)).square((0, 1)).grown(48)
    assert pixels_of(plain, CREAM, near) > 500 > pixels_of(chosen, CREAM, near)
    assert pixels_of(chosen, SCORED, near) > 500 > pixels_of(plain, SCORED, near)


@pytest.mark.parametrize("length", [30, 100])
@pytest.mark.parametrize("is_tall", [False, True])
def test_a_long_line_stays_within_the_size_limit(renderer, length, is_tall):
    turns = [
        ("B", 0, i, 0, None) if is_tall else ("U", i, 0, 0, None) for i in range(1, length + 1)
    ]
    position = staged(*turns)
    laid = position.lay(position.placements[0])
    turn = renderer.turn(position, TWO)
    for png in (
        turn,
        renderer.farms(position, TWO),
        renderer.region(position, TWO, "south-east"),
        renderer.close_up(laid, TWO, spot=1),
    ):
        assert max(Image.open(io.BytesIO(png)).size) <= LONGEST_SIDE
    image = opened(turn)
    assert panel_box(image).height > 0.15 * max(image.size)  # so that it can still be read
    assert image.getpixel((image.width - 1, image.height - 1)) == rgb(BACKGROUND)


def test_the_palette_keeps_its_own_colours_and_the_players(sprites):
    palette = sprites.palette
    assert set(PAINT.values()) < set(palette.colours)
    assert [palette.index(colour) for colour in palette.colours] == list(range(255))


def test_threads_on_a_cold_renderer_draw_the_same_picture(renderer, base_game):
    cold, position = Renderer(), base_game[4]
    with ThreadPoolExecutor(4) as pool:
        pictures = set(pool.map(lambda _: cold.turn(position, FOUR), range(4)))
    assert pictures == {renderer.turn(position, FOUR)}


def test_warming_can_be_stopped_and_spares_later_painting(renderer, sprites, monkeypatch):
    stop = threading.Event()
    stop.set()
    renderer.warm()
    monkeypatch.setattr(
        "carcassonne_renderer.sprites.paint_tile", lambda *_: pytest.fail("painted")
    )
    Renderer().warm(stop)
    renderer.turn(staged(("V", 1, 0, 90, None), ("L", 1, -1, 270, None), then="XU"), TWO)
