"""Telling whether a posted message still shows what it should."""

from __future__ import annotations

import hashlib
import re

from carcassonne_bot.chat.core.screen import Screen

_TIMESTAMP = re.compile(r"<t:(\d+):")
_DRIFT = 5  # seconds; a clock starts only once its message is delivered, a moment after its wording


def fingerprint(screen: Screen) -> str:
    """A digest of the words and controls, followed by the times that the text names."""
    controls = [[item.to_component_dict() for item in row] for row in screen.rows]
    shown = repr((_TIMESTAMP.sub("", screen.text), controls))
    digest = hashlib.blake2b(shown.encode(errors="replace"), digest_size=8).hexdigest()
    return " ".join([digest, *_TIMESTAMP.findall(screen.text)])


def looks_the_same(one: str, other: str) -> bool:
    (digest, *times), (other_digest, *other_times) = one.split(" "), other.split(" ")
    return digest == other_digest and all(
        abs(int(a) - int(b)) <= _DRIFT for a, b in zip(times, other_times, strict=True)
    )
