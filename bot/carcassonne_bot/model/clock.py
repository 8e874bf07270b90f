"""The clock of the present turn."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from carcassonne_bot.model.log import ActionCause
from carcassonne_bot.model.person import QuietHours


@dataclass(slots=True)
class TurnClock:
    """The clock of the present turn. *Running* seconds are those in which it was not stopped."""

    allowance: int | None = None  # running seconds that the turn may take; None without a timer
    used: int = 0  # running seconds up to `counted_at`
    counted_at: int = 0
    announced: bool = False  # the clock runs only once the turn message is delivered
    quiet: QuietHours | None = None  # as they were when the turn began
    away_until: int = 0
    grace: int = 0  # running seconds before which the turn does not time out
    away_grace: int = 0  # like `grace`, after a holiday; lost by coming back early
    overdue_at: int | None = None
    timing_out: bool = False  # the time-out is waiting to be announced
    checked_at: int = 0  # when Discord was last asked whether the player can move
    checked_used: int = 0  # running seconds at the last check that Discord answered
    woken_at: int = 0  # running seconds at which the game was last woken from parking
    for_nobody: bool = False  # whether it began while the seat was vacant
    auto_move: ActionCause | None = None  # set when the computer is to move for the player: why


# Why a clock is standing still.
StopReason = Literal["held", "locked_out", "paused", "parked", "unannounced", "away", "quiet"]
