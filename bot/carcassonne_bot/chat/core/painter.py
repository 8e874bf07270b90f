"""Where pictures are drawn: in threads, or for a big bot in a process that has a core to itself."""

import asyncio
import logging
import threading
from contextlib import suppress

from carcassonne_bot.chat.core import drawing_process
from carcassonne_bot.chat.core.pacing import ServerSlots
from carcassonne_bot.chat.core.screen import Picture
from carcassonne_bot.games.workers.child_process import ChildProcess, ProcessGone
from carcassonne_bot.model.ids import GuildId
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.picture_labels import picture_labels
from carcassonne_renderer import Renderer

log = logging.getLogger(__name__)

GAMES_FOR_A_PROCESS = 500  # a smaller bot has no use for its speed, and is spared its memory
_UNDER_WAY = 3  # one is drawn at a time, and the next need not wait for the event loop
_UNDER_WAY_FOR_A_SERVER = 2


class Painter:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._process: ChildProcess | None = None
        self._slots = asyncio.Semaphore(_UNDER_WAY)
        self._of_servers = ServerSlots(_UNDER_WAY_FOR_A_SERVER)
        self._slow_slot = asyncio.Semaphore(1)
        self._drawing_here = threading.Lock()
        self._stopped = threading.Event()

    def prepare(self, games: int) -> None:
        """Choose the place for a bot with so many games, and begin to paint the tiles there."""
        if games >= GAMES_FOR_A_PROCESS:
            try:
                self._process = ChildProcess()
            except OSError as error:
                log.warning("No drawing process (%s). Pictures are drawn more slowly.", error)
        threading.Thread(target=self._warm, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        process, self._process = self._process, None
        if process is not None:
            process.end()

    async def draw(self, tr: Locale, picture: Picture, guild_id: GuildId | None) -> bytes:
        if picture.slow:
            async with self._slow_slot:
                return await asyncio.to_thread(self._draw_here, tr, picture)
        async with self._of_servers.of(guild_id), self._slots:
            return await asyncio.to_thread(self._draw, tr, picture)

    def _warm(self) -> None:
        if process := self._process:
            with suppress(ProcessGone):
                process.call(drawing_process.start_warming)
        else:
            self._renderer.warm(self._stopped)

    def _draw(self, tr: Locale, picture: Picture) -> bytes:
        if process := self._process:
            try:
                return picture.draw(drawing_process.renderer_in(process, tr))
            except ProcessGone:
                if self._process is not None:
                    log.warning("The drawing process has ended. Pictures are drawn more slowly.")
                    self.stop()
        with self._drawing_here:  # two at once would be no faster, and take more memory
            return self._draw_here(tr, picture)

    def _draw_here(self, tr: Locale, picture: Picture) -> bytes:
        return picture.draw(self._renderer.with_labels(picture_labels(tr)))
