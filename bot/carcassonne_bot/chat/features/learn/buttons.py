"""The controls of the lessons. Nothing is stored: each one names its lesson."""

from typing import Literal

from carcassonne_bot.chat.core.controls import Control
from carcassonne_bot.chat.features.learn.lessons import LessonName
from carcassonne_bot.chat.features.move import Draft


class ShowLesson(Control, verb="lesson"):
    lesson: LessonName


class ChooseLessonSpot(Control, verb="lesson_spot"):
    lesson: LessonName


class LessonMove(Control, verb="lesson_move"):
    lesson: LessonName
    step: Literal["rotate", "figure", "confirm"]
    draft: Draft
