"""`carcassonne-bot backup FILE`: a whole, consistent copy of the database."""

from __future__ import annotations

import argparse
from pathlib import Path

from carcassonne_bot.cli import database_file, settings
from carcassonne_bot.cli.exits import DONE, FAILED, USAGE, Failure
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.store import files


def run(arguments: argparse.Namespace) -> int:
    database, copy = settings.load().database, arguments.file
    database_file.require(database)
    try:
        _check_destination(database, copy)
        files.back_up(database, copy)
    except (StorageError, OSError) as error:
        raise Failure(FAILED, f"No backup was made: {error}.") from error
    print(f"Copied {database} to {copy} ({copy.stat().st_size / 1e6:.1f} MB).")
    return DONE


def _check_destination(database: Path, copy: Path) -> None:
    if copy.resolve() in files.own_files(database):
        raise Failure(USAGE, f"{copy} is one of the database's own files. Choose another name.")
    if copy.is_dir():
        raise Failure(USAGE, f"{copy} is a folder. Name a file, such as {copy / 'backup.db'}.")
    if copy.exists():
        raise Failure(USAGE, f"{copy} exists already. Choose another name, or delete it first.")
    if not copy.parent.is_dir():
        raise Failure(USAGE, f"The folder {copy.parent} does not exist.")
