"""The controls by which a spot is chosen."""

from collections.abc import Collection, Sequence
from functools import partial
from math import ceil

import discord

from carcassonne_bot.chat.core import controls
from carcassonne_bot.chat.core.controls import (
    LONGEST_OPTION,
    MOST_OPTIONS,
    Item,
    button,
    main_button,
    menu,
    option,
)
from carcassonne_bot.chat.features.move.buttons import ChooseSpot, ShowDraft, ShowSpots
from carcassonne_bot.chat.features.move.drafts import Draft, Mode
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import tiles
from carcassonne_bot.text.formatting import capitalised, facts
from carcassonne_bot.text.locale import Locale, later
from carcassonne_bot.text.spot_facts import describe_spot
from carcassonne_data import Colour
from carcassonne_engine import Cell, Position
from carcassonne_engine.memo import remembered
from carcassonne_engine.notation import cell_to_text
from carcassonne_renderer import spots

_MOST_ROWS = 4  # of Discord's five; a turn message needs one for its buttons
_PAGE_SIZE = (_MOST_ROWS - 1) * MOST_OPTIONS  # the last row leads to the other pages
_CHOOSE_FROM_RANGE = later("Choose a spot: {first} to {last}")


def spot_rows(
    tr: Locale, table: Table, position: Position, mode: Mode, page: int = 0
) -> list[list[Item]]:
    cells, aids = spots(position), table.setup.aids
    if len(cells) == 1:
        draft = Draft.at(mode, position, cells[0], aids=aids)
        return [[main_button(tr("Place it at spot 1"), ShowDraft(table.state.ref, draft))]]
    options = spot_options(tr, position, table.seats, aids=aids)
    if len(options) > _MOST_ROWS * MOST_OPTIONS:
        return _paged(tr, table, mode, options, page)
    control = partial(ChooseSpot, table.state.ref, mode)
    return controls.long_menu(tr, tr("Choose a spot"), control, options)


def menus_of_spots(tr: Locale, table: Table, cells: Collection[Cell]) -> list[list[Item]]:
    """For the player who is up to choose from only some of the spots."""
    every = spot_options(tr, table.position, table.seats, aids=table.setup.aids)
    options = [
        each for each, cell in zip(every, spots(table.position), strict=True) if cell in cells
    ]
    rows = []
    for index, start in enumerate(range(0, len(options), MOST_OPTIONS)):
        control = ChooseSpot(table.state.ref, "move", index)
        rows.append([menu(tr("Choose a spot"), control, options[start : start + MOST_OPTIONS])])
    return rows


def spot_options(
    tr: Locale, position: Position, seats: Sequence[Seat], *, aids: bool
) -> list[discord.SelectOption]:
    """One for each spot, such as `14 · closes your road, +6`. Its value is its square."""
    colours = tuple(seat.colour for seat in seats)
    return [option(*words) for words in _worded_spots(position, tr, colours, aids)]


@remembered  # a turn is worded to post it, and again after each save to see if it has changed
def _worded_spots(
    position: Position, tr: Locale, colours: tuple[Colour, ...], aids: bool
) -> tuple[tuple[str, str, str | None], ...]:
    worded = []
    for number, cell in enumerate(spots(position), 1):
        effects = describe_spot(tr, position, cell, colours) if aids else []
        where = tiles.describe_square(tr, position.board, cell)
        label = _those_that_fit([str(number), *effects[:1]])
        about = capitalised(_those_that_fit([*effects[1:], where]))
        worded.append((label, cell_to_text(cell), about or None))
    return tuple(worded)


def other_spots(
    tr: Locale, game: GameRef, position: Position, draft: Draft, *, aids: bool
) -> list[Item]:
    """The buttons that lead from a close-up to the spots before and after it, and to all."""
    cells = spots(position)
    if len(cells) == 1:
        return []

    def step_to(index: int) -> ShowDraft:
        return ShowDraft(game, Draft.at(draft.mode, position, cells[index], aids=aids))

    here, row = cells.index(draft.placement.cell), []
    previous, following = (here - 1) % len(cells), (here + 1) % len(cells)
    if previous != following:
        row.append(button(f"◂ {previous + 1}", step_to(previous)))
    row.append(button(f"{following + 1} ▸", step_to(following)))
    row.append(button(tr("All spots"), ShowSpots(game, draft.mode)))
    return row


def _those_that_fit(parts: Sequence[str]) -> str:
    """Whole or not at all, since a fact that is cut short may be untrue."""
    text = ""
    for part in parts:
        if len(facts(text, part)) <= LONGEST_OPTION:
            text = facts(text, part)
    return text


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
