"""The three verbs by which every lookup is shown, stepped through and shared."""

import asyncio
from dataclasses import replace

from carcassonne_bot.chat import access, archive
from carcassonne_bot.chat.controls import ControlId
from carcassonne_bot.chat.errors import Declined
from carcassonne_bot.chat.request import Request, on
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens.lookups import catalogue, choosers, frame
from carcassonne_bot.chat.screens.lookups.look import (
    Address,
    ChooseLookup,
    Look,
    ShareLookup,
    Sheet,
    ShowLookup,
)
from carcassonne_bot.chat.wording import lookups as words
from carcassonne_bot.games import defaults, places
from carcassonne_bot.model.ids import GameId


async def show(request: Request, game_id: GameId | None, address: Address) -> Screen:
    """The caller has made sure that the asker can see the game."""
    asked, sheet = await _answer(request, game_id, address)
    views = catalogue.other_views(asked)
    return frame.private(asked, sheet, views, in_its_channel=_in_its_channel(request, asked))


async def show_here(request: Request, address: Address) -> Screen:
    """Of this channel's game; or of its last, in a thread or for someone with no other to mean."""
    game_id = await places.live_game(request.manager, request.channel_id)
    if game_id is None:
        in_thread = request.place.parent_id is not None
        about_a_game = catalogue.lookup_at(address).needs == "play"
        if in_thread or (about_a_game and not await access.my_games(request)):
            game_id = await places.last_game(request.manager, request.channel_id)
    return await show(request, game_id, address)


async def show_finished(request: Request, found: list[archive.Found]) -> Screen:
    asked = await _without_game(request, Address("replay"))
    return frame.private(asked, choosers.finished_games(found), (), in_its_channel=False)


async def look(request: Request, control: ShowLookup) -> Screen:
    return await show(request, control.game.id, control.address)


async def browse(request: Request, _: ChooseLookup) -> Screen:
    chosen = ShowLookup.read(ControlId.parse(request.value))
    if chosen.game.id:
        await access.require_sight(request, chosen.game.id)
    return await look(request, chosen)


async def share(request: Request, control: ShareLookup) -> None:
    access.require_voice(request)
    request.charge("share")
    asked, sheet = await _answer(request, control.game.id, control.address)
    if not _in_its_channel(request, asked):
        raise Declined(words.SHARE_ELSEWHERE)
    if not sheet.worth_sharing:
        raise Declined(words.NOTHING_TO_SHARE)
    await request.tell_everyone(frame.public(asked, sheet, request.member.name))


async def _answer(request: Request, game_id: GameId | None, address: Address) -> tuple[Look, Sheet]:
    lookup = catalogue.lookup_at(address)
    if not game_id:
        asked = await _without_game(request, address)
        return asked, await _which_game(request, asked)
    if lookup.draws:
        request.require_quota("picture")
    table = await request.manager.view(game_id)
    if lookup.applies(table):
        request.charge("picture", lookup.extra_pictures)
    asked = Look(address, request.user_id, table.setup, table)
    # Several lookups play the game through again, or try every tile on every square.
    return asked, await asyncio.to_thread(catalogue.answer, asked)


async def _without_game(request: Request, address: Address) -> Look:
    setup = await defaults.default_setup(request.manager, request.guild_id)
    return Look(address, request.user_id, setup)


async def _which_game(request: Request, asked: Look) -> Sheet:
    if asked.address.view == "replay":
        return choosers.finished_games(await archive.search(request))
    own = await access.my_games(request)
    if catalogue.lookup_at(asked.address).needs == "nothing":
        sheet = catalogue.answer(asked)
        return replace(sheet, choices=[*sheet.choices, choosers.own_games(asked, own)])
    last_here = await places.last_game(request.manager, request.channel_id)
    return choosers.live_games(asked, own, last_here)


def _in_its_channel(request: Request, asked: Look) -> bool:
    """The server's own rules are at home in all of its channels."""
    return asked.game is None or asked.game.row.channel_id == request.channel_id


HANDLERS = [on(ShowLookup, look), on(ChooseLookup, browse), on(ShareLookup, share, aside=True)]
