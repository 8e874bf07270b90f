"""The message of a turn: who is up, what just happened, the board, and where the tile fits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from carcassonne_bot.chat.core import clock_status, pictures
from carcassonne_bot.chat.core.controls import Item, button, main_button
from carcassonne_bot.chat.core.delivery import Delivery
from carcassonne_bot.chat.core.links import ShowMore, Snooze, score_button
from carcassonne_bot.chat.core.screen import Screen, lines, text_length
from carcassonne_bot.chat.features.help import ShowHelp
from carcassonne_bot.chat.features.move.buttons import OpenPlan
from carcassonne_bot.chat.features.move.spot_menus import spot_rows
from carcassonne_bot.chat.features.votes import Resume
from carcassonne_bot.games import deliveries, recaps
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.history import LogEntry
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, reminders
from carcassonne_bot.model.ids import MessageId, UserId
from carcassonne_bot.model.notices import TurnBoard
from carcassonne_bot.text import moves, names
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale, later
from carcassonne_bot.text.news import news_line
from carcassonne_engine import Position
from carcassonne_engine.insights import draws_left

_ROOM_FOR_MOVES = 1100  # characters
_MOST_NEWS = 3


async def post_turn(delivery: Delivery, notice: TurnBoard) -> Receipt:
    tr, table = delivery.tr, delivery.table
    announced = table.state.posted.announced_turns
    posted = replace(notice, first_news=announced)
    ping = False
    if table.is_turn(notice.turn_seq):
        ping = reminders.board_pings(table)
        screen = present_turn(tr, table, ping=ping)
        board = pictures.board if table.current.user_id is None else pictures.with_spots
        picture = board(tr, table, table.position)
    elif announced < notice.turns <= len(table.position.turns):
        screen = past_turn(tr, table, posted)
        picture = pictures.board(tr, table, table.position_after(notice.turns))
    else:
        return Receipt()  # nothing to tell, or it has been taken back
    # The picture is added only here, since an edit keeps it.
    message = await delivery.sender.send(replace(screen, pictures=[picture]))
    return delivery.receipt(
        message,
        posted,
        lambda table: deliveries.board_posted(
            table, MessageId(message.id), notice.turn_seq, notice.turns, pinged=ping
        ),
    )


def present_turn(tr: Locale, table: Table, *, ping: bool, first_news: int | None = None) -> Screen:
    """`first_news` is the first turn to report. By default, the first not yet announced."""
    position, seat = table.position, table.current
    news = [
        *recent_moves(tr, table, position, first=first_news),
        *moves.discards(tr, position.discarded, position.rules),
    ]
    buttons = _buttons(tr, table)
    if seat.user_id is None:
        text = lines(news, _computer_or_open_seat(tr, table), why_stopped(tr, table))
        return Screen(text, [buttons], lasting=True)
    pings = [seat.user_id] if ping else []
    news += own_news(tr, table)
    return Screen(
        lines(_your_turn(tr, table, pings), why_stopped(tr, table), news),
        [*spot_rows(tr, table, position, "move"), buttons],
        pings=pings,
        lasting=True,
    )


def past_turn(tr: Locale, table: Table, board: TurnBoard) -> Screen:
    """What was played on that board, after any moves before it that have no board of their own."""
    earlier = [entry for entry in table.played.log[: board.turn_seq] if entry.turn is not None]
    without_board = 0 if board.first_news is None else max(board.turns - board.first_news - 1, 0)
    entries = table.played.with_their_impacts(earlier[len(earlier) - without_board :])
    reports = [_report(tr, table, entry) for entry in entries]
    reports.append(_how_it_ended(tr, table, board.turn_seq))
    return Screen(lines(_newest_that_fit(tr, reports, _ROOM_FOR_MOVES)))


def recent_moves(
    tr: Locale,
    table: Table,
    position: Position,
    room: int = _ROOM_FOR_MOVES,
    first: int | None = None,
) -> list[str]:
    """The moves that the channel has not been told of; of very many, the newest."""
    first = table.state.posted.announced_turns if first is None else first
    entries = table.played.with_their_impacts(table.played.moves[first : len(position.turns)])
    # The discards before the first were told with its tile.
    reports = [_report(tr, table, entry, discards=index > 0) for index, entry in enumerate(entries)]
    return _newest_that_fit(tr, reports, room)


def own_news(tr: Locale, table: Table) -> list[str]:
    """What has happened to the features and the plan of the player who is up."""
    news = recaps.since_last_move(table, table.current.seat)
    told = [news_line(tr, item, table.seats) for item in news[:_MOST_NEWS]]
    if len(news) > _MOST_NEWS:
        told.append(tr("More in `/carcassonne log`."))
    said = [sentences(*told)] if told else []
    if table.current.plan_dropped:
        said.append(tr("📌 Your queued move was not played. The close-up says why."))
    return said


def _report(tr: Locale, table: Table, entry: LogEntry, *, discards: bool = True) -> list[str]:
    action, turn, impact = entry.action, entry.turn, entry.impact
    if turn is None or impact is None:
        return []
    seats = table.seats_at(action.seq)
    is_last = table.position.over and action.seq == table.state.seq  # nothing is left to project
    aids = table.setup.aids and not is_last
    report = moves.turn_report(tr, turn, impact, action.cause, seats, aids=aids)
    return [*moves.discards(tr, turn.discarded if discards else (), table.setup.rules), *report]


def _newest_that_fit(tr: Locale, reports: Sequence[list[str]], room: int) -> list[str]:
    told: list[str] = []
    for index in reversed(range(len(reports))):
        if told and text_length(lines(reports[index], told)) > room:
            left_out = tr.plural(
                "{n} earlier move: see `/carcassonne log`.",
                "{n} earlier moves: see `/carcassonne log`.",
                index + 1,
            )
            return [f"-# {left_out}", *told]
        told = reports[index] + told
    return told


def _how_it_ended(tr: Locale, table: Table, turn_seq: int) -> list[str]:
    end, name = table.played.end_of_turn(turn_seq), names.who(tr, table.player_of_turn(turn_seq))
    if end is None and table.state.is_active:
        link = names.url(table.state.link)
        return ["-# " + tr("The turn of {name} was posted again: {link}", name=name, link=link)]
    if end is None:
        return ["-# " + tr("The game ended on this turn of {name}.", name=name)]
    match end.action.kind:
        case "move":
            return _report(tr, table, *table.played.with_their_impacts([end]))
        case "leave" if end.action.cause == "timeout":
            return ["-# " + tr("{name} ran out of time on this turn.", name=name)]
        case "leave":
            return ["-# " + tr("{name} left on this turn.", name=name)]
        case "takeback":
            return ["-# " + tr("A takeback cut this turn of {name} short.", name=name)]
        case "substitute":
            name = names.who(tr, table.seats_at(end.action.seq - 1)[end.action.seat])
            return ["-# " + tr("A substitute took over this turn from {name}.", name=name)]


def _buttons(tr: Locale, table: Table) -> list[Item]:
    """At most four. The rest is under More."""
    state, seat = table.state, table.current
    buttons = [score_button(tr, state.id)]
    if table.setup.plans and len(table.people_seated) > 1:
        buttons.append(button(tr.context("button", "Plan"), OpenPlan(state.ref)))
    if state.paused or state.parked:
        buttons.append(main_button(tr("Resume"), Resume(state.ref)))
    elif seat.user_id is not None and not seat.replies:
        buttons.append(button(tr("How to play"), ShowHelp()))
    elif seat.user_id is not None:
        buttons.append(button(tr("Snooze"), Snooze(state.ref)))
    return [*buttons, button(tr.context("button", "More"), ShowMore(state.ref))]


def _your_turn(tr: Locale, table: Table, pings: Sequence[UserId]) -> str:
    position, seat = table.position, table.current
    if position.extra_turn:
        untimed = later("{name}, **your builder gives you another turn**.")
        # Translators: {due} is a label, such as "due in 3 hours" or "5 minutes left".
        timed = later("{name}, **your builder gives you another turn**, {due}.")
    elif not draws_left(position, seat.seat):
        untimed = later("{name}, **your last turn**.")
        timed = later("{name}, **your last turn**, {due}.")
    else:
        untimed = later("{name}, **your turn**.")
        timed = later("{name}, **your turn**, {due}.")
    due = clock_status.posted_due(tr, table)
    return tr(timed if due else untimed, name=names.addressed(tr, seat, pings), due=due)


def why_stopped(tr: Locale, table: Table) -> str | None:
    """Quiet hours are told only while they delay the ping: later ones end without an edit."""
    state = table.state
    if clocks.stop_reason(table) == "quiet" and state.pings.pinged and not state.hold:
        return None
    return clock_status.why_stopped(tr, table)


def _computer_or_open_seat(tr: Locale, table: Table) -> str:
    name = names.who(tr, table.current)
    if table.current.computer:
        return "-# " + tr("Next: {name}", name=name)
    is_open = tr("The seat of {name} is open: take it with `/carcassonne join`.", name=name)
    if table.setup.on_timeout == "forfeit":
        return sentences(is_open, tr("If nobody does in time, it forfeits."))
    return sentences(is_open, tr("If nobody does in time, I play a cautious move."))
