"""Buttons and menus that hold no state, so that they outlive restarts and upgrades.

An id reads `c1:verb:game:turn:argument...`, where `turn` is the `seq` at which the turn began.
Ids come back from the client, so nothing in one is trusted. Messages stay in channels for
years: a verb and its arguments never change their meaning.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import discord

from carcassonne_bot.chat.errors import BadControl
from carcassonne_bot.model.game import GameRow
from carcassonne_bot.model.ids import NO_GAME, GameId

T = TypeVar("T", bound=str)
Item = discord.ui.Item[Any]

MOST_OPTIONS = 25
_VERSION = "c1"
_LONGEST_LABEL = 80
_LONGEST_OPTION = 100


class Control(NamedTuple):
    verb: str
    game_id: GameId = NO_GAME  # none for a control that is about no game
    turn: int = 0
    arguments: tuple[str, ...] = ()

    @staticmethod
    def of(verb: str, game: GameRow | None, *arguments: object) -> Control:
        game_id, turn = (NO_GAME, 0) if game is None else (game.id, game.turn_seq)
        return Control(verb, game_id, turn, tuple(map(str, arguments)))

    @staticmethod
    def parse(custom_id: str) -> Control:
        match custom_id.split(":"):
            case [version, verb, game_id, turn, *arguments] if version == _VERSION:
                if re.fullmatch(r"[0-9a-z]*", game_id):
                    return Control(verb, GameId(game_id), integer(turn), tuple(arguments))
        raise BadControl

    @property
    def id(self) -> str:
        return ":".join((_VERSION, self.verb, self.game_id, str(self.turn), *self.arguments))

    def argument(self, index: int) -> str:
        if index >= len(self.arguments):
            raise BadControl
        return self.arguments[index]


def integer(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,19}", text) or abs(int(text)) >= 2**63:
        raise BadControl
    return int(text)


def one_of(text: str, choices: Iterable[T]) -> T:
    for choice in choices:
        if choice == text:
            return choice
    raise BadControl


def button(
    label: str, control: Control, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> Item:
    return discord.ui.Button(label=label[:_LONGEST_LABEL], custom_id=control.id, style=style)


def main_button(label: str, control: Control) -> Item:
    return button(label, control, discord.ButtonStyle.success)


def danger_button(label: str, control: Control) -> Item:
    return button(label, control, discord.ButtonStyle.danger)


def link(label: str, url: str) -> Item:
    return discord.ui.Button(label=label[:_LONGEST_LABEL], url=url)


def option(
    label: str, value: object, description: str | None = None, *, chosen: bool = False
) -> discord.SelectOption:
    return discord.SelectOption(
        label=label[:_LONGEST_OPTION],
        value=str(value),
        description=description and description[:_LONGEST_OPTION],
        default=chosen,
    )


def menu(
    placeholder: str,
    control: Control,
    options: Sequence[discord.SelectOption],
    *,
    any_number: bool = False,
) -> Item:
    return discord.ui.Select(
        custom_id=control.id,
        placeholder=placeholder,
        options=list(options),
        required=not any_number,  # Discord has refused a required menu that allows no choice
        min_values=0 if any_number else 1,
        max_values=len(options) if any_number else 1,
    )


def long_menu(
    one: str, several: str, control: Control, options: Sequence[discord.SelectOption]
) -> list[list[Item]]:
    """Numbered options in as many rows as they need, of even length.

    `several` is the placeholder of each, with `{first}` and `{last}` for its numbers.
    """
    menus = -(-len(options) // MOST_OPTIONS)
    size = -(-len(options) // max(menus, 1))
    rows = []
    for index in range(menus):
        part = options[index * size : (index + 1) * size]
        numbers = {"first": index * size + 1, "last": index * size + len(part)}
        own = control._replace(arguments=(*control.arguments, str(index)))
        rows.append([menu(one if menus == 1 else several.format(**numbers), own, part)])
    return rows


def people_menu(placeholder: str, control: Control, most: int) -> Item:
    return discord.ui.UserSelect(custom_id=control.id, placeholder=placeholder, max_values=most)
