"""What a lookup answers, and how that is shown: in pages to the asker, or to the whole channel."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from discord import SelectOption, ui

from carcassonne_bot.chat.core.controls import (
    MOST_OPTIONS,
    Control,
    Item,
    button,
    long_menu,
    main_button,
    menu,
    option,
)
from carcassonne_bot.chat.core.links import PlayGame, my_games_button
from carcassonne_bot.chat.core.lookup_link import LookupKey, View
from carcassonne_bot.chat.core.screen import Picture, Screen, lines, pages
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef, GameState
from carcassonne_bot.model.ids import NO_GAME, GameId
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import dated, relative
from carcassonne_bot.text.locale import Locale

# A phone opens a message at its end. Up to this length, a page of short lines fits its screen.
PHONE_PAGE = 800
_MOST_ROWS = 5
_BUTTONS_ACROSS_A_PHONE = 3
_MOST_PAGES_WITHOUT_MENU = 3


class ChooseLookup(Control, verb="browse"):
    """A menu in which the value of each option is the id of a `ShowLookup`."""

    game: GameRef
    menu: str  # keeps the ids of several menus apart


class ShareLookup(Control, verb="share"):
    game: GameRef
    key: LookupKey


class Menu(NamedTuple):
    placeholder: str
    options: Sequence[SelectOption]  # any number, each made by `lookup_option`


@dataclass(frozen=True, slots=True)
class Answer:
    """Of any length: it is split into pages when it is shown."""

    title: str
    blocks: Sequence[str | None]  # each is kept on one page, if a page can hold it
    pictures: Sequence[Picture] = ()
    rows: Sequence[Sequence[Item]] = ()  # at most three; two if there are menus
    menus: Sequence[Menu] = ()
    shareable: bool = True
    page_length: int = 1300


def lookup_button(label: str, game_id: GameId, view: View, detail: str = "") -> Item:
    return button(label, LookupKey(view, detail).control(game_id))


def lookup_option(
    label: str, game_id: GameId, view: View, detail: str = "", about: str | None = None
) -> SelectOption:
    return option(label, LookupKey(view, detail).control(game_id).id, about)


def heading(text: str) -> str:
    return f"### {text}"


def small(text: str) -> str:
    return f"-# {text}"


def shows_aids(table: Table) -> bool:
    """Whether projections, farm totals, tile counts and odds may be shown."""
    return table.setup.aids or not table.state.is_active


def reader_first(table: Table, reader: Seat | None) -> list[Seat]:
    return sorted(table.seats, key=lambda seat: seat is not reader)


def private_screen(
    tr: Locale,
    table: Table | None,
    key: LookupKey,
    answer: Answer,
    *,
    in_its_channel: bool,
    is_up: bool = False,
) -> Screen:
    game_id = table.state.id if table else NO_GAME
    text, page, page_count = _page(tr, answer, key.page)
    key = key._replace(page=page)

    buttons = []
    if is_up:
        buttons.append(main_button(tr.context("button", "Play"), PlayGame(GameRef(game_id))))
    if page > 0:
        buttons.append(button(tr("◂ Back"), key._replace(page=page - 1).control(game_id)))
    if page < page_count - 1:
        buttons.append(button(tr("More ▸"), key._replace(page=page + 1).control(game_id)))
    if in_its_channel and answer.shareable:
        buttons.append(button(tr("Show everyone"), ShareLookup(GameRef(game_id), key)))
    if not is_up and table and table.state.is_active and not in_its_channel:
        buttons.append(my_games_button(tr))

    first_rows = [row for row in answer.rows if row]
    if first_rows and not answer.menus and _share_a_row(first_rows[-1], buttons):
        after_play = 1 if is_up else 0
        buttons[after_play:after_play] = first_rows.pop()
    last_rows = [buttons, [_other_lookups(tr, table)]] if table else [buttons]
    free_rows = _MOST_ROWS - len(first_rows) - len(last_rows)
    menus = []
    for number, each in enumerate(answer.menus):
        menus += _menu_rows(tr, game_id, number, each)
    if len(menus) > free_rows:
        menu_page = key.menu_page % ceil(len(menus) / free_rows)
        menus = menus[menu_page * free_rows : (menu_page + 1) * free_rows]
        others = key._replace(menu_page=menu_page + 1)
        buttons.append(button(tr("Other choices"), others.control(game_id)))
    if page_count > _MOST_PAGES_WITHOUT_MENU and len(menus) < free_rows:
        menus.append([_page_menu(tr, game_id, key, page_count)])

    footer = _which_game(tr, table.state, in_its_channel=in_its_channel) if table else None
    rows = [*first_rows, *menus, *last_rows]
    return Screen(lines(text, footer), rows, answer.pictures)


def _share_a_row(own: Sequence[Item], common: Sequence[Item]) -> bool:
    are_buttons = all(isinstance(item, ui.Button) for item in own)
    return are_buttons and len(own) + len(common) <= _BUTTONS_ACROSS_A_PHONE


def shared_screen(
    tr: Locale, table: Table | None, key: LookupKey, answer: Answer, sharer: str
) -> Screen:
    text, _, _ = _page(tr, answer, key.page)
    footer = None
    if table and table.state.is_active:
        footer = small(tr("As it stood at {time}.", time=dated(table.now)))
    elif table:
        footer = _which_game(tr, table.state, in_its_channel=True)
    text = lines(names.shared_by(tr, sharer), text, footer)
    return Screen(text, (), answer.pictures)


def _page(tr: Locale, answer: Answer, wanted: int) -> tuple[str, int, int]:
    """The text of the wanted page or the nearest one, its index, and how many there are."""
    blocks = []
    for block in filter(None, answer.blocks):
        blocks += pages(block.split("\n"), answer.page_length)
    texts = pages(blocks, answer.page_length)
    page, title = max(0, min(wanted, len(texts) - 1)), answer.title
    if len(texts) > 1:
        title = tr("{title} (page {page} of {pages})", title=title, page=page + 1, pages=len(texts))
    return lines(f"## {title}", texts[page]), page, len(texts)


def _menu_rows(tr: Locale, game_id: GameId, number: int, whole: Menu) -> list[list[Item]]:
    def control(part: int) -> Control:
        return ChooseLookup(GameRef(game_id), f"{number}.{part}")

    return long_menu(tr, whole.placeholder, control, whole.options)


def _page_menu(tr: Locale, game_id: GameId, key: LookupKey, page_count: int) -> Item:
    """If a menu cannot hold every page: the first, the last and an even spread between."""
    last, steps = page_count - 1, min(page_count, MOST_OPTIONS) - 1
    offered = [last * step // steps for step in range(steps + 1)]
    options = [
        option(tr("Page {number}", number=page + 1), key._replace(page=page).control(game_id).id)
        for page in offered
    ]
    return menu(tr("Go to a page"), ChooseLookup(GameRef(game_id), "pages"), options)


def _other_lookups(tr: Locale, table: Table) -> Item:
    state, options = table.state, []

    def offer(view: View, label: str, about: str) -> None:
        options.append(lookup_option(label, state.id, view, about=about))

    if table.history:
        offer("score", tr("Score"), tr("Points, and what each figure stands to earn"))
        offer("board", tr("Board"), tr("The whole board"))
        offer("zoom", tr("Zoom in"), tr("A ninth of the board, closer"))
        if table.setup.rules.farmers:
            offer("farms", tr("Farms"), tr("Who holds which field"))
        offer("words", tr("Board in words"), tr("For screen readers"))
        offer("tiles", tr("Tiles"), tr("What is left to draw, and where it fits"))
        offer("log", tr("Log"), tr("Every move and score"))
    offer("rules", tr("Rules"), tr("Our rules, the scoring and the referee"))
    if state.is_active:
        offer("timer", tr("Timer"), tr("Everyone's time left"))
    if state.status == "finished":
        offer("replay", tr("Replay"), tr("An animation, and the record"))
    return menu(tr("Look at something else"), ChooseLookup(GameRef(state.id), "views"), options)


def _which_game(tr: Locale, state: GameState, *, in_its_channel: bool) -> str | None:
    """A footer for any game but the one that is going on in this channel."""
    channel = names.channel(state.channel_id)
    if state.ended_at is None:
        return None if in_its_channel else small(tr("The game in {channel}", channel=channel))
    when, finished = relative(state.ended_at), state.status == "finished"
    if in_its_channel and finished:
        return small(tr("This game ended {when}.", when=when))
    if in_its_channel:
        return small(tr("This game was abandoned {when}.", when=when))
    if finished:
        return small(tr("This game, in {channel}, ended {when}.", channel=channel, when=when))
    return small(tr("This game, in {channel}, was abandoned {when}.", channel=channel, when=when))
