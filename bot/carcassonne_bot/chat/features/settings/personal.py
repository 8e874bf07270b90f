"""A person's settings, which hold in all their games: showing them, and the command."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple, Self, assert_never

from discord import app_commands

from carcassonne_bot.chat.core.controls import Control, integer, main_button
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.feature import answers, suggests
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.games import people
from carcassonne_bot.games.timing.reminders import OWN_INTERVALS
from carcassonne_bot.games.timing.running_time import zone_named
from carcassonne_bot.model import refusals
from carcassonne_bot.model.person import Person, QuietHours
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing import durations, times, zones
from carcassonne_bot.text.parsing.normalising import OFF, normalised


class Unsaved(NamedTuple):
    """What was typed in the form and could not be saved. The button that reopens it carries it."""

    zone: str = ""
    quiet_hours: str = ""

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> Self:
        if not arguments:
            raise BadControl
        zone_length, text = integer(arguments[0]), ":".join(arguments[1:])
        return cls(text[:zone_length], text[zone_length:])

    def to_arguments(self) -> Sequence[str]:
        """Either text may hold colons, so a length tells them apart."""
        return [str(len(self.zone)), self.zone + self.quiet_hours]


class EditSettings(Control, verb="settings"):
    unsaved: Unsaved


@suggests
async def suggest_zone(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    found = zones.suggest_zones(typed)
    with suppress(Declined):
        found.insert(0, zones.parse_zone(request.tr, typed))
    return [(zone.replace("_", " "), zone) for zone in dict.fromkeys(found)]


@app_commands.command(name="settings", description="Your time zone, quiet hours and reminders")
@app_commands.describe(
    timezone="A city near you, such as Berlin; or an offset, such as UTC+2",
    quiet_hours="When your clock stops and I don't ping you, such as 23-8; or off",
    reminders="How often to remind you when overdue, such as 12h; or default, or off",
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
    tr, manager = request.tr, request.manager
    changes: dict[str, Any] = {}
    if timezone is not None:
        changes["zone"] = zones.parse_zone(tr, timezone)
    if quiet_hours is not None:
        hours = times.parse_quiet_hours(tr, quiet_hours)
        changes["quiet_from"], changes["quiet_to"] = hours or (None, None)
    if reminders is not None:
        changes["remind_every"] = _parse_reminders(tr, reminders)
    if direct_messages is not None:
        changes["direct_messages"] = direct_messages
    if changes:
        person = await people.change_settings(manager, request.user_id, **changes)
    else:
        person = await people.settings(manager, request.user_id)
    return settings_screen(tr, person, manager.uptime.now(), changed=bool(changes))


def _parse_reminders(tr: Locale, typed: str) -> int | None:
    """As `Person.remind_every` holds it."""
    if normalised(typed) in OFF:
        return 0
    if normalised(typed) in ("default", "growing", "on"):
        return None
    return durations.parse_duration(tr, typed, OWN_INTERVALS)


def settings_screen(tr: Locale, person: Person, now: int, *, changed: bool) -> Screen:
    saved = tr("**Saved.** My pings follow it at once, and your clock from your next turn.")
    text = lines(saved if changed else None, settings_lines(tr, person, now))
    return Screen(text, [[main_button(tr("Change settings"), EditSettings(Unsaved()))]])


def settings_lines(tr: Locale, person: Person, now: int) -> list[str]:
    direct = tr.context("setting", "on")
    if not person.direct_messages:
        direct = tr("off, I ping in the channel")
    settings = [
        tr("**Time zone**: {zone}", zone=_describe_zone(tr, person.zone, now)),
        tr("**Quiet hours**: {hours}", hours=_describe_quiet_hours(tr, person.quiet_hours)),
        tr("**Reminders**: {when}", when=_describe_reminders(tr, person.remind_every)),
        tr("**Direct messages**: {choice}", choice=direct),
    ]
    return ["## " + tr("Your settings, for all your games"), *(f"- {line}" for line in settings)]


def _describe_zone(tr: Locale, zone: str | None, now: int) -> str:
    if zone is None:
        return tr.context("time zone", "not set")
    time = f"{datetime.fromtimestamp(now, zone_named(zone)):%H:%M}"
    is_offset = ":" in zone
    if is_offset:
        return tr(
            "`{zone}` (it is {time} there; an offset ignores summer time, a city follows it)",
            zone=zone,
            time=time,
        )
    return tr("`{zone}` (it is {time} there)", zone=zone, time=time)


def _describe_quiet_hours(tr: Locale, quiet: QuietHours | None) -> str:
    if quiet is None:
        return tr.context("quiet hours", "none")
    start, end = time_of_day(quiet.start), time_of_day(quiet.end)
    return tr.context("times of day", "{start} to {end}", start=start, end=end)


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _describe_reminders(tr: Locale, every: int | None) -> str:
    if every is None:
        return tr("at half time, near the deadline, then at growing intervals")
    if every == 0:
        return tr("off; I still ping you for your turn, and warn you before a time-out")
    return tr("at half time, near the deadline, then every {time}", time=tr.duration(every))


def explain_settings_refusal(tr: Locale, refusal: refusals.SettingsRefusal) -> str:
    match refusal:
        case refusals.NotAway():
            return tr(
                "You are not away. To go, give a length or a date, such as `5 days` or `3 Jan`."
            )
        case refusals.QuietNeedsZone():
            return tr("Quiet hours need your time zone. Give `timezone` too, such as `Berlin`.")
        case _:
            assert_never(refusal)
