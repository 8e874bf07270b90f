"""The end of a game, games at a real table, and striking a result."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.results import cards, record, strike
from carcassonne_bot.chat.features.results.cards import result_card
from carcassonne_bot.chat.features.results.ending import final_sums, post_ending
from carcassonne_bot.chat.features.results.explanations import explain_result_refusal
from carcassonne_bot.chat.features.results.placings import (
    AGAINST_ONESELF,
    ERASED_PLAYER,
    PROVISIONAL,
    rating,
)

__all__ = [
    "AGAINST_ONESELF",
    "ERASED_PLAYER",
    "FEATURE",
    "PROVISIONAL",
    "explain_result_refusal",
    "final_sums",
    "post_ending",
    "rating",
    "result_card",
]

FEATURE = Feature(
    commands=[record.record],
    admin_commands=[strike.strike],
    handlers=[
        on(cards.ConfirmResult, record.confirm, aside=True),
        on(cards.AskToDispute, record.ask_to_dispute, aside=True),
        on(cards.DisputeResult, record.dispute),
        on(cards.ConfirmSameResult, record.confirm_same),
        on(cards.RecordAnother, record.record_another),
        on(cards.StrikeResult, strike.confirm),
    ],
)
