"""What a busy bot draws: each move is in another game, with other names, in any language."""

import random
import time
from collections.abc import Sequence
from string import ascii_lowercase

from carcassonne_bot.text.locale import ENGLISH, Locale, catalogue_codes
from carcassonne_bot.text.picture_labels import picture_labels
from carcassonne_engine import Position
from carcassonne_engine.insights import claimed_spots, dead_squares
from carcassonne_renderer import COLOURS, Player, Renderer

_WARM_UP_SHARE = 0.25


def ms_a_move(games: Sequence[Sequence[Position]], moves: int) -> float:
    """The mean CPU time for the pictures of a move, taken from any stage of these games."""
    dice, renderer = random.Random(0), Renderer()
    renderer.warm()
    languages = [ENGLISH, *map(Locale.load, catalogue_codes())]
    renderers = [renderer.with_labels(picture_labels(language)) for language in languages]
    seconds = []
    for _ in range(moves + round(_WARM_UP_SHARE * moves)):
        game = dice.choice(games)
        so_far = game[: dice.randint(2, len(game))]
        players = [Player(_name(dice), colour) for colour in COLOURS[: game[0].players]]
        seconds.append(_draw_move(dice.choice(renderers), so_far, players))
    return 1000 * sum(seconds[-moves:]) / moves


def _draw_move(renderer: Renderer, game: Sequence[Position], players: Sequence[Player]) -> float:
    before, after = game[-2:]
    move = after.turns[-1].move
    laid, dead, claimed = before.lay(move.placement), dead_squares(after), claimed_spots(after)
    totals = [position.totals() for position in game] if after.over else []
    start = time.process_time()
    renderer.close_up(laid, players, spot=1, action=move.action)
    if after.over:
        renderer.board(after, players)
        renderer.farms(after, players)
        renderer.chart(after, players, projected=totals)
    else:
        renderer.turn(after, players, dead=dead, claimed=claimed, projected=True)
    return time.process_time() - start


def _name(dice: random.Random) -> str:
    return "".join(dice.choices(ascii_lowercase, k=dice.randint(4, 10))).title()
