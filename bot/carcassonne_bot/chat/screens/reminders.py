"""What one player is told unasked: reminders, and what became of their turn or their seat."""

from carcassonne_bot.chat.control_types import Snooze
from carcassonne_bot.chat.controls import button, link
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.wording import clock, names
from carcassonne_bot.games import clocks, timeouts
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import NOBODY
from carcassonne_bot.model.notices import Loss, Reminder
from carcassonne_bot.model.seat import Seat

_LOSSES: dict[Loss, str] = {
    "forfeited": "{who}, you ran out of time in Carcassonne, and forfeited the game.",
    "timed_out": "{who}, you ran out of time in Carcassonne, so I played a cautious move for you.",
    "skipped": "{who}, the table skipped your turn in Carcassonne, so I played a cautious move"
    " for you.",
    "seat_opened": "{who}, your seat in Carcassonne was opened to a substitute. Until one takes"
    " it, `/carcassonne join` gives it back to you.",
    "seat_taken": "{who}, a substitute has taken your seat in Carcassonne.",
}


def reminder(table: Table, notice: Reminder, *, ping: bool = True) -> Screen:
    seat, due = table.current, clock.posted_due(table)
    state = f"it is your turn in Carcassonne{f', {due}' if due else ''}."
    if notice.by is not None:
        state = f"a nudge from {names.who(table.seats[notice.by])}: {state}"
    elif (left := clocks.time_left(table)) is not None and left <= 0:
        state = f"your turn in Carcassonne is **overdue**: it was {due}."
    elif notice.why == "last_call":
        state = f"**last call**: {state}"
    buttons = [
        link("Go to the turn", names.url(table.row.link)),
        button("Snooze", Snooze(table.row.ref)),
    ]
    pings = [seat.user_id or NOBODY] if ping else []
    text = f"{names.addressed(seat, pings)}, {state}{clock.consequence(table)}"
    return Screen(text, [buttons], pings=pings, lasting=True)


def past_reminder(table: Table, notice: Reminder) -> Screen:
    who = names.who(table.player_of_turn(notice.turn_seq))
    if notice.why == "last_call":
        return Screen(f"-# {who} had the last call for a turn.")
    return Screen(f"-# {who} was reminded of a turn.")


def time_up(table: Table, turn_seq: int, *, ping: bool) -> Screen:
    seat, end = table.player_of_turn(turn_seq), table.played.end_of_turn(turn_seq)
    pings = [seat.user_id or NOBODY] if ping else []
    who, goes_on = names.addressed(seat, pings), table.is_turn(turn_seq)
    if goes_on:
        holds = timeouts.is_pending(table, turn_seq) or table.row.clock.auto_move is not None
    else:
        holds = end is not None and end.action.cause == "timeout"
    if not holds:
        return Screen(f"-# {who} came close to running out of time.")
    if table.setup.on_timeout == "forfeit":
        text = f"⏰ {who} ran out of time and forfeits. Their figures stay on the board."
    else:
        text = f"⏰ {who} ran out of time, so I play a cautious move for them."
    return Screen(text, pings=pings, lasting=goes_on)


def alert(table: Table, seat: Seat, loss: Loss) -> Screen:
    pings = [seat.user_id or NOBODY]
    text = _LOSSES[loss].format(who=names.addressed(seat, pings))
    return Screen(text, [[link("Go to the game", names.url(table.row.link))]], pings=pings)
