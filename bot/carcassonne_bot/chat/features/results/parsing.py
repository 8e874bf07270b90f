"""One small number for each player, such as `4 2 3`."""

import re

from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import echoed
from carcassonne_bot.text.parsing.normalising import normalised


def parse_counts(tr: Locale, typed: str | None, option: str, players: int) -> list[int | None]:
    """All None if nothing was typed. A dash or a question mark stands for one that is unknown."""
    if typed is None:
        return [None] * players
    parts = re.findall(r"[^ ,;/]+", normalised(typed))
    if len(parts) != players or not all(re.fullmatch(r"[0-9]{1,2}|[-?]", part) for part in parts):
        example = " ".join("42130"[:players])
        raise Declined(
            f"I can't read {echoed(typed)} as `{option}`. Give {players} numbers from 0 to 99, in"
            f" the order of the players, such as `{example}`. Put `?` for one you don't know."
        )
    return [int(part) if part.isdigit() else None for part in parts]
