"""What a person sets for all their games at once."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, holidays
from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.person import Person
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.store import games
from carcassonne_bot.store.settings import load, save


async def settings(manager: GameManager, user_id: UserId) -> Person:
    async with manager.reading(brief=True) as unit:
        return await load(unit.tx, user_id)


async def change_settings(manager: GameManager, user_id: UserId, **changes: Any) -> Person:
    """Pings use the new settings at once. A running clock keeps its old quiet hours."""
    async with manager.changing() as unit:
        person = replace(await load(unit.tx, user_id), welcomed=True, **changes)
        if person.quiet_from is not None and person.zone is None:
            raise Refused(refusals.QuietNeedsZone())
        await save(unit.tx, person)
        game_ids = await games.active_of_user(unit.tx, user_id) if changes else []
    await manager.catch_up(game_ids)
    return person


async def welcome(manager: GameManager, user_id: UserId) -> bool:
    """True only the first time: whether to tell someone about quiet hours."""
    if (await settings(manager, user_id)).welcomed:
        return False
    await change_settings(manager, user_id)
    return True


async def set_away(manager: GameManager, user_id: UserId, until: int | None) -> list[Table]:
    """Go away until then, or with None come back. Return the person's running games."""
    async with manager.changing() as unit:
        person = await load(unit.tx, user_id)
        if until is None and person.away_until <= unit.now:
            raise Refused(refusals.NotAway())
        await save(unit.tx, replace(person, away_until=until or 0))
        game_ids = await games.active_of_user(unit.tx, user_id)
    return await manager.change_each(game_ids, lambda t: holidays.change(t, user_id, until or 0))


async def games_of(
    manager: GameManager, guild_id: GuildId | None, user_id: UserId, *, to_move: bool = False
) -> list[Table]:
    """Summaries of their unfinished games, in one server or all: those that wait first."""
    async with manager.reading(brief=True) as unit:
        game_ids = await games.active_of_user(unit.tx, user_id, guild_id, up=to_move)
        tables = await unit.summaries(game_ids)
    if to_move:
        tables = [table for table in tables if is_to_move(table, user_id)]
    return sorted(tables, key=lambda table: (not waits_for(table, user_id), urgency(table)))


def waits_for(table: Table, user_id: UserId) -> bool:
    seat = table.state.seat_of(user_id)
    return seat is not None and (seat.seat == table.state.current_seat or not seat.agreed)


def is_to_move(table: Table, user_id: UserId) -> bool:
    """Whether it is their turn in a game that is going on."""
    state = table.state
    if state.status != "playing" or state.paused or state.parked or state.hold == "frozen":
        return False
    return table.current.user_id == user_id


def urgency(table: Table) -> tuple[bool, bool, int]:
    """A sort key: turns that can be lost come first, then by the time left."""
    left = clocks.time_left(table) if table.state.status == "playing" else None
    if left is None:
        return True, True, 0
    can_be_lost = clocks.timeout_action(table) is not None and not clocks.suspended(table)
    return not can_be_lost, False, left
