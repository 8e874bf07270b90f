"""Results, and the players that they name."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, fields

from carcassonne_bot.model.ids import GuildId, ResultId, UserId
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.results import Placing, Result
from carcassonne_bot.store.database import Transaction

_PLACING_COLUMNS = [f.name for f in fields(Placing) if f.name not in ("user_id", "name")]
MOST_SEARCHED = 1000  # a search reads so many of the newest results, and so many for each word
_MOST_WORDS_LOOKED_UP = 10
_RESULTS = (
    "SELECT results.*, user_id AS recorded_by, name AS recorder_name FROM results"
    " LEFT JOIN players ON players.id = recorder"
)


async def add(tx: Transaction, result: Result) -> None:
    """Store a result that does not count yet."""
    guild_id, recorder = result.where.guild_id, None
    if result.recorded_by is not None:
        recorder = await _player_id(tx, guild_id, result.recorded_by, result.recorder_name)
    await tx.run(
        "INSERT INTO results (id, guild_id, channel_id, parent_id, private, at, rated, recorder)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (result.id, *result.where, result.at, result.rated, recorder),
    )
    columns = ["player_id", "result_id", *_PLACING_COLUMNS]
    values = ", ".join(f":{column}" for column in columns)
    for placing in result.placings:
        player_id = await _player_id(tx, guild_id, placing.user_id, placing.name)
        await tx.run(
            f"INSERT INTO placings ({', '.join(columns)}) VALUES ({values})",
            asdict(placing)
            | {
                "player_id": player_id,
                "result_id": result.id,
                "points": json.dumps(placing.points),
            },
        )


async def mark_counted(tx: Transaction, result: Result) -> None:
    """A result counts once it has a number: the next one in its server."""
    await tx.run(
        "UPDATE results SET number ="
        " (SELECT coalesce(max(number), 0) + 1 FROM results WHERE guild_id = ?) WHERE id = ?",
        (result.where.guild_id, result.id),
    )


async def mark_disputed(tx: Transaction, result_id: ResultId) -> None:
    await tx.run("UPDATE results SET disputed = 1 WHERE id = ?", (result_id,))


async def remove(tx: Transaction, result_id: ResultId) -> None:
    """Delete a result, and the players whom no other result names."""
    named = await tx.all(
        "SELECT player_id FROM placings WHERE result_id = :id"
        " UNION SELECT recorder FROM results WHERE id = :id",
        {"id": result_id},
    )
    await tx.run("DELETE FROM results WHERE id = ?", (result_id,))
    await tx.run_many(
        "DELETE FROM players WHERE id = ?"
        " AND NOT EXISTS (SELECT 1 FROM placings WHERE player_id = players.id)"
        " AND NOT EXISTS (SELECT 1 FROM results WHERE recorder = players.id)",
        map(tuple, named),
    )


async def strike(tx: Transaction, guild_id: GuildId, result_id: ResultId) -> None:
    await remove(tx, result_id)
    await tx.run(
        "INSERT INTO guilds (guild_id, results_struck) VALUES (?, 1)"
        " ON CONFLICT DO UPDATE SET results_struck = results_struck + 1",
        (guild_id,),
    )


async def count_struck(tx: Transaction, guild_id: GuildId) -> int:
    """How many of a server's results have been struck."""
    return await tx.value("SELECT results_struck FROM guilds WHERE guild_id = ?", (guild_id,)) or 0


async def load(tx: Transaction, guild_id: GuildId, result_id: ResultId) -> Result | None:
    row = await tx.one(
        f"{_RESULTS} WHERE results.id = ? AND results.guild_id = ?", (result_id, guild_id)
    )
    return None if row is None else await _result(tx, row)


