"""Keeping the result of a finished game."""

from collections.abc import Iterator
from dataclasses import replace

from carcassonne_bot.games.results import ratings
from carcassonne_bot.games.results.standings import Standing, final_standings
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import ResultId
from carcassonne_bot.model.results import Placing, Result
from carcassonne_bot.store import results
from carcassonne_bot.store.database import Transaction
from carcassonne_engine import Position
from carcassonne_engine.insights import points_by_kind


async def write(tx: Transaction, table: Table) -> None:
    """Called once, in the transaction that finishes the game."""
    state = table.state
    result = Result(ResultId(state.id), state.place, table.now, state.rated, list(_placings(table)))
    await results.add(tx, result)
    await make_count(tx, result)


async def make_count(tx: Transaction, result: Result) -> None:
    """Let a stored result into the statistics and the ratings."""
    await results.mark_counted(tx, result)
    if result.rated:
        await ratings.update(tx, result.id)


def _placings(table: Table) -> Iterator[Placing]:
    """One for each person in a seat, and one for each who began the game and lost their seat."""
    standings = final_standings(table)
    last_place = 1 + sum(seat.state in ("seated", "open") for seat in table.seats)
    for standing in standings:
        seat = standing.seat
        if seat.user_id is not None:
            shared = sum(other.place == standing.place for other in standings) > 1
            yield replace(_placing(table.position, standing), shared=shared)
        # Only people begin a rated game, so there a founder without an id has been erased.
        founded_by_person = seat.founder_id is not None or table.state.rated
        if founded_by_person and (seat.user_id is None or seat.user_id != seat.founder_id):
            yield Placing(seat.founder_id, seat.founder_name, last_place)


def _placing(position: Position, standing: Standing) -> Placing:
    place, seat, total = standing
    placing = Placing(
        seat.user_id,
        seat.name,
        place,
        substitute=seat.user_id != seat.founder_id,
        replies=seat.replies,
        reply_seconds=seat.reply_seconds,
    )
    if seat.state != "seated":
        return placing
    completed = [
        award
        for turn in position.turns
        for award in turn.awards
        if award.seat == seat.seat and award.cause == "completed"
    ]
    city_sizes = [
        sum(term.number for term in award.terms if term.unit == "tile")
        for award in completed
        if award.kind == "city"
    ]
    return replace(
        placing,
        total=total,
        points=points_by_kind(position, final=True)[seat.seat],
        cities=len(city_sizes),
        roads=sum(award.kind == "road" for award in completed),
        largest_city=max(city_sizes, default=None),
    )
