"""The organiser chooses the club's channels."""

from typing import Literal

import discord
from discord import app_commands

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import Control, button
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.games.club import card
from carcassonne_bot.model.club import Club
from carcassonne_bot.model.ids import ChannelId
from carcassonne_bot.model.place import Place
from carcassonne_bot.text import names
from carcassonne_bot.text.errors import Declined


class StopUsing(Control, verb="club_off"):
    channel: Literal["home", "games", "results"]


@app_commands.command(name="club", description="Give the club a home, with a card of open tables")
@app_commands.describe(
    home="The channel for the card; at first, this one",
    results="A channel for the result of every game",
    games="A channel for the games' threads, if not the home",
)
@answers
async def set_up_club(
    request: Request,
    home: discord.TextChannel | None = None,
    results: discord.TextChannel | None = None,
    games: discord.TextChannel | None = None,
) -> Screen:
    request.require_moderator()
    club = await card.club_of(request.manager, request.guild_id)
    home_id = ChannelId(home.id) if home else club.home_id or request.channel_id
    games_id = ChannelId(games.id) if games else club.games_id
    results_id = ChannelId(results.id) if results else club.results_id
    for channel_id in filter(None, (home_id, games_id, results_id)):
        place = Place(request.guild_id, channel_id)
        if not await access.can_view(request, place):
            raise Declined(request.tr("Choose channels that you and I can both view."))
        access.require_bot_can_host(request, place, threads=channel_id == (games_id or home_id))
    club = await card.set_channels(
        request.manager, request.guild_id, home_id=home_id, games_id=games_id, results_id=results_id
    )
    return _summary(request, club)


async def stop_using(request: Request, control: StopUsing) -> Screen:
    request.require_moderator()
    club = await card.club_of(request.manager, request.guild_id)
    club = await card.set_channels(
        request.manager,
        request.guild_id,
        home_id=None if control.channel == "home" else club.home_id,
        games_id=None if control.channel == "games" else club.games_id,
        results_id=None if control.channel == "results" else club.results_id,
    )
    return _summary(request, club)


def _summary(request: Request, club: Club) -> Screen:
    tr, facts, buttons = request.tr, [], []
    if club.home_id:
        facts.append(tr("The club's card is in {channel}.", channel=names.channel(club.home_id)))
        buttons.append(button(tr("Remove the card"), StopUsing("home")))
        if not request.probe.may_pin(Place(club.guild_id, club.home_id)):
            facts.append("-# " + tr("Pin it, so that people find it: I may not pin there."))
    else:
        facts.append(tr("The club has no card. Everyone can still use `/carcassonne club`."))
    if club.games_id:
        facts.append(
            tr("Its games get threads in {channel}.", channel=names.channel(club.games_id))
        )
        buttons.append(button(tr("No channel for games"), StopUsing("games")))
    if club.results_id:
        facts.append(
            tr(
                "Results go to {channel}, for games that all its readers can see.",
                channel=names.channel(club.results_id),
            )
        )
        buttons.append(button(tr("Stop posting results"), StopUsing("results")))
    else:
        facts.append(tr("To have every result posted, give this command a `results` channel."))
    facts.append(tr("`/carcassonne-admin season` opens a league or a cup."))
    return Screen(lines(facts), [buttons])
