"""A whole sentence for each thing that a move can do to each kind of feature."""

from typing import NamedTuple, assert_never

from carcassonne_bot.text.locale import Phrase, later
from carcassonne_data import Kind
from carcassonne_engine.insights import Effect


class Wording(NamedTuple):
    preview: Phrase  # to the mover, about the move that they are looking at
    report: Phrase  # to everyone, afterwards


# Only roads, cities and farms can merge, and a farm is never completed or blocked.
_WORDINGS: dict[str, dict[Kind, Wording]] = {
    "took": {
        "road": Wording(
            later("Takes a road from {losers}."), later("{player} took a road from {losers}.")
        ),
        "city": Wording(
            later("Takes a city from {losers}."), later("{player} took a city from {losers}.")
        ),
        "field": Wording(
            later("Takes a farm from {losers}."), later("{player} took a farm from {losers}.")
        ),
    },
    "lost": {
        "road": Wording(
            later("Loses your road to {holders}."), later("{player} lost a road to {holders}.")
        ),
        "city": Wording(
            later("Loses your city to {holders}."), later("{player} lost a city to {holders}.")
        ),
        "field": Wording(
            later("Loses your farm to {holders}."), later("{player} lost a farm to {holders}.")
        ),
    },
    "handed": {
        "road": Wording(
            later("Hands a road from {losers} to {holders}."),
            later("{player} handed a road from {losers} to {holders}."),
        ),
        "city": Wording(
            later("Hands a city from {losers} to {holders}."),
            later("{player} handed a city from {losers} to {holders}."),
        ),
        "field": Wording(
            later("Hands a farm from {losers} to {holders}."),
            later("{player} handed a farm from {losers} to {holders}."),
        ),
    },
    "shared": {
        "road": Wording(
            later("Ties a road with {rivals}."), later("{player} tied a road with {rivals}.")
        ),
        "city": Wording(
            later("Ties a city with {rivals}."), later("{player} tied a city with {rivals}.")
        ),
        "field": Wording(
            later("Ties a farm with {rivals}."), later("{player} tied a farm with {rivals}.")
        ),
    },
    "tied": {
        "road": Wording(
            later("Ties a road between {holders}."),
            later("{player} tied a road between {holders}."),
        ),
        "city": Wording(
            later("Ties a city between {holders}."),
            later("{player} tied a city between {holders}."),
        ),
        "field": Wording(
            later("Ties a farm between {holders}."),
            later("{player} tied a farm between {holders}."),
        ),
    },
    "completed": {
        "road": Wording(later("Completes a road: {points}."), later("{player} completed a road.")),
        "city": Wording(later("Completes a city: {points}."), later("{player} completed a city.")),
        "monastery": Wording(
            later("Completes a monastery: {points}."), later("{player} completed a monastery.")
        ),
        "garden": Wording(
            later("Completes a garden: {points}."), later("{player} completed a garden.")
        ),
    },
    "blocked_own": {
        "road": Wording(
            later("Blocks your road: no tile left can complete it."),
            later("{player} blocked their own road."),
        ),
        "city": Wording(
            later("Blocks your city: no tile left can complete it."),
            later("{player} blocked their own city."),
        ),
        "monastery": Wording(
            later("Blocks your monastery: no tile left can complete it."),
            later("{player} blocked their own monastery."),
        ),
        "garden": Wording(
            later("Blocks your garden: no tile left can complete it."),
            later("{player} blocked their own garden."),
        ),
    },
    "blocked": {
        "road": Wording(
            later("Blocks {holders}'s road for good."), later("{player} blocked {holders}'s road.")
        ),
        "city": Wording(
            later("Blocks {holders}'s city for good."), later("{player} blocked {holders}'s city.")
        ),
        "monastery": Wording(
            later("Blocks {holders}'s monastery for good."),
            later("{player} blocked {holders}'s monastery."),
        ),
        "garden": Wording(
            later("Blocks {holders}'s garden for good."),
            later("{player} blocked {holders}'s garden."),
        ),
    },
    "joined_own": {
        "road": Wording(later("Joins your roads."), later("{player} joined their roads.")),
        "city": Wording(later("Joins your cities."), later("{player} joined their cities.")),
        "field": Wording(later("Joins your farms."), later("{player} joined their farms.")),
    },
    "grown_own": {
        "road": Wording(later("Adds to your road."), later("{player} added to their road.")),
        "city": Wording(later("Adds to your city."), later("{player} added to their city.")),
        "field": Wording(later("Adds to your farm."), later("{player} added to their farm.")),
        "monastery": Wording(
            later("Adds to your monastery."), later("{player} added to their monastery.")
        ),
        "garden": Wording(later("Adds to your garden."), later("{player} added to their garden.")),
    },
    "grown": {
        "road": Wording(
            later("Adds to {holders}'s road."), later("{player} added to {holders}'s road.")
        ),
        "city": Wording(
            later("Adds to {holders}'s city."), later("{player} added to {holders}'s city.")
        ),
        "field": Wording(
            later("Adds to {holders}'s farm."), later("{player} added to {holders}'s farm.")
        ),
        "monastery": Wording(
            later("Adds to {holders}'s monastery."),
            later("{player} added to {holders}'s monastery."),
        ),
        "garden": Wording(
            later("Adds to {holders}'s garden."), later("{player} added to {holders}'s garden.")
        ),
    },
    "widened_own": {
        "field": Wording(later("Widens your farm."), later("{player} widened their farm.")),
    },
    "widened": {
        "field": Wording(
            later("Widens {holders}'s farm."), later("{player} widened {holders}'s farm.")
        ),
    },
}


def wording_for(effect: Effect, mover: int) -> Wording:
    return _WORDINGS[_case(effect, mover)][effect.kind]


def _case(effect: Effect, mover: int) -> str:
    own = mover in effect.holders
    match effect.what:
        case "taken" if effect.holders == (mover,):
            return "took"
        case "taken":
            return "lost" if effect.losers == (mover,) else "handed"
        case "tied":
            return "shared" if own else "tied"
        case "completed":
            return "completed"
        case "blocked":
            return "blocked_own" if own else "blocked"
        case "joined":
            return "joined_own" if own else "grown"
        case "grown":
            return "grown_own" if own else "grown"
        case "widened":
            return "widened_own" if own else "widened"
        case other:
            assert_never(other)
