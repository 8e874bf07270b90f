"""Farmers, and the three ways in which editions have scored them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from carcassonne_engine import rules
from carcassonne_engine.board import FeatureId, Piece
from carcassonne_engine.rules import FarmScoring
from carcassonne_engine.rulesets.ruleset import RuleSet
from carcassonne_engine.scoring import Award, Term, Terms, majority, strengths

if TYPE_CHECKING:
    from carcassonne_engine.position import Position


class _Farm(NamedTuple):
    field: FeatureId
    pieces: tuple[Piece, ...]
    completed_cities: tuple[FeatureId, ...]


def _current(position: Position) -> Iterator[Award]:
    """Each field pays its majority for every completed city that it borders."""
    for farm in _farms(position):
        yield from _awards(
            position, farm.field, farm.pieces, farm.completed_cities, rules.CITY_POINTS
        )


def _second_edition(position: Position) -> Iterator[Award]:
    """As in the current edition, but a city pays a player once, through their best field."""
    paid: defaultdict[int, set[FeatureId]] = defaultdict(set)
    for award in sorted(_current(position), key=lambda award: -award.terms[0].each):
        cities = tuple(city for city in award.cities if city not in paid[award.seat])
        paid[award.seat].update(cities)
        yield award._replace(terms=(award.terms[0]._replace(number=len(cities)),), cities=cities)


def _first_edition(position: Position) -> Iterator[Award]:
    """Each completed city pays whoever has most farmers in all the fields that touch it."""
    around: defaultdict[FeatureId, tuple[Piece, ...]] = defaultdict(tuple)
    for farm in _farms(position):
        for city in farm.completed_cities:
            around[city] += farm.pieces
    for city, pieces in around.items():
        yield from _awards(position, city, pieces, (city,), rules.FIRST_EDITION_CITY_POINTS)


def _farms(position: Position) -> Iterable[_Farm]:
    board = position.board
    for field, pieces in board.pieces.items():
        if board.features[field].kind == "field":
            cities = board.cities_beside(field)
            yield _Farm(field, pieces, tuple(c for c in cities if board.features[c].complete))


def _awards(
    position: Position,
    feature: FeatureId,
    pieces: tuple[Piece, ...],
    cities: tuple[FeatureId, ...],
    each: int,
) -> Iterator[Award]:
    by_seat = strengths(pieces, position.players)
    for seat in majority(by_seat):
        terms: Terms = (Term(len(cities), "city", each),)
        for revise in position.rulebook.farm_prices:
            terms = revise(seat, pieces, terms)
        yield Award(seat, "field", "game_end", terms, by_seat, feature, cities)


FARM_SCORING: dict[FarmScoring, RuleSet] = {
    "current": RuleSet(claimable=("field",), final_awards=(_current,)),
    "second_edition": RuleSet(claimable=("field",), final_awards=(_second_edition,)),
    "first_edition": RuleSet(claimable=("field",), final_awards=(_first_edition,)),
}
