"""Reminders, and the messages that tell someone what became of their turn or seat."""

from carcassonne_bot.chat.core import clock_status
from carcassonne_bot.chat.core.controls import Control, button, link
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, schedule, timeouts
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import NOBODY
from carcassonne_bot.model.notices import AlertReason, Reminder
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import relative, sentences
from carcassonne_bot.text.locale import Locale, Phrase, later

_ALERTS: dict[AlertReason, Phrase] = {
    "forfeited": later("{name}, you ran out of time in Carcassonne, and forfeited the game."),
    "timed_out": later(
        "{name}, you ran out of time in Carcassonne, so I played a cautious move for you."
    ),
    "skipped": later(
        "{name}, the table skipped your turn in Carcassonne, so I played a cautious move for you."
    ),
    "seat_opened": later(
        "{name}, your seat in Carcassonne was opened to a substitute. Until one takes it,"
        " `/carcassonne join` gives it back to you."
    ),
    "seat_taken": later("{name}, a substitute has taken your seat in Carcassonne."),
}


class Snooze(Control, verb="snooze"):
    game: GameRef


def reminder(tr: Locale, table: Table, notice: Reminder, *, ping: bool = True) -> Screen:
    pings = [table.current.user_id or NOBODY] if ping else []
    name = names.addressed(tr, table.current, pings)
    if notice.by is not None:
        call = tr(
            "{name}, a nudge from {other}: it is your turn in Carcassonne.",
            name=name,
            other=names.who(tr, table.seats[notice.by]),
        )
    elif clock_status.missed_deadline(table) is not None:
        call = tr("{name}, your turn in Carcassonne is **overdue**.", name=name)
    elif notice.why == "last_call":
        call = tr("{name}, **last call**: it is your turn in Carcassonne.", name=name)
    else:
        call = tr("{name}, it is your turn in Carcassonne.", name=name)
    text = sentences(call, _deadline(tr, table), _consequence(tr, table))
    buttons = [
        link(tr("Go to the turn"), names.url(table.state.link)),
        button(tr("Snooze"), Snooze(table.state.ref)),
    ]
    return Screen(text, [buttons], pings=pings, lasting=True)


def past_reminder(tr: Locale, table: Table, notice: Reminder) -> Screen:
    name = names.who(tr, table.player_of_turn(notice.turn_seq))
    if notice.why == "last_call":
        return Screen("-# " + tr("{name} had the last call for a turn.", name=name))
    return Screen("-# " + tr("{name} was reminded of a turn.", name=name))


def snoozed(tr: Locale, table: Table) -> Screen:
    if clocks.halted(table):
        return Screen(tr("😴 The clock is stopped, so no reminder is due."))
    if reminder_at := schedule.next_reminder(table):
        promise = tr("😴 I will remind you {when}.", when=relative(reminder_at))
    else:
        promise = tr("😴 I will not remind you again.")
    if deadline := clocks.deadline(table):
        due = tr("Your turn is still due {when}.", when=relative(deadline))
    elif missed := clock_status.missed_deadline(table):
        due = tr("Your turn was due {when}.", when=relative(missed))
    else:
        due = None
    return Screen(sentences(promise, due, _consequence(tr, table)))


def _deadline(tr: Locale, table: Table) -> str | None:
    if deadline := clocks.deadline(table):
        return tr.context("a turn", "It is due {when}.", when=relative(deadline))
    if missed := clock_status.missed_deadline(table):
        return tr.context("a turn", "It was due {when}.", when=relative(missed))
    if left := clocks.time_left(table):  # the clock is stopped
        return tr("You have {time} left.", time=tr.duration(left))
    return None


def _consequence(tr: Locale, table: Table) -> str | None:
    match clocks.timeout_action(table):
        case "move":
            return tr("After that I play a cautious move for you.")
        case "forfeit":
            return tr("After that you forfeit the game.")
        case None:
            return None


def time_up(tr: Locale, table: Table, turn_seq: int, *, ping: bool) -> Screen:
    seat = table.player_of_turn(turn_seq)
    pings = [seat.user_id or NOBODY] if ping else []
    name = names.addressed(tr, seat, pings)
    if not _timed_out(table, turn_seq):
        return Screen("-# " + tr("{name} came close to running out of time.", name=name))
    if table.setup.on_timeout == "forfeit":
        text = tr(
            "⏰ {name} ran out of time and forfeits. Their figures stay on the board.", name=name
        )
    else:
        text = tr("⏰ {name} ran out of time, so I play a cautious move for them.", name=name)
    return Screen(text, pings=pings, lasting=table.is_turn(turn_seq))


def _timed_out(table: Table, turn_seq: int) -> bool:
    """Whether a time-out ended the turn, or is about to. One can be withdrawn after its message."""
    if table.is_turn(turn_seq):
        return timeouts.is_pending(table, turn_seq) or table.state.clock.auto_move is not None
    end = table.played.end_of_turn(turn_seq)
    return end is not None and end.action.cause == "timeout"


def alert(tr: Locale, table: Table, seat: Seat, loss: AlertReason) -> Screen:
    pings = [seat.user_id or NOBODY]
    text = tr(_ALERTS[loss], name=names.addressed(tr, seat, pings))
    return Screen(text, [[link(tr("Go to the game"), names.url(table.state.link))]], pings=pings)
