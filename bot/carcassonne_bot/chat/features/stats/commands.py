"""Looking up a player's statistics and the leaderboard."""

from contextlib import suppress

import discord
from discord import app_commands

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import NETWORK_ERRORS, Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features import results
from carcassonne_bot.chat.features.stats import screens
from carcassonne_bot.chat.features.stats.screens import (
    ShareLeaderboard,
    ShareStats,
    ShowLeaderboard,
)
from carcassonne_bot.games.results import statistics
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.person import Member
from carcassonne_bot.text.errors import Declined


@app_commands.command(name="stats", description="A player's games, wins and scores in this server")
@app_commands.describe(
    player="Whose stats; yours if you leave it out", against="Add the head-to-head with this player"
)
@answers
async def show_stats(
    request: Request, player: discord.User | None = None, against: discord.User | None = None
) -> Screen:
    subject = Member(UserId(player.id), player.display_name) if player else request.member
    rival = Member(UserId(against.id), against.display_name) if against else None
    return await _stats(request, subject, rival)


@app_commands.command(name="leaderboard", description="This server's players, by rating")
@answers
async def show_leaderboard(request: Request) -> Screen:
    return await _leaderboard(request, 0)


async def turn_page(request: Request, control: ShowLeaderboard) -> Screen:
    return await _leaderboard(request, control.page)


async def share_stats(request: Request, control: ShareStats) -> None:
    user_id, rival_id = control.user_id, control.rival_id
    _allow_sharing(request)
    rival = await _member(request, rival_id) if rival_id else None
    await _share(request, await _stats(request, await _member(request, user_id), rival))


async def share_leaderboard(request: Request, control: ShareLeaderboard) -> None:
    _allow_sharing(request)
    await _share(request, await _leaderboard(request, control.page))


def _allow_sharing(request: Request) -> None:
    access.require_can_post(request)
    request.charge("share")


async def _share(request: Request, screen: Screen) -> None:
    await request.tell_everyone(screens.public(request.tr, screen, request.member.name))


async def _member(request: Request, user_id: UserId) -> Member:
    """A control holds only the id. Discord is asked for the name of someone who has no result."""
    if user_id == request.user_id:
        return request.member
    name = await statistics.stored_name(request.manager, request.guild_id, user_id)
    if not name and request.interaction.guild is not None:
        with suppress(discord.HTTPException, *NETWORK_ERRORS):
            name = (await request.interaction.guild.fetch_member(user_id)).display_name
    return Member(user_id, name or "")


async def _stats(request: Request, player: Member, rival: Member | None) -> Screen:
    rival_id = rival.user_id if rival else None
    if player.user_id == rival_id:
        raise Declined(results.AGAINST_ONESELF)
    found = await statistics.stats(request.manager, request.guild_id, player.user_id, rival_id)
    return screens.stats(request.tr, found, player, rival)


async def _leaderboard(request: Request, page: int) -> Screen:
    return screens.leaderboard(
        request.tr,
        await statistics.leaderboard(request.manager, request.guild_id, request.user_id, page),
    )
