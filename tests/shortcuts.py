"""Ways to spare a test the work that is not its subject."""

import asyncio
import pickle
import sqlite3
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

import aiosqlite

from carcassonne_bot.chat.core.painter import Painter
from carcassonne_bot.games.workers.search import Searcher
from carcassonne_bot.store import database


def query_here(monkeypatch):
    """The same SQLite file, without its threads and without waiting for the disk.

    Other tasks still get a turn at every statement, so races between them remain.
    """

    in_its_thread = aiosqlite.Connection._execute

    async def execute(connection, function, *arguments):
        if arguments[:1] == ("PRAGMA wal_checkpoint(TRUNCATE)",):  # it waits for other tasks' reads
            return await in_its_thread(connection, function, *arguments)
        try:
            return function(*arguments)
        finally:
            await asyncio.sleep(0)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, check_same_thread=False))
    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)
    monkeypatch.setattr(database, "_SETTINGS", f"{database._SETTINGS} PRAGMA synchronous = OFF;")


def search_here(monkeypatch):
    """The same search, without starting a process for it."""

    async def run(searcher, choose, *arguments):
        await asyncio.sleep(0)
        return choose(*arguments)

    monkeypatch.setattr(Searcher, "_run", run)


def draw_as_if_elsewhere(monkeypatch):
    """A big bot sends what it draws to another process, so every argument has to survive that."""
    draw_here = Painter._draw_here

    class Pickling:
        def __init__(self, renderer):
            self._renderer = renderer

        def __getattr__(self, method):
            def call(*args, **kwargs):
                pickle.dumps((args, kwargs))
                return getattr(self._renderer, method)(*args, **kwargs)

            return call

    def checked(painter, tr, picture):
        sent = picture._replace(draw=lambda renderer: picture.draw(Pickling(renderer)))
        return draw_here(painter, tr, sent)

    monkeypatch.setattr(Painter, "_draw_here", checked)


def reuse_sprites(monkeypatch, renderer):
    """For code that makes a renderer of its own, which would paint every tile again."""
    monkeypatch.setattr("carcassonne_renderer.renderer.Sprites", lambda _: renderer._sprites)


class SharedByFace(dict):
    """Also keeps each value in a folder, where the run's other workers find it."""

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self._folder = folder

    def __contains__(self, face):
        if not super().__contains__(face) and self._path(face).exists():
            super().__setitem__(face, pickle.loads(self._path(face).read_bytes()))
        return super().__contains__(face)

    def __setitem__(self, face, value):
        super().__setitem__(face, value)
        with NamedTemporaryFile(dir=self._folder, delete=False) as unfinished:
            pickle.dump(value, unfinished)
        Path(unfinished.name).replace(self._path(face))

    def _path(self, face):
        return self._folder / "-".join(map(str, face))
