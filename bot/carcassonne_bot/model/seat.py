"""A seat at the table, and whoever holds or held it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from carcassonne_bot.model.ids import UserId
from carcassonne_data import Colour
from carcassonne_engine.computer import Level

# open: a substitute may take it, and its player may still come back.
# vacant: its player gave it up. left: it is out of the game.
SeatState = Literal["seated", "open", "vacant", "left"]
PlanDropped = Literal["other_tile", "illegal", "board_changed", "takeback"]


@dataclass(slots=True)
class Plan:
    """A move queued for a tile that is expected."""

    tile: str
    move: list[Any]  # placement and action, as in a game record
    turns: int  # how many turns had been played when it was planned


@dataclass(slots=True)
class Seat:
    seat: int
    user_id: UserId | None
    name: str
    colour: Colour
    computer: Level | None = None
    state: SeatState = "seated"
    agreed: bool = True  # to the lobby's present rules
    agreed_at: int = 0
    founder_id: UserId | None = None  # who began the game in this seat; the result rates them
    founder_name: str = ""
    vacated_by: UserId | None = None  # kept so that their name on a vacant seat can be erased
    bank: int = 0  # seconds left on the chess clock
    away_left: int = 0  # seconds of holiday left
    away_until: int = 0
    auto_moves: int = 0  # moves in a row that were played for an absent player
    replies: int = 0  # moves that its player chose
    reply_seconds: int = 0  # running seconds that those moves took
    plan: Plan | None = None
    plan_dropped: PlanDropped | None = None
    locked_out: bool = False  # its player cannot view the game's channel


class FormerHolder(NamedTuple):
    """Someone who held a seat before its present player."""

    seat: int
    until_seq: int  # the last action in the log while they held it
    user_id: UserId | None  # None if erased or unknown
    name: str
