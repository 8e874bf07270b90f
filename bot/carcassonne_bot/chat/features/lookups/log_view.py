"""Every move and score, newest first, beginning with what the reader has missed."""

from carcassonne_bot.chat.core.screen import lines
from carcassonne_bot.chat.features.lookups.context import ONE_SCREEN, LookupContext, LookupResult
from carcassonne_bot.chat.features.results import final_sums
from carcassonne_bot.games import recaps
from carcassonne_bot.games.history import LogEntry
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import moves
from carcassonne_bot.text.formatting import capitalised
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import DOTS, who
from carcassonne_bot.text.news import news_line
from carcassonne_bot.text.tiles import describe_tile, where_on_board


def log(look: LookupContext) -> LookupResult:
    table, position, reader = look.table, look.table.position, look.reader
    entries = table.played.log
    latest = lines(
        moves.discards(look.tr, position.discarded, position.rules),
        _handovers(look.tr, table, len(entries)),
    )
    newest_first = [_entry(look.tr, table, entry) for entry in reversed(entries)]
    seen = _last_own_move(table, look.user_id) if reader and table.state.is_active else 0
    if reader and seen:
        missed, earlier = newest_first[: len(entries) - seen], newest_first[len(entries) - seen :]
        has_news = table.played.moves[-1].action.seq > seen
        recap = _recap(look.tr, table, reader) if has_news else "Nobody has moved since."
        blocks = [recap, latest, *missed, *_under("Your last move, and before", earlier)]
        return LookupResult("Log", _under("Since your last move", blocks), room=ONE_SCREEN)
    ending = final_sums(look.tr, table) if table.state.status == "finished" else []
    moved = [latest, *newest_first, "" if position.turns else "Nobody has moved yet."]
    return LookupResult(
        "Log",
        [*_under("Final scoring", ending), *_under("Moves, newest first", moved)],
        room=ONE_SCREEN,
    )


def _last_own_move(table: Table, user_id: UserId) -> int:
    """Its `seq`, or 0. A move that was made in their seat before they came is not theirs."""
    for entry in table.played.moves[::-1]:
        if table.seats_at(entry.action.seq)[entry.action.seat].user_id == user_id:
            return entry.action.seq
    return 0


def _under(heading: str, blocks: list[str]) -> list[str]:
    """The heading joins the first block, so that no page ends with it."""
    blocks = [block for block in blocks if block]
    return [lines(f"### {heading}", blocks[0]), *blocks[1:]] if blocks else []


def _recap(tr: Locale, table: Table, reader: Seat) -> str:
    board = table.position.board
    news = [
        f"- {capitalised(where_on_board(tr, board, item.cell))}: {news_line(tr, item, table.seats)}"
        for item in recaps.since_last_move(table, reader.seat)
    ]
    return lines(news) or "Nothing of yours was joined or completed."


def _entry(tr: Locale, table: Table, entry: LogEntry) -> str:
    action = entry.action
    player = who(tr, table.seats_at(action.seq)[action.seat])
    match action.kind:
        case "move":
            said = _move(tr, table, entry)
        case "leave" if action.cause == "timeout":
            said = f"{player} ran out of time and forfeited."
        case "leave":
            said = f"{player} left the game."
        case "takeback":
            said = f"↩️ Move {action.detail + 1} was taken back."
        case "substitute":
            said = ""  # told with the handovers, which also know of a player who came back
    return lines(said or None, _handovers(tr, table, action.seq - 1))


def _move(tr: Locale, table: Table, entry: LogEntry) -> str:
    position, turn, number = table.position, entry.turn, entry.turns_before + 1
    if turn is None:
        return ""
    seats = table.seats_at(entry.action.seq)
    deed, *points = moves.turn_report(tr, turn, entry.action.cause, seats)
    if entry not in table.played.moves[number - 1 : number]:
        return f"~~**{number}.** {deed}~~"
    placement = turn.move.placement
    details = [
        where_on_board(tr, position.board, placement.cell),
        describe_tile(tr, turn.tile, position.rules, placement.rotation),
        *["the builder's extra turn"] * turn.extra_turn,
    ]
    scores = " ".join(f"{DOTS[seat.colour]} {turn.scores[seat.seat]}" for seat in seats)
    return lines(
        f"**{number}.** {deed}",
        f"-# {capitalised(' · '.join(details))}",
        points,
        f"-# Scores then: {scores}" if turn.awards else None,
        moves.discards(tr, turn.discarded, position.rules),
    )


def _handovers(tr: Locale, table: Table, after_seq: int) -> list[str]:
    seats = {former.seat for former in table.state.former_holders if former.until_seq == after_seq}
    before, after = table.seats_at(after_seq), table.seats_at(after_seq + 1)
    return [
        f"🪑 {who(tr, after[seat])} took over from {who(tr, before[seat])}."
        for seat in sorted(seats)
    ]
