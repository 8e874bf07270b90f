"""The close-up of a move before it is made. It needs a position, and no stored game."""

from collections.abc import Sequence

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Picture, Screen, lines
from carcassonne_bot.chat.features.move import figure_text
from carcassonne_bot.chat.features.move.close_up_controls import CloseUpControls, close_up_rows
from carcassonne_bot.chat.features.move.drafts import Draft, placements_at, read_action, spot_number
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import alt_text, effects
from carcassonne_bot.text.formatting import facts, sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who
from carcassonne_engine import Action, Laid, Move, Outcome, Position
from carcassonne_renderer import letters


def close_up_screen(
    tr: Locale,
    position: Position,
    seats: Sequence[Seat],
    draft: Draft,
    controls: CloseUpControls,
    *,
    aids: bool,
    note: str | None = None,
) -> Screen:
    laid = position.lay(draft.placement)
    text = lines(
        note,
        _heading(tr, laid, draft),
        effects.preview_lines(tr, position, draft.move, seats, aids=aids),
        _what_follows(tr, laid.resolve(draft.action), seats, aids=aids and draft.mode == "move"),
        figure_text.warnings(tr, laid, draft.action),
        figure_text.already_claimed(tr, laid) if draft.action is None else None,
    )
    rows = close_up_rows(tr, laid, draft.action, controls, draft.mode)
    return Screen(text, rows, [close_up_picture(tr, position, seats, draft.move)])


def close_up_picture(tr: Locale, position: Position, seats: Sequence[Seat], move: Move) -> Picture:
    laid, spot = position.lay(move.placement), spot_number(position, move.placement.cell)
    players = pictures.players_in(tr, seats)
    return Picture(
        "close-up.png",
        alt_text.close_up(tr, laid, spot, letters(laid)),
        lambda draw: draw.close_up(laid, players, spot=spot, action=move.action),
    )


def chosen_action(request: Request, in_its_id: Action | None) -> Action | None:
    """What a figure's control asks for: a menu sends its choice, and a button has it in its id."""
    return read_action(request.value) if request.values else in_its_id


def _heading(tr: Locale, laid: Laid, draft: Draft) -> str:
    """Such as `Spot 3 · 90° · meeple on city A`. It repeats only what there was a choice of."""
    placement = draft.placement
    number = spot_number(laid.position, placement.cell)
    if draft.mode == "plan":
        spot = tr("Plan for spot {number}", number=number)
    else:
        spot = tr("Spot {number}", number=number)
    can_turn = len(placements_at(laid.position, placement.cell)) > 1
    rotation = f"{placement.rotation}°" if can_turn else None
    return facts(f"**{spot}**", rotation, figure_text.action_summary(tr, laid, draft.action))


def _what_follows(tr: Locale, outcome: Outcome, seats: Sequence[Seat], *, aids: bool) -> str | None:
    if outcome.laid.position.tiles_left:
        return tr("Your builder gives you another turn.") if outcome.moves_again else None
    last = tr("This is the last tile: the final scoring follows, and counts every figure.")
    if not aids:
        return last
    totals = outcome.next_position(()).totals()
    scores = tr.series(f"{who(tr, seat)} **{totals[seat.seat]}**" for seat in seats)
    return sentences(last, tr("The game would end at: {scores}.", scores=scores))
