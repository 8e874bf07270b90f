"""Noticing a typed move that was sent twice.

Unlike a button, a command names no turn. When the turn comes straight back, from the computer,
a queued move or a builder, the second copy would lay a tile that its player has not seen.
"""

from datetime import datetime, timedelta

from discord.utils import snowflake_time

from carcassonne_bot.chat.features.move.parsing import parse_move
from carcassonne_bot.games import recaps
from carcassonne_bot.games.table import Table
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale

TIME_TO_SEE_THE_BOARD = timedelta(seconds=10)


def is_repeat(
    tr: Locale, table: Table, sent_at: datetime, spot: str, rotation: str | None, meeple: str | None
) -> bool:
    """Whether these options spell the player's last move, and came too soon to mean a new one."""
    played = recaps.turns_at_last_move(table, table.position.seat)
    if not played or "player" in table.played.causes[played:] or _board_was_up(table, sent_at):
        return False
    try:
        then = parse_move(tr, table.position_after(played - 1), table.seats, spot, rotation, meeple)
    except Declined:
        return False
    return then.complete and then.move == table.position.turns[played - 1].move


def _board_was_up(table: Table, at: datetime) -> bool:
    state = table.state
    if state.posted.announced_turns < len(table.position.turns):
        return False
    # Both times are read from Discord's ids, so the host's clock plays no part.
    return (
        state.posted.message_id is None
        or at - snowflake_time(state.posted.message_id) >= TIME_TO_SEE_THE_BOARD
    )
