"""Controls that several features show. They are here so that those need not import each other."""

from carcassonne_bot.chat.core.controls import Control
from carcassonne_bot.model.game import GameRef


class ShowGames(Control, verb="games"):
    page: int


class PlayGame(Control, verb="play"):
    """Opens the present turn, whichever one its id names."""

    game: GameRef


class ShowMore(Control, verb="more"):
    game: GameRef


class Snooze(Control, verb="snooze"):
    game: GameRef
