"""Five private lessons of one move each, on the controls of a real move."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.core.links import StartLearning
from carcassonne_bot.chat.features.learn import buttons, handlers

FEATURE = Feature(
    commands=[handlers.learn],
    handlers=[
        on(StartLearning, handlers.start_learning),
        on(buttons.ShowLesson, handlers.show_lesson),
        on(buttons.ChooseLessonSpot, handlers.choose_spot),
        on(buttons.LessonMove, handlers.press_in_close_up),
    ],
    in_direct_messages=True,
)
