"""Who may see which game, and what the bot itself may do in a channel."""

from __future__ import annotations

import discord

from carcassonne_bot.chat.core import problems
from carcassonne_bot.chat.core.access_probe import needed_permissions
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.games import channels, people
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import ChannelId, GameId
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.text.errors import Declined

_UNKNOWN_CHANNEL = 10003
# To post in a channel, open a thread on that post, and run a game in it.
_TO_HOST = [
    *needed_permissions(in_thread=False),
    "create_public_threads",
    "read_message_history",
    "send_messages_in_threads",
]


def invite_permissions() -> discord.Permissions:
    return discord.Permissions(**dict.fromkeys([*_TO_HOST, "pin_messages"], True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=invite_permissions())


async def require_bot_can_post(
    request: Request,
    place: Place,
    granted: discord.Permissions,
    *,
    opens_thread: bool = False,
) -> None:
    """Decline unless the bot, with these permissions, can run a game in a place."""
    client = request.interaction.client
    if client.is_ready() and client.get_guild(request.guild_id) is None:
        link = invite_link(request.interaction.application_id)
        raise Declined(request.tr(problems.NO_BOT_USER, link=link))
    in_thread = place.parent_id is not None
    needed = _needed(in_thread=in_thread, opens_thread=opens_thread and not in_thread)
    missing = [name for name in needed if not getattr(granted, name)]
    if missing and not granted.administrator:
        raise Declined(problems.missing_permissions(request.tr, missing))
    # Commands reach the bot from a private thread even when it may not post there.
    if place.private and not granted.manage_threads and client.user is not None:
        try:
            await client.http.get_thread_member(place.channel_id, client.user.id)
        except (discord.NotFound, discord.Forbidden):
            raise Declined(request.tr(problems.NOT_IN_THREAD)) from None


def require_bot_can_host(
    request: Request, place: Place, *, threads: bool = True
) -> discord.TextChannel:
    """Decline unless this is a text channel where the bot can post, and open threads by itself."""
    tr, guild = request.tr, request.interaction.guild
    channel = guild and guild.get_channel(place.channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise Declined(tr("That needs a text channel: not a thread, a forum or a voice channel."))
    needed = _TO_HOST if threads else needed_permissions(in_thread=False)
    granted = channel.permissions_for(channel.guild.me)
    if missing := [name for name in needed if not getattr(granted, name)]:
        raise Declined(tr.labelled(channel.mention, problems.missing_permissions(tr, missing)))
    return channel


def require_can_post(request: Request) -> None:
    """The bot posts for someone only where they could post themselves."""
    granted = request.interaction.permissions
    in_thread = isinstance(request.interaction.channel, discord.Thread)
    if not (granted.send_messages_in_threads if in_thread else granted.send_messages):
        raise Declined(request.tr(problems.MAY_NOT_POST))


async def require_can_view(request: Request, game_id: GameId) -> None:
    """A game that the asker cannot see is answered exactly like one that does not exist."""
    place, plays_there = await channels.locate(request.manager, game_id, request.user_id)
    if not await can_view(request, place, plays_there=plays_there):
        raise Refused(refusals.UnknownGame())


async def my_games(request: Request, *, to_move: bool = False) -> list[Table]:
    """Summaries of the asker's unfinished games, those that wait for them first.

    In a server they are that server's, and in a direct message those of all servers.
    """
    guild_id = request.guild_id or None
    tables = await people.games_of(request.manager, guild_id, request.user_id, to_move=to_move)
    visible = []
    for table in tables:
        try:
            is_visible = await can_view(request, table.state.place, plays_there=True)
        except discord.HTTPException:  # go by the last check, so that no waiting turn is hidden
            seat = table.state.seat_of(request.user_id)
            is_visible = seat is not None and not seat.locked_out
        if is_visible:
            visible.append(table)
    return visible


async def can_view(request: Request, place: Place, *, plays_there: bool = False) -> bool:
    """Whether the asker can view a game's channel.

    Of one that is deleted or hidden from the bot nothing is known: its players and moderators
    keep sight of the game.
    """
    if not request.guild_id:
        return plays_there and await _is_still_there(request, place)
    if place.guild_id != request.guild_id:
        return False
    if place.channel_id == request.channel_id:
        return True
    guild, member = request.interaction.guild, request.interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return False
    channel = guild.get_channel(place.parent_id or place.channel_id)
    if channel is None or channel.id in request.probe.hidden:
        return plays_there or request.interaction.permissions.manage_guild
    permissions = channel.permissions_for(member)
    if not permissions.view_channel:
        return False
    if not place.private or permissions.manage_threads:
        return True
    try:
        await request.interaction.client.http.get_thread_member(place.channel_id, member.id)
    except discord.HTTPException as error:
        return plays_there and error.code == _UNKNOWN_CHANNEL
    return True


async def _is_still_there(request: Request, place: Place) -> bool:
    """A direct message says nothing of the sender's servers, so Discord has to be asked."""
    if request.interaction.client.get_guild(place.guild_id) is None:
        return False
    try:
        found = await request.probe.player_access(place, request.user_id, request.known_members)
    except (discord.Forbidden, discord.NotFound) as error:
        return error.code == _UNKNOWN_CHANNEL
    return found == "can_view"


def channel_name(request: Request, channel_id: ChannelId) -> str | None:
    """None for one that is archived, deleted, or hidden from the bot."""
    guild = request.interaction.guild
    channel = guild and guild.get_channel_or_thread(channel_id)
    return channel.name if channel and channel.id not in request.probe.hidden else None


def _needed(*, in_thread: bool, opens_thread: bool) -> list[str]:
    needed = needed_permissions(in_thread=in_thread or opens_thread)
    return [*needed, "create_public_threads"] if opens_thread else needed
