"""What a player may want to know about a position. None of it depends on the deck's order."""

from carcassonne_engine.insights.changes import News, news, plan_still_holds
from carcassonne_engine.insights.effects import Effect, Impact, completed_cities, impact_of
from carcassonne_engine.insights.odds import chance_to_draw, dead_squares, draws_left, fitting_tiles
from carcassonne_engine.insights.spots import SpotFact, claimed_spots, spot_facts
from carcassonne_engine.insights.standing import Holding, holdings, points_by_kind
from carcassonne_engine.scoring import majority, total_points

__all__ = [
    "Effect",
    "Holding",
    "Impact",
    "News",
    "SpotFact",
    "chance_to_draw",
    "claimed_spots",
    "completed_cities",
    "dead_squares",
    "draws_left",
    "fitting_tiles",
    "holdings",
    "impact_of",
    "majority",
    "news",
    "plan_still_holds",
    "points_by_kind",
    "spot_facts",
    "total_points",
]
