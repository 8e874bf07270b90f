"""The private close-up, in which a move is put together. Nothing changes before Confirm."""

from carcassonne_bot.chat.controls import Control, Item, button, main_button, menu, option
from carcassonne_bot.chat.drafts import Draft, Mode, action_code, placements_at
from carcassonne_bot.chat.screen import Picture, Screen, lines
from carcassonne_bot.chat.screens import pictures
from carcassonne_bot.chat.screens.spots import spot_rows
from carcassonne_bot.chat.wording import moves, problems, tiles
from carcassonne_bot.chat.wording import pictures as alt
from carcassonne_bot.chat.wording.basics import capitalised
from carcassonne_bot.games import recaps
from carcassonne_bot.games.table import Table
from carcassonne_engine import Action, Deploy, Laid, Outcome, Position, RecallAbbot, RecallFarmer
from carcassonne_renderer import farmers, letters, spots

_MOST_NEWS = 3


def close_up(table: Table, position: Position, draft: Draft, *, hinted: bool = False) -> Screen:
    laid = position.lay(draft.placement)
    outcome, lettered = laid.resolve(draft.action), letters(laid)
    spot = spots(position).index(draft.placement.cell) + 1
    text = lines(
        "💡 I would play this." if hinted else None,
        _heading(position, draft, spot, moves.choice(laid, lettered, draft.action)),
        _gains(table, outcome),
        moves.warnings(laid, draft.action),
        moves.not_on_offer(laid, table.seats),
        _recap(table, position) if draft.mode == "move" else None,
    )
    picture = Picture(
        "close-up.png",
        alt.close_up(laid, spot, lettered),
        lambda draw: draw.close_up(laid, pictures.players(table), spot=spot, action=draft.action),
    )
    rows = [_steps(table, position, draft), _figures(table, laid, draft), _ends(table, laid, draft)]
    return Screen(text, rows, [picture])


def all_spots(
    table: Table, position: Position, mode: Mode, *, outdated_plan: bool = False
) -> Screen:
    """The whole board again, to choose a spot from."""
    rows = spot_rows(table, position, mode)
    if mode == "move":
        text = lines("Where does your tile go?", _recap(table, position))
        return Screen(text, rows, [pictures.with_spots(table, position)])
    text = lines(
        "📌 The move that you queued no longer fits, and will not be played."
        if outdated_plan
        else None,
        "**Your next tile**, if nobody discards one or takes an extra turn first."
        " Choose a spot, and I play it on your turn.",
    )
    return Screen(text, rows, [pictures.with_spots(table, position, "Your next tile")])


def farmer_choice(table: Table, laid: Laid, draft: Draft) -> Screen:
    position = laid.position
    cells = farmers(position)
    if not any(isinstance(action, RecallFarmer) for action in laid.options):
        return close_up(table, position, draft)
    options = [
        option(
            f"Farmer {number}",
            action_code(RecallFarmer(cell)),
            capitalised(tiles.where_on_board(position.board, cell)),
        )
        for number, cell in enumerate(cells, 1)
    ]
    picture = Picture(
        "farmers.png",
        alt.own_farmers(len(cells)),
        lambda draw: draw.own_farmers(position, pictures.players(table)),
    )
    rows = [
        [menu("Choose a farmer", draft.control("figure", table.row), options)],
        [button("Back", draft.control("draft", table.row))],
    ]
    return Screen("Which farmer comes back? It scores nothing.", rows, [picture])


def played(table: Table, outcome: Outcome) -> Screen:
    turn, hold = outcome.turn, table.row.hold
    said = f"✅ You {moves.deed(turn.tile, turn.move.action)}."
    return Screen(lines(said, moves.turn_points(turn, table.seats), hold and problems.held(hold)))


def queued(table: Table, position: Position, draft: Draft) -> Screen:
    """A plan, on the board for which it was made."""
    text = (
        "📌 **Your move is queued.** If the tile or the board near it changes, I ping you instead."
    )
    buttons = [
        button("Change it", Control.of("spots", table.row, "plan")),
        button("Cancel it", Control.of("unplan", table.row)),
    ]
    return Screen(text, [buttons], close_up(table, position, draft).pictures)


