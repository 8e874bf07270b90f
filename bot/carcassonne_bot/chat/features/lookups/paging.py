"""What all lookups have in common: pages, the way to the others, and showing the table."""

from collections.abc import Sequence

import discord

from carcassonne_bot.chat.core.controls import MOST_OPTIONS, Control, Item, button, menu, option
from carcassonne_bot.chat.core.screen import Screen, lines, pages
from carcassonne_bot.chat.features.lookups import sentences
from carcassonne_bot.chat.features.lookups.context import (
    Choices,
    ChooseLookup,
    LookupContext,
    LookupResult,
    ShareLookup,
)
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import dated

_MOST_ROWS = 5
_PAGES_TO_STEP_THROUGH = 3


def private(
    look: LookupContext,
    sheet: LookupResult,
    views: Sequence[discord.SelectOption],
    *,
    in_its_channel: bool,
) -> Screen:
    text, page, page_count = _page(look, sheet)
    buttons = []
    if page > 0:
        buttons.append(button("◂ Back", _turned(look, page - 1)))
    if page < page_count - 1:
        buttons.append(button("More ▸", _turned(look, page + 1)))
    if in_its_channel and sheet.worth_sharing:
        shown = look.address._replace(page=page)
        buttons.append(button("Show everyone", ShareLookup(GameRef(look.game_id), shown)))

    rows = [row for row in sheet.rows if row]
    ways_on = [[menu("Look at something else", _chooser(look, "views"), views)]] if views else []
    room = _MOST_ROWS - len(rows) - len(ways_on) - 1
    menus = [row for n, each in enumerate(sheet.choices) for row in _menus(look, n, each)]
    if len(menus) > room:
        batch = look.address.menu_page % -(-len(menus) // room)
        menus = menus[batch * room :][:room]
        others = look.address._replace(page=page, menu_page=batch + 1)
        buttons.append(button("Other choices", others.control(look.game_id)))
    if page_count > _PAGES_TO_STEP_THROUGH and len(menus) < room:
        menus.append([_page_menu(look, page_count)])

    where = (
        sentences.which_game(look.tr, look.game.state, in_its_channel=in_its_channel)
        if look.game
        else None
    )
    rows = [*rows, *menus, buttons, *ways_on]
    return Screen(lines(text, where), rows, sheet.pictures, sheet.downloads)


def public(look: LookupContext, sheet: LookupResult, sharer: str) -> Screen:
    text, _, _ = _page(look, sheet)
    where = (
        sentences.which_game(look.tr, look.game.state, in_its_channel=True) if look.game else None
    )
    as_of = (
        f"-# As it stood at {dated(look.game.now)}."
        if look.game and look.game.state.is_active
        else None
    )
    return Screen(
        lines(names.shared_by(look.tr, sharer), text, where or as_of),
        (),
        sheet.pictures,
        sheet.downloads,
    )


def _page(look: LookupContext, sheet: LookupResult) -> tuple[str, int, int]:
    """The text of the page that was asked for or the nearest, its index, and how many there are."""
    blocks = [
        part for block in sheet.blocks if block for part in pages(block.split("\n"), sheet.room)
    ]
    texts = pages(blocks, sheet.room)
    page = max(0, min(look.address.page, len(texts) - 1))
    counter = f" (page {page + 1} of {len(texts)})" if len(texts) > 1 else ""
    return lines(f"## {sheet.title}{counter}", texts[page]), page, len(texts)


def _menus(look: LookupContext, number: int, choices: Choices) -> list[list[Item]]:
    placeholder, options = choices
    rows = []
    for first in range(0, len(options), MOST_OPTIONS):
        part = options[first : first + MOST_OPTIONS]
        span = f": {first + 1} to {first + len(part)}" if len(part) < len(options) else ""
        rows.append([menu(placeholder + span, _chooser(look, f"{number}.{first}"), part)])
    return rows


def _page_menu(look: LookupContext, page_count: int) -> Item:
    """Every page; of very many, the first, the last and an even spread between."""
    last, steps = page_count - 1, min(page_count, MOST_OPTIONS) - 1
    offered = [last * step // steps for step in range(steps + 1)]
    options = [option(f"Page {page + 1}", _turned(look, page).id) for page in offered]
    return menu("Go to a page", _chooser(look, "pages"), options)


def _turned(look: LookupContext, page: int) -> Control:
    return look.address._replace(page=page).control(look.game_id)


def _chooser(look: LookupContext, name: str) -> Control:
    return ChooseLookup(GameRef(look.game_id), name)
