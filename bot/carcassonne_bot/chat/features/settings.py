"""A person's settings and holidays, which hold in all their games."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, assert_never

from discord import app_commands

from carcassonne_bot.chat.core.controls import Control, button, main_button
from carcassonne_bot.chat.core.feature import Feature, answers, on, suggests
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.games import people
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import holidays
from carcassonne_bot.games.timing.reminders import OWN_INTERVALS
from carcassonne_bot.games.timing.running_time import zone_named
from carcassonne_bot.model import notices, refusals, setups
from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.person import Person, QuietHours
from carcassonne_bot.text import names
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import dated
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing import durations, times, zones
from carcassonne_bot.text.parsing.normalising import OFF, normalised

_MOST_GAMES_LISTED = 10


class ComeBack(Control, verb="back"): ...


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
    return _settings_screen(tr, person, manager.uptime.now(), changed=bool(changes))


def _parse_reminders(tr: Locale, typed: str) -> int | None:
    """As `Person.remind_every` holds it."""
    if normalised(typed) in OFF:
        return 0
    if normalised(typed) in ("default", "growing", "on"):
        return None
    return durations.parse_duration(tr, typed, OWN_INTERVALS)


def _settings_screen(tr: Locale, person: Person, now: int, *, changed: bool) -> Screen:
    saved = tr("**Saved.** My pings follow it at once, and your clock from your next turn.")
    direct = tr.context("setting", "on")
    if not person.direct_messages:
        direct = tr("off, I ping in the channel")
    example = "`/carcassonne settings timezone:Berlin quiet_hours:23-8`"
    text = lines(
        saved if changed else None,
        "## " + tr("Your settings, for all your games"),
        f"- `timezone`: {_describe_zone(tr, person.zone, now)}",
        f"- `quiet_hours`: {_describe_quiet_hours(tr, person.quiet_hours)}",
        f"- `reminders`: {_describe_reminders(tr, person.remind_every)}",
        f"- `direct_messages`: {direct}",
        "-# "
        + tr("In quiet hours I don't ping you and your clock stands still, except in live games."),
        "-# " + tr("To change one: {example}", example=example),
    )
    return Screen(text)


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
    start, end = _time_of_day(quiet.start), _time_of_day(quiet.end)
    return tr.context("times of day", "{start} to {end}", start=start, end=end)


def _time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _describe_reminders(tr: Locale, every: int | None) -> str:
    if every is None:
        return tr("at half time, near the deadline, then at growing intervals")
    if every == 0:
        return tr("off; I still ping you for your turn, and warn you before a time-out")
    return tr("at half time, near the deadline, then every {time}", time=tr.duration(every))


@app_commands.command(name="away", description="Hold your clock and pings in all your games")
@app_commands.describe(until="A length or your last day away, such as 5 days or 3 Jan; or back")
@answers
async def go_away(request: Request, until: str | None = None) -> Screen:
    person = await people.settings(request.manager, request.user_id)
    now = request.manager.uptime.now()
    if until is None:
        return _away_status(request.tr, person, now)
    zone = zone_named(person.zone) if person.zone else UTC
    ends_at = times.parse_away(request.tr, until, now, zone)
    if ends_at is None:
        return await come_back(request, ComeBack())
    request.charge("away")
    tables = await people.set_away(request.manager, request.user_id, ends_at)
    return _gone_away(request.tr, tables, request.user_id, request.guild_id, ends_at)


async def come_back(request: Request, _: ComeBack) -> Screen:
    await people.set_away(request.manager, request.user_id, None)
    return Screen(
        request.tr("Welcome back. Your clocks run again, and you keep the days you did not use.")
    )


def _away_status(tr: Locale, person: Person, now: int) -> Screen:
    if person.away_until > now:
        text = tr("🏖️ You are away until {date}.", date=dated(person.away_until))
        return Screen(text, [[main_button(tr("I'm back"), ComeBack())]])
    text = tr(
        "You are not away. `/carcassonne away until:5 days` (or a date, such as `3 Jan`) holds your"
        " clock and pings in all your games. You can be away for {allowance} in each.",
        allowance=tr.duration(holidays.ALLOWANCE),
    )
    return Screen(text)


def _gone_away(
    tr: Locale, tables: Sequence[Table], user_id: UserId, guild_id: GuildId, until: int
) -> Screen:
    listed = [table for table in tables if table.state.guild_id == guild_id][:_MOST_GAMES_LISTED]
    entries = [
        f"{names.channel(table.state)}: {_describe_holiday(tr, table, user_id, until)}"
        for table in listed
    ]
    if unlisted := len(tables) - len(listed):
        entries.append(
            tr.plural(
                "and {n} more game, as far as it allows",
                "and {n} more games, as far as each allows",
                unlisted,
            )
        )
    text = lines(
        tr("🏖️ You are away until {date}.", date=dated(until)), [f"- {entry}" for entry in entries]
    )
    return Screen(text, [[button(tr("I'm back"), ComeBack())]])


def _describe_holiday(tr: Locale, table: Table, user_id: UserId, until: int) -> str:
    """How much of the holiday this game grants."""
    seat, allowance = table.player(user_id), tr.duration(holidays.ALLOWANCE)
    if not setups.allows_away(table.setup):
        return tr("**not held**: this game has no days away")
    if not seat.away_until:
        return tr("**not held**: your {allowance} are used up", allowance=allowance)
    if seat is table.current and table.state.clock.away_until < seat.away_until:
        return tr("**this turn is overdue and is not held**; later ones are")
    if seat.away_until < until:
        return tr(
            "held only until {date}, when your {allowance} are used up",
            date=dated(seat.away_until),
            allowance=allowance,
        )
    return tr("held, with {time} to spare", time=tr.duration(seat.away_left))


def away_notice(
    tr: Locale, table: Table, notice: notices.Away, *, replaced: bool = False
) -> Screen:
    seat = table.seats[notice.seat]
    is_away = table.state.is_active and seat.state != "left" and seat.away_until > table.now
    if replaced or not is_away:
        # Only the colour, because someone else may hold the seat by now.
        return Screen("-# " + tr("🏖️ {name} was away for a while.", name=names.DOTS[seat.colour]))
    text = tr(
        "🏖️ {name} is away until {date}.", name=names.who(tr, seat), date=dated(seat.away_until)
    )
    return Screen(text, lasting=True)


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


FEATURE = Feature(commands=[change_settings, go_away], handlers=[on(ComeBack, come_back)])
