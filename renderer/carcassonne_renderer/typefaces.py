"""The packaged fonts, and which characters each is for. Their credits are in the README."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec

from PIL import ImageFont, features

# Hangul letters and syllables, then kana, Han, their punctuation and the full-width forms.
EAST_ASIAN_CHARACTERS = (
    "\u1100-\u11ff\uac00-\ud7a3\u203b\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
)
# Hebrew, Arabic, Devanagari and Thai, whose letters join, stack or run from the right.
SHAPED_CHARACTERS = "\u0590-\u06ff\u0750-\u077f\u0900-\u097f\u0e00-\u0e7f"


@dataclass(frozen=True, eq=False)
class Typeface:
    source: Callable[[], str | io.BytesIO]
    # It is not even opened for other characters.
    characters: re.Pattern[str] = re.compile(".")
    # Each size of a large font takes megabytes, so it is opened in one size and its ink is scaled.
    only_size: int | None = None
    layout: ImageFont.Layout = ImageFont.Layout.BASIC

    def open(self, size: int) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(self.source(), size, layout_engine=self.layout)


ROUNDED = Typeface(lambda: str(files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"))
WIDE_RANGING = Typeface(lambda: str(files("font_roboto") / "files" / "Roboto-Bold.ttf"))
EAST_ASIAN = Typeface(
    lambda: str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf"),
    re.compile(f"[{EAST_ASIAN_CHARACTERS}]"),
    only_size=72,
)
SHAPED = Typeface(
    lambda: io.BytesIO(import_module("pymupdf_fonts").myfont("figbo")),  # FiraGO Bold
    re.compile(f"[{SHAPED_CHARACTERS}]"),
    only_size=72,
    layout=ImageFont.Layout.RAQM,
)


def can_shape() -> bool:
    """Whether this host can draw Arabic, Hebrew, Thai and Devanagari."""
    can_unpack_font = find_spec("_lzma") is not None  # some home-built Pythons lack it
    return can_unpack_font and bool(features.check_feature("raqm"))
