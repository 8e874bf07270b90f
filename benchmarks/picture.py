"""Late-game pictures, composed and encoded, against Pillow's default PNG of the same picture."""

import argparse
import io
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from PIL import Image

from benchmarks.compact_play import compact_move
from benchmarks.picture_mix import ms_a_move
from benchmarks.targets import or_less, under
from carcassonne_engine import Game, Position, Rules
from carcassonne_engine.deck import shuffled_deck
from carcassonne_engine.insights import claimed_spots
from carcassonne_engine.rules import SET_NAMES
from carcassonne_renderer import COLOURS, Player, Renderer

TARGETS = {
    "vs_plain_png": or_less(0.12),
    "turn_kb": or_less(350),
    "largest_big_box_kb": under(500),
}

_NAMES = ("Mira", "Tobias", "Juniper", "Kwame", "Søren", "Ана")
_LATE_TURNS = 10
_BIG_BOX = Rules(sets=SET_NAMES, abbot=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=6, help="games whose last turns are drawn")


def run(arguments: argparse.Namespace) -> dict[str, float]:
    renderer, players = Renderer(), sample_players(4)
    renderer.warm()
    turns, ratios, sizes, previews = [], [], [], []
    for seed in range(arguments.games):
        # As in play: each picture is drawn once, after that of the turn before.
        earlier, *late = sample_game(Rules(), len(players), seed)[-_LATE_TURNS - 2 : -1]
        renderer.turn(earlier, players, claimed=claimed_spots(earlier))
        for position in late:
            claimed = claimed_spots(position)
            seconds, png = _timed(partial(renderer.turn, position, players, claimed=claimed))
            plain, _ = _timed(partial(_plain_png, Image.open(io.BytesIO(png)).convert("RGB")))
            laid = position.lay(position.placements[0])
            previews.append(_timed(partial(renderer.close_up, laid, players, spot=1))[0])
            turns.append(seconds)
            ratios.append(seconds / plain)
            sizes.append(len(png))
    return {
        "turn_ms": round(median(turns) * 1000, 1),
        "vs_plain_png": round(median(ratios), 3),
        "turn_kb": round(median(sizes) / 1000),
        "largest_turn_kb": round(max(sizes) / 1000),
        "largest_big_box_kb": round(max(_big_box_sizes(renderer, arguments.games)) / 1000),
        "preview_ms": round(median(previews) * 1000, 1),
        "mixed_move_ms": round(_mixed_move_ms(arguments.games), 1),
        "cold_start_s": round(_cold_start(), 2),
    }


def sample_players(count: int) -> list[Player]:
    return [Player(name, colour) for name, colour in zip(_NAMES[:count], COLOURS, strict=False)]


def sample_game(rules: Rules, players: int, seed: int) -> Sequence[Position]:
    """Every position of a random game that is built fairly compactly, as people build."""
    dice = random.Random(seed)
    game = Game.new(rules, players, shuffled_deck(rules, dice))
    positions = [game.position]
    while not (position := game.position).over:
        game = game.play(compact_move(position, dice))
        positions.append(game.position)
    return positions


def first_picture() -> None:
    Renderer().turn(sample_game(Rules(), 4, 0)[-2], sample_players(4))


def _big_box_sizes(renderer: Renderer, games: int) -> Iterator[int]:
    """The last turn picture of games for six with every expansion."""
    players = sample_players(6)
    for seed in range(games):
        position = sample_game(_BIG_BOX, len(players), seed)[-2]
        yield len(renderer.turn(position, players, claimed=claimed_spots(position)))


def _mixed_move_ms(scale: int) -> float:
    """One game in eight has every expansion."""
    games = [
        sample_game(Rules() if seed % 8 else _BIG_BOX, 2 + seed // 3 % 4, seed)
        for seed in range(1, 8 * scale + 1)
    ]
    return ms_a_move(games, moves=80 * scale)


def _cold_start() -> float:
    """CPU seconds from starting Python to a late-game picture, with no tile painted before."""
    script = f"import time, {__name__} as m; m.first_picture(); print(time.process_time())"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def _timed(make: Callable[[], bytes]) -> tuple[float, bytes]:
    start = time.process_time()
    made = make()
    return time.process_time() - start, made


def _plain_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
