"""Everything that the players can see, and how a move changes it.

A turn has three steps, each an immutable value: `Position.lay` gives a `Laid`, `Laid.resolve`
gives an `Outcome`, and `Outcome.next_position` draws the next tile. A preview stops after two.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar, assert_never

from carcassonne_data import Kind, Mark, Tile
from carcassonne_engine import refusals
from carcassonne_engine.board import Board, Feature, FeatureId, Piece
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
from carcassonne_engine.rules import Rules
from carcassonne_engine.rulesets.ruleset import RuleSet
from carcassonne_engine.scoring import Award, add_awards, majority, strengths
from carcassonne_engine.shapes import (
    ROTATIONS,
    fitting_rotations,
    mismatched_side,
    needed_edge,
    rotations_by_needs,
    shape_of,
)

BySeat = tuple[int, ...]
K = TypeVar("K")


class Turn(NamedTuple):
    """What happened in one turn."""

    seat: int
    discarded: tuple[str, ...]  # drawn first, and fitted nowhere
    tile: str
    move: Move
    awards: tuple[Award, ...]
    returned: tuple[Piece, ...]
    goods: tuple[Mark, ...]
    scores: BySeat  # afterwards
    extra_turn: bool  # whether a builder gave this turn


class Leaver(NamedTuple):
    seat: int
    after_turns: int


class Position(NamedTuple):
    """It knows which tiles are unseen but not their order, so it is safe to show to anyone."""

    rules: Rules
    rulebook: RuleSet
    dealt: Mapping[str, int]  # how many of each tile the deck began with
    leavers: tuple[Leaver, ...]
    board: Board
    scores: BySeat  # without the points of the end of the game; see `totals`
    supply: Mapping[Figure, BySeat]
    goods: Mapping[Mark, BySeat]
    turns: tuple[Turn, ...]
    seat: int  # whose turn it is
    extra_turn: bool
    discarded: tuple[str, ...]  # drawn since the last turn, and fitted nowhere
    tile: str | None  # to be laid now; None once the game is over
    placements: Sequence[Placement]  # its legal ones, using only rotations that differ
    tiles_left: int  # not counting `tile`

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def over(self) -> bool:
        return self.tile is None

    def has_left(self, seat: int) -> bool:
        return any(leaver.seat == seat for leaver in self.leavers)

    def seat_after(self, seat: int) -> int:
        """The next seat round the table that is still playing."""
        seat = (seat + 1) % self.players
        while self.leavers and self.has_left(seat):
            seat = (seat + 1) % self.players
        return seat

    def can_be_claimed(self, kind: Kind) -> bool:
        """Whether these rules let any figure stand on this kind of feature."""
        return kind in self.rulebook.claimable or (kind == "garden" and self.rules.abbot)

    def majority_on(self, feature_id: FeatureId) -> list[int]:
        """The seats that a feature would pay: those tied for the strongest figures on it."""
        return majority(strengths(self.board.pieces_on(feature_id), self.players))

    def all_discarded(self) -> list[str]:
        return [tile for turn in self.turns for tile in turn.discarded] + list(self.discarded)

    def unseen(self) -> Counter[str]:
        """The tiles still to be drawn, in the order of their ids."""
        seen = Counter([*(turn.tile for turn in self.turns), *self.all_discarded()])
        if self.tile:
            seen[self.tile] += 1
        return Counter(self.dealt) - seen

    def final_awards(self) -> list[Award]:
        """What the end of the game pays, or would pay if it ended now."""
        return [award for score in self.rulebook.final_awards for award in score(self)]

    def totals(self) -> BySeat:
        """The final scores, or what they would be if the game ended now."""
        return add_awards(self.scores, self.final_awards())

    def winners(self, seats: Iterable[int] | None = None) -> list[int]:
        """Who wins, or would if the game ended now: of these seats, or of all that still play."""
        totals = self.totals()
        among = range(self.players) if seats is None else seats
        playing = [seat for seat in among if not self.has_left(seat)]
        best = max((totals[seat] for seat in playing), default=0)
        leaders = [seat for seat in playing if totals[seat] == best]
        if self.rules.starter_loses_tie and len(leaders) > 1:
            leaders.remove(0)
        return leaders

    def supposing(self, seat: int, tile: str) -> Position:
        """This board, with another player holding another tile: for planning ahead."""
        placements = legal_placements(self.rulebook, self.board, tile)
        return self._replace(
            seat=seat, extra_turn=False, discarded=(), tile=tile, placements=placements
        )

    def lay(self, placement: Placement) -> Laid:
        """Put the drawn tile down, or raise an `IllegalMove`."""
        x, y, rotation = placement
        cell, board = (x, y), self.board
        if self.tile is None:
            raise refusals.GameOver
        if rotation not in ROTATIONS:
            raise refusals.UnknownRotation(rotation)
        if cell not in board.needs:
            if cell in board.tiles:
                raise refusals.SquareTaken(cell)
            raise refusals.NotBesideBoard(cell)
        shape, needs = shape_of(self.tile, rotation), board.needs[cell]
        if rotation not in fitting_rotations(self.tile, needs):
            # A symmetrical tile may also fit in a rotation that only repeats a listed one.
            side = mismatched_side(shape, needs)
            if side is not None:
                raise refusals.EdgeMismatch(side, shape.tile.edges[side], needed_edge(needs, side))
        if refusal := self.rulebook.veto(board, shape, cell):
            raise refusal
        board = board.with_tile(shape, cell)
        return Laid(self, self.tile, placement, board, board.features_on(cell))


class Laid(NamedTuple):
    """The middle of a turn: the tile is down, and the player may use a figure."""

    position: Position  # before the tile
    tile: str
    placement: Placement
    board: Board
    features: Sequence[FeatureId]  # by segment of the new tile, after all its joins

    @property
    def options(self) -> list[Action]:
        """Every legal action. Doing nothing is legal too, and is not listed."""
        return [action for offer in self.position.rulebook.offers for action in offer(self)]

    @property
    def rotated_tile(self) -> Tile:
        """The new tile, with its edges and segments turned as it lies."""
        return self.board.tile_at(self.placement.cell)

    def feature_of(self, segment: int) -> Feature:
        """The whole feature that a segment of the new tile is part of."""
        return self.board.features[self.features[segment]]

    def in_hand(self, figure: Figure) -> int:
        supply = self.position.supply
        return supply[figure][self.position.seat] if figure in supply else 0

    def claims(self, figure: Figure, kinds: Container[Kind]) -> list[Deploy]:
        """The ways to put a figure on an empty feature of one of these kinds."""
        if not self.in_hand(figure):
            return []
        features, occupied = self.board.features, self.board.pieces
        return [
            _deploy(figure, segment)
            for segment, feature_id in enumerate(self.features)
            if feature_id not in occupied and features[feature_id].kind in kinds
        ]

    def resolve(self, action: Action | None) -> Outcome:
        """Take an action, or raise an `IllegalMove`; then score what is complete."""
        if action is not None and action not in self.options:
            raise self._refusal(action)
        position, board = self.position, self.board
        pieces, supply = board.pieces.copy(), position.supply
        awards: list[Award] = []
        returned: list[Piece] = []

        if action is None:
            pass
        elif isinstance(action, Deploy):
            piece = Piece(position.seat, action.figure, self.placement.cell, action.segment)
            feature_id = self.features[action.segment]
            pieces[feature_id] = (*pieces.get(feature_id, ()), piece)
            supply = _with_change(supply, action.figure, position.seat, -1)
        elif isinstance(action, RecallAbbot | RecallFarmer):
            recall = position.rulebook.recall(self, action)
            if staying := tuple(p for p in pieces.pop(recall.feature) if p not in recall.pieces):
                pieces[recall.feature] = staying
            awards += recall.awards
            returned += recall.pieces
        else:
            assert_never(action)

        features = board.features
        for done in [f for f in pieces if not features[f].gaps and features[f].kind != "field"]:
            freed = pieces.pop(done)
            awards += position.rulebook.awards(board, done, freed, position.players, "completed")
            returned += freed
        for piece in returned:
            supply = _with_change(supply, piece.figure, piece.seat, 1)

        turn = Turn(
            position.seat,
            position.discarded,
            self.tile,
            Move(self.placement, action),
            tuple(awards),
            tuple(returned),
            self._goods_won() if position.goods else (),
            add_awards(position.scores, awards) if awards else position.scores,
            position.extra_turn,
        )
        return Outcome(self, turn, board.with_pieces(pieces), supply)

    def _goods_won(self) -> tuple[Mark, ...]:
        features = [self.board.features[feature_id] for feature_id in sorted(set(self.features))]
        marks = [mark for feature in features if feature.complete for mark in feature.marks]
        return tuple(mark for mark in marks if mark in self.position.goods)

    def _refusal(self, action: Action) -> refusals.IllegalMove:
        if isinstance(action, Deploy):
            if not 0 <= action.segment < len(self.features):
                return refusals.NoSuchSegment(action.segment)
            feature_id = self.features[action.segment]
            if action.figure not in self.position.supply:
                return refusals.NoSuchFigure(action.figure)
            if not self.in_hand(action.figure):
                return refusals.NoFigureLeft(action.figure)
            if action.figure not in ("builder", "pig") and feature_id in self.board.pieces:
                kind = self.board.features[feature_id].kind
                return refusals.FeatureOccupied(kind, self.board.pieces[feature_id])
        return refusals.ActionNotOffered(action)


class Outcome(NamedTuple):
    """A finished turn, before the next tile is drawn."""

    laid: Laid
    turn: Turn
    board: Board
    supply: Mapping[Figure, BySeat]

    @property
    def moves_again(self) -> bool:
        earned = self.laid.position.rulebook.extra_turns
        return bool(earned) and any(earns(self.laid) for earns in earned)

    def next_position(self, draws: Iterable[str]) -> Position:
        """Hand the turn on, drawing from these tiles until one fits."""
        before, turn, again = self.laid.position, self.turn, self.moves_again
        goods = before.goods
        for kind in turn.goods:
            goods = _with_change(goods, kind, turn.seat, 1)
        discarded, tile, placements = draw(before.rulebook, self.board, draws)
        return Position(
            before.rules,
            before.rulebook,
            before.dealt,
            before.leavers,
            self.board,
            turn.scores,
            self.supply,
            goods,
            (*before.turns, turn),
            turn.seat if again else before.seat_after(turn.seat),
            again,
            discarded,
            tile,
            placements,
            before.tiles_left - len(discarded) - (tile is not None),
        )


def draw(
    rulebook: RuleSet, board: Board, draws: Iterable[str]
) -> tuple[tuple[str, ...], str | None, Sequence[Placement]]:
    """The tiles that fit nowhere, the first one that fits, and its placements."""
    discarded: tuple[str, ...] = ()
    for tile in draws:
        if placements := legal_placements(rulebook, board, tile):
            return discarded, tile, placements
        discarded += (tile,)
    return discarded, None, ()


def legal_placements(rulebook: RuleSet, board: Board, tile: str) -> list[Placement]:
    fitting = rotations_by_needs(tile)
    matching: list[Placement] = []
    for cell, needs in board.needs.items():
        if needs in fitting:
            matching += _placements(cell, fitting[needs])
    if not rulebook.vetoes:
        return matching
    return [p for p in matching if not rulebook.veto(board, shape_of(tile, p.rotation), p.cell)]


# The same placements and actions come up on every turn, and a cache is faster than new tuples.
@lru_cache(maxsize=4096)
def _placements(cell: Cell, rotations: tuple[int, ...]) -> tuple[Placement, ...]:
    return tuple(Placement(*cell, rotation) for rotation in rotations)


_deploy = cache(Deploy)


def _with_change(counts: Mapping[K, BySeat], key: K, seat: int, change: int) -> Mapping[K, BySeat]:
    by_seat = list(counts[key])
    by_seat[seat] += change
    return {**counts, key: tuple(by_seat)}
