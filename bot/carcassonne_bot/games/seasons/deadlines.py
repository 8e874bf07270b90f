"""What time does to a season, so that nothing can hold it up for ever."""

from __future__ import annotations

import logging
from collections.abc import Sequence

from carcassonne_bot.games import turns
from carcassonne_bot.games.club import arranged
from carcassonne_bot.games.manager import GameManager, UnitOfWork
from carcassonne_bot.games.seasons import outcomes, progress
from carcassonne_bot.games.seating import dealing, seats
from carcassonne_bot.games.timing.running_time import Span
from carcassonne_bot.model.durations import DAY, MINUTE
from carcassonne_bot.model.errors import CorruptGame, StorageError
from carcassonne_bot.model.ids import NO_GAME, NOBODY, GameId
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.season import Season, SeasonGame, SeasonId, Seed
from carcassonne_bot.store import games, seasons

log = logging.getLogger(__name__)

STUCK_FOR = 3 * DAY  # the wait for a game that cannot go on, or for a player who has no room
UNSTARTED_FOR = 14 * DAY  # the wait for a game that cannot start, before its season ends
_RETRY_SECONDS = 10 * MINUTE


async def run_due(manager: GameManager) -> int | None:
    """Review each season that is due, and return when the next one is."""
    while manager.uptime.online:
        async with manager.reading() as unit:
            earliest = await seasons.earliest(unit.tx)
        if earliest is None:
            return None
        season_id, due_at = earliest
        if due_at > unit.now:
            return due_at
        try:
            await _review(manager, season_id)
        except StorageError:
            raise
        except Exception as error:
            if not isinstance(error, CorruptGame):  # that game is frozen now, so a retry works
                log.exception("season=%s: its review failed", season_id)
            async with manager.changing() as unit:
                await seasons.set_due(unit.tx, season_id, unit.now + _RETRY_SECONDS)
    return None


async def _review(manager: GameManager, season_id: SeasonId) -> None:
    async with manager.changing() as unit:
        season, outages = await progress.load(unit, season_id), manager.uptime.outages(unit.now)
        if season.status == "sign_up":
            await _close_sign_up(unit, season, outages)
        elif season.status == "running":
            # At least daily: a frozen game and a refused thread tell the season nothing.
            season.due_at = unit.now + DAY
            for game in season.open_games:
                if game.outcome is None:
                    await _review_game(unit, season, game, outages)
        else:
            season.due_at = None
        await progress.save(unit, season)
        if season.status != "ended":
            for game_id in await seasons.closed_but_playing(unit.tx, season_id):
                await _stop(unit, season, game_id)


async def _close_sign_up(unit: UnitOfWork, season: Season, outages: Sequence[Span]) -> None:
    season.due_at = progress.deadline(season.opened_at, season.terms.sign_up_seconds, outages)
    if season.due_at > unit.now:
        return
    if len(season.with_state("entered")) >= progress.FEWEST_ENTRANTS:
        await progress.begin(unit, season)
    else:
        await progress.end(unit, season, "too_few")


async def _review_game(
    unit: UnitOfWork, season: Season, game: SeasonGame, outages: Sequence[Span]
) -> None:
    def has_run_out(since: int, seconds: int) -> bool:
        """If not, the next review is brought forward to when it will have."""
        deadline = progress.deadline(since, seconds, outages)
        if deadline > unit.now:
            season.due_at = min(season.due_at or deadline, deadline)
        return deadline <= unit.now

    if await progress.thread_of(unit, game) is None:
        crowded = await _try_to_start(unit, season, game)
        if crowded and has_run_out(game.paired_at, STUCK_FOR):
            await progress.close(unit, game, "forfeit", game.opponent_of(crowded))
            await progress.tell(unit, season, "could_not_play", crowded, game.opponent_of(crowded))
        elif has_run_out(game.paired_at, UNSTARTED_FOR):
            await progress.end(unit, season, "cannot_start")
        return

    game_id = game.game_id or NO_GAME
    location = await games.active_location(unit.tx, game_id)
    if location is None:  # it was frozen, and a moderator has ended it
        await progress.close(unit, game, "void")
        await progress.tell(unit, season, "result", *game.seeds, tables=[game], in_channel=False)
        return
    state = next((table.state for table in await unit.summaries([game_id])), None)
    if state is not None and not outcomes.is_stuck(state):
        game.stuck_since = None
        return
    game.stuck_since = game.stuck_since or unit.now
    if not has_run_out(game.stuck_since, STUCK_FOR):
        return
    if state and not state.hold and (seat := outcomes.locked_out_seat(state)):
        loser = game.seeds[seat.seat]
        await progress.tell(
            unit, season, "could_not_play", loser, game.opponent_of(loser), tables=[game]
        )
        await outcomes.forfeit(unit, season, game, seat)
    else:
        await progress.close(unit, game, "void")
        await progress.tell(unit, season, "stuck", *game.seeds, tables=[game])


async def _try_to_start(unit: UnitOfWork, season: Season, game: SeasonGame) -> Seed | None:
    """Return the player whose limit of games prevents it. Of two, that is the lower seed."""
    if game.game_id is not None and await arranged.is_waiting(unit, game.game_id):
        return None
    game.game_id = None
    if await progress.arrange_if_room(unit, season, game):
        return None
    for seed in sorted(game.seeds, reverse=True):
        try:
            await dealing.require_room_to_join(unit, season.by_seed[seed].user_id or NOBODY)
        except Refused:
            return seed
    return None


async def _stop(unit: UnitOfWork, season: Season, game_id: GameId) -> None:
    """Someone who has withdrawn leaves the game, so withdrawing cannot save them a rated loss."""
    game = next(game for game in season.games if game.game_id == game_id)
    location = await games.active_location(unit.tx, game_id)
    if location is None or location.hold == "frozen":
        await games.abandon_without_loading(unit.tx, game_id, unit.now)
        return
    table = await unit.table(game_id)
    for seat, seed in zip(table.seats, game.seeds, strict=True):
        if seat.user_id is not None and season.by_seed[seed].state == "withdrawn":
            seats.leave(table, seat.user_id, withdrawn=True)
            return
    turns.abandon(table, None)
    await progress.tell(unit, season, "stopped", tables=[game], in_channel=False)
