"""What can be read off a message in any language: its controls and its timestamps."""

import re
from typing import Any, NamedTuple

from simcord.backend.models import Message

from benchmarks.monkey.bot import components

BUTTON, TEXT_MENU, TEXT_FIELD, PEOPLE_MENU = 2, 3, 4, 5
RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX = 21, 22, 23
PLACING = ("spot", "draft")  # the verbs by which a board takes a move


class Control(NamedTuple):
    verb: str
    game_id: str
    turn: int
    arguments: list[str]
    component: dict[str, Any]


def controls(message: Message | None, *verbs: str) -> list[Control]:
    """Those with one of these verbs, or all. A verb may name its first argument: `set:pace`."""
    found = []
    for component in components(message) if message else ():
        if "custom_id" in component and not component.get("disabled"):
            _, verb, game_id, turn, *arguments = component["custom_id"].split(":")
            if not verbs or verb in verbs or ":".join([verb, *arguments[:1]]) in verbs:
                found.append(Control(verb, game_id, int(turn), arguments, component))
    return found


def has_link(message: Message) -> bool:
    return any("url" in component for component in components(message))


def timestamps(text: str) -> list[int]:
    return [int(stamp) for stamp in re.findall(r"<t:(\d+)", text)]


def countdowns(text: str) -> list[int]:
    """The timestamps that Discord shows as "in 3 hours"."""
    return [int(stamp) for stamp in re.findall(r"<t:(\d+):R>", text)]
