import pytest

from benchmarks.picture import sample_players
from carcassonne_engine import Deploy, Rules
from carcassonne_renderer.art.colours import CREAM, TICK
from carcassonne_renderer.canvas import Box
from carcassonne_renderer.labels import ENGLISH
from carcassonne_renderer.pictures.farms import farm_panel
from tests.renderer.looking import changes, opened, pixels_of, staged, view_of

TWO = sample_players(2)


def one_city_three_fields(edition):
    """Red has a farmer in two of the fields beside a completed city, and blue in the third."""
    return staged(
        ("G", 0, -1, 90, Deploy("meeple", 1)),
        ("D", 0, -2, 180, Deploy("meeple", 2)),
        ("U", 1, 0, 0, Deploy("meeple", 1)),
        rules=Rules(farm_scoring=edition),
    )


@pytest.mark.parametrize(
    "edition, points, tags",
    [
        ("current", ["+6", "+3"], 3),
        ("second_edition", ["+3", "+3"], 2),
        ("first_edition", ["+4", "+0"], 1),
    ],
)
def test_each_edition_shows_its_own_points(renderer, sprites, edition, points, tags):
    position = one_city_three_fields(edition)
    panel = farm_panel(position, TWO, ENGLISH, totals=True)
    image, view = opened(renderer.farms(position, TWO)), view_of(sprites, panel)
    assert panel.values == points
    assert pixels_of(image, TICK, view.square((0, -1))) > 500
    assert round(pixels_of(image, CREAM) / 1500) == tags


def test_without_totals_there_are_no_points_and_no_ticks(renderer):
    pictures = {
        renderer.farms(one_city_three_fields(edition), TWO, totals=False)
        for edition in ("current", "second_edition", "first_edition")
    }
    (png,) = pictures
    assert pixels_of(opened(png), TICK) < 50
    assert pixels_of(opened(png), CREAM) < 500


def test_neighbouring_fields_of_one_owner_are_striped_differently(renderer, sprites):
    position = staged(
        ("U", 1, 0, 0, Deploy("meeple", 1)),
        ("U", 2, 0, 0, None),
        ("U", 3, 0, 0, Deploy("meeple", 2)),
    )
    image = opened(renderer.farms(position, TWO, totals=False))
    view = view_of(sprites, farm_panel(position, TWO, ENGLISH, totals=False))

    def stripes_rise_to_the_right(y):
        patch = Box.around(view.at((2, 0), (0.5, y)), 80, 16)
        moved = patch._replace(left=patch.left + 5, top=patch.top - 5)
        here = image.crop(patch.pixels())
        assert len(here.getcolors()) > 1
        return changes(here, image.crop(moved.pixels())) is None

    assert stripes_rise_to_the_right(0.18) != stripes_rise_to_the_right(0.85)


def test_a_shared_field_has_stripes_of_both_owners(renderer, sprites):
    position = staged(
        ("B", 0, 1, 0, Deploy("meeple", 1)),
        ("U", 1, 0, 0, Deploy("meeple", 1)),
        ("A", 2, 0, 90, None),
        ("B", 0, 2, 0, None),
    )
    image = opened(renderer.farms(position, TWO))
    view = view_of(sprites, farm_panel(position, TWO, ENGLISH, totals=True))
    strip = image.crop(view.square((0, 2))._replace(height=20).pixels())
    shades = [shade for count, shade in strip.getcolors() if count > 30]
    assert any(red > blue + 60 and red > green + 60 for red, green, blue in shades)
    assert any(blue > red + 60 for red, _, blue in shades)
