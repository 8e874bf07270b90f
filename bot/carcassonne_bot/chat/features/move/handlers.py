"""What the controls of the spot menus and the close-up do, and why a move is refused."""

from dataclasses import replace
from typing import NamedTuple, assert_never

from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features import tips
from carcassonne_bot.chat.features.move import buttons, next_steps, planning, screens
from carcassonne_bot.chat.features.move.close_up import chosen_action
from carcassonne_bot.chat.features.move.drafts import Draft, Mode, read_cell
from carcassonne_bot.chat.features.move.own_turn import private_board
from carcassonne_bot.games import channels, plans, recaps, turns
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import refusals
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.text.effects import hint_reason
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who
from carcassonne_engine import IllegalMove, Move, Position


class _Target(NamedTuple):
    """What a pressed control acts on."""

    table: Table
    position: Position
    mode: Mode
    outdated_note: str | None = None  # if it is a plan's control, and someone has moved since


async def choose_spot(request: Request, control: buttons.ChooseSpot) -> Screen:
    target = await _target(request, control.game, control.mode)
    cell, aids = read_cell(request.value), target.table.setup.aids
    draft = Draft.at(target.mode, target.position, cell, aids=aids)
    return _close_up(request.tr, target, draft)


async def show_spots(request: Request, control: buttons.ShowSpots) -> Screen:
    target = await _target(request, control.game, control.mode)
    return _all_spots(request.tr, target, page=control.page or 0, note=target.outdated_note)


async def show_draft(request: Request, control: buttons.ShowDraft) -> Screen:
    target = await _target(request, control.game, control.draft.mode)
    return _close_up(request.tr, target, control.draft)


async def choose_figure(request: Request, control: buttons.ChooseFigure) -> Screen:
    target = await _target(request, control.game, control.draft.mode)
    draft = control.draft._replace(action=chosen_action(request, control.draft.action))
    return _close_up(request.tr, target, draft)


async def show_farmers(request: Request, control: buttons.ShowFarmers) -> Screen:
    draft = control.draft
    target = await _target(request, control.game, draft.mode)
    if target.outdated_note:
        return _close_up(request.tr, target, draft)
    _require_offered(target.position, draft)
    return screens.farmer_choice(request.tr, target.table, target.position, draft)


async def show_hint(request: Request, control: buttons.ShowHint) -> Screen:
    tr = request.tr
    table, position, _, _ = await _target(request, control.game, "move")
    if not recaps.allows_hints(table):
        raise Declined(tr("Hints are only for unrated games with aids on, such as a friendly one."))
    request.require_quota("picture")
    request.charge("hint")
    best = await request.services.searcher.hint(position)
    if best is None:
        raise Declined(tr("I could not work out a hint just now. Press **Hint** to try again."))
    note = sentences(tr("💡 I would play this."), hint_reason(tr, position, best, table.seats))
    return screens.close_up(tr, table, position, Draft("move", *best), note=note)


async def confirm(request: Request, control: buttons.ConfirmMove) -> Screen:
    draft = control.draft
    target = await _target(request, control.game, draft.mode)
    if target.outdated_note or _cannot_be_planned(target):
        return _close_up(request.tr, target, draft)
    _require_offered(target.position, draft)
    if target.mode == "plan":
        return await planning.queue(request, control.game, draft.move)
    return await play(request, target.table, draft.move)


async def play(request: Request, table: Table, move: Move) -> Screen:
    manager, state, before = request.manager, table.state, table.position
    member = request.member
    if not request.guild_id:  # a direct message does not show their name in the server
        member = member._replace(name=table.current.name)
    table = await manager.change(state.id, turns.play, member, state.turn_seq, move)
    if table.state.hold:
        await channels.retry_deliveries(manager, state.guild_id, state.channel_id)
    outcome = before.lay(move.placement).resolve(move.action)
    played = screens.played(request.tr, table, outcome)
    if table.state.is_active:
        text = lines(played.text, await tips.tip_after_move(request, table, outcome.turn))
    else:
        text = lines(played.text, request.tr("🏁 The game is over."))
    return replace(played, text=text, rows=[await next_steps.after_move(request, table)])


def explain_move_refusal(tr: Locale, refusal: refusals.MoveRefusal) -> str:
    match refusal:
        case refusals.NotYourTurn(current, can_plan):
            return sentences(
                tr("It is not your turn: {name} is up.", name=who(tr, current)),
                tr("Meanwhile, `/carcassonne plan` shows your next tile.") if can_plan else None,
            )
        case refusals.NoPlans():
            return tr("This game is played without planning ahead.")
        case refusals.PlanOnOwnTurn():
            return tr("It is your turn now. Choose a spot, or use `/carcassonne move`.")
        case refusals.NoTileToPlan():
            return tr("No tile is left for you, unless a builder changes the order.")
        case _:
            assert_never(refusal)


async def _target(request: Request, game: GameRef, mode: Mode) -> _Target:
    """A move's controls last for its turn. A plan's carry its draft over to the present board."""
    tr, table = request.tr, await request.manager.view(game.id)
    if mode == "move":
        turns.require_mover(table, request.user_id, game.turn_seq)
        return _Target(table, table.position, "move")
    if game.turn_seq == table.state.turn_seq:
        return _Target(table, plans.position_for(table, request.user_id, game.turn_seq), "plan")
    if table.player(request.user_id) is table.current:
        note = tr("📌 That turn is over, and **it is your turn now**. That press played nothing.")
        return _Target(table, table.position, "move", note)
    note = tr("📌 The game has moved on, so that press queued nothing. This is the board now.")
    return _Target(table, plans.position_for(table, request.user_id), "plan", note)


def _all_spots(tr: Locale, target: _Target, *, page: int = 0, note: str | None = None) -> Screen:
    if target.mode == "plan":
        return planning.next_tile(tr, target.table, target.position, page=page, note=note)
    return private_board(tr, target.table, page=page, note=note)


def _close_up(tr: Locale, target: _Target, draft: Draft) -> Screen:
    """Falls back on the whole board if the draft is a plan that cannot be made there."""
    if _cannot_be_planned(target):
        return _all_spots(tr, target)
    draft = draft._replace(mode=target.mode)
    try:
        _require_offered(target.position, draft)
    except (IllegalMove, BadControl):
        if not target.outdated_note:
            raise
        lost = tr("The move that you were planning no longer fits.")
        return _all_spots(tr, target, note=sentences(target.outdated_note, lost))
    return screens.close_up(tr, target.table, target.position, draft, note=target.outdated_note)


def _cannot_be_planned(target: _Target) -> bool:
    return target.mode == "plan" and plans.waits_for_the_river(target.position)


def _require_offered(position: Position, draft: Draft) -> None:
    position.lay(draft.placement).resolve(draft.action)  # raises if the move is illegal
    # Of a symmetric tile's rotations that look the same, only one is ever put on a control.
    if draft.placement not in position.placements:
        raise BadControl
