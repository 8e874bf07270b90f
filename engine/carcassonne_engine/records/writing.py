"""From a game to its record, with everything worked out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from carcassonne_engine.deck import start_tile
from carcassonne_engine.game import Game
from carcassonne_engine.notation import action_to_json
from carcassonne_engine.position import BySeat, Position
from carcassonne_engine.records.history import positions
from carcassonne_engine.scoring import AWARD_KINDS

FORMAT = 1

Record = dict[str, Any]
K = TypeVar("K")


def to_record(game: Game) -> Record:
    """A record shows the whole deck, so keep that of an unfinished game from its players."""
    return record_of(positions(game), game.deck)


def record_of(history: Sequence[Position], deck: Sequence[str]) -> Record:
    """The record of a game, given its position at the start and after each turn."""
    last = history[-1]
    record: Record = {
        "format": FORMAT,
        "rules": last.rules.to_json(),
        "players": last.players,
        "start": start_tile(last.rules),
        "draws": list(deck),
        "turns": [_turn(before, after) for before, after in pairwise(history)],
    }
    if last.leavers:
        record["leavers"] = [list(leaver) for leaver in last.leavers]
    if last.over:
        record["final"] = _final(last)
    return record


def _turn(before: Position, after: Position) -> Record:
    turn = after.turns[-1]
    options = before.lay(turn.move.placement).options
    entry: Record = {
        "player": turn.seat,
        "discarded": list(turn.discarded),
        "tile": turn.tile,
        "legal": sorted(map(list, before.placements)),
        "place": list(turn.move.placement),
        "options": sorted(filter(None, map(action_to_json, options))),
        "action": action_to_json(turn.move.action),
        "scored": sorted([award.seat, award.kind, award.points] for award in turn.awards),
        "scores": list(turn.scores),
        "supply": _counts(after.supply),
    }
    if after.goods:
        entry |= {"goods": _counts(after.goods), "extra_turn": turn.extra_turn}
    return entry


def _final(position: Position) -> Record:
    breakdown = [dict.fromkeys(AWARD_KINDS, 0) for _ in range(position.players)]
    for award in position.final_awards():
        breakdown[award.seat][award.kind] += award.points
    return {
        "discarded": list(position.discarded),
        "breakdown": breakdown,
        "totals": list(position.totals()),
    }


def _counts(counts: Mapping[K, BySeat]) -> dict[K, list[int]]:
    return {key: list(counts[key]) for key in sorted(counts, key=str)}
