import pytest
from hypothesis import given
from hypothesis import strategies as st

from carcassonne_renderer import Player
from carcassonne_renderer.art.colours import CREAM
from carcassonne_renderer.labels import ENGLISH
from carcassonne_renderer.lettering import Lettering
from tests.renderer.looking import changes, opened, panel_box, pixels_of, staged

OTHER = Player("Mira", "blue")


@pytest.mark.parametrize(
    "given_name, shown",
    [
        ("Zoë", "Zoë"),
        ("Наташа", "Наташа"),
        ("Nguyễn", "Nguyễn"),
        ("\U0001d4dc\U0001d4f2\U0001d4fb\U0001d4ea", "Mira"),
        ("🎲 Mira 🎲", "Mira"),
        ("Mira 王", "Mira"),
        ("two\nlines", "two lines"),
        ("\u202eMira\u200b", "Mira"),
        ("Z\u0337\u0322\u0348a\u0335l\u0336g\u0338o\u0334", "Zalgo"),
        ("王小明", "Red"),
        ("王小明2", "Red"),
        ("مرحبا", "Red"),
        ("🎲🎲", "Red"),
        ("\u3164\u200b", "Red"),
        ("...", "Red"),
        ("", "Red"),
    ],
)
def test_a_name_is_shown_as_far_as_the_fonts_allow(sprites, given_name, shown):
    assert sprites.lettering.name(Player(given_name, "red"), ENGLISH) == shown


@given(st.text(max_size=32))
def test_no_name_has_a_blank_or_a_box(given_name):
    lettering = Lettering()
    name = lettering.name(Player(given_name, "red"), ENGLISH)
    font = lettering.font(name, 24)
    box = bytes(font.getmask("王"))
    assert name.strip()
    for character in name.replace(" ", ""):
        ink = bytes(font.getmask(character))
        assert any(ink)
        assert ink != box


def test_an_undrawable_name_becomes_the_colour_in_headings_too(renderer):
    def picture(name):
        return renderer.board(staged(), [Player(name, "red"), OTHER], heading=f"{name} wins")

    assert picture("王小明") == picture("Red") != picture("Rod")


def test_a_long_name_leaves_the_score_and_the_note_alone(renderer):
    short, long = (
        opened(renderer.turn(staged(), [Player(name, "red"), OTHER])) for name in ("W", "W" * 32)
    )
    changed = changes(short, long)
    assert changed.bottom < panel_box(short).bottom
    assert changed.right < 0.85 * short.width
    assert pixels_of(long, CREAM) < pixels_of(short, CREAM)
