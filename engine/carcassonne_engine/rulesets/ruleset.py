"""The hooks through which an expansion or a house rule changes the game."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, NamedTuple, cast

from carcassonne_data import Kind, Mark
from carcassonne_engine.board import Board, Feature, FeatureId, Piece
from carcassonne_engine.geometry import ORIGIN, Cell
from carcassonne_engine.moves import Action, Figure
from carcassonne_engine.refusals import ActionNotOffered, IllegalMove
from carcassonne_engine.scoring import Award, AwardCause, AwardKind, Terms, majority, strengths

if TYPE_CHECKING:
    from carcassonne_engine.position import Laid, Position
    from carcassonne_engine.shapes import Shape


class Recall(NamedTuple):
    """Figures that an action takes off one feature, and what that pays."""

    feature: FeatureId
    pieces: tuple[Piece, ...]
    awards: tuple[Award, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class RuleSet:
    """Every field is a tuple, so that rule sets combine by adding them."""

    # What each player starts with.
    figures: tuple[tuple[Figure, int], ...] = ()
    # The kinds of feature that a meeple may claim.
    claimable: tuple[Kind, ...] = ()
    # The marks that go to whoever completes their feature.
    goods: tuple[Mark, ...] = ()
    # Objections to a tile whose edges match.
    vetoes: tuple[Callable[[Board, Shape, Cell], IllegalMove | None], ...] = ()
    # Actions open to the player once the tile is down.
    offers: tuple[Callable[[Laid], Iterable[Action]], ...] = ()
    # The effect of an action that takes figures back.
    recalls: tuple[Callable[[Laid, Action], Recall | None], ...] = ()
    # What a road, city, monastery or garden pays. Each revises the terms of the one before.
    prices: tuple[Callable[[Feature, Terms], Terms], ...] = ()
    # Revisions of what one city pays a seat, given the figures in the fields that earn it.
    farm_prices: tuple[Callable[[int, tuple[Piece, ...], Terms], Terms], ...] = ()
    # Whether the player moves again.
    extra_turns: tuple[Callable[[Laid], bool], ...] = ()
    # Points at the end of the game.
    final_awards: tuple[Callable[[Position], Iterable[Award]], ...] = ()

    def __add__(self, other: RuleSet) -> RuleSet:
        return RuleSet(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def veto(self, board: Board, shape: Shape, cell: Cell) -> IllegalMove | None:
        for objection in self.vetoes:
            if refusal := objection(board, shape, cell):
                return refusal
        return None

    def recall(self, laid: Laid, action: Action) -> Recall:
        """The effect of a legal action that takes figures back."""
        for effect in self.recalls:
            if recall := effect(laid, action):
                return recall
        raise ActionNotOffered(action)

    def price(self, feature: Feature) -> Terms:
        """What a road, city, monastery or garden pays if it is scored as it stands."""
        terms: Terms = ()
        for revise in self.prices:
            terms = revise(feature, terms)
        return terms

    def price_of(self, kind: Kind, size: int, marks: tuple[Mark, ...], *, complete: bool) -> Terms:
        """What a feature that is not on the board would pay."""
        one_bit_a_tile = (1 << size) - 1
        gaps = frozenset() if complete else frozenset({ORIGIN})  # any gap leaves it unfinished
        return self.price(Feature(kind, one_bit_a_tile, marks, gaps, ()))

    def awards(
        self,
        board: Board,
        feature_id: FeatureId,
        pieces: tuple[Piece, ...],
        players: int,
        cause: AwardCause,
    ) -> list[Award]:
        """A feature's price, for each player who has the majority among these figures."""
        feature = board.features[feature_id]
        kind, terms = cast(AwardKind, feature.kind), self.price(feature)
        by_seat = strengths(pieces, players)
        return [Award(seat, kind, cause, terms, by_seat, feature_id) for seat in majority(by_seat)]
