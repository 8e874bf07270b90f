"""Measures, fits and inks text, each part of it in a font that can spell it."""

import re
import unicodedata
from functools import lru_cache

from PIL import ImageFont

from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.cache import BitmapCache
from carcassonne_renderer.glyphs import Glyph, Glyphs
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.players import Player
from carcassonne_renderer.typefaces import (
    EAST_ASIAN,
    EAST_ASIAN_CHARACTERS,
    ROUNDED,
    SHAPED,
    SHAPED_CHARACTERS,
    WIDE_RANGING,
    Typeface,
    can_shape,
)

LINE_PITCH = 1.1  # of the size of the text

_NO_SUCH_CHARACTER = "\uffff"
_LONGEST = 120  # characters: more than fit across a picture
_SMALLEST_SCALE = 0.65  # for texts that share a line
_WRAP_BELOW = 0.85  # of its size: a text that must shrink further may take two lines
_CUT_BELOW = 0.45
_TO_BASELINE = {"a": 0.974, "t": 0.733, "m": 0.369, "s": 0, "b": 0, "d": -0.236}  # in Fredoka One

_EAST, _SHAPED = f"[{EAST_ASIAN_CHARACTERS}]", f"[{SHAPED_CHARACTERS}]"
# A shaped run includes the gaps between its words and an ellipsis, so that they are in order.
# Numbers are runs too, so that they have one font in every language.
_RUN = re.compile(f"([0-9]+|{_EAST}+|{_SHAPED}(?:[ .,'_\u200c\u200d-]*{_SHAPED})*…?)")
_STRAY_JOINER = re.compile(f"(?<!{_SHAPED})[\u200c\u200d]|[\u200c\u200d](?!{_SHAPED})")
_NEVER_BEGINS_A_LINE = "、。・ー々」』ぁぃぅぇぉっゃゅょァィゥェォッャュョ\uff01\uff09\uff1a\uff1f"
_NEVER_ENDS_A_LINE = "「『\uff08"
_LINE_BREAK = re.compile(
    rf" (?![:;!?»])|(?<=\w-)|(?<={_EAST})(?<![{_NEVER_ENDS_A_LINE}])(?![{_NEVER_BEGINS_A_LINE}])"
)
# A line that begins with hiragana, or amid katakana, has probably split a word.
_SPLIT_WORD = re.compile(".\n[ぁ-ゖ]|[ァ-ー]\n[ァ-ー]")


