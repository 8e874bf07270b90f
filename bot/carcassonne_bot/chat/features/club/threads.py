"""Opening the thread of a game that the bot has arranged, exactly once.

A new thread has no nonce. So it is opened on a message, the *opener*, whose id is saved first:
a message can have only one thread, which takes the same id.
"""

from dataclasses import replace
from functools import partial

import discord

from carcassonne_bot.chat.core.club_delivery import ClubDelivery, ToSave
from carcassonne_bot.chat.core.delivery import Obstructed
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features import lobby
from carcassonne_bot.games import channels
from carcassonne_bot.games.club import arranged, finder
from carcassonne_bot.games.timing.running_time import is_resting
from carcassonne_bot.model.ids import ChannelId, MessageId
from carcassonne_bot.model.notices import ArrangedGame
from carcassonne_bot.model.person import Member
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import facts

_UNKNOWN_MESSAGE = 10008
_TOO_MANY_THREADS = (160006, 160007)


async def open_arranged_game(delivery: ClubDelivery, game: ArrangedGame) -> ToSave:
    home, waited = delivery.place, delivery.manager.uptime.now() - delivery.row.created_at
    if finder.is_too_late(game, waited, was_refused=delivery.row.attempts > 0):
        return partial(finder.give_up, game_id=game.game_id)
    if game.thread_id is not None and await _is_usable(delivery, game.thread_id):
        place = home._replace(channel_id=game.thread_id, parent_id=home.channel_id)
        return partial(arranged.start, game=game, thread=place, name=None)
    opener = await _opener(delivery, game)
    opener_id = game.opener_id
    if opener_id is None:
        opener_id = MessageId((await delivery.sender.send(opener)).id)
        await arranged.note_opener(delivery.manager, game.game_id, opener_id)
    try:
        thread = await delivery.sender.open_thread(opener_id, _title(delivery, game))
    except discord.HTTPException as error:
        if error.code == _UNKNOWN_MESSAGE:
            await arranged.note_opener(delivery.manager, game.game_id, None)
        elif error.code in _TOO_MANY_THREADS or isinstance(error, discord.Forbidden):
            # It keeps its mentions, which phones would otherwise show as unknown users.
            waiting = replace(opener, text=lines(opener.text, _why_it_waits(delivery, error)))
            await delivery.sender.edit(home.channel_id, opener_id, waiting)
        if error.code in _TOO_MANY_THREADS:  # or it would be tried again at once, without names
            raise Obstructed("rejected") from error
        raise
    if game.opener_id is not None:  # it may still say why it waited
        await delivery.sender.edit(home.channel_id, opener_id, opener)
    place = home._replace(channel_id=ChannelId(thread.id), parent_id=home.channel_id)
    return partial(arranged.start, game=game, thread=place, name=lobby.thread_name(thread))


async def _is_usable(delivery: ClubDelivery, thread_id: ChannelId) -> bool:
    if await channels.active_game(delivery.manager, thread_id):
        return False
    try:
        thread = await delivery.sender.fetch_thread(thread_id)
    except (discord.NotFound, discord.Forbidden):
        return False
    return thread is not None and thread.parent_id == delivery.row.channel_id and not thread.locked


async def _opener(delivery: ClubDelivery, game: ArrangedGame) -> Screen:
    """Whoever starts is pinged by the first board, so this pings only the others."""
    tr, now = delivery.tr, delivery.manager.uptime.now()
    people = await arranged.players_of(delivery.manager, game)
    pings = [user_id for user_id, _ in game.players[1:] if not is_resting(people[user_id], now)]
    players = tr.all_of(
        names.mention(user_id) if user_id in pings else names.escaped(tr, name)
        for user_id, name in _players(delivery, game)
    )
    label = names.escaped(tr, game.label, 60) if game.label and delivery.sender.with_names else None
    return Screen(facts(tr("🎲 A game for {players}", players=players), label), pings=pings)


def _title(delivery: ClubDelivery, game: ArrangedGame) -> str:
    label = game.label if delivery.sender.with_names else ""
    return lobby.thread_title(delivery.tr, (name for _, name in _players(delivery, game)), label)


def _players(delivery: ClubDelivery, game: ArrangedGame) -> list[Member]:
    with_names = delivery.sender.with_names
    return [Member(user_id, name if with_names else "") for user_id, name in game.players]


def _why_it_waits(delivery: ClubDelivery, error: discord.HTTPException) -> str:
    tr = delivery.tr
    if error.code in _TOO_MANY_THREADS:
        return tr(
            "⏳ This server has as many open threads as Discord allows."
            " The game starts when there is room."
        )
    return tr(
        "⏳ The game starts when a moderator lets me create public threads"
        " and read the message history here."
    )
