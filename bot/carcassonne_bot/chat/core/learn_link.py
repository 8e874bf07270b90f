"""The way into the lessons. Import it from here in the features that the lessons build on."""

from carcassonne_bot.chat.core.controls import Control


class StartLearning(Control, verb="learn"): ...
