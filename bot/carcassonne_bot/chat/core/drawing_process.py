"""A renderer in a process of its own. That process loads this module, so it avoids discord.py."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from carcassonne_bot.games.workers.child_process import ChildProcess
from carcassonne_bot.text.languages import for_region
from carcassonne_bot.text.locale import Locale, catalogue_codes
from carcassonne_bot.text.picture_labels import picture_labels
from carcassonne_renderer import Renderer


def renderer_in(process: ChildProcess, tr: Locale) -> Renderer:
    return cast(Renderer, _Forwarder(process, tr.code))


class _Forwarder:
    """Has the process run whichever method of `Renderer` is called on it."""

    def __init__(self, process: ChildProcess, language: str) -> None:
        self._process = process
        self._language = language

    def __getattr__(self, method: str) -> Callable[..., bytes]:
        return lambda *args, **kwargs: self._process.call(
            _draw, self._language, method, args, kwargs
        )


def start_warming() -> None:
    """In that process. A bot that needs one has games in every language, with every tile."""

    def warm(renderer: Renderer) -> None:
        for code in catalogue_codes():
            for_region(code)
        renderer.warm(expansions=True)

    threading.Thread(target=warm, args=[_renderer()], daemon=True).start()


def _draw(language: str, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bytes:
    renderer = _renderer().with_labels(picture_labels(for_region(language)))
    return cast(bytes, getattr(renderer, method)(*args, **kwargs))


@cache
def _renderer() -> Renderer:
    return Renderer()
