"""From a record to a game. Only what players chose is read; the engine works out the rest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from carcassonne_data import load_tiles
from carcassonne_engine.deck import START_TILE, full_deck, start_tile
from carcassonne_engine.game import Game
from carcassonne_engine.moves import Move
from carcassonne_engine.notation import MalformedMove, action_from_json, placement_from_json
from carcassonne_engine.position import Leaver
from carcassonne_engine.records import errors
from carcassonne_engine.records.errors import RecordError
from carcassonne_engine.records.history import play_through
from carcassonne_engine.records.writing import FORMAT
from carcassonne_engine.rules import PLAYER_COUNTS, InvalidRule, Rules

T = TypeVar("T")


def from_record(raw: object) -> Game:
    """The game that a record describes, finished or not; or raise a `RecordError`."""
    return stages_of(raw)[-1]


def stages_of(raw: object) -> list[Game]:
    """The game that a record describes, at its start and after each turn."""
    if not isinstance(raw, dict):
        raise RecordError(errors.NotAnObject(raw))
    version = _value(raw, "format", int, default=FORMAT)
    if version > FORMAT:
        raise RecordError(errors.NewerFormat(version, FORMAT))
    if version < 1:
        raise RecordError(errors.MalformedValue("format", version))
    try:
        rules = Rules.from_json(_value(raw, "rules", dict))
        players = _value(raw, "players", int)
        moves = [_move(turn, number) for number, turn in enumerate(_value(raw, "turns", list), 1)]
        leavers = _leavers(raw, len(moves))
        game = Game.new(rules, players, _deck(raw, rules))
    except InvalidRule as invalid:
        raise RecordError(invalid) from invalid
    return play_through(game, moves, leavers)


def _value(raw: Mapping[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    if key not in raw and default is None:
        raise RecordError(errors.MissingKey(key))
    value = raw.get(key, default)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(errors.MalformedValue(key, value))
    return value


def _move(turn: object, number: int) -> Move:
    if not isinstance(turn, dict):
        raise RecordError(errors.NotAnObject(turn), number)
    if "place" not in turn:
        raise RecordError(errors.MissingKey("place"), number)
    try:
        placement = placement_from_json(turn["place"])
    except MalformedMove:
        raise RecordError(errors.MalformedValue("place", turn["place"]), number) from None
    try:
        return Move(placement, action_from_json(turn.get("action")))
    except MalformedMove:
        raise RecordError(errors.MalformedValue("action", turn["action"]), number) from None


def _leavers(raw: Mapping[str, Any], turns: int) -> list[Leaver]:
    entries = _value(raw, "leavers", list, default=[])
    if len(entries) >= max(PLAYER_COUNTS) or not all(_is_leaver(e, turns) for e in entries):
        raise RecordError(errors.MalformedValue("leavers", entries))
    return [Leaver(*entry) for entry in entries]


def _is_leaver(entry: object, turns: int) -> bool:
    match entry:
        case [seat, after_turns] if type(seat) is int and type(after_turns) is int:
            return 0 <= after_turns <= turns
    return False


def _deck(raw: Mapping[str, Any], rules: Rules) -> list[str]:
    start = _value(raw, "start", str, default=start_tile(rules))
    draws: list[str] = _value(raw, "draws", list)
    for tile in draws:
        if not isinstance(tile, str):
            raise RecordError(errors.MalformedValue("draws", tile))
    if start != start_tile(rules):
        raise RecordError(errors.WrongStart(start, start_tile(rules)))

    given, expected = Counter(draws), Counter(full_deck(rules))
    if start != START_TILE and given[START_TILE] > expected[START_TILE]:
        expected[START_TILE] += 1  # some programs shuffle the unused start tile into the deck
    missing, surplus = expected - given, given - expected
    tiles = load_tiles()
    only_with_garden: dict[str, str] = {}
    if not rules.abbot:  # gardens do not count, so a record may name the plain tile instead
        for tile in list(missing):
            plain = tiles[tile].plain_id
            stand_ins = min(missing[tile], surplus[plain])
            missing[tile] -= stand_ins
            surplus[plain] -= stand_ins
            if plain not in tiles:
                only_with_garden[plain] = tile
    if missing.total() or surplus.total():
        raise RecordError(errors.WrongDraws(tuple(missing.elements()), tuple(surplus.elements())))
    return [only_with_garden.get(tile, tile) for tile in draws]
