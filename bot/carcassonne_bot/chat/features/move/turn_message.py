"""The message of a turn: who is up, what just happened, the board, and where the tile fits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from carcassonne_bot.chat.core import clock_status, pictures
from carcassonne_bot.chat.core.controls import Item, button, main_button
from carcassonne_bot.chat.core.delivery import Delivery
from carcassonne_bot.chat.core.lookup_link import LookupKey, ShowLookup
from carcassonne_bot.chat.core.screen import Screen, lines, text_length
from carcassonne_bot.chat.features.help import ShowHelp
from carcassonne_bot.chat.features.move import notes
from carcassonne_bot.chat.features.move.buttons import OpenPlan, ShowSpots
from carcassonne_bot.chat.features.move.spot_menus import spot_rows
from carcassonne_bot.chat.features.reminders import Snooze
from carcassonne_bot.chat.features.votes import Resume
from carcassonne_bot.games import deliveries
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.history import LogEntry
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, reminders
from carcassonne_bot.model import notices
from carcassonne_bot.model.ids import MessageId, UserId
from carcassonne_bot.model.notices import TurnBoard
from carcassonne_bot.text import moves, names
from carcassonne_bot.text.formatting import counted
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Position
from carcassonne_engine.insights import draws_left
from carcassonne_renderer import spots


async def post_turn(delivery: Delivery, notice: notices.TurnBoard) -> Receipt:
    table, (turn_seq, turns) = delivery.table, (notice.turn_seq, notice.turns)
    posted, ping = replace(notice, first_news=table.state.posted.announced_turns), False
    if table.is_turn(turn_seq):
        ping = reminders.board_pings(table)
        screen = present_turn(delivery.tr, table, ping=ping)
    elif table.state.posted.announced_turns < turns <= len(table.position.turns):
        screen = past_turn(delivery.tr, table, posted, with_picture=True)
    else:
        return Receipt()  # nothing to tell, or it has been taken back
    message = await delivery.sender.send(screen)
    return delivery.receipt(
        message,
        posted,
        lambda table: deliveries.board_posted(
            table, MessageId(message.id), turn_seq, turns, pinged=ping
        ),
    )


_ROOM_FOR_MOVES = 1100


def present_turn(tr: Locale, table: Table, *, ping: bool, first_news: int | None = None) -> Screen:
    """`first_news` is the first turn to report, if not the first that the channel has missed."""
    position, seat = table.position, table.current
    news = [
        *recent_moves(tr, table, position, first=first_news),
        *moves.discards(tr, position.discarded, position.rules),
    ]
    # A later night would come and go without an edit, so only one that delays the ping is told.
    is_later_night = (
        clocks.stop_reason(table) == "quiet" and table.state.pings.pinged and not table.state.hold
    )
    standstill = None if is_later_night else clock_status.why_stopped(tr, table)
    if seat.user_id is None:
        text = lines(news, _nobody_up(tr, table), standstill)
        return Screen(
            text, [_buttons(tr, table)], [pictures.board(tr, table, position)], lasting=True
        )
    pings = [seat.user_id] if ping else []
    snooze = [button("Snooze", Snooze(table.state.ref))] if ping else []
    return Screen(
        lines(
            _call(tr, table, pings), standstill, news, seat.plan_dropped and notes.PLAN_NOT_PLAYED
        ),
        [*spot_rows(tr, table, position, "move"), [*_buttons(tr, table), *snooze]],
        [pictures.with_spots(tr, table, position)],
        pings=pings,
        lasting=True,
    )


def past_turn(tr: Locale, table: Table, board: TurnBoard, *, with_picture: bool = False) -> Screen:
    """What was played on that board, after any moves before it that have no board of their own."""
    earlier = [entry for entry in table.played.log[: board.turn_seq] if entry.turn is not None]
    unboarded = 0 if board.first_news is None else max(board.turns - board.first_news - 1, 0)
    reports = [_report(tr, table, entry) for entry in earlier[len(earlier) - unboarded :]]
    text = lines(_fitted(tr, [*reports, _outcome(tr, table, board.turn_seq)], _ROOM_FOR_MOVES))
    if not with_picture:
        return Screen(text)
    return Screen(text, pictures=[pictures.board(tr, table, table.position_after(board.turns))])


def recent_moves(
    tr: Locale,
    table: Table,
    position: Position,
    room: int = _ROOM_FOR_MOVES,
    first: int | None = None,
) -> list[str]:
    """The moves that the channel has not been told of; of very many, the newest."""
    first = table.state.posted.announced_turns if first is None else first
    entries = table.played.moves[first : len(position.turns)]
    # The discards before the first were told with its tile.
    return _fitted(tr, [_report(tr, table, e, discards=e is not entries[0]) for e in entries], room)


def _report(tr: Locale, table: Table, entry: LogEntry, *, discards: bool = True) -> list[str]:
    action, turn = entry.action, entry.turn
    if turn is None:
        return []
    report = moves.turn_report(tr, turn, action.cause, table.seats_at(action.seq))
    return [*moves.discards(tr, turn.discarded if discards else (), table.setup.rules), *report]


def _fitted(tr: Locale, reports: Sequence[list[str]], room: int) -> list[str]:
    told: list[str] = []
    for index in reversed(range(len(reports))):
        if told and text_length(lines(reports[index], told)) > room:
            return [f"-# {counted(index + 1, 'earlier move')}: see `/carcassonne log`.", *told]
        told = reports[index] + told
    return told


def _outcome(tr: Locale, table: Table, turn_seq: int) -> list[str]:
    end, who = table.played.end_of_turn(turn_seq), names.who(tr, table.player_of_turn(turn_seq))
    if end is None and table.state.is_active:
        return [f"-# The turn of {who} was posted again: {names.url(table.state.link)}"]
    if end is None:
        return [f"-# The game ended on this turn of {who}."]
    match end.action.kind:
        case "move":
            return _report(tr, table, end)
        case "leave" if end.action.cause == "timeout":
            return [f"-# {who} ran out of time on this turn."]
        case "leave":
            return [f"-# {who} left on this turn."]
        case "takeback":
            return [f"-# A takeback cut this turn of {who} short."]
        case "substitute":
            return [f"-# A substitute took over this turn from {who}."]


def _buttons(tr: Locale, table: Table) -> list[Item]:
    state, seat = table.state, table.current
    buttons = [button("Score", ShowLookup(state.ref, LookupKey("score")))]
    if seat.user_id is not None and len(spots(table.position)) > 1:
        # A menu keeps its choice and will not send the same one twice; this gives a fresh one.
        buttons.append(button("All spots", ShowSpots(state.ref, "move")))
    if table.setup.plans and len(table.people_seated) > 1:
        buttons.append(button("Plan", OpenPlan(state.ref)))
    if seat.user_id is not None and not seat.replies:
        buttons.append(button("How to play", ShowHelp()))
    if state.paused or state.parked:
        buttons.append(main_button("Resume", Resume(state.ref)))
    return buttons


def _call(tr: Locale, table: Table, pings: Sequence[UserId]) -> str:
    position, seat, due = table.position, table.current, clock_status.posted_due(tr, table)
    which = "your turn"
    if position.extra_turn:
        which = "your builder gives you another turn"
    elif not draws_left(position, seat.seat):
        which = "your last turn"
    return f"{names.addressed(tr, seat, pings)}, **{which}**{f', {due}' if due else ''}."


def _nobody_up(tr: Locale, table: Table) -> str:
    seat = table.current
    if seat.computer:
        return f"-# Next: {names.who(tr, seat)}"
    otherwise = "it forfeits" if table.setup.on_timeout == "forfeit" else "I play a cautious move"
    return (
        f"The seat of {names.who(tr, seat)} is open: take it with `/carcassonne join`."
        f" If nobody does in time, {otherwise}."
    )
