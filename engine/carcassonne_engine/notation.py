"""Moves as JSON values, for game records and the bot's database, and as text, for control ids."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, assert_never, get_args

from carcassonne_engine.geometry import Cell
from carcassonne_engine.moves import (
    Action,
    Deploy,
    Figure,
    Move,
    Placement,
    RecallAbbot,
    RecallFarmer,
)

_NUMBER = re.compile(r"-?[0-9]{1,18}")  # always fits in 64 bits


class MalformedMove(ValueError):
    """A value is not a move, or part of one, at all, legal or not."""


def move_to_json(move: Move) -> list[Any]:
    return [list(move.placement), action_to_json(move.action)]


def move_from_json(raw: Any) -> Move:
    match raw:
        case [placement, action]:
            return Move(placement_from_json(placement), action_from_json(action))
    raise MalformedMove(raw)


def action_to_json(action: Action | None) -> list[Any] | None:
    match action:
        case Deploy(figure, segment):
            return [figure, segment]
        case RecallAbbot():
            return ["recall_abbot", None]
        case RecallFarmer(cell):
            return ["recall_farmer", list(cell)]
        case None:
            return None
        case _:
            assert_never(action)


def action_from_json(raw: Any) -> Action | None:
    match raw:
        case None:
            return None
        case ["recall_abbot", None]:
            return RecallAbbot()
        case ["recall_farmer", [x, y]] if _integers(x, y):
            return RecallFarmer((x, y))
        case [figure, segment] if figure in get_args(Figure) and _integers(segment):
            return Deploy(figure, segment)
    raise MalformedMove(raw)


def placement_from_json(raw: Any) -> Placement:
    match raw:
        case [x, y, rotation] if _integers(x, y, rotation):
            return Placement(x, y, rotation)
    raise MalformedMove(raw)


def action_to_text(action: Action | None) -> str:
    """The JSON form as one word: `none`, `meeple.2`, `recall_abbot` or `recall_farmer.3,-1`."""
    raw = action_to_json(action)
    if raw is None:
        return "none"
    name, argument = raw
    if argument is None:
        return str(name)
    numbers = argument if isinstance(argument, list) else [argument]
    return f"{name}.{_numbers_to_text(numbers)}"


def action_from_text(text: str) -> Action | None:
    if text == "none":
        return None
    name, dot, argument = text.partition(".")
    if not dot:
        return action_from_json([name, None])
    numbers = _numbers_from_text(argument)
    return action_from_json([name, numbers[0] if len(numbers) == 1 else numbers])


def cell_to_text(cell: Cell) -> str:
    """Such as `3,-1`."""
    return _numbers_to_text(cell)


def cell_from_text(text: str) -> Cell:
    match _numbers_from_text(text):
        case [x, y]:
            return x, y
    raise MalformedMove(text)


def _numbers_to_text(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers))


def _numbers_from_text(text: str) -> list[int]:
    words = text.split(",")
    if not all(map(_NUMBER.fullmatch, words)):
        raise MalformedMove(text)
    return [int(word) for word in words]


def _integers(*values: object) -> bool:
    return all(type(value) is int for value in values)
