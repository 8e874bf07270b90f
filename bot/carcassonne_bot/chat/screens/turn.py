"""The message of a turn: who is up, what just happened, the board, and where the tile fits."""

from collections.abc import Sequence

from carcassonne_bot.chat.controls import Control, Item, button, main_button
from carcassonne_bot.chat.screen import Screen, lines, text_length
from carcassonne_bot.chat.screens import pictures
from carcassonne_bot.chat.screens.spots import spot_rows
from carcassonne_bot.chat.wording import clock, moves, names
from carcassonne_bot.chat.wording.basics import counted
from carcassonne_bot.games.table import Table
from carcassonne_engine import Position
from carcassonne_engine.insights import draws_left
from carcassonne_renderer import spots

_ROOM_FOR_MOVES = 1100


def present_turn(table: Table, *, ping: bool) -> Screen:
    position, seat = table.position, table.current
    news = [*recent_moves(table, position), *moves.discards(position.discarded, position.rules)]
    standstill = None if table.row.hold else clock.standstill(table)
    if seat.user_id is None:
        text = lines(news, _nobody_up(table), standstill)
        return Screen(text, [_buttons(table)], [pictures.board(table, position)])
    pings = [seat.user_id] if ping else []
    snooze = [button("Snooze", Control.of("snooze", table.row))] if ping else []
    return Screen(
        lines(_call(table, pings), standstill, news, seat.plan_dropped and moves.PLAN_NOT_PLAYED),
        [*spot_rows(table, position, "move"), [*_buttons(table), *snooze]],
        [pictures.with_spots(table, position)],
        pings=pings,
    )


def past_turn(table: Table, turns: int) -> Screen:
    """The picture of a move that has already been answered, as by a planned one."""
    position = table.position_after(turns)
    text = lines(recent_moves(table, position), moves.discards(position.discarded, position.rules))
    return Screen(text, pictures=[pictures.board(table, position)])


def recent_moves(table: Table, position: Position, room: int = _ROOM_FOR_MOVES) -> list[str]:
    """The moves that the channel has not been told of; of very many, the newest."""
    first, told = table.row.announced_turns, list[str]()
    for index in reversed(range(first, len(position.turns))):
        turn = position.turns[index]
        report = moves.turn_report(turn, table.played.causes[index], table.seats)
        if index > first:  # the discards before the first were told with its tile
            report = moves.discards(turn.discarded, position.rules) + report
        if told and text_length(lines(report, told)) > room:
            earlier = counted(index - first + 1, "earlier move")
            return [f"-# {earlier}: see `/carcassonne log`.", *told]
        told = report + told
    return told


def _buttons(table: Table) -> list[Item]:
    row, seat = table.row, table.current
    buttons = [button("Score", Control.of("look", row, "score"))]
    if seat.user_id is not None and len(spots(table.position)) > 1:
        # A menu keeps its choice and will not send the same one twice; this gives a fresh one.
        buttons.append(button("All spots", Control.of("spots", row, "move")))
    if table.setup.plans and len(table.people_seated) > 1:
        buttons.append(button("Plan", Control.of("plan", row)))
    if seat.user_id is not None and not seat.replies:
        buttons.append(button("How to play", Control.of("help", None)))
    if row.paused or row.parked:
        buttons.append(main_button("Resume", Control.of("resume", row)))
    return buttons


def _call(table: Table, pings: Sequence[int]) -> str:
    position, seat, due = table.position, table.current, clock.due(table)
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
