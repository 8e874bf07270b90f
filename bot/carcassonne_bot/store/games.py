"""Games, their seats and their logs."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from carcassonne_bot.model.delivery import ThreadName
from carcassonne_bot.model.errors import CorruptGame, StorageError
from carcassonne_bot.model.game import GameState, Status
from carcassonne_bot.model.ids import ChannelId, GameId, GuildId, MessageId, UserId
from carcassonne_bot.model.log import LoggedAction
from carcassonne_bot.model.place import GameLocation, Place
from carcassonne_bot.model.seat import FormerHolder
from carcassonne_bot.store import guilds
from carcassonne_bot.store.database import Transaction
from carcassonne_bot.store.game_rows import (
    GAME_COLUMNS,
    SEAT_COLUMNS,
    game_from_rows,
    game_to_row,
    seat_to_row,
)

THREAD_NAME = "iif(json_valid(clock), json_extract(clock, '$.thread_name'), NULL)"
ACTIVE = "status IN ('lobby', 'playing')"


@contextmanager
def damage_as_corrupt_game(game_id: GameId) -> Iterator[None]:
    """Raise a damaged page of the file as `CorruptGame`, so that only this game is frozen."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code != sqlite3.SQLITE_CORRUPT:
            raise
        raise CorruptGame(game_id, f"its part of the file is damaged ({error})") from error


def _insert(table: str, columns: Sequence[str]) -> str:
    values = ", ".join(f":{column}" for column in columns)
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values})"


async def add(tx: Transaction, game: GameState) -> None:
    game.language = game.language or await guilds.language(tx, game.guild_id)
    await tx.run(_insert("games", GAME_COLUMNS), game_to_row(game))


async def save(tx: Transaction, game: GameState, new_actions: Sequence[LoggedAction]) -> None:
    """Write a game and append to its log, provided that the log has not grown meanwhile."""
    changes = ", ".join(f"{column} = :{column}" for column in GAME_COLUMNS if column != "id")
    saved = await tx.one(
        f"UPDATE games SET {changes} WHERE id = :id AND seq = :seq_before RETURNING id",
        game_to_row(game) | {"seq_before": game.seq - len(new_actions)},
    )
    if saved is None:
        raise StorageError(f"game {game.id} was changed by someone else")
    await tx.run("DELETE FROM seats WHERE game_id = ?", (game.id,))
    await tx.run_many(
        _insert("seats", ["game_id", *SEAT_COLUMNS]),
        (seat_to_row(seat) | {"game_id": game.id} for seat in game.seats),
    )
    await tx.run_many(
        _insert("actions", ["game_id", *LoggedAction._fields]),
        (a._asdict() | {"game_id": game.id, "detail": json.dumps(a.detail)} for a in new_actions),
    )


async def add_former_holders(
    tx: Transaction, game_id: GameId, added: Iterable[FormerHolder]
) -> None:
    await tx.run_many(
        _insert("former_holders", ["game_id", *FormerHolder._fields]),
        (holder._asdict() | {"game_id": game_id} for holder in added),
    )


async def language(tx: Transaction, game_id: GameId) -> str | None:
    """Known even of a game that is damaged."""
    return await tx.value("SELECT language FROM games WHERE id = ?", (game_id,)) or None


async def load(tx: Transaction, game_id: GameId) -> GameState | None:
    with damage_as_corrupt_game(game_id):
        row = await tx.one(
            "SELECT *, EXISTS (SELECT 1 FROM former_holders WHERE game_id = games.id)"
            " AS handed_over,"
            " EXISTS (SELECT 1 FROM season_games WHERE game_id = games.id AND outcome IS NULL)"
            " AS in_season,"
            " (SELECT season_id FROM season_games JOIN seasons ON seasons.id = season_id"
            " WHERE game_id = games.id AND seasons.status != 'ended') AS season_id"
            " FROM games WHERE id = ?",
            (game_id,),
        )
        if row is None:
            return None
        seats = await tx.all("SELECT * FROM seats WHERE game_id = ? ORDER BY seat", (game_id,))
        former_holders = await _former_holders(tx, game_id) if row["handed_over"] else []
    try:
        game = game_from_rows(row, seats)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise CorruptGame(game_id, f"its row is unreadable ({error!r})") from error
    game.former_holders, game.in_season = former_holders, bool(row["in_season"])
    game.season_id = row["season_id"]
    return game


