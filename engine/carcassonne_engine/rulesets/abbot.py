"""The Abbot: a figure for monasteries and gardens that can be called home early."""

from __future__ import annotations

from typing import TYPE_CHECKING

from carcassonne_engine.board import FeatureId
from carcassonne_engine.moves import Action, RecallAbbot
from carcassonne_engine.rulesets.ruleset import Recall, RuleSet
from carcassonne_engine.shapes import MONASTIC

if TYPE_CHECKING:
    from carcassonne_engine.position import Laid


def _offer(laid: Laid) -> list[Action]:
    feature_id = _feature_with_abbot(laid)
    if feature_id is None:
        return [*laid.claims("abbot", MONASTIC)]
    return [] if laid.board.features[feature_id].complete else [RecallAbbot()]


def _recall(laid: Laid, action: Action) -> Recall | None:
    feature_id = _feature_with_abbot(laid) if isinstance(action, RecallAbbot) else None
    if feature_id is None:
        return None
    position, pieces = laid.position, laid.board.pieces[feature_id]
    awards = position.rulebook.awards(laid.board, feature_id, pieces, position.players, "recalled")
    return Recall(feature_id, pieces, tuple(awards))


def _feature_with_abbot(laid: Laid) -> FeatureId | None:
    for feature_id, (piece, *_) in laid.board.pieces.items():
        if piece.figure == "abbot" and piece.seat == laid.position.seat:
            return feature_id
    return None


ABBOT = RuleSet(figures=(("abbot", 1),), offers=(_offer,), recalls=(_recall,))
