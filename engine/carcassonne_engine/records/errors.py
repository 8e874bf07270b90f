"""Why a record cannot be replayed. Each cause carries the facts; the caller words them."""

from __future__ import annotations

from dataclasses import dataclass

from carcassonne_engine.refusals import IllegalMove
from carcassonne_engine.rules import InvalidRule


@dataclass(frozen=True)
class TooLarge:
    limit: int  # in bytes, unpacked


@dataclass(frozen=True)
class GameTooLong:
    limit: int  # in characters


@dataclass(frozen=True)
class TooDeep:
    limit: int


@dataclass(frozen=True)
class TooManyFaults:
    limit: int


@dataclass(frozen=True)
class BrokenGzip:
    pass


@dataclass(frozen=True)
class NotText:
    pass


@dataclass(frozen=True)
class NoGames:
    pass


@dataclass(frozen=True)
class NotJson:
    line: int
    column: int
    problem: str  # as the JSON parser puts it


@dataclass(frozen=True)
class NotAnObject:
    value: object


@dataclass(frozen=True)
class MissingKey:
    key: str


@dataclass(frozen=True)
class MalformedValue:
    key: str
    value: object


@dataclass(frozen=True)
class NewerFormat:
    format: int
    newest_known: int


@dataclass(frozen=True)
class WrongStart:
    given: object
    expected: str


@dataclass(frozen=True)
class WrongDraws:
    """The draws are not the tiles of the game's sets. A tile is listed once for each copy."""

    missing: tuple[str, ...]
    surplus: tuple[str, ...]


RecordFault = (
    TooLarge
    | GameTooLong
    | TooDeep
    | TooManyFaults
    | BrokenGzip
    | NotText
    | NoGames
    | NotJson
    | NotAnObject
    | MissingKey
    | MalformedValue
    | NewerFormat
    | InvalidRule
    | WrongStart
    | WrongDraws
    | IllegalMove
)


@dataclass(eq=False)
class RecordError(ValueError):
    cause: RecordFault
    turn: int | None = None  # counted from 1; None if the fault is not in a turn
    game: int | None = None  # counted from 1 in its file; None if the fault is the whole file's

    @property
    def illegal(self) -> bool:
        """Whether the record can be read, but breaks the rules of the game."""
        return isinstance(self.cause, IllegalMove | WrongStart | WrongDraws)
