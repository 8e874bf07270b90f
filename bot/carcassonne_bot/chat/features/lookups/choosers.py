"""Which game? Asked where a channel has none, and for a replay."""

from collections.abc import Sequence

from carcassonne_bot.chat.core.controls import MOST_OPTIONS, button, option
from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.features.inbox import game_state
from carcassonne_bot.chat.features.lookups import sentences
from carcassonne_bot.chat.features.lookups.context import Choices, LookupContext, LookupResult
from carcassonne_bot.chat.features.lookups.replay_search import Found
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.text import names
from carcassonne_bot.text.locale import Locale


def active_games(
    look: LookupContext, tables: Sequence[Table], last_here: GameId | None
) -> LookupResult:
    games = [
        f"**{number}.** {names.url(table.state.link)} {game_state(look.tr, table, look.user_id)}"
        for number, table in enumerate(tables, 1)
    ]
    last = [button("Last game here", _same(look).control(last_here))] if last_here else []
    return LookupResult(
        "No game is being played here",
        [sentences.choose_a_game(look.tr, own=bool(tables), last=bool(last)), *games],
        rows=[last],
        choices=[own_games(look, tables)],
        worth_sharing=False,
    )


def own_games(look: LookupContext, tables: Sequence[Table]) -> Choices:
    options = [
        option(
            f"Game {number}",
            _same(look).control(table.state.id).id,
            ", ".join(names.plain_name(look.tr, each) for each in table.seats),
        )
        for number, table in enumerate(tables, 1)
    ]
    return Choices("Choose one of your games", options)


def finished_games(tr: Locale, found: Sequence[Found]) -> LookupResult:
    if not found:
        return LookupResult("Replay", [sentences.NOTHING_FINISHED], worth_sharing=False)
    options = [option(game.label, LookupKey("replay").control(game.id).id) for game in found]
    blocks = ["Which game?", sentences.OLDER_GAMES if len(found) == MOST_OPTIONS else None]
    return LookupResult(
        "Replay", blocks, choices=[Choices("Choose a game", options)], worth_sharing=False
    )


def _same(look: LookupContext) -> LookupKey:
    """What was asked, from its first page."""
    return LookupKey(look.address.view, look.address.detail)
