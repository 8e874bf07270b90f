"""Points, with their sums spelled out."""

from collections.abc import Mapping

from carcassonne_bot.text.formatting import counted
from carcassonne_engine import Award, AwardKind, Modifier, Term
from carcassonne_engine.insights import total_points

KIND_NAMES: dict[AwardKind, tuple[str, str]] = {
    "road": ("road", "roads"),
    "city": ("city", "cities"),
    "monastery": ("monastery", "monasteries"),
    "garden": ("garden", "gardens"),
    "field": ("farm", "farms"),
    "goods": ("goods", "goods"),
}
_MODIFIERS: dict[Modifier, str] = {
    "inn": "inn",
    "cathedral": "cathedral",
    "two_tile_city": "two-tile rule",
    "pig": "pig",
}


def award_subject(award: Award) -> str:
    """Such as `city`, `unfinished road` or `farm`."""
    name = KIND_NAMES[award.kind][0]
    if award.cause == "recalled":
        return f"abbot from a {name}"
    if award.cause == "game_end" and award.kind not in ("field", "goods"):
        return f"unfinished {name}"
    return name


def award_sum(award: Award) -> str:
    """Such as `city: 3 tiles × 2 + 1 pennant × 2 = 8`."""
    return f"{award_subject(award)}: {terms_sum(award.terms)}"


def terms_sum(terms: tuple[Term, ...]) -> str:
    modifier = next((_MODIFIERS[term.modifier] for term in terms if term.modifier), None)
    text = f"{' + '.join(map(_term, terms))} = {total_points(terms)}"
    return f"{text} ({modifier})" if modifier else text


def by_kind(points: Mapping[AwardKind, int]) -> str:
    """Such as `roads 7 · cities 20`."""
    parts = [f"{names[1]} {points[kind]}" for kind, names in KIND_NAMES.items() if points.get(kind)]
    return " · ".join(parts)


def _term(term: Term) -> str:
    if term.unit in ("wine", "grain", "cloth"):
        return f"most {term.unit}"
    plural = "cities" if term.unit == "city" else None
    return f"{counted(term.number, term.unit, plural)} × {term.each}"
