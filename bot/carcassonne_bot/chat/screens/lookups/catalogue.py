"""Every lookup, by the name that its controls carry. Those names never change their meaning."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import discord

from carcassonne_bot.chat.errors import BadControl
from carcassonne_bot.chat.screens.lookups import board, log, replay, rules, score, tiles, words
from carcassonne_bot.chat.screens.lookups.look import Address, Look, Sheet
from carcassonne_bot.chat.wording.lookups import not_begun
from carcassonne_bot.games.table import Table

ANIMATION_COST = 10  # in pictures, towards the limit for one person


class Lookup(NamedTuple):
    answer: Callable[[Look], Sheet]
    label: str = ""  # in the menu that leads from one lookup to another, if it is there
    about: str | None = None
    needs: Literal["play", "lobby", "nothing"] = "play"
    applies: Callable[[Table], bool] = lambda _: True
    draws: bool = False  # whether it answers with a picture
    extra_pictures: int = 0  # what it costs beyond the pictures that it shows


LOOKUPS = {
    "score": Lookup(
        score.score, "Score", "Points, and what each figure stands to earn", draws=True
    ),
    "board": Lookup(board.board, "Board", "The whole board", draws=True),
    "zoom": Lookup(board.zoom, "Zoom in", "A ninth of the board, closer", draws=True),
    "farms": Lookup(
        board.farms,
        "Farms",
        "Who holds which field",
        applies=lambda t: t.setup.rules.farmers,
        draws=True,
    ),
    "words": Lookup(words.overview, "Board in words", "For screen readers"),
    "spot": Lookup(words.spot),
    "map": Lookup(words.every_tile),
    "tiles": Lookup(tiles.unseen, "Tiles", "What is left to draw, and the discards", draws=True),
    "unseen": Lookup(tiles.unseen_in_words),
    "squares": Lookup(
        tiles.empty_squares,
        "What fits where?",
        "The tiles for an empty square, and your chance",
        applies=lambda table: table.setup.aids and table.row.live,
        draws=True,
    ),
    "square": Lookup(tiles.square, draws=True),
    "fitting": Lookup(tiles.fitting_in_words),
    "log": Lookup(log.log, "Log", "Every move and score"),
    "rules": Lookup(rules.rules, "Rules", "Our rules, the scoring and the referee", "nothing"),
    "ruling": Lookup(rules.ruling, needs="nothing"),
    "timer": Lookup(
        rules.timer, "Timer", "Everyone's time left", "lobby", lambda table: table.row.live
    ),
    "replay": Lookup(
        replay.replay,
        "Replay",
        "An animation, and the record",
        applies=lambda table: table.row.status == "finished",
        draws=True,
        extra_pictures=ANIMATION_COST - 1,
    ),
}


def lookup_at(address: Address) -> Lookup:
    if address.view not in LOOKUPS:
        raise BadControl
    return LOOKUPS[address.view]


def answer(look: Look) -> Sheet:
    lookup = lookup_at(look.address)
    if look.game and _too_early(lookup, look.game):
        return Sheet("Not started", [not_begun(look.game)], worth_sharing=False)
    return lookup.answer(look)


def other_views(look: Look) -> list[discord.SelectOption]:
    table = look.game
    return [
        look.option(lookup.label, view, about=lookup.about)
        for view, lookup in LOOKUPS.items()
        if table and lookup.label and lookup.applies(table) and not _too_early(lookup, table)
    ]


def _too_early(lookup: Lookup, table: Table) -> bool:
    return lookup.needs == "play" and table.history is None
