"""The control by which any feature opens a lookup."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from carcassonne_bot.chat.core.controls import Control, integer, one_of
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId

# These names are in the controls of old messages, so they never change their meaning.
TilesView = Literal["tiles", "unseen", "squares", "square", "fitting"]
View = Literal[
    "score", "board", "zoom", "farms", "words", "spot", "map", TilesView,
    "log", "rules", "ruling", "timer", "replay",
]  # fmt: skip


class LookupKey(NamedTuple):
    """Which lookup, as it travels in the arguments of a control."""

    view: View
    detail: str = ""  # such as a square, or a question
    page: int = 0
    menu_page: int = 0  # where there are more choices than a message holds

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> LookupKey:
        if not arguments:
            raise BadControl
        view = one_of(arguments[0], get_args(View))
        detail = arguments[1] if len(arguments) > 1 else ""
        return LookupKey(view, detail, *map(integer, arguments[2:4]))

    def to_arguments(self) -> Sequence[str]:
        return [str(part) for part in self]

    def control(self, game_id: GameId) -> ShowLookup:
        """It names no turn, since a lookup always shows the game as it stands."""
        return ShowLookup(GameRef(game_id), self)


class ShowLookup(Control, verb="look"):
    game: GameRef
    key: LookupKey
