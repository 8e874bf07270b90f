"""What a lookup is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import discord

from carcassonne_bot.chat.controls import Control, Item, button, integer, option
from carcassonne_bot.chat.errors import BadControl
from carcassonne_bot.chat.screen import Download, Picture
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import refusals
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import NO_GAME, GameId, UserId
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.model.setups import Setup

# A phone shows the end of a message. A page of short lines fits it only up to this length.
ONE_SCREEN = 800


class Address(NamedTuple):
    """Which lookup, as it travels in the arguments of a control."""

    view: str
    detail: str = ""  # such as a square, or a question
    page: int = 0
    menu_page: int = 0  # where there are more choices than a message holds

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> Address:
        if not arguments:
            raise BadControl
        return Address(arguments[0], "".join(arguments[1:2]), *map(integer, arguments[2:4]))

    def to_arguments(self) -> Sequence[str]:
        return [str(part) for part in self]

    def control(self, game_id: GameId) -> ShowLookup:
        """It names no turn, since a lookup always shows the game as it stands."""
        return ShowLookup(GameRef(game_id), self)


class ShowLookup(Control, verb="look"):
    game: GameRef
    address: Address


class ChooseLookup(Control, verb="browse"):
    game: GameRef
    menu: str  # keeps the ids of several menus apart


class ShareLookup(Control, verb="share"):
    game: GameRef
    address: Address


@dataclass(frozen=True, slots=True)
class Look:
    address: Address
    user_id: UserId
    setup: Setup  # the server's defaults, where there is no game
    game: Table | None = None

    @property
    def game_id(self) -> GameId:
        return NO_GAME if self.game is None else self.game.row.id

    @property
    def table(self) -> Table:
        if self.game is None:
            raise Refused(refusals.UnknownGame())
        return self.game

    @property
    def reader(self) -> Seat | None:
        """The asker's seat; none for a spectator."""
        return self.table.row.seat_of(self.user_id)

    @property
    def aids(self) -> bool:
        """Whether projections, farm totals, tile counts and odds may be shown."""
        return self.setup.aids or not self.table.row.live

    def readers_first(self) -> list[Seat]:
        return sorted(self.table.seats, key=lambda seat: seat is not self.reader)

    def button(self, label: str, view: str, detail: str = "") -> Item:
        return button(label, Address(view, detail).control(self.game_id))

    def option(
        self, label: str, view: str, detail: str = "", about: str | None = None
    ) -> discord.SelectOption:
        return option(label, Address(view, detail).control(self.game_id).id, about)


class Choices(NamedTuple):
    """Any number of ways on. The value of each option is the id of a `look` control."""

    placeholder: str
    options: Sequence[discord.SelectOption]


@dataclass(frozen=True, slots=True)
class Sheet:
    """An answer of any length, before it is paged."""

    title: str
    blocks: Sequence[str | None]  # each is kept on one page, if a page can hold it
    pictures: Sequence[Picture] = ()
    downloads: Sequence[Download] = ()
    rows: Sequence[Sequence[Item]] = ()  # at most three; two if there are choices
    choices: Sequence[Choices] = ()
    worth_sharing: bool = True
    room: int = 1300  # of a page
