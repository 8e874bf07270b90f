"""Win rates of the computer's levels in two-player base games, each deck from both seats."""

import argparse
import math
import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType

from benchmarks.arguments import at_least
from benchmarks.targets import or_less, or_more
from benchmarks.yardstick import load_yardstick
from carcassonne_engine import Deploy, Game, Move, Placement, Position, Rules
from carcassonne_engine.computer import choose_move
from carcassonne_engine.deck import shuffled_deck
from carcassonne_engine.notation import action_to_json

Player = Callable[..., Move]  # given a position and `seed`

TARGETS = {
    "hard_vs_yardstick": or_more(0.60),
    "normal_vs_yardstick": or_more(0.45),
    "normal_vs_easy": or_more(0.75),
    "hard_cpu_s_p95": or_less(1.3),
}

Z_95 = 1.96


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=at_least(1),
        default=10,
        help="of each match, rounded up to even (default 10)",
    )


def run(arguments: argparse.Namespace) -> dict[str, object]:
    yardstick = partial(yardstick_move, load_yardstick())
    easy, normal = partial(choose_move, level="easy"), partial(choose_move, level="normal")
    hard_seconds = []

    def hard(position: Position, seed: int) -> Move:
        start = time.process_time()
        move = choose_move(position, "hard", seed)
        hard_seconds.append(time.process_time() - start)
        return move

    decks = [f"opponent {number}" for number in range(math.ceil(arguments.games / 2))]
    figures: dict[str, object] = {"games": 2 * len(decks)}
    for name, player, rival in (
        ("hard_vs_yardstick", hard, yardstick),
        ("normal_vs_yardstick", normal, yardstick),
        ("normal_vs_easy", normal, easy),
        ("hard_vs_normal", hard, normal),
    ):
        margins = [margin(player, rival, deck, seat) for deck in decks for seat in (0, 1)]
        rate = win_rate(margins)
        figures[name] = round(rate, 3)
        figures[f"{name}_ci95"] = [round(end, 3) for end in wilson_interval(rate, len(margins))]
        figures[f"{name}_margin"] = round(statistics.mean(margins), 1)
    figures["hard_cpu_s_mean"] = round(statistics.mean(hard_seconds), 3)
    figures["hard_cpu_s_p95"] = round(statistics.quantiles(hard_seconds, n=20)[-1], 3)
    figures["hard_cpu_s_max"] = round(max(hard_seconds), 3)
    return figures


def margin(player: Player, rival: Player, deck_name: str, seat: int) -> int:
    """The points by which the player in this seat wins one game."""
    rng = random.Random(deck_name)
    game = Game.new(Rules(), 2, shuffled_deck(Rules(), rng))
    while not (position := game.position).over:
        choose = player if position.seat == seat else rival
        game = game.play(choose(position, seed=rng.getrandbits(32)))
    totals = game.position.totals()
    return totals[seat] - totals[1 - seat]


def yardstick_move(yardstick: ModuleType, position: Position, seed: int) -> Move:
    turns = [
        {
            "tile": turn.tile,
            "place": turn.move.placement,
            "action": action_to_json(turn.move.action),
            "discarded": turn.discarded,
        }
        for turn in position.turns
    ]
    *placement, segment = yardstick.choose(turns, position.tile, seed, position.discarded)
    return Move(Placement(*placement), None if segment is None else Deploy("meeple", segment))


def win_rate(margins: Sequence[int]) -> float:
    return statistics.mean((margin > 0) + (margin == 0) / 2 for margin in margins)


def wilson_interval(rate: float, games: int) -> tuple[float, float]:
    pull = Z_95**2 / games
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    return (rate + pull / 2 - reach) / (1 + pull), (rate + pull / 2 + reach) / (1 + pull)
