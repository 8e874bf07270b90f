"""One player's results, added up."""

from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.results import Career, HeadToHead
from carcassonne_bot.store.database import Transaction
from carcassonne_engine import AwardKind

# CROSS JOIN fixes the order, of the tables, so that SQLite starts from the player's row.
_OWN_PLACINGS = (
    "players CROSS JOIN placings AS own ON own.player_id = players.id"
    " CROSS JOIN results ON results.id = own.result_id AND number IS NOT NULL"
)
_OF_PLAYER = "players.guild_id = :guild AND players.user_id = :user"
_WON = "place = 1 AND total IS NOT NULL"


async def name_of(tx: Transaction, guild_id: GuildId, user_id: UserId) -> str | None:
    name: str | None = await tx.value(
        f"SELECT name FROM players WHERE {_OF_PLAYER}", {"guild": guild_id, "user": user_id}
    )
    return name


async def career(tx: Transaction, guild_id: GuildId, user_id: UserId) -> Career:
    (row,) = await tx.all(
        f"SELECT count(*), count(recorder), count(*) FILTER (WHERE {_WON}),"
        f" count(*) FILTER (WHERE {_WON} AND shared), count(*) - count(total),"
        " avg(total), max(total), sum(cities), sum(roads), max(largest_city),"
        f" sum(reply_seconds) / sum(replies) FROM {_OWN_PLACINGS} WHERE {_OF_PLAYER}",
        {"guild": guild_id, "user": user_id},
    )
    return Career(*row)


async def points_by_kind(
    tx: Transaction, guild_id: GuildId, user_id: UserId
) -> dict[AwardKind, int]:
    rows = await tx.all(
        f"SELECT kind.key, sum(kind.value) FROM {_OWN_PLACINGS}"
        f" CROSS JOIN json_each(points) AS kind WHERE {_OF_PLAYER} GROUP BY kind.key",
        {"guild": guild_id, "user": user_id},
    )
    return {row[0]: row[1] for row in rows}


async def head_to_head(
    tx: Transaction, guild_id: GuildId, user_id: UserId, rival_id: UserId
) -> HeadToHead:
    (row,) = await tx.all(
        "SELECT count(*) FILTER (WHERE own.place < theirs.place),"
        " count(*) FILTER (WHERE own.place = theirs.place),"
        f" count(*) FILTER (WHERE own.place > theirs.place) FROM {_OWN_PLACINGS}"
        " CROSS JOIN placings AS theirs ON theirs.result_id = own.result_id AND theirs.player_id ="
        " (SELECT id FROM players WHERE guild_id = :guild AND user_id = :rival)"
        f" WHERE {_OF_PLAYER}",
        {"guild": guild_id, "user": user_id, "rival": rival_id},
    )
    return HeadToHead(*row)
