"""The private screens on which a move is put together. Nothing changes before Confirm."""

from carcassonne_bot.chat.core import pictures, problems
from carcassonne_bot.chat.core.controls import button, menu, option
from carcassonne_bot.chat.core.screen import Picture, Screen, lines
from carcassonne_bot.chat.features.move import figure_text
from carcassonne_bot.chat.features.move.buttons import ChooseFigure, ShowDraft
from carcassonne_bot.chat.features.move.close_up_controls import close_up_rows
from carcassonne_bot.chat.features.move.drafts import Draft, Mode, placements_at, spot_number
from carcassonne_bot.chat.features.move.spot_menus import spot_rows
from carcassonne_bot.games import recaps
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.seat import PlanDropped
from carcassonne_bot.text import alt_text, moves, tiles
from carcassonne_bot.text.formatting import capitalised, sentences
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_bot.text.names import who
from carcassonne_bot.text.news import news_line
from carcassonne_engine import Laid, Move, Outcome, Position, RecallFarmer
from carcassonne_engine.notation import action_to_text
from carcassonne_renderer import farmers, letters

_MOST_NEWS = 3
_PLAN_DROPPED: dict[PlanDropped, Phrase] = {
    "other_tile": later("📌 Your queued move was not played: another tile reached you."),
    "illegal": later("📌 Your queued move was not played: it is no longer legal."),
    "board_changed": later(
        "📌 Your queued move was not played: something changed beside it or in what it joins."
    ),
    "takeback": later("📌 Your queued move was not played: a move was taken back."),
}


def all_spots(tr: Locale, table: Table, *, page: int = 0, note: str | None = None) -> Screen:
    """The whole board again, for the player who is up to choose a spot from."""
    text = lines(note, tr("Where does your tile go?"), _recap(tr, table))
    rows = spot_rows(tr, table, table.position, "move", page)
    return Screen(text, rows, [pictures.with_spots(tr, table, table.position)])


def close_up(
    tr: Locale, table: Table, position: Position, draft: Draft, *, note: str | None = None
) -> Screen:
    laid = position.lay(draft.placement)
    outcome = laid.resolve(draft.action)
    if position.tiles_left:
        scoring = _scoring(tr, table, outcome)
    else:
        scoring = _last_tile_scoring(tr, table, outcome, draft.mode)
    text = lines(
        note,
        _heading(tr, laid, draft),
        scoring,
        figure_text.warnings(tr, laid, draft.action),
        figure_text.not_on_offer(tr, laid, table.seats),
        _recap(tr, table) if draft.mode == "move" else None,
    )
    rows = close_up_rows(tr, table, laid, draft)
    return Screen(text, rows, [close_up_picture(tr, table, position, draft.move)])


def close_up_picture(tr: Locale, table: Table, position: Position, move: Move) -> Picture:
    laid, spot = position.lay(move.placement), spot_number(position, move.placement.cell)
    return Picture(
        "close-up.png",
        alt_text.close_up(tr, laid, spot, letters(laid)),
        lambda draw: draw.close_up(
            laid, pictures.players(tr, table), spot=spot, action=move.action
        ),
    )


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


def _heading(tr: Locale, laid: Laid, draft: Draft) -> str:
    """Such as `Spot 3, rotation 90° (1 of 2), meeple on city A`."""
    placement = draft.placement
    number = spot_number(laid.position, placement.cell)
    if draft.mode == "plan":
        spot = tr("Plan for spot {number}", number=number)
    else:
        spot = tr("Spot {number}", number=number)
    ways = placements_at(laid.position, placement.cell)
    if len(ways) == 1:
        rotation = tr("rotation {degrees}°", degrees=placement.rotation)
    else:
        rotation = tr(
            "rotation {degrees}° ({number} of {total})",
            degrees=placement.rotation,
            number=ways.index(placement) + 1,
            total=len(ways),
        )
    return tr.series([f"**{spot}**", rotation, figure_text.action_summary(tr, laid, draft.action)])


def _scoring(tr: Locale, table: Table, outcome: Outcome) -> list[str]:
    said = _points(tr, table, outcome) or [tr("This scores nothing yet.")]
    if outcome.moves_again:
        said.append(tr("Your builder gives you another turn."))
    return said


def _last_tile_scoring(tr: Locale, table: Table, outcome: Outcome, mode: Mode) -> list[str]:
    said = _points(tr, table, outcome)
    said.append(tr("This is the last tile: the final scoring follows, and counts every figure."))
    if table.setup.aids and mode == "move":
        totals = outcome.next_position(()).totals()
        scores = tr.series(f"{who(tr, seat)} **{totals[seat.seat]}**" for seat in table.seats)
        said.append(tr("The game would end at: {scores}.", scores=scores))
    return said


def _points(tr: Locale, table: Table, outcome: Outcome) -> list[str]:
    points = moves.turn_points(tr, outcome.turn, table.seats)
    return [tr("This scores:"), *points] if points else []


def _recap(tr: Locale, table: Table) -> list[str]:
    """What happened while the player who is up was waiting."""
    seat, said = table.current, []
    if seat.plan_dropped:
        said.append(tr(_PLAN_DROPPED[seat.plan_dropped]))
    if news := recaps.since_last_move(table, seat.seat):
        told = [news_line(tr, item, table.seats) for item in news[:_MOST_NEWS]]
        if len(news) > _MOST_NEWS:
            told.append(tr("More in `/carcassonne log`."))
        said.append("-# " + tr("Since your last move: {news}", news=sentences(*told)))
    return said
