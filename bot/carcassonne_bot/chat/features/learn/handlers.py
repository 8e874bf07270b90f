"""`/carcassonne learn`, and what the lessons' controls do."""

from dataclasses import replace

from discord import app_commands

from carcassonne_bot.chat.core.controls import Item, main_button
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.links import PlayGame, StartLearning
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.learn import screens
from carcassonne_bot.chat.features.learn.buttons import ChooseLessonSpot, LessonMove, ShowLesson
from carcassonne_bot.chat.features.learn.lessons import LESSONS, LessonName, game_of, lesson_after
from carcassonne_bot.chat.features.lobby import PlayComputer
from carcassonne_bot.chat.features.move import Draft, chosen_action, read_cell
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.seat import Seat
from carcassonne_engine import Move, Outcome


@app_commands.command(name="learn", description="Learn to play in five moves, privately")
@answers
async def learn(request: Request) -> Screen:
    return await start_learning(request, StartLearning())


async def start_learning(request: Request, _: StartLearning) -> Screen:
    return screens.board(request.tr, "edges", _seats(request))


async def show_lesson(request: Request, control: ShowLesson) -> Screen:
    return screens.board(request.tr, control.lesson, _seats(request))


async def choose_spot(request: Request, control: ChooseLessonSpot) -> Screen:
    name = control.lesson
    move = Draft.at("move", game_of(name).position, read_cell(request.value), aids=True).move
    _outcome(name, move)
    return screens.close_up(request.tr, name, _seats(request), move)


async def press_in_close_up(request: Request, control: LessonMove) -> Screen:
    tr, name, seats = request.tr, control.lesson, _seats(request)
    move = Move(control.draft.placement, chosen_action(request, control.draft.action))
    outcome = _outcome(name, move)
    if control.step != "confirm":
        return screens.close_up(tr, name, seats, move)
    mistake = LESSONS[name].find_mistake(tr, outcome)
    if mistake and mistake.wrong_spot:
        return screens.board(tr, name, seats, mistake.reason)
    if mistake:
        return screens.close_up(tr, name, seats, move, mistake.reason)
    screen = screens.success(tr, name, seats, game_of(name).after(outcome).position)
    if lesson_after(name):
        return screen
    invitation, buttons = await _way_to_a_game(request)
    ready = tr("**You are ready!** Most points when the tiles run out wins.")
    return replace(screen, text=lines(screen.text, "", ready, invitation), rows=[buttons])


async def _way_to_a_game(request: Request) -> tuple[str | None, list[Item]]:
    tr, table = request.tr, await request.table_if_any()
    if not request.guild_id:
        return tr("Open a game in a server with `/carcassonne start`."), []
    if table is None or table.state.seat_of(request.user_id) is None:
        with_friends = tr("To play with friends, use `/carcassonne start`.")
        return with_friends, [main_button(tr("Play the computer"), PlayComputer("easy"))]
    if table.state.status == "lobby":
        return tr("Your game here begins when someone presses **Start** on its card."), []
    return None, [main_button(tr("Back to my game"), PlayGame(GameRef(table.state.id)))]


def _outcome(name: LessonName, move: Move) -> Outcome:
    """Refuses a move that no control offers."""
    position = game_of(name).position
    outcome = position.lay(move.placement).resolve(move.action)
    if move.placement not in position.placements:
        raise BadControl
    return outcome


def _seats(request: Request) -> list[Seat]:
    """The learner, and a rival who goes by their colour."""
    return [Seat(0, request.user_id, request.member.name, "red"), Seat(1, None, "", "blue")]
