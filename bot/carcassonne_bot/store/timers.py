"""When each game next needs attention."""

from collections.abc import Mapping
from typing import Literal

from carcassonne_bot.model.game import GameState
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.store.database import Transaction

# clock: a reminder, deadline or lapse falls due. think: the computer is to choose a move.
TimerKind = Literal["clock", "think"]


async def replace(tx: Transaction, game: GameState, due: Mapping[TimerKind, int]) -> None:
    await tx.run("DELETE FROM timers WHERE game_id = ?", (game.id,))
    await tx.run_many(
        "INSERT INTO timers (game_id, kind, guild_id, due_at) VALUES (?, ?, ?, ?)",
        ((game.id, kind, game.guild_id, due_at) for kind, due_at in due.items()),
    )


async def earliest(tx: Transaction, kind: TimerKind) -> tuple[GameId, int] | None:
    """The game whose timer is next, and when."""
    row = await tx.one(
        "SELECT game_id, due_at FROM timers WHERE kind = ? ORDER BY due_at LIMIT 1", (kind,)
    )
    return None if row is None else (row["game_id"], row["due_at"])


async def first_of_each_guild(tx: Transaction, kind: TimerKind) -> list[tuple[GameId, int]]:
    """Each server's next timer: its game, and when."""
    rows = await tx.all(
        "SELECT game_id, min(due_at) FROM timers WHERE kind = ? GROUP BY guild_id",
        (kind,),
    )
    return [(game_id, due_at) for game_id, due_at in rows]


async def postpone(tx: Transaction, game_id: GameId, kind: TimerKind, until: int) -> None:
    await tx.run(
        "UPDATE timers SET due_at = ? WHERE game_id = ? AND kind = ?", (until, game_id, kind)
    )


async def make_all_due(tx: Transaction, now: int) -> None:
    """Have every game work out its timers afresh."""
    await tx.run("UPDATE timers SET due_at = min(due_at, ?)", (now,))


async def make_due_if_deadline_before(tx: Transaction, moment: int, now: int) -> None:
    await tx.run(
        "UPDATE timers SET due_at = min(due_at, ?)"
        " WHERE kind = 'clock' AND (SELECT deadline FROM games WHERE id = game_id) < ?",
        (now, moment),
    )
