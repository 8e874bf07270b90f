"""Fonts, and making sure that they can spell what is written."""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

from carcassonne_renderer.labels import Labels
from carcassonne_renderer.players import Player

_ROUNDED = ("font_fredoka_one", "FredokaOne-Regular.ttf")  # Western Latin only
_WIDE_RANGING = ("font_roboto", "Roboto-Bold.ttf")  # also Greek, Cyrillic and Vietnamese
_NO_SUCH_CHARACTER = "\uffff"
_LONGEST = 120  # characters: more than fit across a picture
_SMALLEST_SCALE = 0.65  # text that does not fit at this share of its size is cut instead

Typeface = tuple[str, str]


class Lettering:
    def __init__(self) -> None:
        self._load = lru_cache(maxsize=48)(_load)
        self._has_glyph = lru_cache(maxsize=4096)(self._probe)

    def font(self, text: str, size: float) -> ImageFont.FreeTypeFont:
        is_western = text.isascii() or all(self._has_glyph(_ROUNDED, c) for c in text)
        return self._load(_ROUNDED if is_western else _WIDE_RANGING, max(1, round(size)))

    def width(self, text: str, size: float) -> float:
        return self.font(text, size).getlength(text)

    def scale_to_fit(self, room: float, *texts: tuple[str, float]) -> float:
        """What to multiply their sizes by, so that these texts fit side by side. At most 1."""
        scale = 1.0
        while scale > _SMALLEST_SCALE:
            if sum(self.width(text, size * scale) for text, size in texts) <= room:
                return scale
            scale -= 0.02
        return _SMALLEST_SCALE

    def shortened(self, text: str, size: float, room: float) -> str:
        while len(text) > 2 and self.width(text, size) > room:
            text = text[:-2].rstrip() + "…"
        return text

    def legible(self, text: str) -> str:
        """The text without what the fonts cannot draw, and without stacked accents."""
        return " ".join("".join(map(self._drawable, _normalised(text))).split())

    def name(self, player: Player, labels: Labels) -> str:
        """The player's name, or their colour's if most of its letters cannot be drawn."""
        name = self.legible(player.name)
        kept, given = (sum(map(str.isalnum, text)) for text in (name, _normalised(player.name)))
        return name if kept > given / 2 else labels.colour_name(player.colour)

    def _drawable(self, character: str) -> str:
        if character.isspace():
            return " "
        if unicodedata.category(character)[0] in "CM":  # invisible, or a loose accent
            return ""
        unaccented = unicodedata.normalize("NFD", character)[0]
        return next((c for c in (character, unaccented) if self._has_glyph(_WIDE_RANGING, c)), "")

    def _probe(self, typeface: Typeface, character: str) -> bool:
        # FreeType does not report a missing glyph: it draws a box, or nothing.
        font = self._load(typeface, 24)
        ink, box = (bytes(font.getmask(c)) for c in (character, _NO_SUCH_CHARACTER))
        return character == " " or (any(ink) and ink != box)


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text)[:_LONGEST]  # turns ornamental letters plain


def _load(typeface: Typeface, size: int) -> ImageFont.FreeTypeFont:
    package, name = typeface
    path = str(files(package) / "files" / name)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
