"""Controls that several features show. They are here so that those need not import each other."""

from collections.abc import Mapping

from carcassonne_bot.chat.core.controls import Control, Item, button, main_button
from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.model.season import SeasonId
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import game_name

_BUTTONS_PER_ROW = 2  # a third would wrap on a phone


class ShowGames(Control, verb="games"):
    page: int


class PlayGame(Control, verb="play"):
    """Opens the present turn, whichever one its id names."""

    game: GameRef


class ShowMore(Control, verb="more"):
    game: GameRef


class Snooze(Control, verb="snooze"):
    game: GameRef


class ShowSeason(Control, verb="season"):
    season: SeasonId


class StartLearning(Control, verb="learn"): ...


def play_rows(tr: Locale, tables_by_number: Mapping[int, Table]) -> list[list[Item]]:
    """A button for each of these games, for the player who is up. The first is the main one."""
    buttons: list[Item] = []
    for number, table in tables_by_number.items():
        name = game_name(tr, table.seats, table.current)
        label = tr("{number}. Play {game}", number=number, game=name)
        control, is_first = PlayGame(GameRef(table.state.id)), not buttons
        buttons.append(main_button(label, control) if is_first else button(label, control))
    starts = range(0, len(buttons), _BUTTONS_PER_ROW)
    return [buttons[start : start + _BUTTONS_PER_ROW] for start in starts]


def my_games_button(tr: Locale) -> Item:
    return button(tr("My games"), ShowGames(0))


def score_button(tr: Locale, game_id: GameId) -> Item:
    return button(tr.context("button", "Score"), LookupKey("score").control(game_id))
