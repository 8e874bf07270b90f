"""Where games are: finding them, and what happens when a channel or a server goes away."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from carcassonne_bot.games import turns
from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import holds
from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import ChannelId, GameId, GuildId, MessageId, UserId
from carcassonne_bot.model.notices import AccessCheck
from carcassonne_bot.model.outbox import Destination
from carcassonne_bot.model.place import GameLocation, Hold, Place
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.store import games, guilds, outbox, standing

MOST_REPOSTS = 3


async def active_game(manager: GameManager, channel_id: ChannelId) -> GameId | None:
    async with manager.reading(brief=True) as unit:
        return await games.active_in_channel(unit.tx, channel_id)


async def last_game(manager: GameManager, channel_id: ChannelId) -> GameId | None:
    async with manager.reading(brief=True) as unit:
        return await games.last_played_in_channel(unit.tx, channel_id)


async def locate(manager: GameManager, game_id: GameId, user_id: UserId) -> tuple[Place, bool]:
    """Where a game is, and whether this person has a seat in it."""
    async with manager.reading(brief=True) as unit:
        found = await games.locate(unit.tx, game_id, user_id)
    if found is None:
        raise Refused(refusals.UnknownGame())
    return found


async def games_in(manager: GameManager, guild_id: GuildId) -> list[Table]:
    """Summaries of a server's active games."""
    async with manager.reading() as unit:
        return await unit.summaries(await games.active_in_guild(unit.tx, guild_id))


async def active_games(
    manager: GameManager, guild_id: GuildId | None = None, channel_id: ChannelId | None = None
) -> list[GameLocation]:
    """The active games in a channel and its threads, in a server, or everywhere."""
    async with manager.reading() as unit:
        found = await games.active_locations(unit.tx, guild_id)
    if channel_id is None:
        return found
    return [game for game in found if channel_id in (game.place.channel_id, game.place.parent_id)]


async def hold_all(manager: GameManager, held: Iterable[GameLocation], reason: Hold) -> None:
    game_ids = [game.game_id for game in held if game.hold not in (reason, "frozen")]
    await manager.change_each(game_ids, lambda table: holds.hold(table, reason))


async def check_access(manager: GameManager, checked: Iterable[GameLocation]) -> None:
    async with manager.changing() as unit:
        for game_id, place, _ in checked:
            await unit.queue(Destination(game_id, place.guild_id, place.channel_id), AccessCheck())


async def retry_deliveries(
    manager: GameManager, guild_id: GuildId | None = None, channel_id: ChannelId | None = None
) -> None:
    """Retry failed messages at once: those of a channel, of a server, or all of them."""
    async with manager.changing(brief=True) as unit:
        await outbox.retry_now(unit.tx, unit.now, guild_id, channel_id)
    manager.alarms["outbox"].ring()


async def thread_reopened(manager: GameManager, guild_id: GuildId, thread_id: ChannelId) -> None:
    """Nothing in a thread can be edited while it is archived."""
    async with manager.changing(brief=True) as unit:
        for destination, refresh in await standing.refreshes_for(unit.tx, thread_id):
            await unit.queue(destination, refresh)
        await outbox.retry_now(unit.tx, unit.now, guild_id, thread_id)
        unit.wake("outbox")


async def messages_deleted(
    manager: GameManager, channel_id: ChannelId, ids: Collection[MessageId]
) -> None:
    async with manager.reading(brief=True) as unit:
        game_id = await games.active_with_message(unit.tx, channel_id, ids)
    if game_id is not None:
        await manager.change(game_id, _replace_message)


def _replace_message(table: Table) -> None:
    """Only a few times a turn, or a bot that deletes messages would keep this one busy."""
    state = table.state
    state.posted.message_id = None
    state.posted.reposts += 1
    if state.posted.reposts <= MOST_REPOSTS and not state.parked:
        turns.repost(table)


async def channel_deleted(manager: GameManager, guild_id: GuildId, channel_id: ChannelId) -> None:
    await hold_all(manager, await active_games(manager, guild_id, channel_id), "gone")


async def reconcile_guilds(manager: GameManager, present: Collection[GuildId]) -> None:
    """Catch up with the servers that added or removed the bot while it was not listening."""
    async with manager.reading() as unit:
        known = await guilds.presence(unit.tx)
    for guild_id, was_present in known.items():
        if was_present and guild_id not in present:
            await guild_removed(manager, guild_id)
        elif not was_present and guild_id in present:
            await guild_joined(manager, guild_id)


async def guild_removed(manager: GameManager, guild_id: GuildId) -> None:
    async with manager.changing() as unit:
        await guilds.set_removed_at(unit.tx, guild_id, unit.now)
    await hold_all(manager, await active_games(manager, guild_id), "gone")


async def guild_joined(manager: GameManager, guild_id: GuildId) -> None:
    async with manager.changing() as unit:
        if not await guilds.was_removed(unit.tx, guild_id):
            return
        await guilds.set_removed_at(unit.tx, guild_id, None)
        await outbox.retry_now(unit.tx, unit.now, guild_id)
        game_ids = await games.active_in_guild(unit.tx, guild_id)
    await manager.change_each(game_ids, lambda table: turns.repost(table, ping=True))
