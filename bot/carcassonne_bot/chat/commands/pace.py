"""Reminders, personal settings, holidays, and the list of someone's games."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC
from typing import Any

from discord import app_commands

from carcassonne_bot.chat import access
from carcassonne_bot.chat.control_types import ChooseGameToWake, ComeBack, Resume, ShowGames, Snooze
from carcassonne_bot.chat.errors import Declined
from carcassonne_bot.chat.parsing import lengths, times, zones
from carcassonne_bot.chat.parsing.text import OFF, normalised
from carcassonne_bot.chat.request import Commands, Request, answers, on, suggests
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens import pace as screens
from carcassonne_bot.games import personal, reminders, votes
from carcassonne_bot.games.running_time import zone_named
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId


@suggests
async def suggest_zone(_: Request, typed: str) -> Iterable[tuple[str, str]]:
    found = zones.suggest_zones(typed)
    with suppress(Declined):
        found.insert(0, zones.parse_zone(typed))
    return [(zone.replace("_", " "), zone) for zone in dict.fromkeys(found)]


@app_commands.command(name="games", description="Your games here, those waiting for you first")
@answers
async def games(request: Request) -> Screen:
    return screens.my_games(await access.my_games(request), request.user_id, 0)


@app_commands.command(name="nudge", description="Send one more reminder to the player who is up")
@answers
async def nudge(request: Request) -> Screen:
    game_id = await request.game_here()
    return screens.nudged(await request.manager.change(game_id, reminders.nudge, request.user_id))


@app_commands.command(name="settings", description="Your time zone, quiet hours and reminders")
@app_commands.describe(
    timezone="A city near you, such as Berlin or New York; or an offset, such as UTC+2",
    quiet_hours="When your clock stops and I don't ping you, such as 23-8; or off",
    reminders="How often to remind you once you are overdue, such as 12h; or default, or off",
    direct_messages="Remind you by direct message instead of in the channel",
)
@app_commands.autocomplete(timezone=suggest_zone)
@answers
async def settings(
    request: Request,
    timezone: str | None = None,
    quiet_hours: str | None = None,
    reminders: str | None = None,
    direct_messages: bool | None = None,
) -> Screen:
    changes: dict[str, Any] = {}
    if timezone is not None:
        changes["zone"] = zones.parse_zone(timezone)
    if quiet_hours is not None:
        hours = times.parse_quiet_hours(quiet_hours)
        changes["quiet_from"], changes["quiet_to"] = hours or (None, None)
    if reminders is not None:
        changes["remind_every"] = _interval(reminders)
    if direct_messages is not None:
        changes["direct_messages"] = direct_messages
    manager = request.manager
    if changes:
        person = await personal.change_settings(manager, request.user_id, **changes)
    else:
        person = await personal.settings(manager, request.user_id)
    return screens.settings(person, manager.uptime.now(), changed=bool(changes))


@app_commands.command(name="away", description="Hold your clock and pings in all your games")
@app_commands.describe(until="A length or your last day away, such as 5 days or 3 Jan; or back")
@answers
async def away(request: Request, until: str | None = None) -> Screen:
    person, now = (
        await personal.settings(request.manager, request.user_id),
        request.manager.uptime.now(),
    )
    if until is None:
        return screens.away_status(person, now)
    zone = zone_named(person.zone) if person.zone else UTC
    ends_at = times.parse_away(until, now, zone)
    if ends_at is not None:
        request.charge("away")
    return await _set_away(request, ends_at)


async def come_back(request: Request, _: ComeBack) -> Screen:
    return await _set_away(request, None)


async def turn_page(request: Request, control: ShowGames) -> Screen:
    return screens.my_games(await access.my_games(request), request.user_id, control.page)


async def snooze(request: Request, control: Snooze) -> Screen:
    manager, user_id = request.manager, request.user_id
    return screens.snoozed(
        await manager.change(control.game.id, reminders.snooze, user_id, control.game.turn_seq)
    )


async def resume(request: Request, control: Resume) -> Screen:
    table = await request.manager.change(control.game.id, votes.resume, request.user_id)
    return screens.resumed(table)


async def wake(request: Request, _: ChooseGameToWake) -> Screen:
    await access.require_sight(request, GameId(request.value))
    return await resume(request, Resume(GameRef(GameId(request.value))))


async def _set_away(request: Request, until: int | None) -> Screen:
    tables = await personal.set_away(request.manager, request.user_id, until)
    return screens.gone_away(tables, request.user_id, request.guild_id, until)


def _interval(typed: str) -> int | None:
    if normalised(typed) in OFF:
        return 0
    if normalised(typed) in ("default", "growing", "on"):
        return None
    return lengths.parse_length(typed, reminders.OWN_INTERVALS)


COMMANDS: Commands = (games, nudge, settings, away)
HANDLERS = [
    on(ShowGames, turn_page),
    on(ComeBack, come_back),
    on(Snooze, snooze, in_direct_messages=True),
    on(Resume, resume),
    on(ChooseGameToWake, wake),
]
