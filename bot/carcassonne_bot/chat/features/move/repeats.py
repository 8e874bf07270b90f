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
    a_person_moved_since = "player" in table.played.causes[played:]
    if not played or a_person_moved_since or _had_time_to_see_the_board(table, sent_at):
        return False
    before = table.position_after(played - 1)
    try:
        typed = parse_move(tr, before, table.seats, spot, rotation, meeple)
    except Declined:
        return False
    return typed.complete and typed.move == table.position.turns[played - 1].move


def _had_time_to_see_the_board(table: Table, at: datetime) -> bool:
    state = table.state
    if state.posted.announced_turns < len(table.position.turns):
        return False
    # Both times are read from Discord's ids, so the host's clock plays no part.
    return (
        state.posted.message_id is None
        or at - snowflake_time(state.posted.message_id) >= TIME_TO_SEE_THE_BOARD
    )
