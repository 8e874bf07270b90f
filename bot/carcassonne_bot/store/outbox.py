"""What the bot has yet to say or do on Discord, and in which order."""

import json
import secrets
import sqlite3
from collections.abc import Collection, Iterable, Mapping

from carcassonne_bot.model import notices
from carcassonne_bot.model.ids import ChannelId, GameId, GuildId
from carcassonne_bot.model.notices import Notice
from carcassonne_bot.model.outbox import Destination, Lane, OutboxRow, Priority
from carcassonne_bot.store.database import Transaction
from carcassonne_bot.store.notice_codec import decode, encode


async def add(
    tx: Transaction, to: Destination, added: Iterable[Notice], now: int, delay: int = 0
) -> None:
    """A row's rank is the length of its server's queue, so servers are served in turn."""
    for notice in added:
        lane, priority = _routing(notice)
        kind, detail = encode(notice)
        values = to._asdict() | {"kind": kind, "detail": detail, "lane": lane}
        nonce, due_at = _nonce(), now + delay
        if _replaces_duplicates(notice):
            replaced = await tx.one(
                "DELETE FROM outbox WHERE channel_id = :channel_id AND lane = :lane"
                " AND game_id IS :game_id AND kind = :kind AND detail = :detail"
                " RETURNING nonce, due_at",
                values,
            )
            if replaced:
                nonce = replaced["nonce"]
                if replaced["due_at"] > now:  # or a stream of changes would put it off for ever
                    due_at = min(due_at, replaced["due_at"])
        await tx.run(
            "INSERT INTO outbox (game_id, guild_id, channel_id, kind, detail, nonce, priority,"
            " created_at, due_at, attempts, lane, rank)"
            " SELECT :game_id, :guild_id, :channel_id, :kind, :detail, :nonce, :priority, :now,"
            " :due_at, 0, :lane, count(*) FROM outbox"
            " WHERE guild_id = :guild_id AND priority = :priority AND attempts = 0",
            values | {"nonce": nonce, "priority": priority, "now": now, "due_at": due_at},
        )


async def due(
    tx: Transaction,
    now: int,
    limits: Mapping[int, int],
    busy_guilds: Collection[GuildId] = (),
    busy_lanes: Collection[tuple[ChannelId, Lane]] = (),
) -> list[OutboxRow]:
    """What can be sent now, up to a limit for each priority. Of a channel's posts, the oldest."""
    if not limits:
        return []
    query = " UNION ALL ".join(
        "SELECT * FROM (SELECT * FROM outbox AS head INDEXED BY outbox_in_order"
        f" WHERE priority = {priority:d} AND due_at <= :now"
        " AND guild_id NOT IN (SELECT value FROM json_each(:guilds))"
        " AND channel_id || lane NOT IN (SELECT value FROM json_each(:lanes))"
        " AND (lane != 'post' OR id ="
        " (SELECT min(id) FROM outbox WHERE channel_id = head.channel_id AND lane = 'post'))"
        f" ORDER BY rank, id LIMIT :limit{priority:d})"
        for priority in limits
    )
    values = {
        "now": now,
        "guilds": json.dumps(list(busy_guilds)),
        "lanes": json.dumps([f"{channel_id}{lane}" for channel_id, lane in busy_lanes]),
        **{f"limit{priority:d}": limit for priority, limit in limits.items()},
    }
    return [_row(row) for row in await tx.all(query, values)]


async def next_retry(tx: Transaction, now: int) -> int | None:
    due_at: int | None = await tx.value("SELECT min(due_at) FROM outbox WHERE due_at > ?", (now,))
    return due_at


async def waiting(tx: Transaction, game_id: GameId) -> list[OutboxRow]:
    rows = await tx.all("SELECT * FROM outbox WHERE game_id = ? ORDER BY id", (game_id,))
    return [_row(row) for row in rows]


async def remove(tx: Transaction, row: OutboxRow) -> None:
    await tx.run("DELETE FROM outbox WHERE id = ?", (row.id,))


async def retry_at(tx: Transaction, row: OutboxRow, due_at: int) -> None:
    await tx.run(
        "UPDATE outbox SET due_at = ?, attempts = attempts + 1 WHERE id = ?", (due_at, row.id)
    )


async def renew_nonce(tx: Transaction, row: OutboxRow) -> None:
    await tx.run("UPDATE outbox SET nonce = ? WHERE id = ?", (_nonce(), row.id))


async def retry_now(
    tx: Transaction, now: int, guild_id: GuildId | None = None, channel_id: ChannelId | None = None
) -> None:
    """Cut short the waits before retries: in a channel and its threads, a server, or everywhere."""
    await tx.run(
        "UPDATE outbox SET due_at = :now"
        " WHERE due_at > :now AND (:guild IS NULL OR guild_id = :guild)"
        " AND (:channel IS NULL"
        " OR :channel IN (channel_id, (SELECT parent_id FROM games WHERE id = game_id)))",
        {"now": now, "guild": guild_id, "channel": channel_id},
    )


async def clear(tx: Transaction, game_id: GameId) -> None:
    await tx.run("DELETE FROM outbox WHERE game_id = ?", (game_id,))


async def redirect(tx: Transaction, game_id: GameId, channel_id: ChannelId, now: int) -> None:
    """A game has moved. Its alerts follow it; its other rows are dropped."""
    await tx.run("DELETE FROM outbox WHERE game_id = ? AND lane != 'alert'", (game_id,))
    await tx.run(
        "UPDATE outbox SET channel_id = ?, due_at = ? WHERE game_id = ?", (channel_id, now, game_id)
    )


def _routing(notice: Notice) -> tuple[Lane, Priority]:
    match notice:
        case notices.Refresh() | notices.ResultCard() | notices.ClubCard() | notices.OldClubCard():
            return "edit", Priority.UPKEEP
        case notices.SeasonCard():
            return "edit", Priority.UPKEEP
        case notices.RenameThread():
            return "rename", Priority.RENAME
        case notices.ArrangedGame():
            return "thread", Priority.REMINDER
        case notices.QueueLapsed() | notices.ClubResult():
            return "alert", Priority.UPKEEP
        case notices.AccessCheck():
            return "check", Priority.REMINDER
        case (
            notices.Alert()
            | notices.HostNews()
            | notices.Moved()
            | notices.Invitation(deferred=True)
        ):
            return "alert", Priority.REMINDER
        case notices.Reminder() | notices.Away():
            return "post", Priority.REMINDER
    return "post", Priority.TURN


def _replaces_duplicates(notice: Notice) -> bool:
    """These act on the state at the time of sending, so one in the queue is enough."""
    return isinstance(
        notice,
        notices.Refresh
        | notices.ResultCard
        | notices.AccessCheck
        | notices.RenameThread
        | notices.HostNews
        | notices.SeasonCard
        | notices.ClubCard,
    )


def _nonce() -> str:
    return secrets.token_hex(12)  # Discord takes 25 characters at most


def _row(row: sqlite3.Row) -> OutboxRow:
    stored = {name: row[name] for name in OutboxRow._fields if name != "notice"}
    return OutboxRow(notice=decode(row["kind"], row["detail"]), **stored)
