"""The form in which all of a person's settings are set."""

from typing import Any

from discord import SelectOption

from carcassonne_bot.chat.core.controls import Control, integer, main_button, option
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.forms import Form, checkbox, choice_field, text_field
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.settings.personal import (
    EditSettings,
    Unsaved,
    settings_lines,
    settings_screen,
    time_of_day,
)
from carcassonne_bot.games import people
from carcassonne_bot.games.timing.reminders import OWN_INTERVALS
from carcassonne_bot.model.durations import DAY, HOUR
from carcassonne_bot.model.person import Person
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing import times, zones

_LONGEST_TYPED = 40  # so that two fit in the id of a control
_COMMON_INTERVALS = (4 * HOUR, 12 * HOUR, DAY, 3 * DAY)


class SaveSettings(Control, verb="save_settings"): ...


async def open_form(request: Request, control: EditSettings) -> Form:
    tr, unsaved = request.tr, control.unsaved
    person = await people.settings(request.manager, request.user_id)
    fields = [
        text_field(
            "timezone",
            tr("Time zone"),
            tr("A city near you, such as Berlin; or an offset, such as UTC+2"),
            unsaved.zone or person.zone or "",
            longest=_LONGEST_TYPED,
        ),
        text_field(
            "quiet_hours",
            tr("Quiet hours"),
            tr("Such as 23-8: no pings, and your clock stops, except in live games"),
            unsaved.quiet_hours or _quiet_hours_as_typed(person),
            longest=_LONGEST_TYPED,
        ),
        choice_field(
            "reminders",
            tr("Reminders"),
            tr("How often, once your move is overdue"),
            _reminder_options(tr, person.remind_every),
        ),
        checkbox(
            "direct_messages",
            tr("Direct messages"),
            tr("Get your pings privately, instead of in the channel"),
            ticked=bool(person.direct_messages),  # SQLite gives 0 or 1
        ),
    ]
    return Form(tr("Your settings"), SaveSettings(), fields)


async def save(request: Request, _: SaveSettings) -> Screen:
    """What can be read is saved. The rest is named, and waits in the form to be corrected."""
    tr, manager, form = request.tr, request.manager, request.form
    typed = Unsaved(*(form.text(name)[:_LONGEST_TYPED] for name in ("timezone", "quiet_hours")))
    before = await people.settings(manager, request.user_id)
    changes, problems = _read_times(tr, before, typed)
    person = await people.change_settings(
        manager,
        request.user_id,
        remind_every=_read_reminders(form.choice("reminders")),
        direct_messages=form.is_ticked("direct_messages"),
        **changes,
    )
    now = manager.uptime.now()
    if not problems:
        return settings_screen(tr, person, now, changed=True)
    unsaved = Unsaved(
        zone="" if "zone" in changes else typed.zone,
        quiet_hours="" if "quiet_from" in changes else typed.quiet_hours,
    )
    text = lines(
        [f"⚠️ {problem}" for problem in problems],
        tr("The rest is saved."),
        settings_lines(tr, person, now),
    )
    return Screen(text, [[main_button(tr("Correct it"), EditSettings(unsaved))]])


def _read_times(tr: Locale, before: Person, typed: Unsaved) -> tuple[dict[str, Any], list[str]]:
    """Changes to the time zone and quiet hours, and why any is missing. Empty text clears one."""
    changes: dict[str, Any] = {}
    problems = []
    try:
        changes["zone"] = zones.parse_zone(tr, typed.zone) if typed.zone else None
    except Declined as problem:
        problems.append(str(problem))
    try:
        hours = times.parse_quiet_hours(tr, typed.quiet_hours) if typed.quiet_hours else None
        changes["quiet_from"], changes["quiet_to"] = hours or (None, None)
    except Declined as problem:
        problems.append(str(problem))
    has_quiet_hours = changes.get("quiet_from", before.quiet_from) is not None
    if has_quiet_hours and changes.get("zone", before.zone) is None:
        return {}, [*problems, tr("Quiet hours need your time zone.")]
    return changes, problems


def _quiet_hours_as_typed(person: Person) -> str:
    quiet = person.quiet_hours
    return f"{time_of_day(quiet.start)}-{time_of_day(quiet.end)}" if quiet else ""


def _reminder_options(tr: Locale, present: int | None) -> list[SelectOption]:
    """The common intervals, and the present one."""
    intervals = sorted({*_COMMON_INTERVALS, present} if present else _COMMON_INTERVALS)
    return [
        option(tr("At growing intervals"), "default", chosen=present is None),
        *(
            option(tr("Every {time}", time=tr.duration(every)), every, chosen=every == present)
            for every in intervals
        ),
        option(tr("No reminders"), "off", chosen=present == 0),
    ]


def _read_reminders(chosen: str) -> int | None:
    """As `Person.remind_every` holds it."""
    if chosen == "default":
        return None
    if chosen == "off":
        return 0
    shortest, longest = OWN_INTERVALS
    if not shortest <= integer(chosen) <= longest:
        raise BadControl
    return int(chosen)
