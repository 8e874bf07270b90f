"""What farmers can expect at the end of the game, in each edition."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from carcassonne_engine.board import FeatureId
from carcassonne_engine.computer.claims import Claim
from carcassonne_engine.computer.open_features import FieldSummary
from carcassonne_engine.computer.weights import TermAmounts
from carcassonne_engine.rules import CITY_POINTS, FIRST_EDITION_CITY_POINTS, FarmScoring
from carcassonne_engine.scoring import majority


class Farm(NamedTuple):
    field: FieldSummary
    claim: Claim
    cities: dict[FeatureId, float]  # beside it, each with its chance of being finished
    expected: float  # the sum of those chances

    def pigs(self, seat: int) -> int:
        return sum([pig.figure == "pig" and pig.seat == seat for pig in self.claim.special_pieces])


def expected_farm_points(
    farms: Sequence[Farm], edition: FarmScoring
) -> Iterator[tuple[int, float]]:
    """Seats and the points that they can expect, if no field grows."""
    if edition == "current":
        for farm in farms:
            for seat in farm.claim.holders:
                yield seat, (CITY_POINTS + farm.pigs(seat)) * farm.expected
        return
    # In the older editions a city pays a player only once.
    beside: defaultdict[FeatureId, list[Farm]] = defaultdict(list)
    for farm in farms:
        for city in farm.cities:
            beside[city].append(farm)
    for city, around in beside.items():
        chance = around[0].cities[city]
        if edition == "first_edition":
            by_seat = zip(*(farm.claim.strengths for farm in around), strict=True)
            for seat in majority(tuple(map(sum, by_seat))):
                pigs = max(farm.pigs(seat) for farm in around)
                yield seat, (FIRST_EDITION_CITY_POINTS + pigs) * chance
        else:
            for seat in {seat for farm in around for seat in farm.claim.holders}:
                pigs = max(farm.pigs(seat) for farm in around if seat in farm.claim.holders)
                yield seat, (CITY_POINTS + pigs) * chance


def farm_terms(farm: Farm, rival_meeples: int) -> TermAmounts:
    """What changes a farm's worth beyond its cities: room to grow, and the risk of invasion."""
    squares = len(farm.field.frontier)
    openness = squares / (squares + 4)
    exposed = farm.expected * openness
    return {
        "held": 1,
        "expected cities": farm.expected - len(farm.field.finished),
        "unfinished": len(farm.field.unfinished),
        "openness": openness,
        "frontier": squares / 10,
        "exposed": exposed,
        "exposed with a lead": exposed * (farm.claim.lead > 1),
        "exposed to rival meeples": exposed * rival_meeples / (rival_meeples + 1),
    }
