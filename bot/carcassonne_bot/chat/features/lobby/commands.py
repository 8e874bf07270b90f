"""Opening a lobby, and the controls on its card."""

from contextlib import suppress
from typing import Final

import discord
from discord import app_commands

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import one_of
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request, place_of
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.lobby import options, screens
from carcassonne_bot.chat.features.lobby.buttons import (
    ChooseColour,
    ChooseComputer,
    InviteGuests,
    Join,
    LeaveLobby,
    Rematch,
    Start,
)
from carcassonne_bot.games import people
from carcassonne_bot.games.seating import defaults, lobbies
from carcassonne_bot.model import setups
from carcassonne_bot.model.ids import ChannelId, UserId
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.place import Place
from carcassonne_bot.text import names
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import later
from carcassonne_data import COLOURS
from carcassonne_engine.computer import LEVELS

_BOT_INVITED = later("Other bots cannot play. To play against me, use the `computer` option.")
_LONGEST_ARCHIVE_MINUTES: Final = 10080


@app_commands.command(name="start", description="Open a game in this channel")
@app_commands.describe(
    invite="Someone to invite; the card lets you invite more",
    computer="Add a computer player, to play at once",
    preset=options.PRESET_HELP,
    timer=options.TIMER_HELP,
    clock=options.CLOCK_HELP,
    colour="The colour of your meeples",
    thread="Play in a new thread, so that this channel can hold many games",
)
@app_commands.choices(computer=options.LEVELS, preset=options.PRESETS, colour=options.COLOURS)
@app_commands.autocomplete(timer=options.suggest_timer, clock=options.suggest_clock)
@answers
async def start(
    request: Request,
    invite: discord.User | None = None,
    computer: str | None = None,
    preset: str | None = None,
    timer: str | None = None,
    clock: str | None = None,
    colour: str | None = None,
    thread: bool = False,
) -> Screen:
    manager, place = request.manager, request.place
    granted = request.interaction.app_permissions
    await access.require_bot_can_post(request, place, granted, opens_thread=thread)
    if invite is not None and invite.bot:
        raise Declined(request.tr(_BOT_INVITED))
    base = await defaults.default_setup(manager, request.guild_id)
    setup = options.chosen_setup(request.tr, base, preset, timer, clock)
    if invite is not None:
        request.charge("invitation")
    if thread:
        setups.check(setup)
        await lobbies.check_game_limits(manager, request.guild_id, request.user_id)
        request.charge("thread")
        place = await _open_thread(request)
    table = await lobbies.open_lobby(
        manager,
        place,
        request.member,
        setup,
        colour=options.colour_of(colour),
        invited=[Member(UserId(invite.id), invite.display_name)] if invite else [],
        computers=[one_of(computer, LEVELS)] if computer else [],
    )
    newcomer = await people.welcome(manager, request.user_id)
    return screens.opened(request.tr, table, elsewhere=thread, newcomer=newcomer)


async def _open_thread(request: Request) -> Place:
    tr, channel = request.tr, request.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Declined(
            tr("I can open a thread only in a text channel. Leave out `thread` to play right here.")
        )
    kind = (
        discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    )
    titles = [tr("Carcassonne")]  # the fallback, since AutoMod may refuse a person's name
    if host := names.cleaned(request.member.name):
        titles.insert(0, tr("Carcassonne with {host}", host=host))
    for title in titles:
        with suppress(discord.HTTPException):
            thread = await channel.create_thread(
                name=title, type=kind, auto_archive_duration=_LONGEST_ARCHIVE_MINUTES
            )
            with suppress(discord.HTTPException):  # the answer links to the thread anyway
                await thread.add_user(request.interaction.user)
            return place_of(request.guild_id, ChannelId(thread.id), thread)
    raise Declined(
        tr("Discord would not open a thread here. Leave out `thread` to play in the channel.")
    )


async def press_join(request: Request, control: Join) -> Screen | None:
    table = await lobbies.join(
        request.manager, control.game.id, request.member, revision=control.revision
    )
    if await people.welcome(request.manager, request.user_id):
        return screens.joined(request.tr, table, request.user_id, newcomer=True)
    return None


async def press_leave(request: Request, control: LeaveLobby) -> None:
    await request.manager.change(control.game.id, lobbies.leave, request.user_id)


async def press_start(request: Request, control: Start) -> None:
    manager, revision = request.manager, control.revision
    await manager.change(control.game.id, lobbies.start, request.user_id, revision, manager.rng)


async def choose_colour(request: Request, control: ChooseColour) -> None:
    colour = one_of(request.value, COLOURS)
    await request.manager.change(control.game.id, lobbies.choose_colour, request.user_id, colour)


async def choose_guests(request: Request, control: InviteGuests) -> None:
    guests = request.chosen_people
    if request.chosen_bots:
        raise Declined(request.tr(_BOT_INVITED))
    request.charge("invitation", len(guests))
    await request.manager.change(control.game.id, lobbies.invite, request.user_id, guests)


async def choose_computer(request: Request, control: ChooseComputer) -> None:
    if request.value == "remove":
        await request.manager.change(control.game.id, lobbies.remove_computer, request.user_id)
    else:
        level = one_of(request.value, LEVELS)
        await request.manager.change(control.game.id, lobbies.add_computer, request.user_id, level)


async def press_rematch(request: Request, control: Rematch) -> Screen:
    place = request.place
    await access.require_bot_can_post(request, place, request.interaction.app_permissions)
    ended = await request.manager.view(control.game.id)
    if await _is_invited_here(request):  # another player has already opened the rematch
        table = await lobbies.join(request.manager, await request.game_here(), request.member)
        return screens.joined(request.tr, table, request.user_id, newcomer=False)
    request.charge("invitation", len(lobbies.rematch_guests(ended, request.user_id)))
    table = await lobbies.rematch(request.manager, ended, place, request.member)
    return screens.opened(request.tr, table, elsewhere=False, newcomer=False)


async def _is_invited_here(request: Request) -> bool:
    table = await request.table_if_any()
    if table is None or table.state.status != "lobby":
        return False
    return (
        request.user_id in table.state.invited or table.state.seat_of(request.user_id) is not None
    )
