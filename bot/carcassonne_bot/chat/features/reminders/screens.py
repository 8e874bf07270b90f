"""Reminders, and the messages that tell someone what became of their turn or seat."""

from collections.abc import Sequence

from carcassonne_bot.chat.core import clock_status
from carcassonne_bot.chat.core.controls import button, link
from carcassonne_bot.chat.core.links import (
    ShowMore,
    Snooze,
    my_games_button,
    play_rows,
    score_button,
)
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.move import board_with_news
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, schedule, timeouts
from carcassonne_bot.model.ids import NOBODY, UserId
from carcassonne_bot.model.notices import AlertReason, Reminder
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import dated, facts, relative, sentences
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


def reminder(tr: Locale, table: Table, notice: Reminder, *, ping: bool = True) -> Screen:
    state, pings = table.state, [table.current.user_id or NOBODY] if ping else []
    call = _call(tr, table, notice, names.addressed(tr, table.current, pings))
    text = sentences(call, _deadline(tr, table), _consequence(tr, table))
    snooze = button(tr("Snooze"), Snooze(state.ref))
    if not notice.direct:
        buttons = [link(tr("Go to the turn"), names.url(state.link)), snooze]
        return Screen(text, [buttons], pings=pings, lasting=True)
    board = board_with_news(tr, table)
    buttons = [
        score_button(tr, state.id),
        snooze,
        button(tr.context("button", "More"), ShowMore(state.ref)),
        link(tr("Go to the game"), names.url(state.link)),
    ]
    text = lines(facts(names.game_title(tr, table.seats, table.current), text), board.text or None)
    return Screen(text, [*board.rows, buttons], board.pictures, pings=pings, lasting=True)


def several_reminders(tr: Locale, user_id: UserId, due: Sequence[tuple[Table, Reminder]]) -> Screen:
    """It belongs to no one game and is never edited, so it says when it was true."""
    entries = []
    for number, (table, notice) in enumerate(due, 1):
        about = [
            names.game_title(tr, table.seats, table.current),
            _urgency(tr, table, notice),
            clock_status.posted_due(tr, table),
            _consequence(tr, table),
        ]
        entries.append(f"**{number}.** {facts(*about)}")
    call = tr.plural(
        "{name}, a reminder of {n} game of Carcassonne that waits for you.",
        "{name}, a reminder of {n} games of Carcassonne that wait for you.",
        len(due),
        name=names.mention(user_id),
    )
    footer = "-# " + tr("As it stood at {time}.", time=dated(due[0][0].now))
    rows = play_rows(tr, {number: table for number, (table, _) in enumerate(due, 1)})
    return Screen(lines(call, entries, footer), rows, pings=[user_id])


def _call(tr: Locale, table: Table, notice: Reminder, name: str) -> str:
    if notice.by is not None:
        return tr(
            "{name}, a nudge from {other}: it is your turn in Carcassonne.",
            name=name,
            other=names.who(tr, table.seats[notice.by]),
        )
    if clock_status.missed_deadline(table) is not None:
        return tr("{name}, your turn in Carcassonne is **overdue**.", name=name)
    if notice.why == "last_call":
        return tr("{name}, **last call**: it is your turn in Carcassonne.", name=name)
    return tr("{name}, it is your turn in Carcassonne.", name=name)


def _urgency(tr: Locale, table: Table, notice: Reminder) -> str | None:
    if notice.by is not None:
        return tr("a nudge from {name}", name=names.who(tr, table.seats[notice.by]))
    return tr("**last call**") if notice.why == "last_call" else None


def past_reminder(tr: Locale, table: Table, notice: Reminder) -> Screen:
    seat = table.player_of_turn(notice.turn_seq)
    if notice.direct:
        title = names.game_title(tr, table.seats, seat)
        return Screen("-# " + facts(title, tr("An earlier reminder of your turn.")))
    name = names.who(tr, seat)
    if notice.why == "last_call":
        return Screen("-# " + tr("{name} had the last call for a turn.", name=name))
    return Screen("-# " + tr("{name} was reminded of a turn.", name=name))


def snoozed(tr: Locale, table: Table) -> Screen:
    if clocks.halted(table):
        return Screen(
            tr("😴 The clock is stopped, so no reminder is due."), [[my_games_button(tr)]]
        )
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
    return Screen(sentences(promise, due, _consequence(tr, table)), [[my_games_button(tr)]])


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
        text = tr("⏰ {name} ran out of time and forfeits.", name=name)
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
    told = tr(_ALERTS[loss], name=names.addressed(tr, seat, pings))
    is_direct = table.people[pings[0]].direct_messages
    text = facts(names.game_title(tr, table.seats, seat), told) if is_direct else told
    return Screen(text, [[link(tr("Go to the game"), names.url(table.state.link))]], pings=pings)
