"""Reading what is left of a damaged database file."""

from carcassonne_bot.model.ids import GameId
from carcassonne_bot.store.database import Transaction


async def seated_game_ids(tx: Transaction) -> list[GameId]:
    """The games' ids, without touching the `games` table."""
    rows = await tx.all("SELECT DISTINCT game_id FROM seats ORDER BY game_id")
    return [game_id for (game_id,) in rows]
