"""Points, with the sums behind them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from carcassonne_engine.board import FeatureId, Piece
from carcassonne_engine.moves import STRENGTH

AwardKind = Literal["road", "city", "monastery", "garden", "field", "goods"]
AWARD_KINDS: tuple[AwardKind, ...] = ("road", "city", "monastery", "garden", "field", "goods")

TermUnit = Literal["tile", "pennant", "city", "wine", "grain", "cloth"]
AwardCause = Literal["completed", "recalled", "game_end"]
Modifier = Literal["inn", "cathedral", "two_tile_city", "pig"]


class Term(NamedTuple):
    """One line of a sum, such as 3 tiles at 2 points each. For goods, it is one majority."""

    number: int
    unit: TermUnit
    each: int
    modifier: Modifier | None = None  # what changed the usual rate


Terms = tuple[Term, ...]


class Award(NamedTuple):
    """What one feature, or one kind of goods, pays one player."""

    seat: int
    kind: AwardKind
    cause: AwardCause
    terms: Terms
    strengths: tuple[int, ...]  # by seat: what decided the majority
    feature: FeatureId | None  # the city itself for a first-edition farm; None for goods
    cities: tuple[FeatureId, ...] = ()  # of a farm: the cities that pay

    @property
    def points(self) -> int:
        return total_points(self.terms)


def total_points(terms: Terms) -> int:
    return sum([term.number * term.each for term in terms])


def at_rate(terms: Terms, each: int, modifier: Modifier) -> Terms:
    return tuple(Term(term.number, term.unit, each, modifier) for term in terms)


def strengths(pieces: Iterable[Piece], players: int) -> tuple[int, ...]:
    by_seat = [0] * players
    for piece in pieces:
        by_seat[piece.seat] += STRENGTH[piece.figure]
    return tuple(by_seat)


def majority(by_seat: tuple[int, ...]) -> list[int]:
    """Everyone tied for the most, unless that is none."""
    most = max(by_seat)
    return [seat for seat, strength in enumerate(by_seat) if strength == most] if most else []


def add_awards(scores: tuple[int, ...], awards: Iterable[Award]) -> tuple[int, ...]:
    added = list(scores)
    for award in awards:
        added[award.seat] += award.points
    return tuple(added)
