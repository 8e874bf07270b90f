"""Random people and mishaps against the real bot, with every promise checked after each step."""

import argparse
import asyncio
import time

from benchmarks.arguments import at_least
from benchmarks.monkey.runner import run_monkey
from benchmarks.targets import ZERO, or_more

TARGETS = {"faults": ZERO, "games_finished": or_more(1)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--steps", type=at_least(1), default=50_000)
    parser.add_argument("--seed", type=at_least(0), default=1)


def run(arguments: argparse.Namespace) -> dict[str, object]:
    began = time.process_time()
    report = asyncio.run(run_monkey(arguments.steps, arguments.seed))
    return {
        "seed": arguments.seed,
        **report.figures(),
        "cpu_seconds": round(time.process_time() - began),
    }
