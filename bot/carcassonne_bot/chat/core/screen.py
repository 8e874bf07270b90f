"""One message, before it is drawn and sent."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from carcassonne_bot.chat.core.controls import Item
from carcassonne_bot.model.ids import UserId
from carcassonne_renderer import Renderer

LONGEST_TEXT = 2000


class Picture(NamedTuple):
    filename: str
    alt: str
    draw: Callable[[Renderer], bytes]  # called in a thread; what it passes must be picklable
    slow: bool = False  # takes seconds, so it must not hold up the others


class Download(NamedTuple):
    filename: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    rows: Sequence[Sequence[Item]] = ()  # empty ones are left out
    pictures: Sequence[Picture] = ()
    downloads: Sequence[Download] = ()
    pings: Sequence[UserId] = ()  # of the people mentioned in the text, those who are notified
    lasting: bool = False  # it tells of a state, so it is edited when that changes


def text_length(text: str) -> int:
    """Counted the stricter way, in UTF-16 units, where most emoji are two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def lines(*parts: str | Iterable[str] | None) -> str:
    """Join lines, and lists of lines. None leaves no line; an empty string leaves a blank one."""
    flat = ([part] if isinstance(part, str) else part for part in parts if part is not None)
    return "\n".join(line for part in flat for line in part)


def pages(blocks: Iterable[str], room: int) -> list[str]:
    """Pack blocks of lines into as few pages as hold them, without splitting any."""
    packed = [""]
    for block in blocks:
        if packed[-1] and text_length(packed[-1]) + 1 + text_length(block) > room:
            packed.append("")
        packed[-1] = f"{packed[-1]}\n{block}" if packed[-1] else block
    return packed
