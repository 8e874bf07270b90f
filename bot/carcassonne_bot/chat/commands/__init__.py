"""Slash commands, and the handlers of the controls that they lead to.

Each module lists its own in `COMMANDS` and `HANDLERS`. They read the request, call the game
manager, and return a screen; rules and sentences live elsewhere. discord.py reads the
annotations of commands at run time, so these modules do not postpone them.
"""

import discord
from discord import app_commands

from carcassonne_bot.chat.commands import (
    admin,
    help,
    lobby,
    lookups,
    move,
    pace,
    privacy,
    record,
    rules,
    seats,
    setup,
    statistics,
    strike,
    vote,
)
from carcassonne_bot.chat.request import Handler

_FOR_PLAYERS = (lobby, seats, move, lookups, rules, help, pace, vote, statistics, record, privacy)


def groups() -> list[app_commands.Group]:
    players = _group("carcassonne", "Play Carcassonne, a move at a time")
    for module in _FOR_PLAYERS:
        for command in module.COMMANDS:
            players.add_command(command)
    moderators = _group("carcassonne-admin", "Look after this server's games of Carcassonne")
    moderators.default_permissions = discord.Permissions(manage_guild=True)
    for command in (*admin.COMMANDS, *strike.COMMANDS):
        moderators.add_command(command)
    return [players, moderators]


def handlers() -> dict[str, Handler]:
    modules = (*_FOR_PLAYERS, setup, admin, strike)
    return {each.control.verb: each for module in modules for each in module.HANDLERS}


def _group(name: str, description: str) -> app_commands.Group:
    # Only where the bot is a member: elsewhere it could not post boards and reminders.
    return app_commands.Group(
        name=name,
        description=description,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
