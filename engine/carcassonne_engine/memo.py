"""Remembering what was worked out about the last few positions."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from carcassonne_engine.position import Position

P = ParamSpec("P")
T = TypeVar("T")


def remembered(
    function: Callable[Concatenate[Position, P], T],
) -> Callable[Concatenate[Position, P], T]:
    """For what several pictures and sentences of one turn need. It must return immutable values."""

    @wraps(function)
    def lookup(position: Position, /, *args: P.args, **kwargs: P.kwargs) -> T:
        results, call = _results(_Key(id(position), position)), (function, args, *kwargs.items())
        if call not in results:
            results[call] = function(position, *args, **kwargs)
        return cast(T, results[call])

    return lookup


@dataclass(frozen=True, slots=True)
class _Key:
    """A position cannot be hashed, so it goes by its id. Holding it keeps that id its own."""

    id: int
    position: Position = field(compare=False)


@lru_cache(maxsize=64)
def _results(_: _Key) -> dict[Hashable, Any]:
    return {}
