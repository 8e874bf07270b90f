"""The command line. Each command is a module with `run(arguments)`, imported when it is used."""

from __future__ import annotations

import importlib
import io
import sys
from collections.abc import Sequence

from carcassonne_bot.cli.exits import FAILED, INTERRUPTED, Failure
from carcassonne_bot.cli.parser import parser
from carcassonne_bot.model.errors import StorageError


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    arguments = parser().parse_args(argv)
    try:
        command = importlib.import_module(f"{__name__}.{arguments.command or 'serve'}")
        return int(command.run(arguments))
    except Failure as failure:
        print(failure, file=sys.stderr)
        return failure.status
    except StorageError as error:
        print(f"The database failed: {error}.", file=sys.stderr)
        return FAILED
    except BrokenPipeError:
        return FAILED
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
