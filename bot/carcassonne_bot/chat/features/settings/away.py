"""Holidays, which hold a person's clock and pings in all their games."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, tzinfo

from discord import app_commands

from carcassonne_bot.chat.core.controls import Control, button, main_button
from carcassonne_bot.chat.core.feature import answers, suggests
from carcassonne_bot.chat.core.questions import question_screen
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.settings.typed import suggestions
from carcassonne_bot.games import people
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import holidays
from carcassonne_bot.games.timing.running_time import zone_named
from carcassonne_bot.model import notices, setups
from carcassonne_bot.model.durations import DAY
from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.person import Person
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import dated
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing.holidays import lasting, parse_away
from carcassonne_bot.text.parsing.readings import Ambiguous, in_background, without_label

_MOST_GAMES_LISTED = 10
_COMMON_LENGTHS = (2 * DAY, 7 * DAY, 14 * DAY)


class ComeBack(Control, verb="back"): ...


class GoAway(Control, verb="away"):
    until: str


@suggests
async def _suggest_until(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    tr, now, zone = request.tr, request.manager.uptime.now(), await _own_zone(request)
    common = [lasting(tr, now, seconds).reading for seconds in _COMMON_LENGTHS]
    return await suggestions(typed, lambda: parse_away(tr, typed, now, zone).reading, common)


@app_commands.command(name="away", description="Hold your clock and pings in all your games")
@app_commands.describe(until="A length or your last day away, such as 5 days or 3 Jan; or back")
@app_commands.autocomplete(until=_suggest_until)
@answers
async def go_away(request: Request, until: str | None = None) -> Screen:
    if until is not None:
        return await _go_away(request, until)
    person = await people.settings(request.manager, request.user_id)
    return _away_status(request.tr, person, request.manager.uptime.now())


async def choose_reading(request: Request, control: GoAway) -> Screen:
    return await _go_away(request, control.until)


async def _go_away(request: Request, until: str) -> Screen:
    tr, now, zone = request.tr, request.manager.uptime.now(), await _own_zone(request)
    try:
        ends_at, reading = await in_background(parse_away, tr, until, now, zone)
    except Ambiguous as ambiguous:
        return question_screen(ambiguous, GoAway)
    if ends_at is None:
        return await come_back(request, ComeBack())
    request.charge("away")
    tables = await people.set_away(request.manager, request.user_id, ends_at)
    screen = _gone_away(tr, tables, request.user_id, request.guild_id, ends_at)
    typed = without_label(until)
    understood = (
        None if typed == reading.label else f"-# {names.echoed(tr, typed)} → {reading.label}"
    )
    return replace(screen, text=lines(screen.text, understood))


async def _own_zone(request: Request) -> tzinfo:
    person = await people.settings(request.manager, request.user_id)
    return zone_named(person.zone) if person.zone else UTC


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
    granted = {
        names.channel(table.state.channel_id): _describe_holiday(tr, table, user_id, until)
        for table in listed
    }
    entries = [tr.labelled(channel, grant) for channel, grant in granted.items()]
    grants = set(granted.values())
    if len(grants) == 1 and len(tables) == len(listed) > 1:
        entries = [tr.labelled(tr("All your games"), grants.pop())]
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
