from benchmarks.picture import sample_players
from carcassonne_data import load_tiles
from carcassonne_engine import Deploy, Placement, RecallAbbot, RecallFarmer, Rules
from carcassonne_renderer import letters
from carcassonne_renderer.art.colours import CREAM, PLOT, SCORED, WHITE
from carcassonne_renderer.canvas import Box
from carcassonne_renderer.pictures.close_up import close_view
from carcassonne_renderer.players import PAINT
from tests.renderer.looking import changes, is_within, opened, pixels_of, staged

TWO = sample_players(2)


def around(view, laid, segment, side=60):
    return Box.around(view.site(laid.placement.cell, segment), side, side)


def test_letters_are_on_the_free_segments_only(renderer, sprites):
    position = staged(("U", 1, 0, 0, Deploy("meeple", 0)), then="DU")
    laid = position.lay(Placement(2, 0, 0))
    image, view = opened(renderer.close_up(laid, TWO, spot=3)), close_view(sprites, laid)
    assert len(letters(laid)) == 3
    for index, segment in enumerate(load_tiles()["D"].segments):
        colour = PLOT if segment.kind == "field" else WHITE
        is_lettered = pixels_of(image, colour, around(view, laid, index)) > 1000
        assert is_lettered == (segment.kind != "road") == (index in letters(laid))


def test_the_chosen_figure_takes_the_place_of_its_letter(renderer, sprites):
    laid = staged(then="DU").lay(Placement(1, 0, 0))
    plain, view = opened(renderer.close_up(laid, TWO, spot=1)), close_view(sprites, laid)
    for action in laid.options:
        image = opened(renderer.close_up(laid, TWO, spot=1, action=action))
        assert is_within(changes(plain, image), around(view, laid, action.segment, 200))
        assert pixels_of(image, PAINT["red"], around(view, laid, action.segment)) > 1000


def test_a_figure_to_take_back_is_ringed_on_the_minimap_when_out_of_sight(renderer):
    rules = Rules(abbot=True, farmer_recall=True)
    position = staged(
        ("B", 0, 1, 0, Deploy("abbot", 0)),
        ("U", 1, 0, 0, None),
        ("U", 2, 0, 0, Deploy("meeple", 1)),
        *(("U", x, 0, 0, None) for x in range(3, 6)),
        rules=rules,
    )
    laid = position.lay(Placement(6, 0, 0))
    plain = opened(renderer.close_up(laid, TWO, spot=1))
    marks = []
    for action in (RecallAbbot(), RecallFarmer((2, 0))):
        assert action in laid.options
        image = opened(renderer.close_up(laid, TWO, spot=1, action=action))
        marks.append(changes(plain, image))
        assert pixels_of(image, SCORED, marks[-1]) > 200
    assert marks[0].left < marks[1].left


def test_the_twin_of_a_rotation_has_the_same_header(renderer):
    position = staged(("B", 0, 1, 0, None), then="UU")
    headers = [
        opened(renderer.close_up(position.lay(Placement(0, 2, rotation)), TWO, spot=1))
        .crop((0, 0, 1200, 90))
        .tobytes()
        for rotation in (0, 180)
    ]
    assert headers[0] == headers[1]


def test_every_rotation_shows_below_and_the_chosen_one_is_lit(renderer):
    position = staged(then="EU")
    for index, rotation in enumerate((90, 180, 270)):
        image = opened(renderer.close_up(position.lay(Placement(0, 1, rotation)), TWO, spot=2))
        cards = [Box(12 + 297 * n, 1062, 282, 330) for n in range(4)]
        lit = [pixels_of(image, CREAM, card) > 10_000 for card in cards]
        assert lit == [n == index for n in range(4)]
        windows = {image.crop(card.grown(-70).pixels()).tobytes() for card in cards}
        assert len(windows) == 4  # three tiles, and an empty place
