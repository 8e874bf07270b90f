"""The base game, each expansion and each house rule, one `RuleSet` apiece."""

from functools import cache

from carcassonne_engine.rules import Rules
from carcassonne_engine.rulesets.abbot import ABBOT
from carcassonne_engine.rulesets.base import base_game
from carcassonne_engine.rulesets.farms import FARM_SCORING
from carcassonne_engine.rulesets.house import FARMER_RECALL, NO_JOINING, SMALL_CITY
from carcassonne_engine.rulesets.inns_cathedrals import INNS_CATHEDRALS
from carcassonne_engine.rulesets.river import RIVER
from carcassonne_engine.rulesets.ruleset import RuleSet
from carcassonne_engine.rulesets.traders_builders import TRADERS_BUILDERS


@cache
def rulebook_for(rules: Rules) -> RuleSet:
    """All the rule sets in force, as one."""
    optional = (
        (rules.farmers, FARM_SCORING[rules.farm_scoring]),
        ("river" in rules.sets, RIVER),
        (rules.abbot, ABBOT),
        ("inns_cathedrals" in rules.sets, INNS_CATHEDRALS),
        ("traders_builders" in rules.sets, TRADERS_BUILDERS),
        (rules.two_tile_city_points == 2, SMALL_CITY),
        (not rules.join_cities, NO_JOINING),
        (rules.farmer_recall, FARMER_RECALL),
    )
    rulebook = base_game(rules.meeples)
    for in_force, ruleset in optional:
        if in_force:
            rulebook += ruleset
    return rulebook
