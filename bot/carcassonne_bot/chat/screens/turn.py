"""The message of a turn: who is up, what just happened, the board, and where the tile fits."""

from collections.abc import Sequence

from carcassonne_bot.chat.control_types import OpenPlan, Resume, ShowHelp, ShowSpots, Snooze
from carcassonne_bot.chat.controls import Item, button, main_button
from carcassonne_bot.chat.screen import Screen, lines, text_length
from carcassonne_bot.chat.screens import pictures
from carcassonne_bot.chat.screens.lookups.look import Address, ShowLookup
from carcassonne_bot.chat.screens.spots import spot_rows
from carcassonne_bot.chat.wording import clock, moves, names
from carcassonne_bot.chat.wording.basics import counted
from carcassonne_bot.games import clocks
from carcassonne_bot.games.history import LogEntry
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import TurnBoard
from carcassonne_engine import Position
from carcassonne_engine.insights import draws_left
from carcassonne_renderer import spots

_ROOM_FOR_MOVES = 1100


def present_turn(table: Table, *, ping: bool, first_news: int | None = None) -> Screen:
    """`first_news` is the first turn to report, if not the first that the channel has missed."""
    position, seat = table.position, table.current
    news = [
        *recent_moves(table, position, first=first_news),
        *moves.discards(position.discarded, position.rules),
    ]
    # A later night would come and go without an edit, so only one that delays the ping is told.
    is_later_night = clocks.stop(table) == "quiet" and table.row.pings.pinged and not table.row.hold
    standstill = None if is_later_night else clock.standstill(table)
    if seat.user_id is None:
        text = lines(news, _nobody_up(table), standstill)
        return Screen(text, [_buttons(table)], [pictures.board(table, position)], lasting=True)
    pings = [seat.user_id] if ping else []
    snooze = [button("Snooze", Snooze(table.row.ref))] if ping else []
    return Screen(
        lines(_call(table, pings), standstill, news, seat.plan_dropped and moves.PLAN_NOT_PLAYED),
        [*spot_rows(table, position, "move"), [*_buttons(table), *snooze]],
        [pictures.with_spots(table, position)],
        pings=pings,
        lasting=True,
    )


def past_turn(table: Table, board: TurnBoard, *, with_picture: bool = False) -> Screen:
    """What was played on that board, after any moves before it that have no board of their own."""
    earlier = [entry for entry in table.played.log[: board.turn_seq] if entry.turn is not None]
    unboarded = 0 if board.first_news is None else max(board.turns - board.first_news - 1, 0)
    reports = [_report(table, entry) for entry in earlier[len(earlier) - unboarded :]]
    text = lines(_fitted([*reports, _outcome(table, board.turn_seq)], _ROOM_FOR_MOVES))
    if not with_picture:
        return Screen(text)
    return Screen(text, pictures=[pictures.board(table, table.position_after(board.turns))])


def recent_moves(
    table: Table, position: Position, room: int = _ROOM_FOR_MOVES, first: int | None = None
) -> list[str]:
    """The moves that the channel has not been told of; of very many, the newest."""
    first = table.row.posted.announced_turns if first is None else first
    entries = table.played.moves[first : len(position.turns)]
    # The discards before the first were told with its tile.
    return _fitted([_report(table, e, discards=e is not entries[0]) for e in entries], room)


def _report(table: Table, entry: LogEntry, *, discards: bool = True) -> list[str]:
    action, turn = entry.action, entry.turn
    if turn is None:
        return []
    report = moves.turn_report(turn, action.cause, table.seats_at(action.seq))
    return [*moves.discards(turn.discarded if discards else (), table.setup.rules), *report]


def _fitted(reports: Sequence[list[str]], room: int) -> list[str]:
    told: list[str] = []
    for index in reversed(range(len(reports))):
        if told and text_length(lines(reports[index], told)) > room:
            return [f"-# {counted(index + 1, 'earlier move')}: see `/carcassonne log`.", *told]
        told = reports[index] + told
    return told


def _outcome(table: Table, turn_seq: int) -> list[str]:
    end, who = table.played.end_of_turn(turn_seq), names.who(table.player_of_turn(turn_seq))
    if end is None and table.row.live:
        return [f"-# The turn of {who} was posted again: {names.url(table.row.link)}"]
    if end is None:
        return [f"-# The game ended on this turn of {who}."]
    match end.action.kind:
        case "move":
            return _report(table, end)
        case "leave" if end.action.cause == "timeout":
            return [f"-# {who} ran out of time on this turn."]
        case "leave":
            return [f"-# {who} left on this turn."]
        case "takeback":
            return [f"-# A takeback cut this turn of {who} short."]
        case "substitute":
            return [f"-# A substitute took over this turn from {who}."]


def _buttons(table: Table) -> list[Item]:
    row, seat = table.row, table.current
    buttons = [button("Score", ShowLookup(row.ref, Address("score")))]
    if seat.user_id is not None and len(spots(table.position)) > 1:
        # A menu keeps its choice and will not send the same one twice; this gives a fresh one.
        buttons.append(button("All spots", ShowSpots(row.ref, "move")))
    if table.setup.plans and len(table.people_seated) > 1:
        buttons.append(button("Plan", OpenPlan(row.ref)))
    if seat.user_id is not None and not seat.replies:
        buttons.append(button("How to play", ShowHelp()))
    if row.paused or row.parked:
        buttons.append(main_button("Resume", Resume(row.ref)))
    return buttons


def _call(table: Table, pings: Sequence[UserId]) -> str:
    position, seat, due = table.position, table.current, clock.posted_due(table)
    which = "your turn"
    if position.extra_turn:
        which = "your builder gives you another turn"
    elif not draws_left(position, seat.seat):
        which = "your last turn"
    return f"{names.addressed(seat, pings)}, **{which}**{f', {due}' if due else ''}."


def _nobody_up(table: Table) -> str:
    seat = table.current
    if seat.computer:
        return f"-# Next: {names.who(seat)}"
    otherwise = "it forfeits" if table.setup.on_timeout == "forfeit" else "I play a cautious move"
    return (
        f"The seat of {names.who(seat)} is open: take it with `/carcassonne join`."
        f" If nobody does in time, {otherwise}."
    )
