"""Finding the ruling that answers a question."""

from carcassonne_bot.chat.features.referee.rulings import (
    ask,
    follow_ups,
    listed,
    ruling,
    suggest,
    topic_named,
    translatable_texts,
)

__all__ = ["ask", "follow_ups", "listed", "ruling", "suggest", "topic_named", "translatable_texts"]
