"""The people who wait to be found a game."""

import json
import sqlite3
from collections.abc import Collection

from carcassonne_bot.model.club import QueueEntry
from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.store.database import Transaction


async def of_guild(tx: Transaction, guild_id: GuildId) -> list[QueueEntry]:
    """Whoever has waited longest comes first."""
    rows = await tx.all("SELECT * FROM queue WHERE guild_id = ? ORDER BY since", (guild_id,))
    return [_entry(row) for row in rows]


async def next_look(tx: Transaction) -> tuple[GuildId, int] | None:
    row = await tx.one("SELECT guild_id, look_at FROM queue ORDER BY look_at LIMIT 1")
    return None if row is None else (row["guild_id"], row["look_at"])


async def set_next_look(tx: Transaction, guild_id: GuildId, look_at: int) -> None:
    await tx.run("UPDATE queue SET look_at = ? WHERE guild_id = ?", (look_at, guild_id))


async def save(tx: Transaction, entries: Collection[QueueEntry]) -> None:
    await tx.run_many(
        "REPLACE INTO queue (guild_id, channel_id, user_id, name, setup, players, since, lapses_at,"
        " look_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        map(_values, entries),
    )


async def remove(tx: Transaction, guild_id: GuildId, user_id: UserId) -> bool:
    """Whether they had an entry."""
    query = "DELETE FROM queue WHERE guild_id = ? AND user_id = ? RETURNING 1"
    return bool(await tx.one(query, (guild_id, user_id)))


async def forget_lapse(tx: Transaction, guild_id: GuildId, user_id: UserId) -> None:
    """If they have yet to be told that an earlier entry lapsed."""
    await tx.run(
        "DELETE FROM outbox WHERE guild_id = ? AND kind = 'queue_lapsed' AND json_valid(detail)"
        " AND json_extract(detail, '$.guests[0]') = ?",
        (guild_id, user_id),
    )


async def move_all(tx: Transaction, venue: Place) -> None:
    await tx.run(
        "UPDATE queue SET channel_id = ? WHERE guild_id = ?", (venue.channel_id, venue.guild_id)
    )


def _values(entry: QueueEntry) -> tuple[object, ...]:
    return (
        entry.venue.guild_id,
        entry.venue.channel_id,
        *entry.member,
        json.dumps(entry.setup.to_json()),
        entry.players,
        entry.since,
        entry.lapses_at,
        entry.look_at,
    )


def _entry(row: sqlite3.Row) -> QueueEntry:
    return QueueEntry(
        Member(row["user_id"], row["name"]),
        Place(row["guild_id"], row["channel_id"]),
        Setup.from_json(json.loads(row["setup"])),
        row["players"],
        row["since"],
        row["lapses_at"],
        row["look_at"],
    )
