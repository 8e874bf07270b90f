"""Looking at the database without changing it, whether or not a bot is using it."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from carcassonne_bot.cli import daily_backups
from carcassonne_bot.cli.exits import CONFIGURATION, USAGE, Failure
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.store import files
from carcassonne_bot.store.database import Database

log = logging.getLogger(__name__)


def check_for_loss(path: Path) -> None:
    """Stop or warn if the database is lost: backups of a new one would replace the good ones."""
    daily = daily_backups.existing(path)
    if not daily:
        return
    newest = daily[max(daily)]
    if files.is_empty(path):
        raise Failure(
            CONFIGURATION,
            f"Cannot start: {path} is empty, but it has backups. To restore the newest, copy"
            f" {newest} over it. To start with no games, delete the empty file.",
        )
    if not path.exists():
        log.warning(
            "Starting a new database beside the backups of an earlier one, which new backups will"
            " replace. To keep its games, stop the bot and restore %s",
            newest,
        )


def require(path: Path, exit_code: int = USAGE) -> None:
    """Fail unless this is a database that this version can read."""
    if not path.exists():
        raise Failure(
            exit_code,
            f"There is no database at {path}. Run this in the bot's folder, or set CARCASSONNE_DB.",
        )
    if files.is_empty(path):
        raise Failure(exit_code, f"{path} is empty.")
    try:
        files.needs_migrating(path)
    except StorageError as error:
        raise Failure(exit_code, f"Cannot read the database: {error}.") from error


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Database]:
    """An older database is read through an upgraded copy, so an upgrade can be tried safely."""
    with ExitStack() as cleanup:
        if files.needs_migrating(path):
            copy = Path(cleanup.enter_context(TemporaryDirectory()), path.name)
            files.write_migrated_copy(path, copy)
            path = copy
        database = Database(path)
        try:
            await database.open_read_only()
            yield database
        finally:
            await database.close()
