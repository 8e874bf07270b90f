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
from carcassonne_bot.text.formatting import capitalised
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Cell, Position
from carcassonne_engine.notation import cell_to_text
from carcassonne_renderer import spots

_MOST_ROWS = 4  # of Discord's five; a turn message needs one for its buttons
_PAGE = (_MOST_ROWS - 1) * MOST_OPTIONS  # the last row leads to the other pages


def spot_rows(
    tr: Locale, table: Table, position: Position, mode: Mode, page: int = 0
) -> list[list[Item]]:
    cells = spots(position)
    if len(cells) == 1:
        draft = Draft.at(mode, position, cells[0])
        return [[main_button("Place it at spot 1", ShowDraft(table.state.ref, draft))]]
    options = [_option(tr, position, number, cell) for number, cell in enumerate(cells, 1)]
    if len(options) > _MOST_ROWS * MOST_OPTIONS:
        return _paged(tr, table, mode, options, page)
    control = partial(ChooseSpot, table.state.ref, mode)
    return controls.long_menu("Choose a spot", "Choose a spot: {first} to {last}", control, options)


def _option(tr: Locale, position: Position, number: int, cell: Cell) -> discord.SelectOption:
    about, ways = (
        tiles.describe_square(tr, position.board, cell),
        len(placements_at(position, cell)),
    )
    about += f" · {ways} rotations" if ways > 1 else ""
    return option(f"Spot {number}", cell_to_text(cell), capitalised(about))


def _paged(
    tr: Locale, table: Table, mode: Mode, options: list[discord.SelectOption], page: int
) -> list[list[Item]]:
    total, pages = len(options), ceil(len(options) / _PAGE)
    page %= pages
    rows = []
    for start in range(page * _PAGE, min((page + 1) * _PAGE, total), MOST_OPTIONS):
        part = options[start : start + MOST_OPTIONS]
        control = ChooseSpot(table.state.ref, mode, start // MOST_OPTIONS)
        rows.append([menu(f"Choose a spot: {start + 1} to {start + len(part)}", control, part)])
    other_pages = [
        button(
            f"Spots {other * _PAGE + 1} to {min((other + 1) * _PAGE, total)}",
            ShowSpots(table.state.ref, mode, other),
        )
        for other in range(pages)
        if other != page
    ]
    return [*rows, other_pages]
