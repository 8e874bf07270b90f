"""Personal settings and holidays, as they are shown."""

from collections.abc import Sequence
from datetime import datetime

from carcassonne_bot.chat.core.controls import Control, button, main_button
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing.running_time import zone_named
from carcassonne_bot.model import notices, setups
from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.person import Person
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import counted, dated
from carcassonne_bot.text.locale import Locale


class ComeBack(Control, verb="back"): ...


_MOST_LISTED_HOLIDAYS = 10


def settings(tr: Locale, person: Person, now: int, *, changed: bool) -> Screen:
    zone = "not set"
    if person.zone is not None:
        there = datetime.fromtimestamp(now, zone_named(person.zone))
        fixed = "; an offset ignores summer time, a city follows it" if ":" in person.zone else ""
        zone = f"`{person.zone}` (it is {there:%H:%M} there{fixed})"
    quiet = person.quiet_hours
    every = "at half time, near the deadline, then at growing intervals"
    if person.remind_every == 0:
        every = "off; I still ping you for your turn, and warn you before a time-out"
    elif person.remind_every:
        every = f"at half time, near the deadline, then every {tr.duration(person.remind_every)}"
    text = lines(
        "**Saved.** My pings follow it at once, and your clock from your next turn."
        if changed
        else None,
        "## Your settings, for all your games",
        f"- `timezone`: {zone}",
        f"- `quiet_hours`: {f'{_hour(quiet.start)} to {_hour(quiet.end)}' if quiet else 'none'}",
        f"- `reminders`: {every}",
        f"- `direct_messages`: {'on' if person.direct_messages else 'off, I ping in the channel'}",
        "-# In quiet hours I don't ping you and your clock stands still, except in live games.",
        "-# To change one: `/carcassonne settings timezone:Berlin quiet_hours:23-8`",
    )
    return Screen(text)


def away_status(tr: Locale, person: Person, now: int) -> Screen:
    if person.away_until > now:
        back = main_button("I'm back", ComeBack())
        return Screen(f"🏖️ You are away until {dated(person.away_until)}.", [[back]])
    return Screen(
        "You are not away. `/carcassonne away until:5 days` (or a date, such as `3 Jan`) holds your"
        " clock and pings in all your games. You have 21 such days in each."
    )


def gone_away(
    tr: Locale, tables: Sequence[Table], user_id: UserId, guild_id: GuildId, until: int | None
) -> Screen:
    if until is None:
        return Screen("Welcome back. Your clocks run again, and you keep the days you did not use.")
    here = [table for table in tables if table.state.guild_id == guild_id][:_MOST_LISTED_HOLIDAYS]
    others = len(tables) - len(here)
    text = lines(
        f"🏖️ You are away until {dated(until)}.",
        [
            f"- {names.channel(table.state)}: {_holiday(tr, table, user_id, until)}"
            for table in here
        ],
        f"- and {counted(others, 'more game')}, as far as each allows" if others else None,
    )
    return Screen(text, [[button("I'm back", ComeBack())]])


def _holiday(tr: Locale, table: Table, user_id: UserId, until: int) -> str:
    seat = table.player(user_id)
    if not setups.allows_away(table.setup):
        return "**not held**: this game has no days away"
    if not seat.away_until:
        return "**not held**: your 21 days are used up"
    if seat is table.current and table.state.clock.away_until < seat.away_until:
        return "**this turn is overdue and is not held**; later ones are"
    if seat.away_until < until:
        return f"held only until {dated(seat.away_until)}, when your 21 days are used up"
    return f"held, with {tr.duration(seat.away_left)} to spare"


def _hour(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def away_notice(
    tr: Locale, table: Table, notice: notices.Away, *, replaced: bool = False
) -> Screen:
    seat = table.seats[notice.seat]
    if (
        replaced
        or not table.state.is_active
        or seat.away_until <= table.now
        or seat.state == "left"
    ):
        return Screen(f"-# 🏖️ {names.DOTS[seat.colour]} was away for a while.")
    return Screen(f"🏖️ {names.who(tr, seat)} is away until {dated(seat.away_until)}.", lasting=True)
