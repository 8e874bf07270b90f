"""Settings of Python itself that suit a process which draws in threads and answers at once."""

import ctypes
import gc
import platform
import sys

_M_ARENA_MAX = -8  # in glibc's malloc.h


def tune_interpreter() -> None:
    """Call once the bot's modules are loaded."""
    # A request waits for the interpreter's lock after each query. The default wait is 5 ms.
    sys.setswitchinterval(0.001)
    # A full collection stops everything, so make it rare, and leave the modules out of it.
    gc.freeze()
    gc.set_threshold(2000, 5, 30)
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each thread that has drawn a picture keeps about 11 MB for itself.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
