"""Taking a turn from its player: only when they could move, and were warned in time to.

A time-out has three steps:
1. The last call, a warning, is delivered.
2. The time runs out, and a `TimeUp` notice is queued.
3. Discord accepts that notice, which shows that it was up and the player could have moved.

Only then is the turn taken. In doubt, the player keeps their time.
"""

from __future__ import annotations

from carcassonne_bot.games.seating import seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, reminders
from carcassonne_bot.model.notices import TimeUp

# A slower announcement counts as an outage: discord.py retries a 5xx without telling the bot.
PROMPT_SECONDS = 5


def due_at(table: Table) -> int | None:
    """When the turn times out. None if it never does, is halted, or still needs its warning."""
    clock, limit = table.state.clock, clocks.limit(table)
    if clocks.halted(table) or limit is None or not clocks.timeout_action(table) or clock.auto_move:
        return None
    is_warned = table.state.pings.warning_delivered and reminders.warning_due(table) is None
    if table.current.user_id is not None and not is_warned:
        return None
    return clocks.time_when_used(table, limit)


def is_due(table: Table) -> bool:
    moment = due_at(table)
    return moment is not None and moment <= table.now


def start_if_due(table: Table) -> None:
    clock = table.state.clock
    if not is_due(table):
        clock.timing_out = False
    elif table.current.user_id is None:
        _take_turn(table)
    elif not clock.timing_out:
        clock.timing_out = True
        table.tell(TimeUp(table.state.turn_seq))


def is_pending(table: Table, turn_seq: int) -> bool:
    return table.is_turn(turn_seq) and table.state.clock.timing_out and is_due(table)


def note_not_announced(table: Table, turn_seq: int) -> None:
    """The announcement was not sent, so it is queued again if it falls due again."""
    if table.is_turn(turn_seq):
        table.state.clock.timing_out = False


def warn_again(table: Table, turn_seq: int) -> None:
    if table.is_turn(turn_seq):
        table.state.pings.forget_warning()


def note_announced(table: Table, turn_seq: int, began: int, *, pinged: bool) -> None:
    """Discord has accepted the announcement. A move that came meanwhile still wins."""
    if table.now - began > PROMPT_SECONDS:
        warn_again(table, turn_seq)
    elif is_pending(table, turn_seq):
        if not pinged:
            forfeits = clocks.timeout_action(table) == "forfeit"
            table.alert("forfeited" if forfeits else "timed_out", table.current)
        _take_turn(table)


def _take_turn(table: Table) -> None:
    table.state.clock.timing_out = False
    if clocks.timeout_action(table) == "forfeit":
        seats.forfeit(table)
    else:
        table.state.clock.auto_move = "timeout"