def plan_cancelled(table: Table) -> Screen:
    again = button("Plan", Control.of("plan", table.row))
    return Screen("You have no move queued now. I will ping you on your turn.", [[again]])


def _heading(position: Position, draft: Draft, spot: int, figure: str) -> str:
    ways = placements_at(position, draft.placement.cell)
    parts = [f"**{'Plan for spot' if draft.mode == 'plan' else 'Spot'} {spot}**"]
    if len(ways) > 1:
        parts.append(f"rotation {ways.index(draft.placement) + 1} of {len(ways)}")
    return ", ".join([*parts, figure])


def _gains(table: Table, outcome: Outcome) -> list[str]:
    points = moves.turn_points(outcome.turn, table.seats)
    again = ["Your builder gives you another turn."] if outcome.moves_again else []
    return ["This scores:" if points else "This scores nothing yet.", *points, *again]


def _recap(table: Table, position: Position) -> list[str]:
    dropped = table.seats[position.seat].plan_dropped
    said = [f"📌 {moves.PLAN_DROPPED[dropped]}"] if dropped else []
    if news := recaps.since_last_move(table, position.seat):
        told = " ".join(moves.news_line(item, table.seats) for item in news[:_MOST_NEWS])
        more = " More in `/carcassonne log`." if len(news) > _MOST_NEWS else ""
        said.append(f"-# Since your last move: {told}{more}")
    return said


def _steps(table: Table, position: Position, draft: Draft) -> list[Item]:
    row, cells, steps = table.row, spots(position), []
    ways = placements_at(position, draft.placement.cell)
    if len(ways) > 1:
        turned = ways[(ways.index(draft.placement) + 1) % len(ways)]
        keeps = draft.action in position.lay(turned).options
        rotated = Draft(draft.mode, turned, draft.action if keeps else None)
        steps.append(button("↻ Rotate", rotated.control("draft", row)))
    here = cells.index(draft.placement.cell)
    others = {(here - 1) % len(cells): "◂ {}", (here + 1) % len(cells): "{} ▸"}
    for index, label in others.items():
        if index != here:
            stepped = Draft.at(draft.mode, position, cells[index])
            steps.append(button(label.format(index + 1), stepped.control("draft", row)))
    if len(cells) > 1:
        steps.append(button("All spots", Control.of("spots", row, draft.mode)))
    return steps


def _figures(table: Table, laid: Laid, draft: Draft) -> list[Item]:
    lettered = letters(laid)
    deploys = [action for action in laid.options if isinstance(action, Deploy)]
    actions: list[Action | None] = [*sorted(deploys, key=lambda deploy: deploy.segment)]
    actions += [action for action in laid.options if isinstance(action, RecallAbbot)]
    if not actions and draft.action is None:
        return []
    options = [
        option(
            moves.action_label(laid, lettered, action),
            action_code(action),
            _about(laid, action),
            chosen=action is not None and action == draft.action,
        )
        for action in [*actions, None]
    ]
    return [menu("Put down a meeple?", draft.control("figure", table.row), options)]


def _about(laid: Laid, action: Action | None) -> str | None:
    if action is None:
        return None
    awards = laid.resolve(action).turn.awards
    if not isinstance(action, Deploy):
        return f"Scores {sum(a.points for a in awards if a.cause == 'recalled')} now"
    feature = laid.features[action.segment]
    segment = laid.board.tiles[laid.placement.cell].shape.tile.segments[action.segment]
    points = sum(award.points for award in awards if award.feature == feature)
    about = f"{tiles.where_on_tile(segment)} · {tiles.describe_feature(laid.board, feature)}"
    return capitalised(f"{about}: +{points} now" if points else about)


def _ends(table: Table, laid: Laid, draft: Draft) -> list[Item]:
    label = "Confirm" if draft.mode == "move" else "Queue this move"
    if draft.action is None and any(isinstance(action, Deploy) for action in laid.options):
        label += ", no meeple"
    buttons = [main_button(label, draft.control("confirm", table.row))]
    if any(isinstance(action, RecallFarmer) for action in laid.options):
        buttons.append(button("Take a farmer back", draft.control("farmers", table.row)))
    if draft.mode == "move" and recaps.allows_hints(table):
        buttons.append(button("Hint", Control.of("hint", table.row)))
    return buttons
