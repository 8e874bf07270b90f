"""Posted messages that are edited when what they say is no longer true."""

import json
import sqlite3
from collections.abc import Collection

from carcassonne_bot.model.ids import ChannelId, GameId, MessageId, ResultId
from carcassonne_bot.model.notices import Notice, Refresh, ResultCard
from carcassonne_bot.model.outbox import Destination, StandingMessage
from carcassonne_bot.store.database import Transaction
from carcassonne_bot.store.notice_codec import decode, encode

_THIS_ONE = "channel_id = ? AND message_id = ?"


async def add(tx: Transaction, to: Destination, message: StandingMessage) -> None:
    channel_id, message_id, notice, fingerprint = message
    result_id = notice.result_id if isinstance(notice, ResultCard) else None
    kind, detail = encode(notice)
    await tx.run(
        "REPLACE INTO standing_messages (message_id, channel_id, guild_id, game_id, result_id,"
        " fingerprint, kind, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (message_id, channel_id, to.guild_id, to.game_id, result_id, fingerprint, kind, detail),
    )


async def of_game(tx: Transaction, game_id: GameId) -> list[StandingMessage]:
    """Oldest first."""
    query = "SELECT * FROM standing_messages WHERE game_id = ? ORDER BY message_id"
    return [_message(row) for row in await tx.all(query, (game_id,))]


async def of_result(
    tx: Transaction, result_id: ResultId
) -> list[tuple[Destination, StandingMessage]]:
    rows = await tx.all("SELECT * FROM standing_messages WHERE result_id = ?", (result_id,))
    return [(Destination(None, row["guild_id"], row["channel_id"]), _message(row)) for row in rows]


async def refreshes_for(tx: Transaction, channel_id: ChannelId) -> list[tuple[Destination, Notice]]:
    """The notices that would bring each of a channel's standing messages up to date."""
    rows = await tx.all(
        "SELECT DISTINCT game_id, guild_id, result_id FROM standing_messages WHERE channel_id = ?",
        (channel_id,),
    )
    return [
        (Destination(game_id, guild_id, channel_id), ResultCard(result) if result else Refresh())
        for game_id, guild_id, result in rows
    ]


async def set_fingerprint(tx: Transaction, message: StandingMessage, fingerprint: str) -> None:
    await tx.run(
        f"UPDATE standing_messages SET fingerprint = ? WHERE {_THIS_ONE}",
        (fingerprint, message.channel_id, message.message_id),
    )


async def mark_outdated(
    tx: Transaction, channel_id: ChannelId, message_id: MessageId
) -> Destination | None:
    """Have a message edited at the next refresh. Return None unless it is a standing message."""
    row = await tx.one(
        f"UPDATE standing_messages SET fingerprint = '' WHERE {_THIS_ONE}"
        " RETURNING game_id, guild_id, channel_id",
        (channel_id, message_id),
    )
    return None if row is None else Destination(*row)


async def revise(tx: Transaction, game_id: GameId, old: Notice, new: Notice) -> None:
    await tx.run(
        "UPDATE standing_messages SET kind = ?, detail = ?"
        " WHERE game_id = ? AND kind = ? AND json(detail) = json(?)",
        (*encode(new), game_id, *encode(old)),
    )


async def forget(
    tx: Transaction, channel_id: ChannelId, message_ids: Collection[MessageId]
) -> None:
    await tx.run(
        "DELETE FROM standing_messages"
        " WHERE channel_id = ? AND message_id IN (SELECT value FROM json_each(?))",
        (channel_id, json.dumps(list(message_ids))),
    )


def _message(row: sqlite3.Row) -> StandingMessage:
    notice = decode(row["kind"], row["detail"])
    return StandingMessage(row["channel_id"], row["message_id"], notice, row["fingerprint"])
