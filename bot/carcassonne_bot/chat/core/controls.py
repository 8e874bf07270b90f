"""Buttons and menus that hold no state, so that they outlive restarts and upgrades.

An id reads `c1:verb:game:turn:argument...`, where `turn` is the `seq` at which the turn began.
Ids come back from the client, so nothing in one is trusted. Messages stay in channels for
years: a verb and its arguments never change their meaning.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import cache
from math import ceil
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Protocol,
    Self,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    runtime_checkable,
)

import discord

from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.model.value import Value
from carcassonne_bot.text.locale import Locale

T = TypeVar("T", bound=str)
Item = discord.ui.Item[Any]

MOST_OPTIONS = 25
LONGEST_OPTION = 100
_VERSION = "c1"
_LONGEST_LABEL = 80


class ControlId(NamedTuple):
    verb: str
    game: GameRef
    arguments: Sequence[str]

    @staticmethod
    def parse(custom_id: str) -> ControlId:
        match custom_id.split(":"):
            case [version, verb, game_id, turn, *arguments] if version == _VERSION:
                if re.fullmatch(r"[0-9a-z]*", game_id):
                    return ControlId(verb, GameRef(GameId(game_id), integer(turn)), arguments)
        raise BadControl

    def __str__(self) -> str:
        return ":".join(
            (_VERSION, self.verb, self.game.id, str(self.game.turn_seq), *self.arguments)
        )


@runtime_checkable
class Compound(Protocol):
    """A last field that takes several arguments, and reads and writes them itself."""

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> Self: ...

    def to_arguments(self) -> Sequence[str]: ...


class Control(Value):
    """What a button or menu does. Its fields, in order, are the arguments of its id.

    A field is an int, a str, a Literal or a `Compound`. One named `game` goes in the id's own
    place for a game. One with a default can be missing from an older id.
    """

    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str) -> None:
        super().__init_subclass__()
        cls.verb = verb

    @classmethod
    def read(cls, control_id: ControlId) -> Self:
        values: dict[str, object] = {}
        arguments = list(control_id.arguments)
        for name, kind in _field_types(cast(type, cls)).items():
            if kind is GameRef:
                values[name] = control_id.game
            elif isinstance(kind, type) and issubclass(kind, Compound):
                values[name] = kind.from_arguments(arguments)
            elif arguments:
                values[name] = _read_argument(arguments.pop(0), kind)
            elif not hasattr(cls, name):
                raise BadControl
        return cls(**values)

    @property
    def id(self) -> str:
        game, arguments = GameRef(), list[str]()
        for value in vars(self).values():
            if isinstance(value, GameRef):
                game = value
            elif isinstance(value, int | str):
                arguments.append(str(value))
            elif value is not None:
                arguments += value.to_arguments()
        return str(ControlId(self.verb, game, arguments))


@cache
def _field_types(cls: type) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {field.name: hints[field.name] for field in fields(cls)}


def _read_argument(text: str, kind: Any) -> object:
    if type(None) in get_args(kind):
        kind = get_args(kind)[0]
    if get_origin(kind) is Literal:
        return one_of(text, get_args(kind))
    return integer(text) if getattr(kind, "__supertype__", kind) is int else text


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
        label=label[:LONGEST_OPTION],
        value=str(value),
        description=description and description[:LONGEST_OPTION],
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
    tr: Locale,
    placeholder: str,
    control: Callable[[int], Control],
    options: Sequence[discord.SelectOption],
) -> list[list[Item]]:
    """Numbered options in as many menus as they need, of even length, one to a row.

    `control` is given the index of each menu, since their ids must differ.
    """
    if len(options) <= MOST_OPTIONS:
        return [[menu(placeholder, control(0), options)]] if options else []
    size = ceil(len(options) / ceil(len(options) / MOST_OPTIONS))
    rows = []
    for index, start in enumerate(range(0, len(options), size)):
        part = options[start : start + size]
        first, last = start + 1, start + len(part)
        label = tr("{menu}: {first} to {last}", menu=placeholder, first=first, last=last)
        rows.append([menu(label, control(index), part)])
    return rows


def people_menu(placeholder: str, control: Control, most: int) -> Item:
    return discord.ui.UserSelect(custom_id=control.id, placeholder=placeholder, max_values=most)
