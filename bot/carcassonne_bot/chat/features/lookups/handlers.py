"""The three verbs by which every lookup is shown, stepped through and shared."""

import asyncio
from dataclasses import replace

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import ControlId
from carcassonne_bot.chat.core.lookup_link import LookupKey, ShowLookup
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.lookups import choosers, paging, replay_search, sentences
from carcassonne_bot.chat.features.lookups.context import (
    ChooseLookup,
    LookupContext,
    LookupResult,
    ShareLookup,
)
from carcassonne_bot.chat.features.lookups.views import answer, lookup_at, other_views
from carcassonne_bot.games import channels
from carcassonne_bot.games.seating import defaults
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.text.errors import Declined


async def show(request: Request, game_id: GameId | None, address: LookupKey) -> Screen:
    """The caller has made sure that the asker can see the game."""
    asked, sheet = await _answer(request, game_id, address)
    views = other_views(asked)
    return paging.private(asked, sheet, views, in_its_channel=_in_its_channel(request, asked))


async def show_here(request: Request, address: LookupKey) -> Screen:
    """Of this channel's game; or of its last, in a thread or for someone with no other to mean."""
    game_id = await channels.active_game(request.manager, request.channel_id)
    if game_id is None:
        in_thread = request.place.parent_id is not None
        about_a_game = lookup_at(request.tr, address).needs == "play"
        if in_thread or (about_a_game and not await access.my_games(request)):
            game_id = await channels.last_game(request.manager, request.channel_id)
    return await show(request, game_id, address)


async def show_finished(request: Request, found: list[replay_search.Found]) -> Screen:
    asked = await _without_game(request, LookupKey("replay"))
    return paging.private(
        asked, choosers.finished_games(request.tr, found), (), in_its_channel=False
    )


async def look(request: Request, control: ShowLookup) -> Screen:
    return await show(request, control.game.id, control.address)


async def browse(request: Request, _: ChooseLookup) -> Screen:
    chosen = ShowLookup.read(ControlId.parse(request.value))
    if chosen.game.id:
        await access.require_can_view(request, chosen.game.id)
    return await look(request, chosen)


async def share(request: Request, control: ShareLookup) -> None:
    access.require_can_post(request)
    request.charge("share")
    asked, sheet = await _answer(request, control.game.id, control.address)
    if not _in_its_channel(request, asked):
        raise Declined(sentences.SHARE_ELSEWHERE)
    if not sheet.worth_sharing:
        raise Declined(sentences.NOTHING_TO_SHARE)
    await request.tell_everyone(paging.public(asked, sheet, request.member.name))


async def _answer(
    request: Request, game_id: GameId | None, address: LookupKey
) -> tuple[LookupContext, LookupResult]:
    lookup = lookup_at(request.tr, address)
    if not game_id:
        asked = await _without_game(request, address)
        return asked, await _which_game(request, asked)
    if lookup.draws:
        request.require_quota("picture")
    table = await request.manager.view(game_id)
    if lookup.applies(table):
        request.charge("picture", lookup.extra_pictures)
    asked = LookupContext(request.tr, address, request.user_id, table.setup, table)
    # Several lookups play the game through again, or try every tile on every square.
    return asked, await asyncio.to_thread(answer, asked)


async def _without_game(request: Request, address: LookupKey) -> LookupContext:
    setup = await defaults.default_setup(request.manager, request.guild_id)
    return LookupContext(request.tr, address, request.user_id, setup)


async def _which_game(request: Request, asked: LookupContext) -> LookupResult:
    if asked.address.view == "replay":
        return choosers.finished_games(request.tr, await replay_search.search(request))
    own = await access.my_games(request)
    if lookup_at(request.tr, asked.address).needs == "nothing":
        sheet = answer(asked)
        return replace(sheet, choices=[*sheet.choices, choosers.own_games(asked, own)])
    last_here = await channels.last_game(request.manager, request.channel_id)
    return choosers.active_games(asked, own, last_here)


def _in_its_channel(request: Request, asked: LookupContext) -> bool:
    """The server's own rules are at home in all of its channels."""
    return asked.game is None or asked.game.state.channel_id == request.channel_id
