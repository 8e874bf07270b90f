"""What the legend shows."""

from typing import Literal

from carcassonne_engine import Figure, Rules

LegendEntry = (
    Figure
    | Literal["road", "city", "monastery", "farmer", "in_hand", "projected"]
    | Literal["spot", "claimed_spot", "dead_square", "letter", "last_tile", "just_scored"]
)


def legend_entries(rules: Rules, *, aids: bool) -> list[LegendEntry]:
    """Only the figures that these rules have, and without `aids` none of their marks."""
    entries: list[LegendEntry] = ["road", "city", "monastery", "meeple"]
    if rules.farmers:
        entries.append("farmer")
    if "inns_cathedrals" in rules.sets:
        entries.append("big_meeple")
    if rules.abbot:
        entries.append("abbot")
    if "traders_builders" in rules.sets:
        entries += ["builder", "pig"] if rules.farmers else ["builder"]
    entries += ["in_hand", "spot", "letter", "last_tile", "just_scored"]
    if aids:
        entries += ["claimed_spot", "dead_square", "projected"]
    return entries
