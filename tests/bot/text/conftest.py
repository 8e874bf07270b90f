import pytest
from simcord.http import router

from carcassonne_renderer.canvas import Canvas
from tests.bot.text.crawl import texts_in


@pytest.fixture
def sent(monkeypatch):
    """Every text that goes to Discord, but for the list of commands."""
    texts, dispatch = set(), router.dispatch

    def noting(backend, method, path, *, json=None, files=None, **rest):
        if not path.endswith("/commands"):
            texts.update(texts_in(json), (file.description or "" for file in files or ()))
        return dispatch(backend, method, path, json=json, files=files, **rest)

    monkeypatch.setattr(router, "dispatch", noting)
    return texts


@pytest.fixture
def drawn(monkeypatch):
    texts, draw = set(), Canvas.text

    def noting(canvas, at, text, *args, **kwargs):
        texts.add(text)
        draw(canvas, at, text, *args, **kwargs)

    monkeypatch.setattr(Canvas, "text", noting)
    return texts
