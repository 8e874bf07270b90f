"""The private close-up, in which a move is put together. Nothing changes before Confirm."""

from carcassonne_bot.chat.core import pictures, problems
from carcassonne_bot.chat.core.controls import Item, button, main_button, menu, option
from carcassonne_bot.chat.core.screen import Picture, Screen, lines
from carcassonne_bot.chat.features.move import notes
from carcassonne_bot.chat.features.move.buttons import (
    CancelPlan,
    ChooseFigure,
    ConfirmMove,
    OpenPlan,
    ShowDraft,
    ShowFarmers,
    ShowHint,
    ShowSpots,
)
from carcassonne_bot.chat.features.move.drafts import Draft, Mode, placements_at
from carcassonne_bot.chat.features.move.spot_menus import spot_rows
from carcassonne_bot.games import plans, recaps
from carcassonne_bot.games.table import Table
from carcassonne_bot.text import alt_text, moves, tiles
from carcassonne_bot.text.formatting import capitalised
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who
from carcassonne_bot.text.news import news_line
from carcassonne_engine import Action, Deploy, Laid, Outcome, Position, RecallAbbot, RecallFarmer
from carcassonne_engine.notation import action_to_text
from carcassonne_renderer import farmers, letters, spots

_MOST_NEWS = 3


def close_up(
    tr: Locale, table: Table, position: Position, draft: Draft, *, note: str | None = None
) -> Screen:
    laid = position.lay(draft.placement)
    outcome, lettered = laid.resolve(draft.action), letters(laid)
    spot = spots(position).index(draft.placement.cell) + 1
    text = lines(
        note,
        _heading(tr, position, draft, spot, notes.choice(tr, laid, lettered, draft.action)),
        _gains(tr, table, outcome)
        if position.tiles_left
        else _last_gains(tr, table, outcome, draft.mode),
        notes.warnings(tr, laid, draft.action),
        notes.not_on_offer(tr, laid, table.seats),
        _recap(tr, table, position) if draft.mode == "move" else None,
    )
    picture = Picture(
        "close-up.png",
        alt_text.close_up(tr, laid, spot, lettered),
        lambda draw: draw.close_up(
            laid, pictures.players(tr, table), spot=spot, action=draft.action
        ),
    )
    rows = [
        _steps(tr, table, position, draft),
        _figures(tr, table, laid, draft),
        _ends(tr, table, laid, draft),
    ]
    return Screen(text, rows, [picture])


def all_spots(
    tr: Locale,
    table: Table,
    position: Position,
    mode: Mode,
    *,
    page: int = 0,
    note: str | None = None,
) -> Screen:
    """The whole board again, to choose a spot from."""
    if mode == "move":
        text = lines(note, "Where does your tile go?", _recap(tr, table, position))
        rows = spot_rows(tr, table, position, mode, page)
        return Screen(text, rows, [pictures.with_spots(tr, table, position)])
    rows = [[button("Look again", OpenPlan(table.state.ref))]]
    if plans.waits_for_the_river(position):
        position = position._replace(placements=())
        advice = "It cannot be queued, because the end of the river moves before your turn."
    elif not position.placements:
        advice = (
            "It fits nowhere just now, so there is nothing to queue. If that is still so on your"
            " turn, it is discarded and you draw again."
        )
    else:
        rows = spot_rows(tr, table, position, mode, page)
        advice = "Choose a spot, and I play it on your turn."
    heading = "**Your next tile**, if nobody discards one or takes an extra turn first."
    text = lines(note, f"{heading} {advice}")
    return Screen(text, rows, [pictures.with_spots(tr, table, position, "Your next tile")])


