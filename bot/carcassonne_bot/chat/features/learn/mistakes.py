"""For each lesson, why a move does not do what was asked. None means that it does."""

from typing import NamedTuple

from carcassonne_bot.text.locale import Locale
from carcassonne_data import Kind
from carcassonne_engine import Deploy, Feature, Outcome

_TOP = 0  # of a tile's sides


class Mistake(NamedTuple):
    reason: str
    wrong_spot: bool = False  # otherwise another rotation or figure mends it


def in_edges(tr: Locale, outcome: Outcome) -> Mistake | None:
    laid = outcome.laid
    if all(len(laid.board.cells_of(road)) == 1 for road in _feature_ids(outcome, "road")):
        reason = tr("That fits, field against field, but the road is no longer. Try an end of it.")
        return Mistake(reason, wrong_spot=True)
    if laid.rotated_tile.edges[_TOP] != "road":
        return Mistake(tr("Good spot! The road bends down, though. Press the other rotation."))
    return None


def in_road(tr: Locale, outcome: Outcome) -> Mistake | None:
    if not any(outcome.board.feature(road).complete for road in _feature_ids(outcome, "road")):
        reason = tr("That fits, but the road is still open. Try the spot where it runs out.")
        return Mistake(reason, wrong_spot=True)
    claimed = _claimed(outcome)
    if claimed is None:
        return Mistake(tr("That closes the road! Only a meeple scores, so put one on it."))
    if not claimed.complete:
        return Mistake(
            tr("Nearly! Your meeple is on a new road. Choose the one that leads to the monastery.")
        )
    return None


def in_city(tr: Locale, outcome: Outcome) -> Mistake | None:
    turn = outcome.turn
    if not turn.awards:
        reason = tr("That fits, but your city still has a gap in its wall. Try the spot above it.")
        return Mistake(reason, wrong_spot=True)
    if all(award.seat != turn.seat for award in turn.awards):
        reason = tr(
            "That closes a city, but the blue meeple holds it and would get the points."
            " Yours is the red one."
        )
        return Mistake(reason, wrong_spot=True)
    return None


def in_monastery(tr: Locale, outcome: Outcome) -> Mistake | None:
    (monastery,) = _feature_ids(outcome, "monastery")
    if gaps := len(outcome.board.feature(monastery).gaps):
        reason = tr.plural(
            "That fits, but the monastery would wait for {n} more tile. Look for a hole.",
            "That fits, but the monastery would wait for {n} more tiles. Look for a hole.",
            gaps,
        )
        return Mistake(reason, wrong_spot=True)
    if _claimed(outcome) is None:
        return Mistake(tr("That is the spot! Now put a meeple in the monastery, or nobody scores."))
    return None


def in_farm(tr: Locale, outcome: Outcome) -> Mistake | None:
    board, action = outcome.board, outcome.turn.move.action
    paying = [field for field in _feature_ids(outcome, "field") if board.cities_beside(field)]
    if not paying:
        reason = tr("That fits, but the road cuts those fields off from the cities. Try higher up.")
        return Mistake(reason, wrong_spot=True)
    if not isinstance(action, Deploy):
        return Mistake(tr("Good spot! Now choose a farm for your meeple, or nobody scores."))
    if outcome.laid.feature_of(action.segment).kind != "field":
        return Mistake(tr("Your meeple is on the road. A farmer goes on the grass beside it."))
    if outcome.laid.features[action.segment] not in paying:
        return Mistake(
            tr("Nearly! The road cuts that field off from the cities. Try the other side of it.")
        )
    return None


def _feature_ids(outcome: Outcome, kind: Kind) -> list[int]:
    """The features of this kind that the new tile is part of."""
    return [each for each in outcome.laid.features if outcome.board.feature(each).kind == kind]


def _claimed(outcome: Outcome) -> Feature | None:
    action = outcome.turn.move.action
    return outcome.laid.feature_of(action.segment) if isinstance(action, Deploy) else None
