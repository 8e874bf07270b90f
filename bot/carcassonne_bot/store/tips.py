"""How much someone has played, and which tips they have been given."""

from carcassonne_bot.model.ids import UserId
from carcassonne_bot.store.database import Transaction


async def has_result(tx: Transaction, user_id: UserId) -> bool:
    """In any server. A game at a real table counts once it is confirmed."""
    rows = await tx.all(
        "SELECT 1 FROM players JOIN placings ON player_id = players.id"
        " JOIN results ON results.id = result_id"
        " WHERE user_id = ? AND (recorder IS NULL OR number IS NOT NULL) LIMIT 1",
        (user_id,),
    )
    return bool(rows)


async def count_moves(tx: Transaction, user_id: UserId) -> int:
    rows = await tx.all("SELECT replies FROM seats WHERE user_id = ?", (user_id,))
    return sum(row["replies"] for row in rows)


async def given(tx: Transaction, user_id: UserId) -> list[str]:
    rows = await tx.all("SELECT tip FROM tips_given WHERE user_id = ? ORDER BY tip", (user_id,))
    return [row["tip"] for row in rows]


async def add(tx: Transaction, user_id: UserId, tip: str) -> None:
    await tx.run("INSERT INTO tips_given (user_id, tip) VALUES (?, ?)", (user_id, tip))
