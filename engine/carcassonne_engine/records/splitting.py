"""Splitting a file's text into JSON values, one game at a time.

Parsed JSON can take 25 times the memory of its text, so only one game is parsed at a time.
"""

from __future__ import annotations

import json
import re
from collections.abc import Generator, Iterator
from typing import Any

from carcassonne_engine.records import errors

MAX_DEPTH = 32  # a record needs 6
MAX_GAME_LENGTH = 3_000_000  # characters; a pretty-printed game with every set has 600,000

Unreadable = errors.NotJson | errors.TooDeep | errors.GameTooLong

_LOOKAHEAD = 16  # a word such as "false" that the limit cuts through is not a syntax error
# Joined files leave byte-order marks between games, some editors end on NUL or Ctrl-Z, and a
# record copied from a chat keeps its code fence.
_BETWEEN_GAMES = re.compile(r"(?:[\s,\ufeff\x00\x1a]++|```\w*+|\[\s*+\])*+")
_SPACE = re.compile(r"\s*+")
_LINE_OPENING_A_GAME = re.compile(r"(?<=[\r\n])\ufeff?\{")


def split_games(text: str) -> Iterator[object]:
    """Each game as a JSON value, or the reason why it cannot be parsed."""
    start = _skip(_BETWEEN_GAMES, text, 0)
    while start < len(text):
        if text[start] == "[":
            end = yield from _array(text, start)
        else:
            value, end = _value(text, start, MAX_DEPTH)
            yield value
        start = _skip(_BETWEEN_GAMES, text, end)


def _array(text: str, start: int) -> Generator[object, None, int]:
    """Yield its items and return where it ends. A syntax error in it ends the reading."""
    separator = start
    while True:
        value, end = _value(text, _skip(_SPACE, text, separator + 1), MAX_DEPTH - 1)
        yield value
        if isinstance(value, Unreadable):
            return len(text)
        separator = _skip(_SPACE, text, end)
        if text.startswith("]", separator):
            return separator + 1
        if not text.startswith(",", separator):
            problem = "Cut short" if separator == len(text) else "Expecting ',' delimiter"
            yield _not_json(text, separator, problem)
            return len(text)


def _value(text: str, start: int, depth: int) -> tuple[object, int]:
    """The value that begins here or why there is none, and where to go on reading."""
    try:
        value, length = json.JSONDecoder().raw_decode(
            text[start : start + MAX_GAME_LENGTH + _LOOKAHEAD]
        )
    except RecursionError:
        return errors.TooDeep(MAX_DEPTH), len(text)
    except ValueError as error:
        following = _LINE_OPENING_A_GAME.search(text, start + 1)
        end = following.start() if following else len(text)
        return _explain(error, text, start, end), end
    if length > MAX_GAME_LENGTH:
        return errors.GameTooLong(MAX_GAME_LENGTH), start + length
    if _deeper_than(depth, value):
        return errors.TooDeep(MAX_DEPTH), len(text)
    return value, start + length


def _explain(error: ValueError, text: str, start: int, end: int) -> Unreadable:
    if not isinstance(error, json.JSONDecodeError):  # Python refuses thousands of digits
        return _not_json(text, start, "Number too long")
    reached = len(error.doc) if error.msg.startswith("Unterminated string") else error.pos
    if min(reached, end - start) > MAX_GAME_LENGTH:
        return errors.GameTooLong(MAX_GAME_LENGTH)
    if start + error.pos >= end:  # the parser ran on into the next game
        return _not_json(text, start + len(text[start:end].rstrip()), "Cut short")
    return _not_json(text, start + error.pos, error.msg)


def _not_json(text: str, index: int, problem: str) -> errors.NotJson:
    """Lines may end in LF, CR or both. Converting them first would copy the whole text."""
    breaks = text.count("\n", 0, index) + text.count("\r", 0, index) - text.count("\r\n", 0, index)
    last_break = max(text.rfind("\n", 0, index), text.rfind("\r", 0, index))
    return errors.NotJson(breaks + 1, index - last_break, problem)


def _skip(filler: re.Pattern[str], text: str, index: int) -> int:
    match = filler.match(text, index)
    return match.end() if match else index


def _deeper_than(limit: int, value: object) -> bool:
    level: list[Any] = [value] if isinstance(value, list | dict) else []
    for _ in range(limit):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (list, dict)
        ]
    return bool(level)
