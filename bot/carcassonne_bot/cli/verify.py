"""`carcassonne-bot verify`: replay every stored game, and name any that differs."""

from __future__ import annotations

import argparse
import asyncio
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from carcassonne_bot.cli import database_file, settings
from carcassonne_bot.cli.exits import DONE, FAILED
from carcassonne_bot.games.history import replay
from carcassonne_bot.model.errors import CorruptGame, StorageError
from carcassonne_bot.model.ids import GameId, ResultId
from carcassonne_bot.store import games, health, results, salvage
from carcassonne_bot.store.database import Database
from carcassonne_bot.text.locale import ENGLISH

_GAMES_PER_REPORT = 100


def run(_: argparse.Namespace) -> int:
    path = settings.load().database
    database_file.require(path)
    print(f"Database: {path}")
    return asyncio.run(_verify(path))


async def _verify(path: Path) -> int:
    async with database_file.opened(path) as database:
        damage = await _damage(database)
        for finding in damage:
            print(f"The file is damaged: {finding}")
        game_ids = await _game_ids(database)
        differing = 0
        for game_id in _with_progress(game_ids):
            try:
                await _replay(database, game_id)
            except CorruptGame as corrupt:
                print(f"Differs: {corrupt}")
                differing += 1
            except StorageError as error:
                print(f"Differs: game {game_id}: it cannot be read ({error})")
                differing += 1
    outcome = f"{differing} not as stored" if differing else "all as stored"
    checked = ENGLISH.plural("{n} game", "{n} games", len(game_ids))
    print(f"Checked {checked}: {outcome}.")
    if damage:
        print("The file is damaged. Restore a backup.")
    return FAILED if differing or damage else DONE


async def _damage(database: Database) -> list[str]:
    """What SQLite's integrity check finds, or the error that stopped it."""
    try:
        async with database.reading() as tx:
            return await health.damage(tx)
    except StorageError as error:
        return [str(error)]


async def _game_ids(database: Database) -> list[GameId]:
    try:
        async with database.reading() as tx:
            return await health.game_ids(tx)
    except StorageError:
        print("The list of games cannot be read. Checking every game that has seats.")
        async with database.reading() as tx:
            return await salvage.seated_game_ids(tx)


async def _replay(database: Database, game_id: GameId) -> None:
    # A short read for each game: one long read would keep a running bot's log file growing.
    async with database.reading() as tx:
        state, actions = await games.load(tx, game_id), await games.actions(tx, game_id)
        if state is None or state.started_at is None:
            return
        result = await results.load(tx, state.guild_id, ResultId(game_id))
    position = replay(state, actions).game.position
    if result is None:
        return
    # The digests cover every turn, but not the scoring at the end.
    stored_totals = {placing.total for placing in result.placings if placing.total is not None}
    if not stored_totals.issubset(position.totals()):
        raise CorruptGame(game_id, "its final scores are not those of its result")


def _with_progress(game_ids: Sequence[GameId]) -> Iterator[GameId]:
    """At a terminal, one line that is written over. Elsewhere, a line now and then."""
    in_place = sys.stderr.isatty()
    for done, game_id in enumerate(game_ids):
        if in_place or done % _GAMES_PER_REPORT == 0:
            progress = f"{done} of {len(game_ids)} games"
            print(progress, end="\r" if in_place else "\n", file=sys.stderr, flush=True)
        yield game_id
