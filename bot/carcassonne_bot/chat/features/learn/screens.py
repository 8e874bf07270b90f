"""A lesson's board, its close-up and its result."""

from collections.abc import Sequence

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.controls import button, main_button, menu
from carcassonne_bot.chat.core.screen import Picture, Screen, lines
from carcassonne_bot.chat.features.learn.buttons import ChooseLessonSpot, LessonMove, ShowLesson
from carcassonne_bot.chat.features.learn.lessons import (
    LESSONS,
    LessonName,
    game_of,
    lesson_after,
    number_of,
)
from carcassonne_bot.chat.features.move import CloseUpControls, Draft, close_up_screen, spot_options
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import alt_text, moves
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Move, Position
from carcassonne_engine.insights import claimed_spots
from carcassonne_renderer import spots


def board(tr: Locale, name: LessonName, seats: Sequence[Seat], reason: str | None = None) -> Screen:
    """`reason` says what was wrong with the last try."""
    lesson, position = LESSONS[name], game_of(name).position
    text = lines(_heading(tr, name), _try_again(reason) or tr(lesson.rule), _task(tr, name))
    options = spot_options(tr, position, seats, aids=True)
    players = pictures.players_in(tr, seats)
    picture = Picture(
        "board.png",
        alt_text.board(tr, position, seats, len(spots(position))),
        lambda draw: draw.turn(position, players, claimed=claimed_spots(position)),
    )
    return Screen(text, [[menu(tr("Choose a spot"), ChooseLessonSpot(name), options)]], [picture])


def close_up(
    tr: Locale, name: LessonName, seats: Sequence[Seat], move: Move, reason: str | None = None
) -> Screen:
    controls = CloseUpControls(
        rotate=lambda move: LessonMove(name, "rotate", Draft("move", *move)),
        figure=lambda move: LessonMove(name, "figure", Draft("move", *move)),
        confirm=lambda move: LessonMove(name, "confirm", Draft("move", *move)),
        last_row=[button(tr("All spots"), ShowLesson(name))],
    )
    position, note = game_of(name).position, _try_again(reason) or _task(tr, name)
    # Without aids: a projected gain beside the real points would puzzle a beginner.
    return close_up_screen(
        tr, position, seats, Draft("move", *move), controls, aids=False, note=note
    )


def success(tr: Locale, name: LessonName, seats: Sequence[Seat], after: Position) -> Screen:
    awards = after.final_awards() if after.over else after.turns[-1].awards
    text = lines(
        _heading(tr, name), f"✅ {tr(LESSONS[name].success)}", moves.award_lines(tr, awards, seats)
    )
    buttons = []
    if following := lesson_after(name):
        label = tr("Next: {lesson}", lesson=tr(LESSONS[following].title))
        buttons.append(main_button(label, ShowLesson(following)))
    return Screen(text, [buttons], [_result_picture(tr, name, seats, after)])


def _result_picture(
    tr: Locale, name: LessonName, seats: Sequence[Seat], after: Position
) -> Picture:
    players = pictures.players_in(tr, seats)
    if LESSONS[name].about_farms:
        alt = alt_text.farms(tr, after, seats, totals=True)
        return Picture("farms.png", alt, lambda draw: draw.farms(after, players))
    alt = alt_text.board(tr, after, seats)
    return Picture("board.png", alt, lambda draw: draw.board(after, players))


def _heading(tr: Locale, name: LessonName) -> str:
    return "### " + tr(
        "Lesson {number} of {total}: {title}",
        number=number_of(name),
        total=len(LESSONS),
        title=tr(LESSONS[name].title),
    )


def _task(tr: Locale, name: LessonName) -> str:
    return f"🎯 **{tr(LESSONS[name].task)}**"


def _try_again(reason: str | None) -> str | None:
    return f"💡 {reason}" if reason else None
