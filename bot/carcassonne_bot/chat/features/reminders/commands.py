"""Nudging a player and snoozing a reminder, and why either is refused."""

from typing import assert_never

from discord import app_commands

from carcassonne_bot.chat.core.controls import Control
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.links import Snooze, my_games_button
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.reminders.screens import snoozed
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.model import refusals
from carcassonne_bot.model.clock import StopReason
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.text.formatting import relative
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_bot.text.names import who

_WHY_NO_NUDGE: dict[StopReason, Phrase] = {
    "paused": later("I won't nudge {name}: the game is paused."),
    "parked": later("I won't nudge {name}: the game is parked."),
    "away": later("I won't nudge {name}: they are away."),
    "quiet": later("I won't nudge {name}: these are their quiet hours."),
    "locked_out": later("I won't nudge {name}: they cannot view this channel."),
    "held": later("I won't nudge {name}: I cannot post in this channel."),
    "unannounced": later("I won't nudge {name}: their turn is only just being posted."),
}


class Nudge(Control, verb="nudge"):
    game: GameRef


@app_commands.command(name="nudge", description="Send one more reminder to the player who is up")
@answers
async def nudge(request: Request) -> Screen:
    return await _nudge(request, await request.game_here())


async def press_nudge(request: Request, control: Nudge) -> Screen:
    table = await request.manager.view(control.game.id)
    table.require_turn(control.game.turn_seq)  # the button names who was up then
    return await _nudge(request, control.game.id)


async def _nudge(request: Request, game_id: GameId) -> Screen:
    tr = request.tr
    table = await request.manager.change(game_id, reminders.nudge, request.user_id)
    nudged = tr("I have nudged {name}.", name=who(tr, table.current))
    return Screen(nudged, [[my_games_button(tr)]])


async def snooze(request: Request, control: Snooze) -> Screen:
    game = control.game
    table = await request.manager.change(game.id, reminders.snooze, request.user_id, game.turn_seq)
    return snoozed(request.tr, table)


def explain_reminder_refusal(tr: Locale, refusal: refusals.ReminderRefusal) -> str:
    match refusal:
        case refusals.NudgeOwnTurn():
            return tr("It is your own turn. Choose a spot, or use `/carcassonne move`.")
        case refusals.NobodyToNudge():
            return tr("No person is holding the game up just now.")
        case refusals.NudgeWhileStopped(current, stop):
            return tr(_WHY_NO_NUDGE[stop], name=who(tr, current))
        case refusals.NudgeTooSoon(current, at):
            return tr(
                "{name} has been reminded. You can nudge them {when}.",
                name=who(tr, current),
                when=relative(at),
            )
        case refusals.NotYourReminder(current):
            return tr("Only {name} can snooze this reminder.", name=who(tr, current))
        case _:
            assert_never(refusal)
