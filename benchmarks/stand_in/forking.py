"""Loads the bot once, and forks it for each life: `forking HOST PORT [PLANT ...] [--warm]`.

Importing the bot, painting its tiles and translating its commands would be most of the cost of a
short life. The database, the login and the workers are each life's own. For each line read, which
says how many seconds fast the clock is to be, it writes the new process's id, then its exit code.
"""

import argparse
import os
import sys
import time
from functools import partial
from unittest.mock import patch

from benchmarks.stand_in.launcher import confine, point_at

SHORT_DECK = ("U", "E")  # of the games that the bot deals itself


def serve_lives(host: str, port: int, plants: list[str], *, warm: bool) -> int:
    confine(host, port)
    real_time, ahead = time.time, 0
    time.time = lambda: real_time() + ahead
    point_at(host, port)

    from benchmarks.stand_in.plants import PLANTS
    from carcassonne_bot.app import Bot, Runtime
    from carcassonne_bot.cli import main, serve
    from carcassonne_bot.games.seating import dealing

    runtime = Runtime(warm_sprites=False, translate_commands=False)
    if warm:
        runtime.renderer.warm()
    patch.object(serve, "Bot", partial(Bot, runtime=runtime)).start()
    patch.object(dealing, "shuffled_deck", return_value=SHORT_DECK).start()
    for plant in plants:
        PLANTS[plant]()

    for line in sys.stdin:
        ahead = int(line)
        process_id = os.fork()
        if process_id == 0:
            os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            return main([])
        print(process_id, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(process_id, 0)[1]), flush=True)
    return 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("host")
    parser.add_argument("port", type=int)
    parser.add_argument("plants", nargs="*")
    parser.add_argument("--warm", action="store_true")
    sys.exit(serve_lives(**vars(parser.parse_args())))
