"""Moves that a waiting player queues for the tile they will draw next."""

from __future__ import annotations

import json
import zlib

from carcassonne_bot.games.table import Table
from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.seat import Plan, PlanDropped
from carcassonne_data import load_tiles
from carcassonne_engine import IllegalMove, Move, Position
from carcassonne_engine.insights import plan_still_holds
from carcassonne_engine.notation import move_from_json, move_to_json


def position_for(table: Table, user_id: UserId, turn_seq: int | None = None) -> Position:
    """The present board with this player's next tile in hand. Only they may be shown it."""
    seat = table.player(user_id)
    if not table.setup.plans:
        raise Refused(refusals.NoPlans())
    if turn_seq is not None:
        table.require_turn(turn_seq)
    if seat is table.current:
        raise Refused(refusals.PlanOnOwnTurn())
    tile = table.game.next_tile_for(seat.seat)
    if tile is None:
        raise Refused(refusals.NoTileToPlan())
    position = table.position
    drawer, tiles_left = position.seat, position.tiles_left
    while drawer != seat.seat:  # count the tiles as they will be on that turn
        drawer, tiles_left = position.seat_after(drawer), tiles_left - 1
    return position.supposing(seat.seat, tile)._replace(tiles_left=tiles_left)


def waits_for_the_river(position: Position) -> bool:
    """A river tile cannot be planned, since the river ends elsewhere after the present turn."""
    return position.tile is not None and load_tiles()[position.tile].set == "river"


def queue(table: Table, user_id: UserId, turn_seq: int, move: Move) -> None:
    position = position_for(table, user_id, turn_seq)
    outcome = position.lay(move.placement).resolve(move.action)
    table.player(user_id).plan = Plan(outcome.turn.tile, move_to_json(move), len(position.turns))


def fingerprint(plan: Plan) -> str:
    """Tells a plan from the same player's earlier and later ones."""
    return f"{zlib.crc32(json.dumps([plan.tile, plan.move, plan.turns]).encode()):08x}"


def cancel(table: Table, user_id: UserId, turn_seq: int, meant: str | None = None) -> None:
    """Cancel the plan whose fingerprint is `meant`. Without one, cancel any plan in that turn.

    Refused if the plan has been played or dropped meanwhile, so that nobody is misled.
    """
    seat = table.player(user_id)
    if seat.plan is None:
        table.require_turn(turn_seq)
    elif meant == fingerprint(seat.plan) or (meant is None and turn_seq == table.state.turn_seq):
        seat.plan = None


def drop_all(table: Table) -> None:
    for seat in table.seats:
        if seat.plan is not None:
            seat.plan, seat.plan_dropped = None, "takeback"


def take(table: Table) -> Move | None:
    """Use up the current seat's plan: its move, or None and a note of why it was dropped."""
    seat = table.current
    plan = seat.plan
    if plan is None:
        return None
    seat.plan = None
    seat.plan_dropped = obstacle(table, plan, table.position)
    return None if seat.plan_dropped else move_from_json(plan.move)


def obstacle(table: Table, plan: Plan, position: Position) -> PlanDropped | None:
    """Why a plan cannot be played in a position, if it cannot."""
    move = move_from_json(plan.move)
    if position.tile != plan.tile:
        return "other_tile"
    try:
        position.lay(move.placement).resolve(move.action)
    except IllegalMove:
        return "illegal"
    planned_on = table.position_after(plan.turns)
    return None if plan_still_holds(planned_on, position, move) else "board_changed"
