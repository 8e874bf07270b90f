"""The languages that the bot speaks: English, and one for each catalogue in `locales`."""

import asyncio
import threading
from functools import cache

import babel

from carcassonne_bot.text import locale
from carcassonne_bot.text.formatting import capitalised
from carcassonne_bot.text.locale import ENGLISH, Locale, catalogue_for

_loaded: dict[str, Locale] = {}
_loading = threading.Lock()


class Languages:
    def __init__(self, fallback: Locale = ENGLISH) -> None:
        self.fallback = fallback

    async def get(self, language: str | None) -> Locale:
        """For a locale such as `es-419`. A catalogue is read in a thread, when first needed."""
        code = catalogue_for(language) if language else None
        if code is None:
            return self.fallback
        return _loaded.get(code) or await asyncio.to_thread(_load, code)

    def unload(self) -> None:
        """Free the catalogues' memory. Those that are needed again are read again."""
        _loaded.clear()


@cache
def language_names() -> dict[str, str]:
    """Each language that can be chosen, and its name for itself: `de` is `Deutsch`."""
    names = {
        code.replace("_", "-"): capitalised(babel.Locale.parse(code).display_name or code)
        for code in ("en", *locale.catalogue_codes())
    }
    return dict(sorted(names.items(), key=lambda each: each[1]))


def spoken_for(language: str) -> str:
    """Which of `language_names` serves a locale."""
    return (catalogue_for(language) or "en").replace("_", "-")


def for_region(code: str) -> Locale:
    """For a Discord locale such as `es-419`. It may read a file, so the bot asks `Languages`."""
    catalogue = catalogue_for(code)
    return (_load(catalogue) if catalogue else ENGLISH).in_region(code)


def _load(code: str) -> Locale:
    with _loading:
        found = _loaded[code] = _loaded.get(code) or Locale.load(code)
        return found
