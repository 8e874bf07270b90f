"""Which game? Asked where a channel has none, and for a replay."""

from collections.abc import Sequence

from carcassonne_bot.chat.archive import Found
from carcassonne_bot.chat.controls import MOST_OPTIONS, button, option
from carcassonne_bot.chat.screens.lookups.look import Address, Choices, Look, Sheet
from carcassonne_bot.chat.screens.pace import game_state
from carcassonne_bot.chat.wording import lookups as words
from carcassonne_bot.chat.wording import names
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import GameId


def live_games(look: Look, tables: Sequence[Table], last_here: GameId | None) -> Sheet:
    games = [
        f"**{number}.** {names.url(table.row.link)} {game_state(table, look.user_id)}"
        for number, table in enumerate(tables, 1)
    ]
    last = [button("Last game here", _same(look).control(last_here))] if last_here else []
    return Sheet(
        "No game is being played here",
        [words.choose_a_game(own=bool(tables), last=bool(last)), *games],
        rows=[last],
        choices=[own_games(look, tables)],
        worth_sharing=False,
    )


def own_games(look: Look, tables: Sequence[Table]) -> Choices:
    options = [
        option(
            f"Game {number}",
            _same(look).control(table.row.id).id,
            ", ".join(map(names.plain_name, table.seats)),
        )
        for number, table in enumerate(tables, 1)
    ]
    return Choices("Choose one of your games", options)


def finished_games(found: Sequence[Found]) -> Sheet:
    if not found:
        return Sheet("Replay", [words.NOTHING_FINISHED], worth_sharing=False)
    options = [option(game.label, Address("replay").control(game.id).id) for game in found]
    blocks = ["Which game?", words.OLDER_GAMES if len(found) == MOST_OPTIONS else None]
    return Sheet("Replay", blocks, choices=[Choices("Choose a game", options)], worth_sharing=False)


def _same(look: Look) -> Address:
    """What was asked, from its first page."""
    return Address(look.address.view, look.address.detail)
