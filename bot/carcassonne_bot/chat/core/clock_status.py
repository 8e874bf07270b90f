"""The state of the clock, as it is at the moment of saying it."""

from carcassonne_bot.chat.core import problems
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks
from carcassonne_bot.model.setups import OnTimeout
from carcassonne_bot.text.formatting import dated, relative
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who

_CONSEQUENCES: dict[OnTimeout, str] = {
    "ping": "",
    "move": " After that I play a cautious move for you.",
    "forfeit": " After that you forfeit the game.",
}


def due(tr: Locale, table: Table) -> str | None:
    """Such as `due in 3 hours` or `overdue by 2 days`."""
    left, deadline = clocks.time_left(table), clocks.deadline(table)
    if left is None:
        return None
    if deadline is not None:
        return f"due {relative(deadline)}"
    if left > 0:
        return f"{tr.duration(left)} left"
    return "due now" if -left < 60 else f"overdue by {tr.duration(-left // 60 * 60)}"


def posted_due(tr: Locale, table: Table) -> str | None:
    """For a message that stays in the channel: time alone never makes it untrue."""
    left, overdue_at = clocks.time_left(table), table.state.clock.overdue_at
    if left is not None and left <= 0:
        return f"due {relative(overdue_at or table.now)}"
    return due(tr, table)


def consequence(tr: Locale, table: Table) -> str:
    return _CONSEQUENCES[clocks.consequence(table) or "ping"]


def why_stopped(tr: Locale, table: Table) -> str | None:
    """Why the clock is not running, if there is a reason worth telling."""
    state = table.state
    if state.hold:
        return problems.held(tr, state.hold)
    match clocks.stop_reason(table):
        case "paused":
            return "⏸️ The game is paused. Any player can resume it."
        case "parked":
            return "💤 The game is parked. Any player can wake it from `/carcassonne games`."
        case "locked_out":
            return (
                f"🚪 {who(tr, table.current)} cannot view this channel, so the clock waits."
                f" The table"
                " can skip them or open their seat with `/carcassonne vote`."
            )
        case "away":
            return f"🏖️ Away until {dated(state.clock.away_until)}; the clock waits."
        case "quiet" if state.pings.pinged:
            return f"🌙 Quiet hours: the clock waits until {dated(clocks.time_when_used(table))}."
        case "quiet":
            until = dated(clocks.time_when_used(table))
            return f"🌙 Quiet hours: the clock and the ping wait until {until}."
    return None
