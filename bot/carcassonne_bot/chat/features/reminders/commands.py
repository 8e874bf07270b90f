"""Nudging a player, and snoozing a reminder."""

from discord import app_commands

from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.reminders import screens
from carcassonne_bot.chat.features.reminders.screens import Snooze
from carcassonne_bot.games.timing import reminders


@app_commands.command(name="nudge", description="Send one more reminder to the player who is up")
@answers
async def nudge(request: Request) -> Screen:
    game_id = await request.game_here()
    return screens.nudged(
        request.tr, await request.manager.change(game_id, reminders.nudge, request.user_id)
    )


async def snooze(request: Request, control: Snooze) -> Screen:
    manager, user_id = request.manager, request.user_id
    return screens.snoozed(
        request.tr,
        await manager.change(control.game.id, reminders.snooze, user_id, control.game.turn_seq),
    )
