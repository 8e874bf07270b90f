"""Questions that a host asks about the database as a whole."""

from typing import NamedTuple

from carcassonne_bot.model.game import Status
from carcassonne_bot.model.ids import ChannelId, GameId, GuildId
from carcassonne_bot.model.place import Hold
from carcassonne_bot.store.database import Transaction
from carcassonne_bot.store.games import ACTIVE


class HeldGame(NamedTuple):
    id: str
    hold: Hold
    guild_id: GuildId
    channel_id: ChannelId


async def games_by_status(tx: Transaction) -> dict[Status, int]:
    rows = await tx.all("SELECT status, count(*) FROM games GROUP BY status")
    return {row[0]: row[1] for row in rows}


async def held_games(tx: Transaction) -> list[HeldGame]:
    """Frozen ones first."""
    rows = await tx.all(
        f"SELECT {', '.join(HeldGame._fields)} FROM games WHERE hold IS NOT NULL AND {ACTIVE}"
        " ORDER BY hold != 'frozen', guild_id, id"
    )
    return [HeldGame(*row) for row in rows]


async def undelivered(tx: Transaction) -> tuple[int, int | None]:
    """How many messages wait, and since when, leaving out channels that turn the bot away.

    A game that has ended is never held, so there a failed attempt is the only sign.
    """
    ((count, since),) = await tx.all(
        "SELECT count(*), min(created_at) FROM outbox WHERE lane = 'post' AND channel_id NOT IN ("
        " SELECT outbox.channel_id FROM outbox JOIN games ON games.id = game_id"
        f" WHERE hold != 'unreachable' OR (attempts > 0 AND NOT {ACTIVE}))"
    )
    return count, since


async def earliest_timer(tx: Transaction) -> int | None:
    due_at: int | None = await tx.value("SELECT min(due_at) FROM timers")
    return due_at


async def game_ids(tx: Transaction) -> list[GameId]:
    return [row["id"] for row in await tx.all("SELECT id FROM games ORDER BY created_at, id")]


async def damage(tx: Transaction) -> list[str]:
    """What SQLite finds wrong with the file itself."""
    return [finding for (finding,) in await tx.all("PRAGMA integrity_check(5)") if finding != "ok"]
