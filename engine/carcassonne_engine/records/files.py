"""The games in a file, however it was saved."""

from __future__ import annotations

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from carcassonne_engine.game import Game
from carcassonne_engine.records import errors
from carcassonne_engine.records.errors import RecordError
from carcassonne_engine.records.reading import stages_of
from carcassonne_engine.records.splitting import Unreadable, split_games
from carcassonne_engine.records.writing import Record, record_of
from carcassonne_engine.refusals import IllegalMove

MAX_BYTES = 50_000_000  # packed or unpacked
# Reading stops after this many games that cannot be read, or that have an illegal move.
MAX_FAULTS = 100
MAX_ILLEGAL = 1000

_GZIP_MAGIC = b"\x1f\x8b"


class Replay(NamedTuple):
    """A game of a file, played through."""

    number: int  # counted from 1
    given: Record
    stages: list[Game]  # at the start and after each turn

    @property
    def game(self) -> Game:
        return self.stages[-1]

    def worked_out(self) -> Record:
        """The record with its heading as it was given, and the rest filled in by the engine."""
        record = record_of([stage.position for stage in self.stages], self.game.deck)
        del record["format"]
        names = dict(zip(self.game.deck, self.given["draws"], strict=True))
        for entry in (*record["turns"], record.get("final", {})):
            if "discarded" in entry:
                entry["discarded"] = [names[tile] for tile in entry["discarded"]]
            if "tile" in entry:
                entry["tile"] = names[entry["tile"]]
        return self._as_given("id", "format") | record | self._as_given("rules", "draws")

    def _as_given(self, *keys: str) -> Record:
        return {key: self.given[key] for key in keys if key in self.given}


def read_games(data: bytes) -> Iterator[Replay | RecordError]:
    """Each game of a file, or why it cannot be replayed: one bad game does not hide the others."""
    try:
        text = _decoded(_unpacked(data))
    except RecordError as error:
        yield error
        return
    number = faults = illegal = 0
    for number, value in enumerate(split_games(text), 1):
        result = _replay(number, value)
        yield result
        if isinstance(result, Replay):
            continue
        if isinstance(result.cause, IllegalMove):
            illegal += 1
        else:
            faults += 1
        if faults == MAX_FAULTS or illegal == MAX_ILLEGAL:
            yield RecordError(errors.TooManyFaults(faults + illegal))
            return
    if number == 0:
        yield RecordError(errors.NoGames())


def _replay(number: int, value: Any) -> Replay | RecordError:
    if isinstance(value, Unreadable):
        return RecordError(value, game=number)
    try:
        return Replay(number, value, stages_of(value))
    except RecordError as error:
        return RecordError(error.cause, error.turn, number)


def _unpacked(data: bytes) -> bytes:
    if data.startswith(_GZIP_MAGIC) and len(data) <= MAX_BYTES:
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
                data = packed.read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise RecordError(errors.BrokenGzip()) from error
    if len(data) > MAX_BYTES:
        raise RecordError(errors.TooLarge(MAX_BYTES))
    return data


def _decoded(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    # Everything that the engine reads is ASCII, so the guess of Windows-1252 cannot alter a game.
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            return data.decode(attempt)
        except UnicodeDecodeError:
            continue
    raise RecordError(errors.NotText())
