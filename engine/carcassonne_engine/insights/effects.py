"""What one move does to the claimed features, and to the projected totals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from carcassonne_data import Kind
from carcassonne_engine.board import Board, FeatureId
from carcassonne_engine.position import BySeat, Outcome, Position
from carcassonne_engine.rules import CITY_POINTS
from carcassonne_engine.scoring import majority, strengths, total_points
from carcassonne_engine.shapes import fitting_rotations

# Most important first.
Change = Literal["taken", "tied", "completed", "blocked", "joined", "grown", "widened"]
_CHANGES: tuple[Change, ...] = get_args(Change)


class Effect(NamedTuple):
    """Something that a move does to a feature with a figure on it. Its majority *holds* it.

    `taken`: someone who held it, or a part of it, is now outnumbered.
    `tied`: nobody is newly outnumbered, but it has a holder that some part of it did not have.
    `completed`: it was scored.
    `blocked`: the tile leaves it with a gap that no unseen tile fits. This takes a count of tiles.
    `joined`: features with the same holders became one.
    `grown`: it has more tiles or, if it is a field, more completed cities.
    `widened`: a field has more tiles, but no more completed cities.
    """

    what: Change
    kind: Kind
    feature: FeatureId  # on the board after the move
    holders: tuple[int, ...]
    losers: tuple[int, ...] = ()  # who held it, or a part of it, and no longer does


class Impact(NamedTuple):
    """All that a move does. It keeps no board, so one can be kept for every turn of a game."""

    effects: tuple[Effect, ...]  # most important first
    totals_before: BySeat
    totals: BySeat  # if the game ended after the move
    playing: tuple[int, ...]  # the seats that have not left
    last_tile: bool

    @property
    def swing(self) -> BySeat:
        """The change in each seat's projected total."""
        return tuple(new - old for old, new in zip(self.totals_before, self.totals, strict=True))

    @property
    def leaders(self) -> list[int]:
        return self._leaders(self.totals)

    @property
    def changes_lead(self) -> bool:
        return self.leaders != self._leaders(self.totals_before)

    def _leaders(self, totals: BySeat) -> list[int]:
        best = max(totals[seat] for seat in self.playing)
        return [seat for seat in self.playing if totals[seat] == best]


def impact_of(outcome: Outcome) -> Impact:
    """It does not depend on the next tile, so a preview and an announcement agree."""
    before, after = outcome.laid.position, outcome.next_position(())

    def importance(effect: Effect) -> tuple[int, int]:
        return _CHANGES.index(effect.what), -_worth(after, effect.feature)

    effects = sorted(_effects(outcome), key=importance)
    playing = tuple(seat for seat in range(before.players) if not before.has_left(seat))
    return Impact(tuple(effects), before.totals(), after.totals(), playing, not before.tiles_left)


def completed_cities(board: Board, field: FeatureId) -> int:
    return sum(board.features[city].complete for city in board.cities_beside(field))


def _effects(outcome: Outcome) -> Iterator[Effect]:
    before, board = outcome.laid.position, outcome.board
    claimed_parts: defaultdict[FeatureId, list[FeatureId]] = defaultdict(list)
    for part in before.board.pieces:
        claimed_parts[board.root(part)].append(part)
    completed = {a.feature: a.strengths for a in outcome.turn.awards if a.cause == "completed"}
    unseen = before.unseen()

    for feature_id in [*board.pieces, *completed]:
        assert feature_id is not None  # only goods have none, and they are never completed
        feature, parts = board.features[feature_id], claimed_parts[feature_id]
        by_seat = completed.get(feature_id) or strengths(board.pieces[feature_id], before.players)
        holders = tuple(majority(by_seat))
        earlier = [tuple(before.majority_on(part)) for part in parts]
        losers = tuple(sorted({seat for seats in earlier for seat in seats} - set(holders)))

        changes: list[Change] = []
        if losers:
            changes.append("taken")
        elif any(seats != holders for seats in earlier):
            changes.append("tied")
        if feature_id in completed:
            changes.append("completed")
        elif not changes and (growth := _growth(before.board, parts, board, feature_id)):
            changes.append(growth)
        if before.tiles_left and _is_blocked(board, [feature_id], unseen):
            was_blocked = _is_blocked(before.board, parts, unseen)
            if not was_blocked:
                changes.append("blocked")
        for change in changes:
            yield Effect(change, feature.kind, feature_id, holders, losers)


def _growth(
    before: Board, parts: list[FeatureId], board: Board, feature_id: FeatureId
) -> Change | None:
    if not parts:  # it has only just been claimed
        return None
    if len(parts) > 1:
        return "joined"
    feature = board.features[feature_id]
    larger = feature.size > before.features[parts[0]].size
    if feature.kind != "field":
        return "grown" if larger else None
    if completed_cities(board, feature_id) > completed_cities(before, parts[0]):
        return "grown"
    return "widened" if larger else None


def _is_blocked(board: Board, features: Iterable[FeatureId], tiles: Collection[str]) -> bool:
    return any(
        not any(fitting_rotations(tile, board.needs[gap]) for tile in tiles)
        for feature_id in features
        for gap in board.features[feature_id].gaps
        if gap in board.needs
    )


def _worth(position: Position, feature_id: FeatureId) -> int:
    """Only to put effects in order, so a field counts at the usual rate in every edition."""
    feature = position.board.features[feature_id]
    if feature.kind == "field":
        return CITY_POINTS * completed_cities(position.board, feature_id)
    return total_points(position.rulebook.price(feature))
