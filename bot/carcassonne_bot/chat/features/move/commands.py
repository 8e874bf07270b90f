"""Making a move, or queueing one: by the close-up's controls, or typed."""

from collections.abc import Iterable
from typing import NamedTuple

from discord import app_commands

from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.feature import answers, suggests
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.move import notes, parsing, repeats, screens
from carcassonne_bot.chat.features.move.buttons import (
    CancelPlan,
    ChooseFigure,
    ChooseSpot,
    ConfirmMove,
    OpenPlan,
    ShowDraft,
    ShowFarmers,
    ShowHint,
    ShowSpots,
)
from carcassonne_bot.chat.features.move.drafts import (
    Draft,
    Mode,
    placements_at,
    read_action,
    read_cell,
)
from carcassonne_bot.games import channels, plans, recaps, turns
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.text import tiles
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing.normalising import normalised
from carcassonne_engine import IllegalMove, Position
from carcassonne_engine.notation import move_from_json
from carcassonne_renderer import spots

Suggestions = Iterable[tuple[str, str]]


class _Opened(NamedTuple):
    """What a pressed control acts on."""

    table: Table
    position: Position
    mode: Mode
    moved_on: str | None = None  # for the control of a plan: what has happened since it was shown


@suggests
async def suggest_spot(request: Request, typed: str) -> Suggestions:
    position = _position(await request.table_here(), request, "move")
    choices = (
        (f"{number} · {tiles.describe_square(request.tr, position.board, cell)}", str(number))
        for number, cell in enumerate(spots(position), 1)
    )
    return _containing(normalised(typed).removeprefix("spot").strip(), choices)


@suggests
async def suggest_rotation(request: Request, typed: str) -> Suggestions:
    position = _position(await request.table_here(), request, "move")
    cell = parsing.parse_spot(request.tr, request.interaction.namespace.spot or "", position)
    tile, rotations = position.tile or "", [way.rotation for way in placements_at(position, cell)]
    choices = (
        (f"{r}° · {tiles.describe_tile(request.tr, tile, position.rules, r)}", str(r))
        for r in rotations
    )
    return _containing(typed, choices)


@suggests
async def suggest_meeple(request: Request, typed: str) -> Suggestions:
    position = _position(await request.table_here(), request, "move")
    given = request.interaction.namespace
    ways = parsing.parse_placements(request.tr, position, given.spot or "", given.rotation)
    labels = (
        parsing.labelled_actions(request.tr, position.lay(ways[0])).values()
        if len(ways) == 1
        else ()
    )
    return _containing(typed, [("No meeple", "none"), *((label, label) for label in labels)])


@app_commands.command(
    name="move",
    description="Lay your tile; a complete move is played at once, a spot alone is shown first",
)
@app_commands.describe(
    spot="The number of a spot on the board",
    rotation="0, 90, 180 or 270: degrees clockwise from the tile as it is pictured",
    meeple="Where your meeple goes: city, road, monastery, farm, a letter, or none",
)
@app_commands.autocomplete(spot=suggest_spot, rotation=suggest_rotation, meeple=suggest_meeple)
@answers
async def move(
    request: Request,
    spot: str | None = None,
    rotation: str | None = None,
    meeple: str | None = None,
) -> Screen:
    table = await request.table_here()
    position = _position(table, request, "move")
    if spot is None and len(spots(position)) > 1:
        unused = rotation is not None or meeple is not None
        note = notes.SPOT_COMES_FIRST if unused else None
        return screens.all_spots(request.tr, table, position, "move", note=note)
    options = spot or "1", rotation, meeple
    typed = parsing.parse_move(request.tr, position, table.seats, *options)
    draft = Draft("move", *typed.move)
    if not typed.complete:
        return screens.close_up(request.tr, table, position, draft, note=typed.problem)
    if repeats.is_repeat(request.tr, table, request.interaction.created_at, *options):
        return screens.close_up(request.tr, table, position, draft, note=notes.SENT_TWICE)
    return await _play(request, table, position, draft)


@app_commands.command(name="plan", description="See your next tile, and queue a move for it")
@answers
async def plan(request: Request) -> Screen:
    return _planning(await request.table_here(), request)


async def press_plan(request: Request, control: OpenPlan) -> Screen:
    return _planning(await request.manager.view(control.game.id), request)


async def cancel_plan(request: Request, control: CancelPlan) -> Screen:
    table = await request.manager.change(
        control.game.id, plans.cancel, request.user_id, control.game.turn_seq, control.fingerprint
    )
    if table.player(request.user_id).plan is not None:
        return _planning(table, request, note=notes.OTHER_PLAN)
    return screens.plan_cancelled(request.tr, table)


async def choose_spot(request: Request, control: ChooseSpot) -> Screen:
    opened = await _open(request, control.game, control.mode)
    return _close_up(
        request.tr, opened, Draft.at(opened.mode, opened.position, read_cell(request.value))
    )