async def search(
    tx: Transaction, guild_id: GuildId, words: Sequence[str], limit: int
) -> list[Result]:
    """Results that count, in which each word is a player's total, mention or part of their name.

    Disputed ones come first, then the newest.
    """
    newest = await tx.all(
        "SELECT id FROM results INDEXED BY results_disputed_first"
        " WHERE guild_id = ? AND number IS NOT NULL ORDER BY disputed DESC, number DESC LIMIT ?",
        (guild_id, MOST_SEARCHED if words else limit),
    )
    candidates = {row["id"] for row in newest}
    for word in words[:_MOST_WORDS_LOOKED_UP]:
        candidates.update(await _results_matching(tx, guild_id, word))
    rows = await tx.all(
        f"{_RESULTS} WHERE results.id IN (SELECT value FROM json_each(?))"
        " AND number IS NOT NULL AND NOT EXISTS ("
        "  SELECT 1 FROM json_each(?) AS word WHERE NOT EXISTS ("
        "   SELECT 1 FROM placings JOIN players AS player ON player.id = player_id"
        f"  WHERE result_id = results.id AND ({_matches_player('word.value')}"
        "    OR CAST(total AS TEXT) = word.value)))"
        " ORDER BY disputed DESC, number DESC LIMIT ?",
        (json.dumps(list(candidates)), json.dumps(words), limit),
    )
    return [await _result(tx, row) for row in rows]


async def _results_matching(tx: Transaction, guild_id: GuildId, word: str) -> list[str]:
    """Ids of results of the players whom a word names, and of those with it as a total."""
    conditions = [_matches_player(":word")]
    if word.isdecimal():
        conditions.append("total = CAST(:word AS INTEGER)")
    result_ids = []
    for condition in conditions:
        rows = await tx.all(
            "SELECT result_id FROM players AS player CROSS JOIN placings ON player_id = player.id"
            f" WHERE guild_id = :guild AND {condition} LIMIT {MOST_SEARCHED}",
            {"guild": guild_id, "word": word},
        )
        result_ids += [row["result_id"] for row in rows]
    return result_ids


def _matches_player(word: str) -> str:
    return f"(instr(lower(player.name), lower({word})) OR '<@' || player.user_id || '>' = {word})"


async def recorded_since(
    tx: Transaction, guild_id: GuildId, since: int, user_id: UserId, total: int
) -> list[Result]:
    """Games at a real table in which someone had this total: waiting ones, then the newest."""
    rows = await tx.all(
        f"{_RESULTS} WHERE results.guild_id = :guild AND recorder IS NOT NULL AND at > :since"
        " AND EXISTS (SELECT 1 FROM placings WHERE result_id = results.id AND total = :total"
        "  AND player_id = (SELECT id FROM players WHERE guild_id = :guild AND user_id = :user))"
        " ORDER BY number IS NULL DESC, at DESC",
        {"guild": guild_id, "since": since, "user": user_id, "total": total},
    )
    return [await _result(tx, row) for row in rows]


async def unconfirmed(tx: Transaction) -> list[tuple[ResultId, int]]:
    """With the time at which each was recorded, oldest first."""
    rows = await tx.all("SELECT id, at FROM results WHERE number IS NULL ORDER BY at")
    return [(result_id, at) for result_id, at in rows]


async def count_unconfirmed_by(tx: Transaction, guild_id: GuildId, user_id: UserId) -> int:
    waiting: int = await tx.value(
        "SELECT count(*) FROM players CROSS JOIN results ON recorder = players.id"
        " WHERE user_id = ? AND players.guild_id = ? AND number IS NULL",
        (user_id, guild_id),
    )
    return waiting


async def _player_id(tx: Transaction, guild_id: GuildId, user_id: UserId | None, name: str) -> int:
    """Find or add a player, and update their name. An erased person is a new player each time."""
    player_id: int = await tx.value(
        "INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
        " SET name = coalesce(nullif(excluded.name, ''), name) RETURNING id",
        (guild_id, user_id, name),
    )
    return player_id


async def _result(tx: Transaction, row: sqlite3.Row) -> Result:
    placings = await tx.all(
        f"SELECT user_id, name, {', '.join(_PLACING_COLUMNS)} FROM placings"
        " JOIN players ON id = player_id WHERE result_id = ? ORDER BY place, player_id",
        (row["id"],),
    )
    return Result(
        row["id"],
        Place(*(row[column] for column in Place._fields)),
        row["at"],
        bool(row["rated"]),
        [Placing(**dict(p) | {"points": json.loads(p["points"])}) for p in placings],
        real_table=row["recorder"] is not None,
        recorded_by=row["recorded_by"],
        counts=row["number"] is not None,
        disputed=bool(row["disputed"]),
        recorder_name=row["recorder_name"] or "",
    )
