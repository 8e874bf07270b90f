"""Stopping the clock while the bot cannot post in a channel, or a player cannot view it."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from typing import Literal

from carcassonne_bot.games.seating import seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks
from carcassonne_bot.model.durations import HOUR
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.place import Hold

log = logging.getLogger(__name__)

PlayerAccess = Literal["can_view", "locked_out", "left_server"]

# Discord tells the bot nothing when a member's roles change, so it has to ask.
_BETWEEN_CHECKS = 6 * HOUR


def hold(table: Table, reason: Hold, *, found_late: bool = False) -> None:
    """Stop the clock because the bot cannot post in the game's channel.

    `found_late`: Discord sent no event, so the trouble may date back to the last check.
    """
    state = table.state
    if not state.is_active or state.hold == reason:
        return
    log.warning(
        "game=%s seq=%d held: channel %d is %s", state.id, state.seq, state.channel_id, reason
    )
    if found_late:
        clocks.refund_unchecked_time(table)
    if state.clock.timing_out or reason != "unreachable":
        state.pings.forget_warning()
    if reason != "unreachable":
        state.pings.pinged = False
    state.hold = reason


def release(table: Table) -> None:
    if table.state.hold != "frozen":
        table.state.hold = None


def awaits_retry(table: Table) -> bool:
    """Whether the game is held for a reason that a later retry may find to be over."""
    return table.state.is_active and table.state.hold not in (None, "gone", "frozen")


def note_access(table: Table, found: Mapping[UserId, PlayerAccess], *, found_late: bool) -> None:
    """Record whether each of these players can view the channel. See `hold` for `found_late`."""
    for user_id, access in found.items():
        seat = table.state.seat_of(user_id)
        if table.state.status != "playing" or seat is None:
            continue
        if found_late and access != "can_view" and seat is table.current and not seat.locked_out:
            clocks.refund_unchecked_time(table)
        if access == "left_server":
            seats.offer(table, user_id, "left_server")
            continue
        locked_out, clock = access == "locked_out", table.state.clock
        if seat is table.current:
            if locked_out:
                table.state.pings.pinged = False
                table.state.pings.forget_warning()
            clock.checked_at, clock.checked_used = table.now, clock.used
        seat.locked_out = locked_out


def next_check(table: Table) -> int | None:
    if clocks.suspended(table) or not table.current.locked_out:
        return None
    return table.state.clock.checked_at + _BETWEEN_CHECKS
