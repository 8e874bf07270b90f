"""A turn's message, and making a move or planning one."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.move import buttons, commands, handlers, planning
from carcassonne_bot.chat.features.move.buttons import ShowDraft, ShowSpots
from carcassonne_bot.chat.features.move.close_up import chosen_action, close_up_screen
from carcassonne_bot.chat.features.move.close_up_controls import CloseUpControls
from carcassonne_bot.chat.features.move.drafts import Draft, placements_at, read_cell
from carcassonne_bot.chat.features.move.figure_text import labelled_actions
from carcassonne_bot.chat.features.move.handlers import explain_move_refusal
from carcassonne_bot.chat.features.move.own_turn import board_with_news, private_board
from carcassonne_bot.chat.features.move.spot_menus import menus_of_spots, spot_options
from carcassonne_bot.chat.features.move.turn_message import (
    past_turn,
    post_turn,
    present_turn,
    recent_moves,
)

__all__ = [
    "FEATURE",
    "CloseUpControls",
    "Draft",
    "ShowDraft",
    "ShowSpots",
    "board_with_news",
    "chosen_action",
    "close_up_screen",
    "explain_move_refusal",
    "labelled_actions",
    "menus_of_spots",
    "past_turn",
    "placements_at",
    "post_turn",
    "present_turn",
    "private_board",
    "read_cell",
    "recent_moves",
    "spot_options",
]

FEATURE = Feature(
    commands=[commands.move, planning.plan],
    handlers=[
        on(buttons.ChooseSpot, handlers.choose_spot),
        on(buttons.ShowSpots, handlers.show_spots),
        on(buttons.ShowDraft, handlers.show_draft),
        on(buttons.ChooseFigure, handlers.choose_figure),
        on(buttons.ShowFarmers, handlers.show_farmers),
        on(buttons.ShowHint, handlers.show_hint),
        on(buttons.ConfirmMove, handlers.confirm),
        on(buttons.OpenPlan, planning.open_plan),
        on(buttons.CancelPlan, planning.cancel_plan),
    ],
    in_direct_messages=True,
)
