"""A server's finished games, read without their logs. Each query reads a bounded number."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping

from carcassonne_bot.model.ids import ChannelId, GameId, GuildId, UserId
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.results import FinishedGame, FinishedSeat, Period
from carcassonne_bot.store.database import Transaction

MOST_GAMES = 500  # from one query
_MOST_SEATS = 4 * MOST_GAMES


_FINISHED_HERE = "guild_id = :guild AND status = 'finished'"
_NEWEST = f"ORDER BY ended_at DESC, games.rowid DESC LIMIT {MOST_GAMES}"


async def with_id(tx: Transaction, guild_id: GuildId, game_id: GameId) -> list[FinishedGame]:
    return await _games(
        tx, f"games WHERE id = :id AND {_FINISHED_HERE}", {"guild": guild_id, "id": game_id}
    )


async def during(tx: Transaction, guild_id: GuildId, period: Period) -> list[FinishedGame]:
    return await _games(
        tx,
        f"games INDEXED BY finished_games_by_guild WHERE {_FINISHED_HERE}"
        f" AND ended_at >= :start AND ended_at < :end {_NEWEST}",
        {"guild": guild_id, **period._asdict()},
    )


async def in_channels(
    tx: Transaction, guild_id: GuildId, channel_ids: Collection[ChannelId]
) -> list[FinishedGame]:
    return await _games(
        tx,
        f"games INDEXED BY finished_games_by_channel WHERE {_FINISHED_HERE}"
        f" AND channel_id IN (SELECT value FROM json_each(:channels)) {_NEWEST}",
        {"guild": guild_id, "channels": json.dumps(list(channel_ids))},
    )


async def played_by(
    tx: Transaction, guild_id: GuildId, user_ids: Collection[UserId]
) -> list[FinishedGame]:
    users = "(SELECT value FROM json_each(:users))"
    return await _games(
        tx,
        "(SELECT DISTINCT game_id AS played FROM seats CROSS JOIN games ON id = game_id"
        f" WHERE (user_id IN {users} OR founder_id IN {users}) AND {_FINISHED_HERE}"
        f" LIMIT {_MOST_SEATS}) CROSS JOIN games ON id = played {_NEWEST}",
        {"guild": guild_id, "users": json.dumps(list(user_ids))},
    )


async def last_in_channel(
    tx: Transaction, guild_id: GuildId, channel_id: ChannelId
) -> GameId | None:
    game_id: GameId | None = await tx.value(
        f"SELECT id FROM games INDEXED BY finished_games_by_channel WHERE {_FINISHED_HERE}"
        " AND channel_id = :channel ORDER BY ended_at DESC, rowid DESC LIMIT 1",
        {"guild": guild_id, "channel": channel_id},
    )
    return game_id


async def first_ended_at(tx: Transaction, guild_id: GuildId) -> int | None:
    ended_at: int | None = await tx.value(
        f"SELECT ended_at FROM games INDEXED BY finished_games_by_guild WHERE {_FINISHED_HERE}"
        " ORDER BY ended_at LIMIT 1",
        {"guild": guild_id},
    )
    return ended_at


async def player_names(tx: Transaction, guild_id: GuildId) -> dict[UserId, str]:
    """The newest name of each person who has a result, by user id."""
    rows = await tx.all(
        "SELECT user_id, name FROM players WHERE guild_id = ? AND user_id IS NOT NULL", (guild_id,)
    )
    return {row["user_id"]: row["name"] for row in rows}


async def _games(
    tx: Transaction, source: str, parameters: Mapping[str, object]
) -> list[FinishedGame]:
    rows = await tx.all(
        "SELECT ended_at, number, id,"
        f" (SELECT json_group_array(json_array({', '.join(FinishedSeat._fields)}))"
        f"  FROM seats WHERE game_id = id), {', '.join(Place._fields)}"
        f" FROM (SELECT games.rowid AS number, id, ended_at, {', '.join(Place._fields)}"
        f"  FROM {source})",
        parameters,
    )
    return [
        FinishedGame(
            ended_at,
            number,
            game_id,
            Place(*place),
            sorted(FinishedSeat(*seat) for seat in json.loads(seats)),
        )
        for ended_at, number, game_id, seats, *place in rows
    ]
