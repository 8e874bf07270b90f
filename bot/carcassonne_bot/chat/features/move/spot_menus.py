"""The controls by which a spot is chosen."""

from functools import partial
from math import ceil

import discord

from carcassonne_bot.chat.core import controls
from carcassonne_bot.chat.core.controls import MOST_OPTIONS, Item, button, main_button, menu, option
from carcassonne_bot.chat.features.move.buttons import ChooseSpot, ShowDraft, ShowSpots
from carcassonne_bot.chat.features.move.drafts import Draft, Mode, placements_at
from carcassonne_bot.games.table import Table
from carcassonne_bot.text import tiles
from carcassonne_bot.text.formatting import capitalised, facts
from carcassonne_bot.text.locale import Locale, later
from carcassonne_engine import Cell, Position
from carcassonne_engine.notation import cell_to_text
from carcassonne_renderer import spots

_MOST_ROWS = 4  # of Discord's five; a turn message needs one for its buttons
_PAGE_SIZE = (_MOST_ROWS - 1) * MOST_OPTIONS  # the last row leads to the other pages
_CHOOSE_FROM_RANGE = later("Choose a spot: {first} to {last}")


def spot_rows(
    tr: Locale, table: Table, position: Position, mode: Mode, page: int = 0
) -> list[list[Item]]:
    cells = spots(position)
    if len(cells) == 1:
        draft = Draft.at(mode, position, cells[0])
        return [[main_button(tr("Place it at spot 1"), ShowDraft(table.state.ref, draft))]]
    options = [_option(tr, position, number, cell) for number, cell in enumerate(cells, 1)]
    if len(options) > _MOST_ROWS * MOST_OPTIONS:
        return _paged(tr, table, mode, options, page)
    control = partial(ChooseSpot, table.state.ref, mode)
    return controls.long_menu(tr, tr("Choose a spot"), control, options)


def _option(tr: Locale, position: Position, number: int, cell: Cell) -> discord.SelectOption:
    about = capitalised(tiles.describe_square(tr, position.board, cell))
    ways = len(placements_at(position, cell))
    if ways > 1:
        about = facts(about, tr.plural("{n} rotation", "{n} rotations", ways))
    return option(tr("Spot {number}", number=number), cell_to_text(cell), about)


def _paged(
    tr: Locale, table: Table, mode: Mode, options: list[discord.SelectOption], page: int
) -> list[list[Item]]:
    total, pages = len(options), ceil(len(options) / _PAGE_SIZE)
    page %= pages
    rows = []
    for start in range(page * _PAGE_SIZE, min((page + 1) * _PAGE_SIZE, total), MOST_OPTIONS):
        part = options[start : start + MOST_OPTIONS]
        control = ChooseSpot(table.state.ref, mode, start // MOST_OPTIONS)
        placeholder = tr(_CHOOSE_FROM_RANGE, first=start + 1, last=start + len(part))
        rows.append([menu(placeholder, control, part)])
    other_pages = []
    for other in range(pages):
        if other != page:
            first, last = other * _PAGE_SIZE + 1, min((other + 1) * _PAGE_SIZE, total)
            label = tr("Spots {first} to {last}", first=first, last=last)
            other_pages.append(button(label, ShowSpots(table.state.ref, mode, other)))
    return [*rows, other_pages]
