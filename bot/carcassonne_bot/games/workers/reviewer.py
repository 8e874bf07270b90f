"""Background work on reviews: a few turns at a time, saved as it goes."""

import logging

from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.reviews import findings
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.workers.search import Searcher
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.model.outbox import Priority
from carcassonne_bot.store import outbox, reviews
from carcassonne_engine.records import positions
from carcassonne_engine.review import TurnReview

log = logging.getLogger(__name__)

TURNS_A_SAVE = 6


class Reviewer:
    def __init__(self, manager: GameManager, searcher: Searcher, *, for_stats: bool) -> None:
        """Unless `for_stats`, it leaves the games that nobody has opened."""
        self._manager = manager
        self._searcher = searcher
        self._for_stats = for_stats
        self._rounds = 0

    async def run_due(self) -> None:
        """Opened reviews come first. Servers take turns, each with its oldest request."""
        while game_ids := await self._next_round():
            for game_id in game_ids:
                try:
                    await self._go_on(game_id)
                except StorageError:
                    raise
                except Exception:
                    log.exception("game=%s: its review failed", game_id)
                    async with self._manager.changing() as unit:
                        await reviews.set_status(unit.tx, game_id, "stopped")

    async def _next_round(self) -> list[GameId]:
        async with self._manager.reading() as unit:
            if opened := await reviews.first_of_each_guild(unit.tx, "opened"):
                return opened
            # Nobody waits for the others, so they give way to turns. The heartbeat resumes them.
            if not self._for_stats or await outbox.due(unit.tx, unit.now, {Priority.TURN: 1}):
                return []
            # One game only, so that a review that is opened meanwhile does not wait for a round.
            waiting = await reviews.first_of_each_guild(unit.tx, "for_stats")
            self._rounds += 1
            return [waiting[self._rounds % len(waiting)]] if waiting else []

    async def _go_on(self, game_id: GameId) -> None:
        async with self._manager.reading() as unit:
            table = await unit.table(game_id)
            review = await reviews.load(unit.tx, game_id)
        turns = list(review.turns if review else ())
        played = list(zip(positions(table.game), table.position.turns, strict=False))
        failed = False
        for position, turn in played[len(turns) : len(turns) + TURNS_A_SAVE]:
            reviewed = await self._searcher.review(position, turn.move)
            if reviewed is None:
                failed = True
                break
            turns.append(reviewed)
        await self._save(table, turns, failed=failed)

    async def _save(self, table: Table, turns: list[TurnReview], *, failed: bool) -> None:
        game_id = table.state.id
        async with self._manager.changing() as unit:
            await reviews.save_turns(unit.tx, game_id, turns)
            if failed:
                await reviews.set_status(unit.tx, game_id, "stopped")
            elif len(turns) == len(table.position.turns):
                given_away = {
                    each.seat.user_id: each.given_away
                    for each in findings.performances(table, turns)
                    if each.seat.user_id is not None and each.given_away is not None
                }
                await reviews.save_given_away(unit.tx, game_id, given_away)
                await reviews.set_status(unit.tx, game_id, "done")
