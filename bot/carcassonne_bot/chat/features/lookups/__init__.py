"""Private answers about a game: score, board, tiles, log, timer, rules and replay.

A lookup is a function from a game to an `Answer`. `commands` finds the game and calls it, and
`answers` lays the result out in pages.
"""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.core.lookup_link import ShowLookup
from carcassonne_bot.chat.features.lookups import commands, replay
from carcassonne_bot.chat.features.lookups.answers import ChooseLookup, ShareLookup

__all__ = ["FEATURE"]

FEATURE = Feature(
    commands=[
        commands.show_score,
        commands.show_board,
        commands.show_tiles,
        commands.show_log,
        commands.show_timer,
        commands.show_replay,
        commands.show_rules,
    ],
    handlers=[
        on(ShowLookup, commands.look),
        on(ChooseLookup, commands.browse),
        on(ShareLookup, commands.share, aside=True),
        on(replay.ExportRecord, replay.export_record, aside=True),
    ],
    in_direct_messages=True,
)
