"""The control by which any feature opens a lookup."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from carcassonne_bot.chat.core.controls import Control, integer
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId


class LookupKey(NamedTuple):
    """Which lookup, as it travels in the arguments of a control."""

    view: str
    detail: str = ""  # such as a square, or a question
    page: int = 0
    menu_page: int = 0  # where there are more choices than a message holds

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> LookupKey:
        if not arguments:
            raise BadControl
        return LookupKey(arguments[0], "".join(arguments[1:2]), *map(integer, arguments[2:4]))

    def to_arguments(self) -> Sequence[str]:
        return [str(part) for part in self]

    def control(self, game_id: GameId) -> ShowLookup:
        """It names no turn, since a lookup always shows the game as it stands."""
        return ShowLookup(GameRef(game_id), self)


class ShowLookup(Control, verb="look"):
    game: GameRef
    address: LookupKey
