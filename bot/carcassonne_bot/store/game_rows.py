"""A game and its seats as rows of the database. Columns and JSON keys never change."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from functools import cache, lru_cache
from typing import Any

from carcassonne_bot.model.clock import TurnClock
from carcassonne_bot.model.delivery import Posted, ThreadName, TurnPings
from carcassonne_bot.model.game import GameState
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.person import QuietHours
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.seat import Plan, Seat
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.model.vote import Vote

# Columns that hold the field of the same name, unconverted.
_PLAIN_COLUMNS = [
    "id",
    "status",
    "language",
    "rules_version",
    "host_id",
    "invite_only",
    "seats_wanted",
    "rematch_of",
    "revision",
    "rated",
    "created_at",
    "started_at",
    "ended_at",
    "lapses_at",
    "seq",
    "turn_seq",
    "current_seat",
    "deadline",
    "paused",
    "parked",
    "hold",
    "unattended",
]
_LIST_COLUMNS = ["invited", "turn_order", "host_told"]  # likewise, as JSON
GAME_COLUMNS = [
    *_PLAIN_COLUMNS,
    *_LIST_COLUMNS,
    *Place._fields,
    "setup",
    "deck",
    "guest_names",
    "clock",
    "votes",
    "announced_turns",
    "message_id",
]
SEAT_COLUMNS = [field.name for field in fields(Seat)]


def game_to_row(game: GameState) -> dict[str, Any]:
    posted = game.posted
    votes = [asdict(vote) | {"message_id": posted.ballots.get(vote.id)} for vote in game.votes]
    kept_with_clock = {"reposts": posted.reposts, "thread_name": posted.thread_name}
    return {
        **{column: getattr(game, column) for column in _PLAIN_COLUMNS},
        **{column: json.dumps(getattr(game, column)) for column in _LIST_COLUMNS},
        **game.place._asdict(),
        "setup": _write_setup(game.setup),
        "deck": " ".join(game.deck),
        "guest_names": json.dumps(game.guest_names),
        "clock": json.dumps(asdict(game.clock) | asdict(game.pings) | kept_with_clock),
        "votes": json.dumps(votes),
        "announced_turns": posted.announced_turns,
        "message_id": posted.message_id,
    }


def game_from_rows(stored: sqlite3.Row, seats: Iterable[sqlite3.Row]) -> GameState:
    row = _by_name(stored)
    clock, votes = json.loads(row["clock"]), json.loads(row["votes"])
    if clock["quiet"]:
        clock["quiet"] = QuietHours(*clock["quiet"])
    ballots = {vote["id"]: vote["message_id"] for vote in votes if vote["message_id"]}
    posted = Posted(row["message_id"], row["announced_turns"], clock["reposts"], ballots)
    if clock.get("thread_name"):
        posted.thread_name = ThreadName(*clock["thread_name"])
    return GameState(
        **{column: row[column] for column in _PLAIN_COLUMNS},
        **{column: json.loads(row[column]) for column in _LIST_COLUMNS},
        place=Place(*(row[column] for column in Place._fields)),
        setup=_read_setup(row["setup"]),
        deck=tuple(row["deck"].split()),
        guest_names={
            UserId(int(key)): name for key, name in json.loads(row["guest_names"]).items()
        },
        clock=TurnClock(**_fields_of(TurnClock, clock)),
        pings=TurnPings(**_fields_of(TurnPings, clock)),
        posted=posted,
        votes=[Vote(**_fields_of(Vote, vote)) for vote in votes],
        seats=[_seat_from_row(seat) for seat in seats],
    )


def seat_to_row(seat: Seat) -> dict[str, Any]:
    values = {column: getattr(seat, column) for column in SEAT_COLUMNS}
    return values | {"plan": json.dumps(asdict(seat.plan)) if seat.plan else None}


def _seat_from_row(row: sqlite3.Row) -> Seat:
    values = _fields_of(Seat, _by_name(row))
    if values["plan"]:
        values["plan"] = Plan(**json.loads(values["plan"]))
    return Seat(**values)


def _by_name(row: sqlite3.Row) -> dict[str, Any]:
    """A `Row` searches its columns for each name, which is slow in a wide one."""
    return dict(zip(row.keys(), row, strict=True))


@lru_cache(maxsize=256)  # most games have one of a few
def _read_setup(text: str) -> Setup:
    return Setup.from_json(json.loads(text))


@lru_cache(maxsize=256)
def _write_setup(setup: Setup) -> str:
    return json.dumps(setup.to_json())


def _fields_of(cls: type, stored: Mapping[str, Any]) -> dict[str, Any]:
    """A field that an older version did not store takes its default."""
    return {name: stored[name] for name in _field_names(cls) if name in stored}


@cache
def _field_names(cls: type) -> list[str]:
    return [field.name for field in fields(cls)]
