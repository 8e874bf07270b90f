import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat, features

from carcassonne_renderer import Player
from carcassonne_renderer.art.colours import CREAM
from carcassonne_renderer.cache import BitmapCache
from carcassonne_renderer.labels import ENGLISH
from carcassonne_renderer.lettering import Lettering
from carcassonne_renderer.typefaces import can_shape
from tests.renderer.looking import changes, opened, panel_box, pixels_of, staged

OTHER = Player("Mira", "blue")
SHAPED_NAMES = ["محمد علي", "گل\u200cرخ", "שָׂרָה", "น้ำฝน", "प्रिया शर्मा"]
needs_shaping = pytest.mark.skipif(not can_shape(), reason="FriBiDi is not installed")


@pytest.mark.parametrize(
    "given_name, shown",
    [
        ("Zoë", "Zoë"),
        ("Наташа", "Наташа"),
        ("Nguyễn", "Nguyễn"),
        ("\U0001d4dc\U0001d4f2\U0001d4fb\U0001d4ea", "Mira"),
        ("🎲 Mira 🎲", "Mira"),
        ("Mira 王", "Mira 王"),
        ("Ada佐藤", "Ada佐藤"),
        ("佐藤ゆき", "佐藤ゆき"),
        ("刘东龙", "刘东龙"),
        ("劉東龍", "劉東龍"),
        ("김민준ㅋㅋ", "김민준ㅋㅋ"),
        ("か\u3099く", "がく"),
        ("👩\u200d🚀Mira", "Mira"),
        ("two\nlines", "two lines"),
        ("\u202eMira\u200b", "Mira"),
        ("Z\u0337\u0322\u0348a\u0335l\u0336g\u0338o\u0334", "Zalgo"),
        ("தமிழ்", "Red"),
        ("தமிழ்2", "Red"),
        ("🎲🎲", "Red"),
        ("\u3164\u200b", "Red"),
        ("...", "Red"),
        ("", "Red"),
    ],
)
def test_a_name_is_shown_as_far_as_the_fonts_allow(sprites, given_name, shown):
    assert sprites.lettering.name(Player(given_name, "red"), ENGLISH) == shown


@needs_shaping
@pytest.mark.parametrize("name", SHAPED_NAMES)
def test_a_shaped_name_keeps_its_vowels_and_joiners(sprites, name):
    assert sprites.lettering.name(Player(name, "red"), ENGLISH) == name


@needs_shaping
def test_words_that_run_from_the_right_begin_there(sprites):
    def ink(text):
        mask, _ = sprites.lettering.ink(text, 72, "lm")
        return mask.image()

    both, first = ink("שלם לב"), ink("שלם")
    right_end = both.crop((both.width - first.width, 0, both.width, first.height))
    assert ImageStat.Stat(ImageChops.difference(right_end, first)).mean[0] < 10


@pytest.mark.parametrize("name", SHAPED_NAMES)
def test_a_host_that_cannot_shape_shows_the_colour(monkeypatch, name):
    monkeypatch.setattr(features, "check_feature", lambda feature: False)
    assert Lettering(BitmapCache(1 << 20)).name(Player(name, "red"), ENGLISH) == "Red"


def test_the_large_font_is_opened_only_when_needed_and_only_once(monkeypatch):
    opened_fonts, truetype = [], ImageFont.truetype

    def noting(source, size, **options):
        opened_fonts.append(str(source))
        return truetype(source, size, **options)

    monkeypatch.setattr(ImageFont, "truetype", noting)
    lettering = Lettering(BitmapCache(1 << 20))
    lettering.ink("Zoë Наташа 🎲 தமிழ்", 40, "lm")
    assert all("Fredoka" in name or "Roboto" in name for name in opened_fonts)
    for size in (30, 40, 50):
        lettering.ink("Ada佐藤", size, "lm")
    assert sum("CJK" in name for name in opened_fonts) == 1


@settings(max_examples=40)
@given(st.text(max_size=32) | st.text(st.characters(max_codepoint=0x3200), max_size=32))
def test_no_name_has_a_blank_or_a_box(sprites, given_name):
    lettering = sprites.lettering
    name = lettering.name(Player(given_name, "red"), ENGLISH)
    assert any(lettering.ink(name, 24, "lm")[0].pixels)
    for run in lettering._runs(name):
        font = lettering.font(run, 24)
        for character in set(run) - set(" \u200c\u200d"):
            ink = bytes(font.getmask(character))
            assert any(ink)
            assert ink != bytes(font.getmask("த"))


def test_each_part_of_a_mixed_name_is_drawn(renderer):
    names = ("Ada佐藤", "Ada佐野", "Ava佐藤", "Ada")
    assert len({renderer.turn(staged(), [Player(name, "red"), OTHER]) for name in names}) == 4


def test_an_undrawable_name_becomes_the_colour_in_headings_too(renderer):
    def picture(name):
        return renderer.board(staged(), [Player(name, "red"), OTHER], heading=f"{name} wins")

    assert picture("தமிழ்") == picture("Red") != picture("Rod")


def test_a_long_name_leaves_the_score_and_the_note_alone(renderer):
    short, long = (
        opened(renderer.turn(staged(), [Player(name, "red"), OTHER])) for name in ("W", "W" * 32)
    )
    changed = changes(short, long)
    assert changed.bottom < panel_box(short).bottom
    assert changed.right < 0.85 * short.width
    assert pixels_of(long, CREAM) < pixels_of(short, CREAM)


@pytest.mark.parametrize("text", ["Tobias (12)", "jiffy Wjf", "Наташа"])
def test_a_line_set_letter_by_letter_is_what_the_font_would_draw_whole(sprites, text):
    whole = Image.new("L", (600, 100))
    ImageDraw.Draw(whole).text((20, 70), text, 255, sprites.lettering.font(text, 48), "ls")
    mask, (x, y) = sprites.lettering.ink(text, 48, "ls")
    by_letter = Image.new("L", whole.size)
    by_letter.paste(mask.image(), (20 + x, 70 + y))
    assert ImageStat.Stat(ImageChops.difference(whole, by_letter)).mean[0] < 0.1
