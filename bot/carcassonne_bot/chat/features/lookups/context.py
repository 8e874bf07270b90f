"""What a lookup is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import discord

from carcassonne_bot.chat.core.controls import Control, Item, button, option
from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.core.screen import Download, Picture
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import refusals
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import NO_GAME, GameId, UserId
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text.locale import Locale

# A phone shows the end of a message. A page of short lines fits it only up to this length.
ONE_SCREEN = 800


class ChooseLookup(Control, verb="browse"):
    game: GameRef
    menu: str  # keeps the ids of several menus apart


class ShareLookup(Control, verb="share"):
    game: GameRef
    address: LookupKey


@dataclass(frozen=True, slots=True)
class LookupContext:
    tr: Locale
    address: LookupKey
    user_id: UserId
    setup: Setup  # the server's defaults, where there is no game
    game: Table | None = None

    @property
    def game_id(self) -> GameId:
        return NO_GAME if self.game is None else self.game.state.id

    @property
    def table(self) -> Table:
        if self.game is None:
            raise Refused(refusals.UnknownGame())
        return self.game

    @property
    def reader(self) -> Seat | None:
        """The asker's seat; none for a spectator."""
        return self.table.state.seat_of(self.user_id)

    @property
    def aids(self) -> bool:
        """Whether projections, farm totals, tile counts and odds may be shown."""
        return self.setup.aids or not self.table.state.is_active

    def readers_first(self) -> list[Seat]:
        return sorted(self.table.seats, key=lambda seat: seat is not self.reader)

    def button(self, label: str, view: str, detail: str = "") -> Item:
        return button(label, LookupKey(view, detail).control(self.game_id))

    def option(
        self, label: str, view: str, detail: str = "", about: str | None = None
    ) -> discord.SelectOption:
        return option(label, LookupKey(view, detail).control(self.game_id).id, about)


class Choices(NamedTuple):
    """Any number of ways on. The value of each option is the id of a `look` control."""

    placeholder: str
    options: Sequence[discord.SelectOption]


@dataclass(frozen=True, slots=True)
class LookupResult:
    """An answer of any length, before it is paged."""

    title: str
    blocks: Sequence[str | None]  # each is kept on one page, if a page can hold it
    pictures: Sequence[Picture] = ()
    downloads: Sequence[Download] = ()
    rows: Sequence[Sequence[Item]] = ()  # at most three; two if there are choices
    choices: Sequence[Choices] = ()
    worth_sharing: bool = True
    room: int = 1300  # of a page
