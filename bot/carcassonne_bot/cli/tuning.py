"""Settings of Python itself that suit a process which draws in threads and answers at once."""

import ctypes
import gc
import platform
import sys
from collections.abc import Callable

_M_ARENA_MAX = -8  # in glibc's malloc.h
_SECONDS_BETWEEN_TRIMS = 30
_HAS_GLIBC = platform.libc_ver()[0] == "glibc"


def tune_interpreter() -> None:
    """Call once the bot's modules are loaded."""
    # A request waits for the interpreter's lock after each query. The default wait is 5 ms.
    sys.setswitchinterval(0.001)
    # A full collection stops everything, so make it rare, and leave the modules out of it.
    gc.freeze()
    gc.set_threshold(2000, 5, 30)
    if _HAS_GLIBC:
        # Otherwise each thread that has drawn a picture keeps about 11 MB for itself.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def trim_memory(now: Callable[[], int]) -> int | None:
    """Give back the holes that pictures leave in the heap. Return when to do it again."""
    if not _HAS_GLIBC:
        return None
    ctypes.CDLL(None).malloc_trim(0)
    return now() + _SECONDS_BETWEEN_TRIMS
