"""The club's card: in its home for everyone, or privately for whoever asks."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from carcassonne_bot.chat.core import access, fingerprints
from carcassonne_bot.chat.core.club_delivery import ClubDelivery, ToSave
from carcassonne_bot.chat.core.controls import button, main_button
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.links import StartLearning, my_games_button
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import LONGEST_TEXT, Screen, lines, text_length
from carcassonne_bot.chat.features import lobby, seasons
from carcassonne_bot.chat.features.club.finder import OpenFinder
from carcassonne_bot.chat.features.club.venue import NewTable
from carcassonne_bot.games.club import card, finder, listings
from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import GuildId
from carcassonne_bot.model.place import Place
from carcassonne_bot.text import names, setup_summary
from carcassonne_bot.text.locale import Locale

_MOST_NAMED = 3


@app_commands.command(name="club", description="Open tables, games to watch and the season")
@answers
async def show_club(request: Request) -> Screen:
    return await _card(
        request.tr, request.manager, request.guild_id, partial(access.can_view, request)
    )


async def show_card(delivery: ClubDelivery) -> ToSave:
    home = delivery.place
    club = await card.club_of(delivery.manager, home.guild_id)
    if club.home_id != home.channel_id:
        return None

    async def may_list(place: Place) -> bool:
        return delivery.probe.all_can_view(place, readers_of=home)

    tr, with_names = delivery.tr, delivery.sender.with_names
    screen = await _card(tr, delivery.manager, home.guild_id, may_list, with_names=with_names)
    shown = fingerprints.fingerprint(screen)
    if club.card_id is not None and shown == club.card_fingerprint:
        return None
    card_id = await delivery.keep_current(club.card_id, screen)
    if card_id != club.card_id and delivery.probe.may_pin(home):
        with suppress(discord.HTTPException):
            await delivery.sender.pin(card_id)
    return partial(
        card.note_shown, at=delivery.row.destination, message_id=card_id, fingerprint=shown
    )


async def _card(
    tr: Locale,
    manager: GameManager,
    guild_id: GuildId,
    may_list: Callable[[Place], Awaitable[bool]],
    *,
    with_names: bool = True,
) -> Screen:
    open_tables, to_watch = await listings.listing(manager, guild_id, may_list)
    if not with_names:
        for table in (*open_tables, *to_watch):
            table.forget_names()
    waiting = sum([await may_list(e.venue) for e in await finder.ready_in(manager, guild_id)])
    found = await seasons.on_club_card(tr, manager, guild_id, with_names=with_names)
    running = [season for season in found if await may_list(season.place)]
    heading = lines(
        "## " + tr("🏰 The Carcassonne club"),
        _waiting(tr, waiting),
        (season.line for season in running),
    )
    listed = open_tables[: listings.MOST_LISTED]
    while True:
        text = lines(
            heading, _open_tables(tr, listed, len(open_tables)), _games_to_watch(tr, to_watch)
        )
        if text_length(text) <= LONGEST_TEXT or not (to_watch or listed):
            break
        (to_watch or listed).pop()  # games to watch give way first
    joins = [
        lobby.join_button(tr("Join table {number}", number=number), table.state)
        for number, table in enumerate(listed, 1)
    ]
    actions = [
        main_button(tr("Find me a game"), OpenFinder()),
        button(tr("New table"), NewTable()),
        my_games_button(tr),
        button(tr("Learn"), StartLearning()),
    ]
    return Screen(text, [actions, joins, [season.button for season in running]])


def _waiting(tr: Locale, people: int) -> str:
    if not people:
        return tr("Play a move at a time, whenever it suits you.")
    return tr.plural(
        "{n} person is waiting to be found a game.",
        "{n} people are waiting to be found a game.",
        people,
    )


def _open_tables(tr: Locale, tables: Sequence[Table], in_all: int) -> list[str]:
    if not tables:
        return []
    rows = ["### " + tr("Open tables")]
    for number, table in enumerate(tables, 1):
        rows.append(f"**{number}.** {_players(tr, table)} {names.url(table.state.link)}")
        rows.append("-# " + setup_summary.in_brief(tr, table.setup, table.state.seats_wanted))
    if unlisted := in_all - len(tables):
        more = tr.plural(
            "{n} more is listed as these fill.", "{n} more are listed as these fill.", unlisted
        )
        rows.append(f"-# {more}")
    return rows


def _games_to_watch(tr: Locale, tables: Sequence[Table]) -> list[str]:
    if not tables:
        return []
    rows = ["### " + tr("Games to watch")]
    for table in tables:
        # The channel, not the newest board, which changes with every move.
        link = names.url(table.state.link._replace(message_id=None))
        link_names_players = table.state.posted.thread_name is not None
        rows.append(link if link_names_players else f"{_players(tr, table)} {link}")
    return rows


def _players(tr: Locale, table: Table) -> str:
    named = [names.escaped(tr, names.short_name(tr, seat)) for seat in table.seats]
    return names.short_list(tr, named, _MOST_NAMED)
