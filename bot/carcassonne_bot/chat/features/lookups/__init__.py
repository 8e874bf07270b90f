"""Private answers about a game: score, board, tiles, log, timer, rules and replay."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.core.lookup_link import ShowLookup
from carcassonne_bot.chat.features.lookups import commands, context, handlers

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
        on(ShowLookup, handlers.look),
        on(context.ChooseLookup, handlers.browse),
        on(context.ShareLookup, handlers.share, aside=True),
    ],
)