class Lettering:
    def __init__(self, cache: BitmapCache) -> None:
        self._cache = cache
        self._inked = Glyphs(cache)
        self._typefaces = [WIDE_RANGING, EAST_ASIAN, *([SHAPED] if can_shape() else [])]
        self._has_glyph = lru_cache(maxsize=4096)(self._probe)
        self._drawable = lru_cache(maxsize=1024)(self._spell)
        self._width = lru_cache(maxsize=512)(self._measure)
        self._runs = lru_cache(maxsize=512)(self._split)
        self._glyphs = lru_cache(maxsize=512)(self._typeset)

    def font(self, text: str, size: float) -> ImageFont.FreeTypeFont:
        """For text in one script."""
        return self._inked.font(self._typeface_for(text), _pixels(size))

    def width(self, text: str, size: float) -> float:
        return self._width(text, _pixels(size))

    def ink(self, text: str, size: float, anchor: str) -> tuple[Bitmap, tuple[int, int]]:
        """A mask of the text, and where its corner lies from the anchor, which is Pillow's."""
        size = _pixels(size)
        along = self.width(text, size) * {"l": 0, "m": 0.5, "r": 1}[anchor[0]]
        key = Lettering.ink, text, size
        mask = self._cache.get(key, lambda: self._inked.line(self._glyphs(text), size), pack=False)
        return mask, (round(mask.left - along), round(mask.top + _TO_BASELINE[anchor[1]] * size))

    def scale_to_fit(self, room: float, *texts: tuple[str, float]) -> float:
        """What to multiply their sizes by, so that these texts fit side by side. At most 1."""

        def width(scale: float) -> float:
            return sum(self.width(text, size * scale) for text, size in texts)

        scale = min(1, room / max(1, width(1)))
        while scale > _SMALLEST_SCALE and width(scale) > room:
            scale -= 0.02
        return max(scale, _SMALLEST_SCALE)

    def fitted(self, text: str, size: float, room: float, height: float) -> tuple[list[str], float]:
        """The text on one line or two, and a size at which it fits. Cutting is the last resort."""
        lines, best = [text], self._size_to_fit([text], size, room)
        if best < _WRAP_BELOW * size:
            halves = self._halves(text, size)
            wrapped = self._size_to_fit(halves, min(size, height / (2 * LINE_PITCH)), room)
            if wrapped > best:
                lines, best = halves, wrapped
        best = max(best, _CUT_BELOW * size)
        return [self.shortened(line, best, room) for line in lines], best

    def shortened(self, text: str, size: float, room: float) -> str:
        while len(text) > 2 and self.width(text, size) > room:
            text = text[:-2].rstrip() + "…"
        return text

    def legible(self, text: str) -> str:
        """The text without what the fonts cannot draw, and without stacked accents."""
        return " ".join("".join(self._runs(text[:_LONGEST])).split())

    def name(self, player: Player, labels: Labels) -> str:
        """The player's name, or their colour's if most of its letters cannot be drawn."""
        name = self.legible(player.name)
        kept, given = _count_letters(name), _count_letters(player.name[:_LONGEST])
        return name if kept > given / 2 else labels.colour_name(player.colour)

    def _size_to_fit(self, lines: list[str], size: float, room: float) -> float:
        def widest(size: float) -> float:
            return max(self.width(line, size) for line in lines)

        size *= min(1, room / max(1, widest(size)))
        while size > 1 and widest(size) > room:
            size -= 1  # widths are rounded letter by letter
        return size

    def _halves(self, text: str, size: float) -> list[str]:
        """The most even pair of lines, or one line if the text cannot be broken."""

        def cost(lines: list[str]) -> float:
            penalty = 2.5 * size if _SPLIT_WORD.search("\n".join(lines)) else 0
            return max(self.width(line, size) for line in lines) + penalty

        pairs = [[text[: gap.start()], text[gap.end() :]] for gap in _LINE_BREAK.finditer(text)]
        return min([[text], *pairs], key=cost)

    def _measure(self, text: str, size: int) -> float:
        return sum(self._inked.advance(glyph, size) for glyph in self._glyphs(text))

    def _typeset(self, text: str) -> tuple[Glyph, ...]:
        glyphs = []
        for run in self._runs(text):
            typeface = self._typeface_for(run)
            glyphs += [Glyph(typeface, part) for part in ([run] if typeface is SHAPED else run)]
        return tuple(glyphs)

    def _typeface_for(self, run: str) -> Typeface:
        if run.isascii() or all(self._has_glyph(ROUNDED, c) for c in run):
            return ROUNDED
        return self._typeface_of(run[0]) or WIDE_RANGING

    def _split(self, text: str) -> tuple[str, ...]:
        """What can be drawn of the text, in runs that each need one font."""
        drawable = "".join(map(self._drawable, unicodedata.normalize("NFC", text)))
        return tuple(run for run in _RUN.split(_STRAY_JOINER.sub("", drawable)) if run)

    def _spell(self, character: str) -> str:
        if character.isspace():
            return " "
        if character in "\u200c\u200d":  # they decide whether shaped letters join
            return character
        plain = unicodedata.normalize("NFKC", character)  # for an ornamental letter
        unaccented = unicodedata.normalize("NFD", plain)[0]
        spellings = (character, plain, unaccented)
        return next((text for text in spellings if all(map(self._typeface_of, text))), "")

    def _typeface_of(self, character: str) -> Typeface | None:
        is_visible_alone = unicodedata.category(character)[0] not in "CM"
        if not (is_visible_alone or SHAPED.characters.match(character)):
            return None
        return next((face for face in self._typefaces if self._has_glyph(face, character)), None)

    def _probe(self, typeface: Typeface, character: str) -> bool:
        if not typeface.characters.match(character):
            return False
        # FreeType does not report a missing glyph: it draws a box, or nothing.
        font = self._inked.font(typeface, 24)
        ink, box = (bytes(font.getmask(c)) for c in (character, _NO_SUCH_CHARACTER))
        return character == " " or (any(ink) and ink != box)


def _pixels(size: float) -> int:
    return max(1, round(size))


def _count_letters(text: str) -> int:
    return sum(map(str.isalnum, unicodedata.normalize("NFKC", text)))
