"""`carcassonne-bot replay`: check the games in a record file and print their scoring."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
from pathlib import Path

from carcassonne_bot.cli.exits import DONE, FAILED, USAGE
from carcassonne_bot.cli.replay_wording import explain_error, scoring
from carcassonne_engine import Position
from carcassonne_engine.records import MAX_BYTES, RecordError, read_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="game records as JSON; - for standard input")
    parser.add_argument(
        "--json", action="store_true", help="print each game as a full record, one to a line"
    )
    parser.add_argument(
        "--image", metavar="OUT", type=Path, help="draw the last game's last position as a PNG"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        data = _read(arguments.file)
    except OSError as error:
        _print_error(f"Cannot read {arguments.file}: {error.strerror}.")
        return USAGE
    if arguments.image and _same_file(arguments.image, Path(arguments.file)):
        _print_error("The picture would overwrite the record. Give --image another name.")
        return USAGE
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can show a ×

    status, last = DONE, None
    for result in read_games(data):
        if isinstance(result, RecordError):
            _print_error(f"{arguments.file}: {explain_error(result)}")
            status = max(status, FAILED if result.illegal else USAGE)
            continue
        last = result.game.position
        if arguments.json:
            pipe_is_open = _print(json.dumps(result.worked_out(), separators=(",", ":")))
        else:
            pipe_is_open = _print(scoring(result) + "\n")
        if not pipe_is_open and not arguments.image:
            break
    if arguments.image and last is not None:
        status = max(status, _draw(last, arguments.image))
    return status


def _read(name: str) -> bytes:
    """Stop one byte past the limit: that is enough for `read_games` to refuse the file."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _print(text: str) -> bool:
    """Return False if the reader, such as `head`, has closed the pipe."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would report the closed pipe then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True


def _print_error(text: str) -> None:
    print(text, file=sys.stderr)


def _draw(position: Position, path: Path) -> int:
    from carcassonne_renderer import COLOURS, Player, Renderer  # slow to import, and seldom needed

    players = [
        Player(f"Player {seat + 1}", COLOURS[seat], left=position.has_left(seat))
        for seat in range(position.players)
    ]
    picture = Renderer().board(position, players)
    try:
        path.write_bytes(picture)
    except OSError as error:
        _print_error(f"Cannot write {path}: {error.strerror}.")
        return FAILED
    return DONE
