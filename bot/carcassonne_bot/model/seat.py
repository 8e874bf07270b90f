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
    turns: int  # played when it was planned


@dataclass(slots=True)
class Seat:
    seat: int
    user_id: UserId | None
    name: str
    colour: Colour
    computer: Level | None = None
    state: SeatState = "seated"
    agreed: bool = True
    agreed_at: int = 0
    founder_id: UserId | None = None  # who began the game here, and answers for it in the ratings
    founder_name: str = ""
    vacated_by: UserId | None = (
        None  # whose name a vacant seat still shows, so that it can be erased
    )
    bank: int = 0
    away_left: int = 0
    away_until: int = 0
    auto_moves: int = 0  # in a row
    replies: int = 0
    reply_seconds: int = 0
    plan: Plan | None = None
    plan_dropped: PlanDropped | None = None
    locked_out: bool = False  # its player cannot view the game's channel


class FormerHolder(NamedTuple):
    """Someone who held a seat before its present player."""

    seat: int
    until_seq: int  # the last action of their time
    user_id: UserId | None  # None if erased or unknown
    name: str
