"""A turn's message, and making a move or planning one."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.move import buttons, commands
from carcassonne_bot.chat.features.move.buttons import ShowDraft, ShowSpots
from carcassonne_bot.chat.features.move.drafts import Draft, placements_at, read_cell
from carcassonne_bot.chat.features.move.explanations import explain_move_refusal
from carcassonne_bot.chat.features.move.parsing import labelled_actions
from carcassonne_bot.chat.features.move.turn_message import (
    past_turn,
    post_turn,
    present_turn,
    recent_moves,
)

__all__ = [
    "FEATURE",
    "Draft",
    "ShowDraft",
    "ShowSpots",
    "explain_move_refusal",
    "labelled_actions",
    "past_turn",
    "placements_at",
    "post_turn",
    "present_turn",
    "read_cell",
    "recent_moves",
]

FEATURE = Feature(
    commands=[commands.move, commands.plan],
    handlers=[
        on(buttons.ChooseSpot, commands.choose_spot),
        on(buttons.ShowSpots, commands.show_spots),
        on(buttons.ShowDraft, commands.show_draft),
        on(buttons.ChooseFigure, commands.choose_figure),
        on(buttons.ShowFarmers, commands.show_farmers),
        on(buttons.ShowHint, commands.hint),
        on(buttons.ConfirmMove, commands.confirm),
        on(buttons.OpenPlan, commands.press_plan),
        on(buttons.CancelPlan, commands.cancel_plan),
    ],
)
