"""What a player is told about a position, within what the table allows."""

from carcassonne_bot.games.table import Table
from carcassonne_engine.insights import News, news


def turns_at_last_move(table: Table, seat: int) -> int:
    """How many turns had been played when a seat last moved; 0 if it has not."""
    turns = table.position.turns
    return next((n for n in range(len(turns), 0, -1) if turns[n - 1].seat == seat), 0)


def since_last_move(table: Table, seat: int) -> list[News]:
    """What has happened to a seat's features. Knowing that one is blocked is an aid."""
    turns = turns_at_last_move(table, seat)
    items = news(table.position_after(turns), table.position, seat)
    return [item for item in items if table.setup.aids or item.what != "blocked"]


def allows_hints(table: Table) -> bool:
    return table.setup.aids and not table.state.rated
