"""The controls by which a move is made or planned."""

from carcassonne_bot.chat.core.controls import Control
from carcassonne_bot.chat.features.move.drafts import Draft, Mode
from carcassonne_bot.model.game import GameRef


class ChooseSpot(Control, verb="spot"):
    game: GameRef
    mode: Mode
    menu: int = 0  # keeps the ids of several menus apart


class ShowSpots(Control, verb="spots"):
    game: GameRef
    mode: Mode
    page: int | None = None


class ShowDraft(Control, verb="draft"):
    game: GameRef
    draft: Draft


class ChooseFigure(Control, verb="figure"):
    game: GameRef
    draft: Draft


class ShowFarmers(Control, verb="farmers"):
    game: GameRef
    draft: Draft


class ShowHint(Control, verb="hint"):
    game: GameRef


class ConfirmMove(Control, verb="confirm"):
    game: GameRef
    draft: Draft


class OpenPlan(Control, verb="plan"):
    game: GameRef


class CancelPlan(Control, verb="unplan"):
    game: GameRef
    fingerprint: str | None = None  # old buttons name no plan
