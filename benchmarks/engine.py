"""Random two-player base games through the public API, beside the yardstick's in the same run."""

import argparse
import random
import time
from collections.abc import Callable

from benchmarks.targets import or_more
from benchmarks.yardstick import load_yardstick
from carcassonne_engine import Game, Rules
from carcassonne_engine.deck import shuffled_deck

TARGETS = {"vs_yardstick": or_more(0.25)}

ROUNDS = 30  # the engines take turns, so that a busy moment slows both


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seconds", type=_seconds, default=3.0, help="CPU time for each engine (default 3)"
    )


def run(arguments: argparse.Namespace) -> dict[str, float]:
    yardstick = load_yardstick()
    rng = random.Random(0)
    finished = random_game(rng)
    turn = arguments.seconds / ROUNDS
    ours = theirs = replays = 0.0
    for _ in range(ROUNDS):
        ours += _per_second(lambda: random_game(rng), turn) / ROUNDS
        # This is the loop that `yardstick.py speed` times.
        theirs += _per_second(lambda: yardstick.random_game(rng), turn) / ROUNDS
        replays += _per_second(lambda: replay(finished), turn / 3) / ROUNDS
    return {
        "games_per_s": round(ours, 1),
        "yardstick_games_per_s": round(theirs, 1),
        "vs_yardstick": round(ours / theirs, 3),
        "replay_ms": round(1000 / replays, 2),
    }


def random_game(rng: random.Random) -> Game:
    """Each turn lists every placement and every figure option. The end is scored."""
    rules = Rules()
    game = Game.new(rules, 2, shuffled_deck(rules, rng))
    while not game.position.over:
        laid = game.position.lay(rng.choice(game.position.placements))
        game = game.after(laid.resolve(rng.choice([None, *laid.options])))
    game.position.totals()
    return game


def replay(finished: Game) -> Game:
    """Check and play a whole game's moves again, as loading a stored game does."""
    game = Game.new(finished.position.rules, finished.position.players, finished.deck)
    for turn in finished.position.turns:
        game = game.play(turn.move)
    return game


def _per_second(work: Callable[[], object], seconds: float) -> float:
    start, done = time.process_time(), 0
    while True:
        work()
        done += 1
        if (elapsed := time.process_time() - start) >= seconds:
            return done / elapsed


def _seconds(text: str) -> float:
    if not 0 < float(text) <= 3600:
        raise argparse.ArgumentTypeError("must be above 0 and at most 3600")
    return float(text)
