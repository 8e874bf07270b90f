"""Every lookup, by the name that its controls carry. Those names never change their meaning."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import discord

from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.features.lookups import (
    board_views,
    log_view,
    replay_view,
    rules_view,
    score_view,
    tiles_view,
    words_view,
)
from carcassonne_bot.chat.features.lookups.context import LookupContext, LookupResult
from carcassonne_bot.chat.features.lookups.sentences import not_begun
from carcassonne_bot.games.table import Table
from carcassonne_bot.text.locale import Locale

ANIMATION_COST = 10  # in pictures, towards the limit for one person


class Lookup(NamedTuple):
    answer: Callable[[LookupContext], LookupResult]
    label: str = ""  # in the menu that leads from one lookup to another, if it is there
    about: str | None = None
    needs: Literal["play", "lobby", "nothing"] = "play"
    applies: Callable[[Table], bool] = lambda _: True
    draws: bool = False  # whether it answers with a picture
    extra_pictures: int = 0  # what it costs beyond the pictures that it shows


LOOKUPS = {
    "score": Lookup(
        score_view.score, "Score", "Points, and what each figure stands to earn", draws=True
    ),
    "board": Lookup(board_views.board, "Board", "The whole board", draws=True),
    "zoom": Lookup(board_views.zoom, "Zoom in", "A ninth of the board, closer", draws=True),
    "farms": Lookup(
        board_views.farms,
        "Farms",
        "Who holds which field",
        applies=lambda t: t.setup.rules.farmers,
        draws=True,
    ),
    "words": Lookup(words_view.overview, "Board in words", "For screen readers"),
    "spot": Lookup(words_view.spot),
    "map": Lookup(words_view.every_tile),
    "tiles": Lookup(
        tiles_view.unseen, "Tiles", "What is left to draw, and the discards", draws=True
    ),
    "unseen": Lookup(tiles_view.unseen_in_words),
    "squares": Lookup(
        tiles_view.empty_squares,
        "What fits where?",
        "The tiles for an empty square, and your chance",
        applies=lambda table: table.setup.aids and table.state.is_active,
        draws=True,
    ),
    "square": Lookup(tiles_view.square, draws=True),
    "fitting": Lookup(tiles_view.fitting_in_words),
    "log": Lookup(log_view.log, "Log", "Every move and score"),
    "rules": Lookup(rules_view.rules, "Rules", "Our rules, the scoring and the referee", "nothing"),
    "ruling": Lookup(rules_view.ruling, needs="nothing"),
    "timer": Lookup(
        rules_view.timer,
        "Timer",
        "Everyone's time left",
        "lobby",
        lambda table: table.state.is_active,
    ),
    "replay": Lookup(
        replay_view.replay,
        "Replay",
        "An animation, and the record",
        applies=lambda table: table.state.status == "finished",
        draws=True,
        extra_pictures=ANIMATION_COST - 1,
    ),
}


def lookup_at(tr: Locale, address: LookupKey) -> Lookup:
    if address.view not in LOOKUPS:
        raise BadControl
    return LOOKUPS[address.view]


def answer(look: LookupContext) -> LookupResult:
    lookup = lookup_at(look.tr, look.address)
    if look.game and _too_early(lookup, look.game):
        return LookupResult("Not started", [not_begun(look.tr, look.game)], worth_sharing=False)
    return lookup.answer(look)


def other_views(look: LookupContext) -> list[discord.SelectOption]:
    table = look.game
    return [
        look.option(lookup.label, view, about=lookup.about)
        for view, lookup in LOOKUPS.items()
        if table and lookup.label and lookup.applies(table) and not _too_early(lookup, table)
    ]


def _too_early(lookup: Lookup, table: Table) -> bool:
    return lookup.needs == "play" and table.history is None
