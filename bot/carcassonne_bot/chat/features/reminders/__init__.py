"""Pings for the player who is up, the end of their time, and the timer that shows both."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.core.links import Snooze
from carcassonne_bot.chat.features.reminders import commands
from carcassonne_bot.chat.features.reminders.commands import Nudge, explain_reminder_refusal
from carcassonne_bot.chat.features.reminders.pinging import post_reminder
from carcassonne_bot.chat.features.reminders.posting import post_alert, post_time_up
from carcassonne_bot.chat.features.reminders.screens import past_reminder, reminder, time_up
from carcassonne_bot.chat.features.reminders.timer import timer_screen

__all__ = [
    "FEATURE",
    "Nudge",
    "explain_reminder_refusal",
    "past_reminder",
    "post_alert",
    "post_reminder",
    "post_time_up",
    "reminder",
    "time_up",
    "timer_screen",
]

FEATURE = Feature(
    commands=[commands.nudge],
    handlers=[on(Snooze, commands.snooze), on(Nudge, commands.press_nudge)],
    in_direct_messages=True,
)