async def _former_holders(tx: Transaction, game_id: GameId) -> list[FormerHolder]:
    rows = await tx.all(
        f"SELECT {', '.join(FormerHolder._fields)} FROM former_holders WHERE game_id = ?"
        " ORDER BY id",
        (game_id,),
    )
    return [FormerHolder(*row) for row in rows]


async def actions(tx: Transaction, game_id: GameId) -> list[LoggedAction]:
    with damage_as_corrupt_game(game_id):
        rows = await tx.all(
            f"SELECT {', '.join(LoggedAction._fields)} FROM actions WHERE game_id = ? ORDER BY seq",
            (game_id,),
        )
    try:
        return [
            LoggedAction(seq, kind, seat, json.loads(detail), *rest)
            for seq, kind, seat, detail, *rest in rows
        ]
    except ValueError as error:
        raise CorruptGame(game_id, f"its log is unreadable ({error!r})") from error


async def locate(tx: Transaction, game_id: GameId, user_id: UserId) -> tuple[Place, bool] | None:
    """A game's place, and whether this person has a seat in it. Works on a frozen game too."""
    row = await tx.one(
        f"SELECT {', '.join(Place._fields)},"
        " EXISTS (SELECT 1 FROM seats WHERE game_id = id AND user_id = ?) FROM games WHERE id = ?",
        (user_id, game_id),
    )
    return None if row is None else (Place(*row[:-1]), bool(row[-1]))


async def active_in_channel(tx: Transaction, channel_id: ChannelId) -> GameId | None:
    rows = await tx.all(f"SELECT id FROM games WHERE channel_id = ? AND {ACTIVE}", (channel_id,))
    return _first_id(rows)


async def last_played_in_channel(tx: Transaction, channel_id: ChannelId) -> GameId | None:
    rows = await tx.all(
        "SELECT id FROM games WHERE channel_id = ? AND started_at IS NOT NULL"
        " ORDER BY created_at DESC, rowid DESC LIMIT 1",
        (channel_id,),
    )
    return _first_id(rows)


async def take_thread_name(tx: Transaction, channel_id: ChannelId) -> ThreadName | None:
    """Take it from the earlier game of a thread, for the next one."""
    where = f"WHERE channel_id = ? AND {THREAD_NAME} IS NOT NULL"
    stored = await tx.value(f"SELECT {THREAD_NAME} FROM games {where}", (channel_id,))
    await tx.run(
        f"UPDATE games SET clock = json_remove(clock, '$.thread_name') {where}", (channel_id,)
    )
    return ThreadName(*json.loads(stored)) if stored else None


async def active_in_guild(tx: Transaction, guild_id: GuildId) -> list[GameId]:
    """The nearest deadline first, after those that have none or are past it."""
    query = f"SELECT id FROM games WHERE guild_id = ? AND {ACTIVE} ORDER BY deadline"
    return _ids(await tx.all(query, (guild_id,)))


async def active_of_user(
    tx: Transaction, user_id: UserId, guild_id: GuildId | None = None, *, up: bool = False
) -> list[GameId]:
    """The games in which someone holds a seat, or is `up`, in one server or in all."""
    return _ids(
        await tx.all(
            "SELECT id FROM seats CROSS JOIN games ON id = game_id"
            f" WHERE user_id = :user AND state != 'left' AND {ACTIVE}"
            " AND (:guild IS NULL OR guild_id = :guild) AND (NOT :up OR seat = current_seat)",
            {"user": user_id, "guild": guild_id, "up": up},
        )
    )


async def active_with_message(
    tx: Transaction, channel_id: ChannelId, message_ids: Iterable[MessageId]
) -> GameId | None:
    """The active game whose lobby card or newest board is among these messages."""
    row = await tx.one(
        f"SELECT id, message_id FROM games WHERE channel_id = ? AND {ACTIVE}", (channel_id,)
    )
    return row["id"] if row and row["message_id"] in message_ids else None


