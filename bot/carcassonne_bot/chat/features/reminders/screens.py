"""Reminders, the timer, and what became of someone's turn or seat."""

from carcassonne_bot.chat.core import clock_status
from carcassonne_bot.chat.core.controls import Control, button, link, main_button
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.votes import Resume
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, schedule, timeouts
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import NOBODY
from carcassonne_bot.model.notices import Loss, Reminder
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names, setup_summary
from carcassonne_bot.text.formatting import capitalised, dated, relative
from carcassonne_bot.text.locale import Locale


class Snooze(Control, verb="snooze"):
    game: GameRef


_OPEN_SEAT = "🪑 This seat is open, so when its time runs out I play a cautious move."


def timer_screen(tr: Locale, table: Table) -> Screen:
    table.require_playing()
    playing = [seat for seat in table.seats if seat.state != "left"]
    reminder = schedule.next_reminder(table)
    text = lines(
        setup_summary.pace_lines(tr, table.setup),
        "",
        *(_clock_lines(tr, table, seat) for seat in playing),
        "",
        clock_status.why_stopped(tr, table),
        _OPEN_SEAT
        if table.current.state != "seated" and table.setup.on_timeout == "ping"
        else None,
        f"Next reminder: {relative(reminder)}." if reminder else "No reminder is due.",
    )
    stopped = table.state.paused or table.state.parked
    return Screen(text, [[main_button("Resume", Resume(table.state.ref))] if stopped else []])


def nudged(tr: Locale, table: Table) -> Screen:
    return Screen(f"I have nudged {names.who(tr, table.current)}.")


def snoozed(tr: Locale, table: Table) -> Screen:
    if clocks.halted(table):
        return Screen("😴 The clock is stopped, so no reminder is due.")
    again, due = schedule.next_reminder(table), clock_status.due(tr, table)
    said = (
        f"😴 I will remind you {relative(again)}." if again else "😴 I will not remind you again."
    )
    return Screen(
        f"{said} Your turn is still {due}.{clock_status.consequence(tr, table)}" if due else said
    )


def _clock_lines(tr: Locale, table: Table, seat: Seat) -> list[str]:
    setup, deadline = table.setup, clocks.deadline(table)
    if seat.computer:
        return [f"{names.who(tr, seat)}: no clock"]
    if seat is table.current:
        state = f"**up**, {clock_status.due(tr, table) or 'with no limit'}"
        if deadline is not None:
            state += (
                f" ({dated(deadline)}; {tr.duration(clocks.time_left(table) or 0)} on the clock)"
            )
    elif setup.bank is not None:
        state = f"{tr.duration(seat.bank)} in the bank"
    else:
        state = (
            f"{tr.duration(setup.move_limit)} for the next move" if setup.move_limit else "waiting"
        )
    average = seat.replies and tr.duration(seat.reply_seconds // seat.replies)
    details = [f"replies in {average} on average" if average else "has not moved yet"]
    if seat.away_until > table.now:
        details.append(f"away until {dated(seat.away_until)}")
    if seat.state != "seated":
        details.append("seat open")
    return [f"{names.who(tr, seat)}: {state}", f"-# {capitalised(' · '.join(details))}"]


_LOSSES: dict[Loss, str] = {
    "forfeited": "{who}, you ran out of time in Carcassonne, and forfeited the game.",
    "timed_out": "{who}, you ran out of time in Carcassonne, so I played a cautious move for you.",
    "skipped": "{who}, the table skipped your turn in Carcassonne, so I played a cautious move"
    " for you.",
    "seat_opened": "{who}, your seat in Carcassonne was opened to a substitute. Until one takes"
    " it, `/carcassonne join` gives it back to you.",
    "seat_taken": "{who}, a substitute has taken your seat in Carcassonne.",
}


def reminder(tr: Locale, table: Table, notice: Reminder, *, ping: bool = True) -> Screen:
    seat, due = table.current, clock_status.posted_due(tr, table)
    state = f"it is your turn in Carcassonne{f', {due}' if due else ''}."
    if notice.by is not None:
        state = f"a nudge from {names.who(tr, table.seats[notice.by])}: {state}"
    elif (left := clocks.time_left(table)) is not None and left <= 0:
        state = f"your turn in Carcassonne is **overdue**: it was {due}."
    elif notice.why == "last_call":
        state = f"**last call**: {state}"
    buttons = [
        link("Go to the turn", names.url(table.state.link)),
        button("Snooze", Snooze(table.state.ref)),
    ]
    pings = [seat.user_id or NOBODY] if ping else []
    text = f"{names.addressed(tr, seat, pings)}, {state}{clock_status.consequence(tr, table)}"
    return Screen(text, [buttons], pings=pings, lasting=True)


def past_reminder(tr: Locale, table: Table, notice: Reminder) -> Screen:
    who = names.who(tr, table.player_of_turn(notice.turn_seq))
    if notice.why == "last_call":
        return Screen(f"-# {who} had the last call for a turn.")
    return Screen(f"-# {who} was reminded of a turn.")


def time_up(tr: Locale, table: Table, turn_seq: int, *, ping: bool) -> Screen:
    seat, end = table.player_of_turn(turn_seq), table.played.end_of_turn(turn_seq)
    pings = [seat.user_id or NOBODY] if ping else []
    who, goes_on = names.addressed(tr, seat, pings), table.is_turn(turn_seq)
    if goes_on:
        holds = timeouts.is_pending(table, turn_seq) or table.state.clock.auto_move is not None
    else:
        holds = end is not None and end.action.cause == "timeout"
    if not holds:
        return Screen(f"-# {who} came close to running out of time.")
    if table.setup.on_timeout == "forfeit":
        text = f"⏰ {who} ran out of time and forfeits. Their figures stay on the board."
    else:
        text = f"⏰ {who} ran out of time, so I play a cautious move for them."
    return Screen(text, pings=pings, lasting=goes_on)


def alert(tr: Locale, table: Table, seat: Seat, loss: Loss) -> Screen:
    pings = [seat.user_id or NOBODY]
    text = _LOSSES[loss].format(who=names.addressed(tr, seat, pings))
    return Screen(text, [[link("Go to the game", names.url(table.state.link))]], pings=pings)
