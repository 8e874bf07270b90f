"""`/carcassonne plan`: a waiting player sees their next tile, and queues a move for it."""

from dataclasses import replace

from discord import app_commands

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.controls import button
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.move import next_steps
from carcassonne_bot.chat.features.move.buttons import CancelPlan, OpenPlan, ShowSpots
from carcassonne_bot.chat.features.move.close_up import close_up_picture
from carcassonne_bot.chat.features.move.spot_menus import spot_rows
from carcassonne_bot.games import plans
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.seat import Plan
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Move, Position
from carcassonne_engine.notation import move_from_json


@app_commands.command(name="plan", description="See your next tile, and queue a move for it")
@answers
async def plan(request: Request) -> Screen:
    return _plan_screen(request, await request.table_here())


async def open_plan(request: Request, control: OpenPlan) -> Screen:
    return _plan_screen(request, await request.manager.view(control.game.id))


async def queue(request: Request, game: GameRef, move: Move) -> Screen:
    request.require_quota("picture")  # first, so that a refusal never follows a queued move
    table = await request.manager.change(game.id, plans.queue, request.user_id, game.turn_seq, move)
    queued = _plan_screen(request, table)
    return replace(queued, rows=[[await next_steps.next_game(request, table)], *queued.rows])


async def cancel_plan(request: Request, control: CancelPlan) -> Screen:
    tr = request.tr
    table = await request.manager.change(
        control.game.id, plans.cancel, request.user_id, control.game.turn_seq, control.fingerprint
    )
    if table.player(request.user_id).plan is not None:
        note = tr("That button was for an earlier plan, so I cancelled nothing.")
        return _plan_screen(request, table, note)
    text = tr("You have no move queued now. I will ping you on your turn.")
    return Screen(text, [[button(tr.context("button", "Plan"), OpenPlan(table.state.ref))]])


def next_tile(
    tr: Locale, table: Table, position: Position, *, page: int = 0, note: str | None = None
) -> Screen:
    """The whole board, with the spots for the tile that the player expects."""
    rows = [[button(tr("Look again"), OpenPlan(table.state.ref))]]
    if plans.waits_for_the_river(position):
        position = position._replace(placements=())  # so that the picture numbers no spot
        advice = tr("It cannot be queued, because the end of the river moves before your turn.")
    elif not position.placements:
        advice = tr(
            "It fits nowhere just now, so there is nothing to queue. If that is still so on your"
            " turn, it is discarded and you draw again."
        )
    else:
        rows = spot_rows(tr, table, position, "plan", page)
        advice = tr("Choose a spot, and I play it on your turn.")
    heading = tr("**Your next tile**, if nobody discards one or takes an extra turn first.")
    picture = pictures.with_spots(tr, table, position, tr("Your next tile"))
    return Screen(lines(note, sentences(heading, advice)), rows, [picture])


def _plan_screen(request: Request, table: Table, note: str | None = None) -> Screen:
    """The queued move if it still stands, or else the board to plan on."""
    tr, position = request.tr, plans.position_for(table, request.user_id)
    queued = table.player(request.user_id).plan
    if queued is None:
        return next_tile(tr, table, position)
    if plans.obstacle(table, queued, position):
        outdated = tr(
            "📌 Your queued move will not be played: the tile or the board near it has changed."
        )
        return next_tile(tr, table, position, note=lines(note, outdated))
    return _queued_move(tr, table, position, queued, note)


def _queued_move(
    tr: Locale, table: Table, position: Position, queued: Plan, note: str | None
) -> Screen:
    text = tr(
        "📌 **Your move is queued.** If the tile or the board near it changes, I ping you instead."
    )
    game, move = table.state.ref, move_from_json(queued.move)
    buttons = [
        button(tr.context("a queued move", "Change it"), ShowSpots(game, "plan")),
        button(
            tr.context("a queued move", "Cancel it"), CancelPlan(game, plans.fingerprint(queued))
        ),
    ]
    picture = close_up_picture(tr, position, table.seats, move)
    return Screen(lines(note, text), [buttons], [picture])
