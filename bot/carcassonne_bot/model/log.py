"""The entries of a game's log."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

ActionCause = Literal["player", "plan", "computer", "timeout", "vote", "moderator"]


class LoggedAction(NamedTuple):
    """One entry of a game's log. It names a seat, never a person."""

    seq: int
    kind: Literal["move", "leave", "takeback", "substitute"]
    seat: int
    detail: Any  # of a move, its placement and action; of a takeback, the turns that remain
    cause: ActionCause
    digest: str  # of the position afterwards
    at: int