async def active_locations(tx: Transaction, guild_id: GuildId | None = None) -> list[GameLocation]:
    """The active games in a server, or in all."""
    where = "" if guild_id is None else "guild_id = :guild AND"
    rows = await tx.all(
        f"SELECT id, {', '.join(Place._fields)}, hold FROM games WHERE {where} {ACTIVE}",
        {"guild": guild_id},
    )
    return [GameLocation(game_id, Place(*place), hold) for game_id, *place, hold in rows]


async def public_games(tx: Transaction, guild_id: GuildId, status: Status) -> list[GameLocation]:
    """Those that are in no private thread and can be played, the oldest first."""
    rows = await tx.all(
        f"SELECT id, {', '.join(Place._fields)}, hold FROM games WHERE guild_id = ? AND status = ?"
        " AND NOT private AND hold IS NULL"
        " ORDER BY created_at, rowid",
        (guild_id, status),
    )
    return [GameLocation(game_id, Place(*place), hold) for game_id, *place, hold in rows]


async def opponents_since(
    tx: Transaction, guild_id: GuildId, user_id: UserId, since: int
) -> frozenset[UserId]:
    """Those who sit with someone now, or did in a game that ended since then."""
    rows = await tx.all(
        "SELECT theirs.user_id FROM seats AS own CROSS JOIN games ON id = own.game_id"
        " CROSS JOIN seats AS theirs ON theirs.game_id = id AND theirs.user_id != own.user_id"
        f" WHERE own.user_id = ? AND guild_id = ? AND ({ACTIVE} OR ended_at >= ?)",
        (user_id, guild_id, since),
    )
    return frozenset(row["user_id"] for row in rows)


async def active_location(tx: Transaction, game_id: GameId) -> GameLocation | None:
    """None unless the game is active."""
    query = f"SELECT {', '.join(Place._fields)}, hold FROM games WHERE id = ? AND {ACTIVE}"
    row = await tx.one(query, (game_id,))
    return None if row is None else GameLocation(game_id, Place(*row[:-1]), row["hold"])


async def lobbies_inviting(tx: Transaction, user_id: UserId) -> list[GameId]:
    return _ids(
        await tx.all(
            "SELECT id FROM games WHERE invited != '[]' AND json_valid(invited)"
            " AND ? IN (SELECT value FROM json_each(invited))",
            (user_id,),
        )
    )


async def count_active(tx: Transaction) -> int:
    count: int = await tx.value(f"SELECT count(*) FROM games WHERE {ACTIVE}")
    return count


async def count_challenges_by(tx: Transaction, user_id: UserId) -> int:
    """Those that are still open, in all servers."""
    count: int = await tx.value(
        "SELECT count(*) FROM seats CROSS JOIN games ON id = game_id WHERE user_id = ?"
        " AND host_id = user_id AND status = 'lobby' AND invite_only AND seats_wanted",
        (user_id,),
    )
    return count


async def active_rematches(tx: Transaction, guild_id: GuildId, game_id: GameId) -> list[GameId]:
    query = f"SELECT id FROM games WHERE guild_id = ? AND {ACTIVE} AND rematch_of = ?"
    return _ids(await tx.all(query, (guild_id, game_id)))


async def frozen(tx: Transaction) -> list[GameId]:
    return _ids(await tx.all(f"SELECT id FROM games WHERE hold = 'frozen' AND {ACTIVE}"))


async def freeze(tx: Transaction, game_id: GameId) -> bool:
    """Stop a game without reading it. Return False if it was frozen already, or is over."""
    await tx.run("DELETE FROM timers WHERE game_id = ?", (game_id,))
    changed = await tx.one(
        "UPDATE games SET hold = 'frozen', deadline = NULL"
        f" WHERE id = ? AND hold IS NOT 'frozen' AND {ACTIVE} RETURNING id",
        (game_id,),
    )
    return changed is not None


async def abandon_without_loading(tx: Transaction, game_id: GameId, now: int) -> None:
    await tx.run(
        f"UPDATE games SET status = 'abandoned', ended_at = ? WHERE id = ? AND {ACTIVE}",
        (now, game_id),
    )


def _first_id(rows: Sequence[sqlite3.Row]) -> GameId | None:
    return rows[0]["id"] if rows else None


def _ids(rows: Iterable[sqlite3.Row]) -> list[GameId]:
    return [row["id"] for row in rows]
