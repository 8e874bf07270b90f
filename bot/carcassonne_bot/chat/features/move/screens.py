"""The private screens on which a move is put together. Nothing changes before Confirm."""

from carcassonne_bot.chat.core import pictures, problems
from carcassonne_bot.chat.core.controls import button, menu, option
from carcassonne_bot.chat.core.screen import Picture, Screen, lines
from carcassonne_bot.chat.features.move.buttons import (
    ChooseFigure,
    ConfirmMove,
    ShowDraft,
    ShowFarmers,
    ShowHint,
)
from carcassonne_bot.chat.features.move.close_up import close_up_screen
from carcassonne_bot.chat.features.move.close_up_controls import CloseUpControls
from carcassonne_bot.chat.features.move.drafts import Draft
from carcassonne_bot.chat.features.move.spot_menus import other_spots
from carcassonne_bot.games import recaps
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.seat import PlanDropped
from carcassonne_bot.text import alt_text, moves, tiles
from carcassonne_bot.text.formatting import capitalised
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_engine import Outcome, Position, RecallFarmer
from carcassonne_engine.notation import action_to_text
from carcassonne_renderer import farmers

_PLAN_DROPPED: dict[PlanDropped, Phrase] = {
    "other_tile": later("📌 Your queued move was not played: another tile reached you."),
    "illegal": later("📌 Your queued move was not played: it is no longer legal."),
    "board_changed": later(
        "📌 Your queued move was not played: something changed beside it or in what it joins."
    ),
    "takeback": later("📌 Your queued move was not played: a move was taken back."),
}


def close_up(
    tr: Locale, table: Table, position: Position, draft: Draft, *, note: str | None = None
) -> Screen:
    game, mode, dropped = table.state.ref, draft.mode, table.current.plan_dropped
    laid, aids = position.lay(draft.placement), table.setup.aids
    beside_confirm = []
    if any(isinstance(action, RecallFarmer) for action in laid.options):
        beside_confirm.append(button(tr("Take a farmer back"), ShowFarmers(game, draft)))
    last_row = other_spots(tr, game, position, draft, aids=aids)
    if mode == "move" and recaps.allows_hints(table):
        last_row.append(button(tr("Hint"), ShowHint(game)))
    if mode == "move" and dropped:
        note = lines(note, tr(_PLAN_DROPPED[dropped]))
    controls = CloseUpControls(
        rotate=lambda move: ShowDraft(game, Draft(mode, *move)),
        figure=lambda move: ChooseFigure(game, Draft(mode, *move)),
        confirm=lambda move: ConfirmMove(game, Draft(mode, *move)),
        beside_confirm=beside_confirm,
        last_row=last_row,
    )
    return close_up_screen(tr, position, table.seats, draft, controls, aids=aids, note=note)


def farmer_choice(tr: Locale, table: Table, position: Position, draft: Draft) -> Screen:
    laid, cells = position.lay(draft.placement), farmers(position)
    if not any(isinstance(action, RecallFarmer) for action in laid.options):
        return close_up(tr, table, position, draft)
    options = [
        option(
            tr("Farmer {number}", number=number),
            action_to_text(RecallFarmer(cell)),
            capitalised(tiles.where_on_board(tr, position.board, cell)),
        )
        for number, cell in enumerate(cells, 1)
    ]
    picture = Picture(
        "farmers.png",
        alt_text.own_farmers(tr, len(cells)),
        lambda draw: draw.own_farmers(position, pictures.players(tr, table)),
    )
    rows = [
        [menu(tr("Choose a farmer"), ChooseFigure(table.state.ref, draft), options)],
        [button(tr("Back"), ShowDraft(table.state.ref, draft))],
    ]
    return Screen(tr("Which farmer comes back? It scores nothing."), rows, [picture])


def played(tr: Locale, table: Table, outcome: Outcome) -> Screen:
    text = lines(
        f"✅ {moves.own_move(tr, outcome.turn)}",
        moves.turn_points(tr, outcome.turn, table.seats),
        problems.held(tr, table.state.hold) if table.state.hold else None,
    )
    return Screen(text)
