"""Forms, which Discord calls modals. Like controls, they hold no state and outlive restarts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import discord

from carcassonne_bot.chat.core.controls import Control, Item
from carcassonne_bot.chat.core.errors import BadControl

_LONGEST_LABEL = 45  # of a title too
_LONGEST_DESCRIPTION = 100


class Form(NamedTuple):
    title: str
    submit: Control  # its handler reads `Request.form`
    fields: Sequence[Item]  # five at most

    def modal(self) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=self.title[:_LONGEST_LABEL], custom_id=self.submit.id)
        for field in self.fields:
            modal.add_item(field)
        modal.stop()  # a stopped modal is never stored; the router receives its answers
        return modal


class FilledForm:
    """The answers by the name of their field. They come from the client, so each is checked."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        fields = [label.get("component", {}) for label in data.get("components", ())]
        self._answers = {f.get("custom_id"): f.get("values", f.get("value")) for f in fields}

    def text(self, name: str) -> str:
        match self._answers.get(name):
            case str(typed):
                return typed.strip()
            case None if name in self._answers:
                return ""
        raise BadControl

    def choice(self, name: str) -> str:
        match self._answers.get(name):
            case [str(chosen)]:
                return chosen
        raise BadControl

    def is_ticked(self, name: str) -> bool:
        match self._answers.get(name):
            case bool(ticked):
                return ticked
        raise BadControl


def text_field(name: str, label: str, description: str, value: str, *, longest: int) -> Item:
    """It may be left empty."""
    field: Item = discord.ui.TextInput(
        custom_id=name, default=value[:longest] or None, max_length=longest, required=False
    )
    return _labelled(field, label, description)


def choice_field(
    name: str, label: str, description: str, options: Sequence[discord.SelectOption]
) -> Item:
    return _labelled(discord.ui.Select(custom_id=name, options=list(options)), label, description)


def checkbox(name: str, label: str, description: str, *, ticked: bool) -> Item:
    return _labelled(discord.ui.Checkbox(custom_id=name, default=ticked), label, description)


def _labelled(field: Item, label: str, description: str) -> Item:
    return discord.ui.Label(
        text=label[:_LONGEST_LABEL], description=description[:_LONGEST_DESCRIPTION], component=field
    )