async def show_spots(request: Request, control: ShowSpots) -> Screen:
    table, position, mode, moved_on = await _open(request, control.game, control.mode)
    return screens.all_spots(
        request.tr, table, position, mode, page=control.page or 0, note=moved_on
    )


async def show_draft(request: Request, control: ShowDraft) -> Screen:
    return _close_up(
        request.tr, await _open(request, control.game, control.draft.mode), control.draft
    )


async def choose_figure(request: Request, control: ChooseFigure) -> Screen:
    opened = await _open(request, control.game, control.draft.mode)
    return _close_up(request.tr, opened, control.draft._replace(action=read_action(request.value)))


async def show_farmers(request: Request, control: ShowFarmers) -> Screen:
    opened = await _open(request, control.game, control.draft.mode)
    if opened.moved_on:
        return _close_up(request.tr, opened, control.draft)
    draft = _offered(opened.position, control.draft)
    return screens.farmer_choice(
        request.tr, opened.table, opened.position.lay(draft.placement), draft
    )


async def hint(request: Request, control: ShowHint) -> Screen:
    table = await request.manager.view(control.game.id)
    position = _position(table, request, "move", control.game.turn_seq)
    if not recaps.allows_hints(table):
        raise Declined(notes.NO_HINTS)
    request.require_quota("picture")
    request.charge("hint")
    best = await request.services.searcher.hint(position)
    if best is None:
        raise Declined(notes.HINT_FAILED)
    return screens.close_up(request.tr, table, position, Draft("move", *best), note=notes.HINT)


async def confirm(request: Request, control: ConfirmMove) -> Screen:
    opened = await _open(request, control.game, control.draft.mode)
    table, position, mode, moved_on = opened
    if moved_on or (mode == "plan" and plans.waits_for_the_river(position)):
        return _close_up(request.tr, opened, control.draft)
    draft = _offered(position, control.draft)
    if mode == "move":
        return await _play(request, table, position, draft)
    request.require_quota("picture")  # or the move would be queued, and the answer a refusal
    table = await request.manager.change(
        table.state.id, plans.queue, request.user_id, control.game.turn_seq, draft.move
    )
    return _planning(table, request)


async def _play(request: Request, table: Table, position: Position, draft: Draft) -> Screen:
    manager, state = request.manager, table.state
    table = await manager.change(state.id, turns.play, request.member, state.turn_seq, draft.move)
    if table.state.hold:
        await channels.retry_deliveries(manager, state.guild_id, state.channel_id)
    return screens.played(request.tr, table, position.lay(draft.placement).resolve(draft.action))


def _planning(table: Table, request: Request, note: str | None = None) -> Screen:
    """The queued move if it still stands, or else the board to plan on."""
    position, queued = _position(table, request, "plan"), table.player(request.user_id).plan
    if queued is None:
        return screens.all_spots(request.tr, table, position, "plan")
    if plans.obstacle(table, queued, position):
        return screens.all_spots(
            request.tr, table, position, "plan", note=lines(note, notes.PLAN_OUTDATED)
        )
    draft = Draft("plan", *move_from_json(queued.move))
    return screens.queued(request.tr, table, position, draft, plans.fingerprint(queued), note=note)


async def _open(request: Request, game: GameRef, mode: Mode) -> _Opened:
    """A move's controls last for its turn. A plan's carry its draft over to the present board."""
    table = await request.manager.view(game.id)
    if mode == "move" or game.turn_seq == table.state.turn_seq:
        return _Opened(table, _position(table, request, mode, game.turn_seq), mode)
    if table.player(request.user_id) is table.current:
        return _Opened(table, table.position, "move", notes.OWN_TURN_NOW)
    return _Opened(table, _position(table, request, "plan"), "plan", notes.MOVED_ON)


def _close_up(tr: Locale, opened: _Opened, draft: Draft) -> Screen:
    table, position, mode, moved_on = opened
    if mode == "plan" and plans.waits_for_the_river(position):
        return screens.all_spots(tr, table, position, mode)
    try:
        draft = _offered(position, draft._replace(mode=mode))
    except (IllegalMove, BadControl):
        if not moved_on:
            raise
        return screens.all_spots(tr, table, position, mode, note=f"{moved_on} {notes.DRAFT_LOST}")
    return screens.close_up(tr, table, position, draft, note=moved_on)


def _position(table: Table, request: Request, mode: Mode, turn: int | None = None) -> Position:
    if mode == "plan":
        return plans.position_for(table, request.user_id, turn)
    turns.require_mover(table, request.user_id, turn)
    return table.position


def _offered(position: Position, draft: Draft) -> Draft:
    position.lay(draft.placement).resolve(draft.action)
    if draft.placement not in position.placements:  # the twin of a rotation that is offered
        raise BadControl
    return draft


def _containing(typed: str, choices: Suggestions) -> Suggestions:
    return [choice for choice in choices if normalised(typed) in normalised(choice[0])]
