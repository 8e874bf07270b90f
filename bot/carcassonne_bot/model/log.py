"""The entries of a game's log."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

Cause = Literal["player", "plan", "computer", "timeout", "vote", "moderator"]


class ActionRow(NamedTuple):
    """One entry of a game's log. It names a seat, never a person."""

    seq: int
    kind: Literal["move", "leave", "takeback", "substitute"]
    seat: int
    detail: Any  # of a move, its placement and action; of a takeback, the turns that remain
    cause: Cause
    digest: str  # of the position afterwards
    at: int
