"""Traders & Builders: goods, the builder and the pig."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from carcassonne_engine.board import Piece
from carcassonne_engine.moves import Deploy
from carcassonne_engine.rulesets.ruleset import RuleSet
from carcassonne_engine.scoring import Award, Term, Terms, at_rate, majority

if TYPE_CHECKING:
    from carcassonne_engine.position import Laid, Position

GOODS: tuple[Literal["wine", "grain", "cloth"], ...] = ("wine", "grain", "cloth")
MOST_GOODS_POINTS = 10


def _offer_builder_and_pig(laid: Laid) -> Iterator[Deploy]:
    """The builder and the pig go only where their owner already has a meeple."""
    seat = laid.position.seat
    for segment, feature_id in enumerate(laid.features):
        pieces = laid.board.pieces.get(feature_id, ())
        if not any(piece.seat == seat and piece.is_follower for piece in pieces):
            continue
        feature = laid.board.features[feature_id]
        if feature.kind == "field":
            if laid.in_hand("pig"):
                yield Deploy("pig", segment)
        elif not feature.complete and laid.in_hand("builder"):
            yield Deploy("builder", segment)


def _extends_builders_feature(laid: Laid) -> bool:
    return not laid.position.extra_turn and any(
        piece.figure == "builder" and piece.seat == laid.position.seat
        for feature_id in laid.features
        for piece in laid.board.pieces.get(feature_id, ())
    )


def _pig_bonus(seat: int, pieces: tuple[Piece, ...], terms: Terms) -> Terms:
    if any(piece.figure == "pig" and piece.seat == seat for piece in pieces):
        return at_rate(terms, terms[0].each + 1, "pig")
    return terms


def _score_goods(position: Position) -> Iterator[Award]:
    for kind in GOODS:
        held = position.goods[kind]
        for seat in majority(held):
            yield Award(seat, "goods", "game_end", (Term(1, kind, MOST_GOODS_POINTS),), held, None)


TRADERS_BUILDERS = RuleSet(
    figures=(("builder", 1), ("pig", 1)),
    goods=GOODS,
    offers=(_offer_builder_and_pig,),
    farm_prices=(_pig_bonus,),
    extra_turns=(_extends_builders_feature,),
    final_awards=(_score_goods,),
)
