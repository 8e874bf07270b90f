"""A big bot draws in a process of its own."""

import os
import signal

import pytest

from carcassonne_bot.chat.core import drawing_process
from carcassonne_bot.chat.core.painter import GAMES_FOR_A_PROCESS, Painter
from carcassonne_bot.chat.core.screen import Picture
from carcassonne_bot.text.languages import for_region
from carcassonne_engine import Game, Rules
from carcassonne_renderer import Player

POSITION = Game.new(Rules(), 2, "EVU").position
PLAYERS = [Player("Ada", "red"), Player("Bo", "blue")]
TURN = Picture("board.png", "", lambda draw: draw.turn(POSITION, PLAYERS, projected=True))


async def test_it_draws_the_same_there_and_goes_on_without_it(renderer, monkeypatch, caplog):
    monkeypatch.setattr(drawing_process, "start_warming", os.getpid)  # it would take seconds
    german, painter = for_region("de"), Painter(renderer)
    here = await painter.draw(german, TURN, None)
    assert here != await painter.draw(for_region("en"), TURN, None)
    painter.prepare(GAMES_FOR_A_PROCESS)
    try:
        with monkeypatch.context() as only_there:
            only_there.delattr(Painter, "_draw_here")
            assert await painter.draw(german, TURN, None) == here
            nothing = Picture("replay.gif", "", lambda draw: draw.animation([], PLAYERS))
            with pytest.raises(ValueError, match="at least one position"):
                await painter.draw(german, nothing, None)
        os.kill(painter._process.id, signal.SIGTERM)
        assert await painter.draw(german, TURN, None) == here
        assert "drawing process has ended" in caplog.text
    finally:
        painter.stop()
