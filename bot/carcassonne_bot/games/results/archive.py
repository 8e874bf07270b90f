"""Games that are over."""

import json
from collections.abc import Collection, Iterable

from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import ChannelId, GameId, GuildId, UserId
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.results import FinishedGame, Period
from carcassonne_bot.store import archive
from carcassonne_engine.records import to_record

_ALL_TIME = Period(0, 2**63 - 1)


async def with_id(manager: GameManager, guild_id: GuildId, game_id: GameId) -> list[FinishedGame]:
    async with manager.reading() as unit:
        return await archive.with_id(unit.tx, guild_id, game_id)


async def last_in_channel(
    manager: GameManager, guild_id: GuildId, channel_id: ChannelId
) -> GameId | None:
    async with manager.reading() as unit:
        return await archive.last_in_channel(unit.tx, guild_id, channel_id)


async def player_names(manager: GameManager, guild_id: GuildId) -> dict[UserId, str]:
    async with manager.reading() as unit:
        return await archive.player_names(unit.tx, guild_id)


async def span(manager: GameManager, guild_id: GuildId) -> tuple[int, int]:
    """When a server's first game ended, and now."""
    async with manager.reading() as unit:
        return await archive.first_ended_at(unit.tx, guild_id) or unit.now, unit.now


async def candidates(
    manager: GameManager,
    guild_id: GuildId,
    periods: Iterable[Period],
    users: Iterable[Collection[UserId]],
    channels: Iterable[Collection[ChannelId]],
) -> list[FinishedGame]:
    """The newest games of the server, of each period, and of each group of users or channels.

    Newest first.
    """
    games = []
    async with manager.reading() as unit:
        for period in (_ALL_TIME, *periods):
            games += await archive.during(unit.tx, guild_id, period)
        for user_ids in filter(None, users):
            games += await archive.played_by(unit.tx, guild_id, user_ids)
        for channel_ids in filter(None, channels):
            games += await archive.in_channels(unit.tx, guild_id, channel_ids)
    return sorted({game.id: game for game in games}.values(), reverse=True)


def record_file(table: Table) -> bytes:
    """A record holds the order of the deck, so it is refused until the game is over."""
    if table.state.is_active:
        raise Refused(refusals.GameNotOver())
    return json.dumps(to_record(table.game), separators=(",", ":")).encode() + b"\n"