def farmer_choice(tr: Locale, table: Table, laid: Laid, draft: Draft) -> Screen:
    position = laid.position
    cells = farmers(position)
    if not any(isinstance(action, RecallFarmer) for action in laid.options):
        return close_up(tr, table, position, draft)
    options = [
        option(
            f"Farmer {number}",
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
        [menu("Choose a farmer", ChooseFigure(table.state.ref, draft), options)],
        [button("Back", ShowDraft(table.state.ref, draft))],
    ]
    return Screen("Which farmer comes back? It scores nothing.", rows, [picture])


def played(tr: Locale, table: Table, outcome: Outcome) -> Screen:
    turn, hold = outcome.turn, table.state.hold
    said = f"✅ {moves.own_move(tr, turn)}"
    return Screen(
        lines(said, moves.turn_points(tr, turn, table.seats), hold and problems.held(tr, hold))
    )


def queued(
    tr: Locale,
    table: Table,
    position: Position,
    draft: Draft,
    fingerprint: str,
    *,
    note: str | None = None,
) -> Screen:
    """A plan, on the board for which it was made."""
    text = (
        "📌 **Your move is queued.** If the tile or the board near it changes, I ping you instead."
    )
    buttons = [
        button("Change it", ShowSpots(table.state.ref, "plan")),
        button("Cancel it", CancelPlan(table.state.ref, fingerprint)),
    ]
    return Screen(lines(note, text), [buttons], close_up(tr, table, position, draft).pictures)


def plan_cancelled(tr: Locale, table: Table) -> Screen:
    again = button("Plan", OpenPlan(table.state.ref))
    return Screen("You have no move queued now. I will ping you on your turn.", [[again]])


def _heading(tr: Locale, position: Position, draft: Draft, spot: int, figure: str) -> str:
    ways = placements_at(position, draft.placement.cell)
    parts = [f"**{'Plan for spot' if draft.mode == 'plan' else 'Spot'} {spot}**"]
    rotation = f"rotation {draft.placement.rotation}°"
    if len(ways) > 1:
        rotation += f" ({ways.index(draft.placement) + 1} of {len(ways)})"
    return ", ".join([*parts, rotation, figure])


def _gains(tr: Locale, table: Table, outcome: Outcome) -> list[str]:
    points = moves.turn_points(tr, outcome.turn, table.seats)
    again = ["Your builder gives you another turn."] if outcome.moves_again else []
    return ["This scores:" if points else "This scores nothing yet.", *points, *again]


def _last_gains(tr: Locale, table: Table, outcome: Outcome, mode: Mode) -> list[str]:
    points = moves.turn_points(tr, outcome.turn, table.seats)
    said = ["This scores:", *points] if points else []
    said.append("This is the last tile: the final scoring follows, and counts every figure.")
    if table.setup.aids and mode == "move":
        totals = outcome.next_position(()).totals()
        scores = ", ".join(f"{who(tr, seat)} **{totals[seat.seat]}**" for seat in table.seats)
        said.append(f"The game would end at: {scores}.")
    return said


def _recap(tr: Locale, table: Table, position: Position) -> list[str]:
    dropped = table.seats[position.seat].plan_dropped
    said = [f"📌 {notes.PLAN_DROPPED[dropped]}"] if dropped else []
    if news := recaps.since_last_move(table, position.seat):
        told = " ".join(news_line(tr, item, table.seats) for item in news[:_MOST_NEWS])
        more = " More in `/carcassonne log`." if len(news) > _MOST_NEWS else ""
        said.append(f"-# Since your last move: {told}{more}")
    return said


def _steps(tr: Locale, table: Table, position: Position, draft: Draft) -> list[Item]:
    state, cells, steps = table.state, spots(position), []
    ways = placements_at(position, draft.placement.cell)
    if len(ways) > 1:
        turned = ways[(ways.index(draft.placement) + 1) % len(ways)]
        keeps = draft.action in position.lay(turned).options
        rotated = Draft(draft.mode, turned, draft.action if keeps else None)
        steps.append(button("↻ Rotate", ShowDraft(state.ref, rotated)))
    here = cells.index(draft.placement.cell)
    others = {(here - 1) % len(cells): "◂ {}", (here + 1) % len(cells): "{} ▸"}
    for index, label in others.items():
        if index != here:
            stepped = Draft.at(draft.mode, position, cells[index])
            steps.append(button(label.format(index + 1), ShowDraft(state.ref, stepped)))
    if len(cells) > 1:
        steps.append(button("All spots", ShowSpots(state.ref, draft.mode)))
    return steps


def _figures(tr: Locale, table: Table, laid: Laid, draft: Draft) -> list[Item]:
    lettered = letters(laid)
    deploys = [action for action in laid.options if isinstance(action, Deploy)]
    actions: list[Action | None] = [*sorted(deploys, key=lambda deploy: deploy.segment)]
    if not actions and not isinstance(draft.action, RecallFarmer):
        return []
    options = [
        option(
            notes.action_label(tr, laid, lettered, action),
            action_to_text(action),
            _about(tr, laid, action),
            chosen=action is not None and action == draft.action,
        )
        for action in [*actions, None]
    ]
    return [menu("Put down a meeple?", ChooseFigure(table.state.ref, draft), options)]


def _about(tr: Locale, laid: Laid, action: Action | None) -> str | None:
    if not isinstance(action, Deploy):
        return None
    awards = laid.resolve(action).turn.awards
    feature = laid.features[action.segment]
    segment = laid.rotated_tile.segments[action.segment]
    points = sum(award.points for award in awards if award.feature == feature)
    about = (
        f"{tiles.where_on_tile(tr, segment)} · {tiles.describe_feature(tr, laid.board, feature)}"
    )
    return capitalised(f"{about}: +{points} now" if points else about)


def _ends(tr: Locale, table: Table, laid: Laid, draft: Draft) -> list[Item]:
    label = "Confirm" if draft.mode == "move" else "Queue this move"
    if draft.action is None and any(isinstance(action, Deploy) for action in laid.options):
        label += ", no meeple"
    buttons = [main_button(label, ConfirmMove(table.state.ref, draft))]
    if RecallAbbot() in laid.options:
        buttons.append(_abbot_button(tr, table, laid, draft))
    if any(isinstance(action, RecallFarmer) for action in laid.options):
        buttons.append(button("Take a farmer back", ShowFarmers(table.state.ref, draft)))
    if draft.mode == "move" and recaps.allows_hints(table):
        buttons.append(button("Hint", ShowHint(table.state.ref)))
    return buttons


def _abbot_button(tr: Locale, table: Table, laid: Laid, draft: Draft) -> Item:
    if isinstance(draft.action, RecallAbbot):
        return button("Leave the abbot", ShowDraft(table.state.ref, draft._replace(action=None)))
    recalled = draft._replace(action=RecallAbbot())
    awards = laid.resolve(recalled.action).turn.awards
    points = sum(award.points for award in awards if award.cause == "recalled")
    return button(f"Take the abbot back: +{points}", ShowDraft(table.state.ref, recalled))
