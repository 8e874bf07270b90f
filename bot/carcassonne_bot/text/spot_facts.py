"""What the tile would do to claimed features at a spot, for the menu of spots."""

from collections.abc import Sequence

from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_bot.text.names import COLOUR_NAMES
from carcassonne_data import Colour, Kind
from carcassonne_engine import Cell, Position
from carcassonne_engine.insights import SpotFact, spot_facts

_CLOSES_YOURS: dict[Kind, Phrase] = {
    "road": later("closes your road, +{points}"),
    "city": later("closes your city, +{points}"),
    "monastery": later("closes your monastery, +{points}"),
    "garden": later("closes your garden, +{points}"),
}
_CLOSES: dict[Kind, Phrase] = {
    "road": later("closes a road, +{points} for {names}"),
    "city": later("closes a city, +{points} for {names}"),
    "monastery": later("closes a monastery, +{points} for {names}"),
    "garden": later("closes a garden, +{points} for {names}"),
}
_JOINS: dict[Kind, Phrase] = {
    "road": later("joins roads held by {names}"),
    "city": later("joins cities held by {names}"),
    "field": later("joins farms held by {names}"),
}
_EXTENDS_YOURS: dict[Kind, Phrase] = {
    "road": later("extends your road"),
    "city": later("extends your city"),
    "monastery": later("adds to your monastery"),
    "garden": later("adds to your garden"),
    "field": later("adds a city to your farm"),
}
_EXTENDS: dict[Kind, Phrase] = {
    "road": later("extends a road held by {names}"),
    "city": later("extends a city held by {names}"),
    "monastery": later("adds to a monastery held by {names}"),
    "garden": later("adds to a garden held by {names}"),
    "field": later("adds a city to a farm held by {names}"),
}


def describe_spot(
    tr: Locale, position: Position, cell: Cell, colours: Sequence[Colour]
) -> list[str]:
    """Such as `closes your road, +6`. What is true in only some of the rotations names them."""
    ways = sum(placement.cell == cell for placement in position.placements)
    said = []
    for fact in spot_facts(position, cell):
        text = _describe(tr, fact, position.seat, colours)
        if len(fact.rotations) < ways:
            text = tr.noted(text, tr.one_of(f"{degrees}°" for degrees in fact.rotations))
        said.append(text)
    return said


def _describe(tr: Locale, fact: SpotFact, mover: int, colours: Sequence[Colour]) -> str:
    names = [tr(COLOUR_NAMES[colours[seat]]) for seat in fact.holders if seat != mover]
    only_yours = not names
    if mover in fact.holders and fact.what == "closes":
        names.insert(0, tr.context("points are for", "you"))
    elif mover in fact.holders:
        names.insert(0, tr.context("a feature is held by", "you"))
    match fact.what:
        case "closes":
            phrases = _CLOSES_YOURS if only_yours else _CLOSES
        case "joins":
            phrases = _JOINS
        case "extends":
            phrases = _EXTENDS_YOURS if only_yours else _EXTENDS
    return tr(phrases[fact.kind], names=tr.all_of(names), points=fact.points)
