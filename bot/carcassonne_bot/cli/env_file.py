"""Reading and writing `.env`, whatever encoding and quotes an editor gave it."""

from __future__ import annotations

import codecs
import io
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import Binding, parse_stream

# What word processors and web pages put in place of plain characters, or between them.
_PLAIN = str.maketrans(
    "\u201c\u201d\u2018\u2019\u00a0\u202f", "\"\"''  ", "\0\ufeff\u200b\u200e\u200f\u2060\x1a"
)
_NAME = re.compile(r"[A-Za-z_]\w*")
_QUOTED_VALUE = re.compile(r"""^[^=#]*=\s*["']""")


class Entry(NamedTuple):
    line: int
    name: str | None  # None if the line cannot be understood
    value: str


def entries(path: Path) -> Iterator[Entry]:
    """Each line but the blank ones and comments. A missing file has none."""
    for number, line in enumerate(_lines(path), 1):
        binding = _parse(line)
        if binding.key and binding.value is not None and _NAME.fullmatch(binding.key):
            yield Entry(number, binding.key.upper(), binding.value.strip())
        elif binding.key or binding.error:
            yield Entry(number, None, "")


def save(path: Path, name: str, value: str) -> None:
    """Set one value and keep the other lines. Only its owner can read the file afterwards."""
    setting = f"{name}={value}"
    lines = [setting if (_parse(old).key or "").upper() == name else old for old in _lines(path)]
    if setting not in lines:
        lines.append(setting)
    path = path.resolve()
    descriptor, draft = tempfile.mkstemp(prefix=f"{path.name}.", dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def plain(text: str) -> str:
    return text.translate(_PLAIN)


def _lines(path: Path) -> list[str]:
    # A folder named .env is a virtual environment, and holds no settings.
    return _decode(path.read_bytes()).splitlines() if path.is_file() else []


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    # PowerShell's >> appends UTF-16 to a file of any encoding. Without its zeros, that is ASCII.
    data = data.replace(b"\0", b"")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _parse(line: str) -> Binding:
    """One line at a time, so that an unclosed quote does not swallow the lines after it."""
    line = plain(line).strip()
    if _QUOTED_VALUE.match(line):
        line = line.replace("\\", "\\\\")  # or dotenv would read "C:\new" as having a line break
    return next(parse_stream(io.StringIO(f"{line}\n")))
