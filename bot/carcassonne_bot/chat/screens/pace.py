"""Clocks, personal settings, holidays, and the list of someone's games."""

from collections.abc import Sequence
from datetime import datetime

from carcassonne_bot.chat.control_types import (
    ChooseGameToLeave,
    ChooseGameToWake,
    ComeBack,
    Resume,
    ShowGames,
)
from carcassonne_bot.chat.controls import Item, button, main_button, menu, option
from carcassonne_bot.chat.screen import Screen, lines
from carcassonne_bot.chat.wording import clock, names, problems
from carcassonne_bot.chat.wording import setups as setup_words
from carcassonne_bot.chat.wording.basics import capitalised, counted, dated, length, relative
from carcassonne_bot.games import clocks, personal, schedule
from carcassonne_bot.games.running_time import zone_named
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import setups
from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.person import Person
from carcassonne_bot.model.seat import Seat

GAMES_A_PAGE = 6
_MOST_LISTED_HOLIDAYS = 10
_OPEN_SEAT = "🪑 This seat is open, so when its time runs out I play a cautious move."


def timer(table: Table) -> Screen:
    table.require_playing()
    playing = [seat for seat in table.seats if seat.state != "left"]
    reminder = schedule.next_reminder(table)
    text = lines(
        setup_words.pace_lines(table.setup),
        "",
        *(_clock_lines(table, seat) for seat in playing),
        "",
        clock.standstill(table),
        _OPEN_SEAT
        if table.current.state != "seated" and table.setup.on_timeout == "ping"
        else None,
        f"Next reminder: {relative(reminder)}." if reminder else "No reminder is due.",
    )
    stopped = table.row.paused or table.row.parked
    return Screen(text, [[main_button("Resume", Resume(table.row.ref))] if stopped else []])


def settings(person: Person, now: int, *, changed: bool) -> Screen:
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
        every = f"at half time, near the deadline, then every {length(person.remind_every)}"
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


def away_status(person: Person, now: int) -> Screen:
    if person.away_until > now:
        back = main_button("I'm back", ComeBack())
        return Screen(f"🏖️ You are away until {dated(person.away_until)}.", [[back]])
    return Screen(
        "You are not away. `/carcassonne away until:5 days` (or a date, such as `3 Jan`) holds your"
        " clock and pings in all your games. You have 21 such days in each."
    )


def gone_away(
    tables: Sequence[Table], user_id: UserId, guild_id: GuildId, until: int | None
) -> Screen:
    if until is None:
        return Screen("Welcome back. Your clocks run again, and you keep the days you did not use.")
    here = [table for table in tables if table.row.guild_id == guild_id][:_MOST_LISTED_HOLIDAYS]
    others = len(tables) - len(here)
    text = lines(
        f"🏖️ You are away until {dated(until)}.",
        [f"- {names.channel(table.row)}: {_holiday(table, user_id, until)}" for table in here],
        f"- and {counted(others, 'more game')}, as far as each allows" if others else None,
    )
    return Screen(text, [[button("I'm back", ComeBack())]])


def nudged(table: Table) -> Screen:
    return Screen(f"I have nudged {names.who(table.current)}.")


def snoozed(table: Table) -> Screen:
    if clocks.halted(table):
        return Screen("😴 The clock is stopped, so no reminder is due.")
    again, due = schedule.next_reminder(table), clock.due(table)
    said = (
        f"😴 I will remind you {relative(again)}." if again else "😴 I will not remind you again."
    )
    return Screen(f"{said} Your turn is still {due}.{clock.consequence(table)}" if due else said)


def resumed(table: Table) -> Screen:
    return Screen(f"The game in {names.channel(table.row)} is running again.")


def my_games(tables: Sequence[Table], user_id: UserId, page: int) -> Screen:
    if not tables:
        return Screen("You are in no game in this server. Begin one with `/carcassonne start`.")
    page_count = -(-len(tables) // GAMES_A_PAGE)
    page %= page_count
    shown = list(enumerate(tables, 1))[page * GAMES_A_PAGE :][:GAMES_A_PAGE]
    text = lines(
        "## Your games" + (f" ({page + 1} of {page_count})" if page_count > 1 else ""),
        [f"**{number}.** {names.url(t.row.link)} {game_state(t, user_id)}" for number, t in shown],
    )
    stopped = [
        option(f"Game {number}", table.row.id, "Parked" if table.row.parked else "Paused")
        for number, table in shown
        if table.row.parked or table.row.paused
    ]
    gone = [option(f"Game {n}", table.row.id) for n, table in shown if table.row.hold == "gone"]
    rows: list[list[Item]] = [
        [menu("Leave a game whose channel is gone", ChooseGameToLeave(), gone)] if gone else [],
        [menu("Wake a game", ChooseGameToWake(), stopped)] if stopped else [],
        [button("More games ▸", ShowGames(page + 1))] if page_count > 1 else [],
    ]
    return Screen(text, rows)


def game_state(table: Table, user_id: UserId) -> str:
    row = table.row
    if row.hold:
        return f"⚠️ on hold\n-# {problems.HOLDS[row.hold]}"
    if row.current_seat is None:
        return (
            "**waiting for you to agree**" if personal.waits_for(table, user_id) else "not started"
        )
    up = table.seats[row.current_seat]
    state = "**your turn**" if up.user_id == user_id else f"{names.who(up)} is up"
    stopped = "💤 parked" if row.parked else "⏸️ paused" if row.paused else clock.due(table)
    return f"{state}, {stopped}" if stopped else state


def _clock_lines(table: Table, seat: Seat) -> list[str]:
    setup, deadline = table.setup, clocks.deadline(table)
    if seat.computer:
        return [f"{names.who(seat)}: no clock"]
    if seat is table.current:
        state = f"**up**, {clock.due(table) or 'with no limit'}"
        if deadline is not None:
            state += f" ({dated(deadline)}; {length(clocks.time_left(table) or 0)} on the clock)"
    elif setup.bank is not None:
        state = f"{length(seat.bank)} in the bank"
    else:
        state = f"{length(setup.move_limit)} for the next move" if setup.move_limit else "waiting"
    average = seat.replies and length(seat.reply_seconds // seat.replies)
    details = [f"replies in {average} on average" if average else "has not moved yet"]
    if seat.away_until > table.now:
        details.append(f"away until {dated(seat.away_until)}")
    if seat.state != "seated":
        details.append("seat open")
    return [f"{names.who(seat)}: {state}", f"-# {capitalised(' · '.join(details))}"]


def _holiday(table: Table, user_id: UserId, until: int) -> str:
    seat = table.player(user_id)
    if not setups.allows_away(table.setup):
        return "**not held**: this game has no days away"
    if not seat.away_until:
        return "**not held**: your 21 days are used up"
    if seat is table.current and table.row.clock.away_until < seat.away_until:
        return "**this turn is overdue and is not held**; later ones are"
    if seat.away_until < until:
        return f"held only until {dated(seat.away_until)}, when your 21 days are used up"
    return f"held, with {length(seat.away_left)} to spare"


def _hour(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
