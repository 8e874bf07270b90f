"""Personal settings and holidays."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC
from typing import Any

from discord import app_commands

from carcassonne_bot.chat.core.feature import answers, suggests
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.settings import screens
from carcassonne_bot.chat.features.settings.screens import ComeBack
from carcassonne_bot.games import people
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.games.timing.running_time import zone_named
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing import durations, times, zones
from carcassonne_bot.text.parsing.normalising import OFF, normalised


@suggests
async def suggest_zone(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    found = zones.suggest_zones(typed)
    with suppress(Declined):
        found.insert(0, zones.parse_zone(request.tr, typed))
    return [(zone.replace("_", " "), zone) for zone in dict.fromkeys(found)]


@app_commands.command(name="settings", description="Your time zone, quiet hours and reminders")
@app_commands.describe(
    timezone="A city near you, such as Berlin or New York; or an offset, such as UTC+2",
    quiet_hours="When your clock stops and I don't ping you, such as 23-8; or off",
    reminders="How often to remind you once you are overdue, such as 12h; or default, or off",
    direct_messages="Remind you by direct message instead of in the channel",
)
@app_commands.autocomplete(timezone=suggest_zone)
@answers
async def change_settings(
    request: Request,
    timezone: str | None = None,
    quiet_hours: str | None = None,
    reminders: str | None = None,
    direct_messages: bool | None = None,
) -> Screen:
    changes: dict[str, Any] = {}
    if timezone is not None:
        changes["zone"] = zones.parse_zone(request.tr, timezone)
    if quiet_hours is not None:
        hours = times.parse_quiet_hours(request.tr, quiet_hours)
        changes["quiet_from"], changes["quiet_to"] = hours or (None, None)
    if reminders is not None:
        changes["remind_every"] = _interval(request.tr, reminders)
    if direct_messages is not None:
        changes["direct_messages"] = direct_messages
    manager = request.manager
    if changes:
        person = await people.change_settings(manager, request.user_id, **changes)
    else:
        person = await people.settings(manager, request.user_id)
    return screens.settings(request.tr, person, manager.uptime.now(), changed=bool(changes))


@app_commands.command(name="away", description="Hold your clock and pings in all your games")
@app_commands.describe(until="A length or your last day away, such as 5 days or 3 Jan; or back")
@answers
async def go_away(request: Request, until: str | None = None) -> Screen:
    person, now = (
        await people.settings(request.manager, request.user_id),
        request.manager.uptime.now(),
    )
    if until is None:
        return screens.away_status(request.tr, person, now)
    zone = zone_named(person.zone) if person.zone else UTC
    ends_at = times.parse_away(request.tr, until, now, zone)
    if ends_at is not None:
        request.charge("away")
    return await _set_away(request, ends_at)


async def come_back(request: Request, _: ComeBack) -> Screen:
    return await _set_away(request, None)


async def _set_away(request: Request, until: int | None) -> Screen:
    tables = await people.set_away(request.manager, request.user_id, until)
    return screens.gone_away(request.tr, tables, request.user_id, request.guild_id, until)


def _interval(tr: Locale, typed: str) -> int | None:
    if normalised(typed) in OFF:
        return 0
    if normalised(typed) in ("default", "growing", "on"):
        return None
    return durations.parse_duration(tr, typed, reminders.OWN_INTERVALS)
