"""A second Python that runs functions, one at a time.

`multiprocessing` would start another process beside it, which a small bot has no memory for.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

T = TypeVar("T")

_LESS_MEMORY = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
_PIPE_ERRORS = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class ProcessGone(Exception):
    pass


class ChildProcess:
    def __init__(self, niceness: int = 0) -> None:
        self._in_a_call = threading.Lock()
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _LESS_MEMORY | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self.id = self._child.pid

    def call(self, function: Callable[..., T], *args: Any) -> T:
        """It blocks until the answer comes, or `end` is called."""
        questions, answers = self._child.stdin, self._child.stdout
        assert questions and answers
        question = pickle.dumps((function, args))
        try:
            with self._in_a_call:
                questions.write(question)
                questions.flush()
                answer = pickle.load(answers)
        except _PIPE_ERRORS as error:
            raise ProcessGone from error
        if isinstance(answer, Exception):
            raise answer
        return cast(T, answer)

    def end(self) -> None:
        with suppress(OSError), self._child:  # closes the pipes, and waits
            self._child.kill()


def _serve(niceness: int) -> None:
    """Until the pipes close, as they do even if the bot is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot
    if sys.platform != "win32":
        os.nice(niceness)
    with suppress(*_PIPE_ERRORS), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            function, args = pickle.load(sys.stdin.buffer)
            try:
                answer = function(*args)
            except Exception as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
