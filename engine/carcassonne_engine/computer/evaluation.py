"""An estimate of every seat's final score, after a move."""

from __future__ import annotations

from collections.abc import Iterable
from math import exp, sqrt
from operator import add

from carcassonne_data import Kind
from carcassonne_engine.board import FeatureId
from carcassonne_engine.computer import expansions
from carcassonne_engine.computer.claims import Claim, claim_of
from carcassonne_engine.computer.farms import Farm, expected_farm_points, farm_terms
from carcassonne_engine.computer.joins import Joinable, join_gains
from carcassonne_engine.computer.open_features import Fields, Prospects
from carcassonne_engine.computer.prospects import EvaluationContext
from carcassonne_engine.position import Outcome
from carcassonne_engine.rules import CITY_POINTS


def evaluate(
    outcome: Outcome, context: EvaluationContext, prospects: Prospects, fields: Fields
) -> list[float]:
    """Each seat's estimated score. Only the differences between seats mean anything."""
    if not context.odds.left:
        return list(outcome.next_position(()).totals())
    evaluation = _Evaluation(outcome, context, prospects, fields)
    evaluation.add_features()
    evaluation.add_farms()
    evaluation.add_joins()
    evaluation.add_hands()
    if len(outcome.supply) > 1:
        evaluation.credit(expansions.worth_off_board(outcome, context))
    return evaluation.values


class _Evaluation:
    def __init__(
        self, outcome: Outcome, context: EvaluationContext, prospects: Prospects, fields: Fields
    ) -> None:
        self.board, self.context = outcome.board, context
        self.prospects, self.fields = prospects, fields
        self.values: list[float] = list(outcome.turn.scores)
        self.meeples = outcome.supply["meeple"]
        if "big_meeple" in outcome.supply:
            self.meeples = tuple(map(add, self.meeples, outcome.supply["big_meeple"]))
        # Each `add_` method fills these in for the later ones.
        self.back_ever = [0.0] * len(self.values)  # meeples expected home, by seat
        self.back_soon = [0.0] * len(self.values)
        self.chances: dict[FeatureId, float] = {}
        self.farmed: list[tuple[FeatureId, Claim]] = []
        self.joinables: dict[Kind, list[Joinable]] = {"road": [], "city": [], "field": []}

    def credit(self, amounts: Iterable[tuple[int, float]]) -> None:
        for seat, amount in amounts:
            self.values[seat] += amount

    def add_features(self) -> None:
        values, context, features = self.values, self.context, self.board.features
        for feature_id, pieces in self.board.pieces.items():
            claim = claim_of(pieces, len(values))
            prospect = self.prospects.get(feature_id)
            if prospect is None:
                self.farmed.append((feature_id, claim))
                continue
            ever, soon, points, worth = forecast = prospect[context.holder(claim)]
            self.chances[feature_id] = ever
            for seat in claim.holders:
                values[seat] += worth
            for seat in claim.meeples:
                self.back_ever[seat] += ever
                self.back_soon[seat] += soon
            for piece in claim.special_pieces:
                values[piece.seat] += expansions.worth_on_board(piece, prospect, forecast, context)
            if prospect.kind != "monastery":
                joinable = Joinable(feature_id, claim, features[feature_id].gaps, points)
                self.joinables[prospect.kind].append(joinable)

    def add_farms(self) -> None:
        farms, chances = [], self.chances
        for field_id, claim in self.farmed:
            field = self.fields[field_id]
            cities = dict.fromkeys(field.finished, 1.0)
            for city in field.unfinished:
                held = city in chances
                cities[city] = chances[city] if held else self.prospects[city]["nobody"].ever
            farm = Farm(field, claim, cities, sum(cities.values()))
            farms.append(farm)
            points = CITY_POINTS * farm.expected
            self.joinables["field"].append(
                Joinable(field_id, claim, field.frontier, points, cities)
            )
            for seat in claim.holders:
                terms = farm_terms(farm, sum(self.meeples) - self.meeples[seat])
                self.values[seat] += self.context.weights.weighted_sum("farm", terms)
        self.credit(expected_farm_points(farms, self.context.rules.farm_scoring))

    def add_joins(self) -> None:
        may_join_cities = self.context.rules.join_cities
        for kind, joinables in self.joinables.items():
            if len(joinables) > 1 and (may_join_cities or kind != "city"):
                self.credit(join_gains(self.board, kind, joinables, self.context))

    def add_hands(self) -> None:
        """The worth of meeples in hand, and of the free features that they could claim."""
        occupied, context = self.board.pieces, self.context
        instant_points = claim_value = free_field = 0.0
        for feature_id, prospect in self.prospects.items():
            if feature_id not in occupied:
                instant_points += prospect.instant_points
                claim_value += prospect.claim_value
        for field_id, field in self.fields.items():
            if field.claim_value > free_field and field_id not in occupied:
                free_field = field.claim_value
        instant_points, claim_value = sqrt(1 + instant_points) - 1, sqrt(1 + claim_value) - 1

        for seat, meeples in enumerate(self.meeples):
            soon, ever = self.back_soon[seat], self.back_ever[seat]
            in_reach = meeples + 0.5 * soon + 0.3 * ever
            terms = {
                "meeples": meeples,
                "back soon": soon,
                "back ever": ever,
                "short": exp(-in_reach / 3),
                "very short": exp(-in_reach),
                "none": not meeples,
                "one": meeples == 1,
            }
            self.values[seat] += context.weights.weighted_sum("hand", terms)
            ready = meeples / (meeples + 0.5)
            terms = {
                "turn": 1,
                "ready": ready,
                "instant points": instant_points * (meeples > 0),
                "claim value": claim_value * ready,
                "free field": free_field * ready,
            }
            group = "next player" if seat == context.next_seat else "waiting player"
            self.values[seat] += context.weights.weighted_sum(group, terms)
