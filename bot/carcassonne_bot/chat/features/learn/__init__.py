"""Five private lessons of one move each."""

from carcassonne_bot.chat.core.learn_link import StartLearning

__all__ = ["StartLearning"]
