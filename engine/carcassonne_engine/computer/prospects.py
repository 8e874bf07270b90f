"""How likely an unfinished road, city or monastery is to be finished, and what it is worth."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil, exp, log
from typing import Literal, NamedTuple

from carcassonne_data import Kind, Mark
from carcassonne_engine.board import Board, Feature
from carcassonne_engine.computer.claims import Claim
from carcassonne_engine.computer.odds import TileOdds
from carcassonne_engine.computer.squares import Squares
from carcassonne_engine.computer.weights import (
    UNTUNED,
    ExpansionWeights,
    StageWeights,
    TermAmounts,
    tuned_stage_weights,
)
from carcassonne_engine.position import Position
from carcassonne_engine.rulesets.ruleset import RuleSet
from carcassonne_engine.scoring import total_points
from carcassonne_engine.shapes import MONASTIC, Needs

# Who wants a feature finished: nobody, the next player to move, another one, or several.
Holder = Literal["nobody", "next", "waiting", "shared"]
WeightsFor = Callable[[float], StageWeights]  # given the turns that each player has left

SOON_TURNS = 5  # turns of each player


class Forecast(NamedTuple):
    ever: float  # the chance of being finished before the game ends
    soon: float  # and within SOON turns
    points: float  # expected, if nobody joins it and each gap takes one tile
    worth: float  # to each holder: the points, corrected by the tuned weights


class EvaluationContext:
    """The unseen tiles, draws and weights once the drawn tile is down, wherever it goes."""

    def __init__(
        self,
        position: Position,
        weights_for: WeightsFor | None = None,
        expansions: ExpansionWeights = UNTUNED,
    ) -> None:
        self.rules, self.rulebook = position.rules, position.rulebook
        self.expansions = expansions
        self.odds = TileOdds(position.unseen())
        self.next_seat = position.seat_after(position.seat)
        left, playing = self.odds.left, position.players - len(position.leavers)
        self.turns_left = left / playing
        weights_for = weights_for or partial(
            tuned_stage_weights, "duel" if playing == 2 else "crowd"
        )
        self.weights = weights_for(self.turns_left)
        self.draws: dict[Holder, int] = {
            "nobody": ceil(self.turns_left),
            "next": ceil(self.turns_left),
            "waiting": left // playing,
            "shared": 2 * left // playing,
        }
        self.squares = Squares(self.odds, self.draws["next"])
        self._prospects: dict[object, Prospect] = {}

    def holder(self, claim: Claim) -> Holder:
        if not claim.lead:
            return "shared"
        return "next" if claim.holders[0] == self.next_seat else "waiting"

    def prospect(self, board: Board, feature: Feature) -> Prospect:
        needs = tuple(sorted([board.needs.get(gap, 0) for gap in feature.gaps]))
        key = (feature.kind, feature.tiles.bit_count(), feature.marks, needs)
        if key not in self._prospects:
            self._prospects[key] = Prospect(self, feature, needs)
        return self._prospects[key]


class Prospect(dict[Holder, Forecast]):
    """An unfinished feature's forecast for each holder, worked out when first asked for."""

    def __init__(
        self, context: EvaluationContext, feature: Feature, needs: tuple[Needs, ...]
    ) -> None:
        odds, rulebook = context.odds, context.rulebook
        self.odds, self.weights, self.draws = odds, context.weights, context.draws
        self.kind: Kind = "monastery" if feature.kind in MONASTIC else feature.kind
        self.bonus_weight = context.expansions.inn_or_cathedral
        self.gaps = [odds.gap(need, self.kind) for need in needs]
        self.possible = len(needs) <= odds.left and min(self.gaps).fitting > 0
        self.size = feature.size + feature.marks.count("pennant")
        self.now = _price(rulebook, feature.kind, feature.size, feature.marks, False)
        self.finished = _price(
            rulebook, feature.kind, feature.size + len(needs), feature.marks, True
        )

        # If it is free: what the next draw may score by closing it, or gain by claiming it.
        self.instant_points = self.claim_value = 0.0
        if odds.left and self.kind != "monastery":
            fitting, closing = max(self.gaps)
            self.claim_value = fitting / odds.left * self.size**2 / (1 + len(needs))
            if len(needs) == 1:
                self.instant_points = closing / odds.left * self.finished

    def __missing__(self, holder: Holder) -> Forecast:
        ever = soon = 0.0
        if self.possible:
            terms = self.finishing_terms(holder)
            ever = _sigmoid(self.weights.weighted_sum(f"{self.kind} ever", terms))
            soon = min(ever, _sigmoid(self.weights.weighted_sum(f"{self.kind} soon", terms)))
        points = self.now + ever * (self.finished - self.now)
        # The weights are tuned without inns and cathedrals, so they see only the ordinary gain.
        gain = len(self.gaps) if self.kind != "city" else self.size + 2 * len(self.gaps)
        correction = self.weights.weighted_sum(
            self.kind,
            {
                "held": 1,
                "ever": ever,
                "soon": soon,
                "gain": ever * gain,
                "gain soon": soon * gain,
                "gain next": soon * gain * (holder == "next"),
                "exposed": points * (1 - soon) * self.possible,
                "gaps to grow through": min(len(self.gaps), 4) * self.possible,
            },
        )
        correction += self.bonus_weight * ever * max(0, self.finished - self.now - gain)
        self[holder] = forecast = Forecast(ever, soon, points, points + correction)
        return forecast

    def finishing_terms(self, holder: Holder) -> TermAmounts:
        """What the log-odds of being finished depend on."""
        chance, left, draws = self.odds.chance, self.odds.left, self.draws[holder]
        filled = closed = fits = closes = 1.0
        for fitting, closing in self.gaps:
            filled *= 0.02 + 0.98 * chance(fitting, draws)
            closed *= 0.1 + 0.9 * chance(closing, draws)
            fits *= fitting / left
            closes *= (closing + 0.2 * (fitting - closing)) / left
        return {
            holder: 1,
            "gaps": len(self.gaps),
            "one gap": len(self.gaps) == 1,
            "filled": log(filled),
            "closed": log(closed),
            "surely closed": closed,
            "fits": log(fits),
            "closes": log(closes),
            "points if finished": log(self.finished),
        }


@lru_cache(maxsize=512)  # small, since each search sent to a process brings its own rulebook
def _price(rulebook: RuleSet, kind: Kind, size: int, marks: tuple[Mark, ...], done: bool) -> int:
    return total_points(rulebook.price_of(kind, size, marks, complete=done))


def _sigmoid(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, 50)))
