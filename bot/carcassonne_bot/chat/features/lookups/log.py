"""Every move and score, newest first, beginning with what the reader has missed."""

from dataclasses import replace
from typing import assert_never

from carcassonne_bot.chat.core.screen import lines
from carcassonne_bot.chat.features.lookups.answers import (
    PHONE_PAGE,
    Answer,
    heading,
    shows_aids,
    small,
)
from carcassonne_bot.chat.features.results import final_sums
from carcassonne_bot.games import recaps
from carcassonne_bot.games.history import LogEntry
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import moves
from carcassonne_bot.text.formatting import capitalised, facts
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import dotted, who
from carcassonne_bot.text.news import news_line
from carcassonne_bot.text.tiles import describe_tile, where_on_board


def log(tr: Locale, table: Table, reader: Seat | None) -> Answer:
    table = replace(table, history=table.played.with_impacts())
    position, entries = table.position, table.played.log
    this_turn = lines(
        moves.discards(tr, position.discarded, position.rules), _handovers(tr, table, len(entries))
    )
    newest_first = [_entry(tr, table, entry) for entry in reversed(entries)]
    own_seq = _last_own_move(table, reader) if reader and table.state.is_active else None
    if reader and own_seq:
        missed = len(entries) - own_seq
        news = [_recap(tr, table, reader, own_seq), this_turn, *newest_first[:missed]]
        blocks = _section(tr("Since your last move"), news)
        blocks += _section(tr("Your last move, and before"), newest_first[missed:])
    else:
        ending = final_sums(tr, table) if table.state.status == "finished" else []
        played = [this_turn, *newest_first]
        if not position.turns:
            played.append(tr("Nobody has moved yet."))
        blocks = _section(tr("Final scoring"), ending) + _section(tr("Moves, newest first"), played)
    return Answer(tr("Log"), blocks, page_length=PHONE_PAGE)


def _last_own_move(table: Table, reader: Seat) -> int | None:
    """Its `seq`. A move that was made in their seat before they took it is not theirs."""
    for entry in table.played.moves[::-1]:
        if table.seats_at(entry.action.seq)[entry.action.seat].user_id == reader.user_id:
            return entry.action.seq
    return None


def _section(title: str, blocks: list[str]) -> list[str]:
    """The heading joins the first block, so that no page ends with it."""
    blocks = [block for block in blocks if block]
    return [lines(heading(title), blocks[0]), *blocks[1:]] if blocks else []


def _recap(tr: Locale, table: Table, reader: Seat, own_seq: int) -> str:
    if table.played.moves[-1].action.seq == own_seq:
        return tr("Nobody has moved since.")
    board = table.position.board
    news = [
        "• "
        + tr.labelled(
            capitalised(where_on_board(tr, board, item.cell)), news_line(tr, item, table.seats)
        )
        for item in recaps.since_last_move(table, reader.seat)
    ]
    return lines(news) or tr("Nothing of yours was joined or completed.")


def _entry(tr: Locale, table: Table, entry: LogEntry) -> str:
    action = entry.action
    name = who(tr, table.seats_at(action.seq)[action.seat])
    match action.kind:
        case "move":
            said = _move(tr, table, entry)
        case "leave" if action.cause == "timeout":
            said = tr("{name} ran out of time and forfeited.", name=name)
        case "leave":
            said = tr("{name} left the game.", name=name)
        case "takeback":
            said = tr("↩️ Move {number} was taken back.", number=action.detail + 1)
        case "substitute":
            said = None  # `_handovers` tells of it
        case _:
            assert_never(action.kind)
    return lines(said, _handovers(tr, table, action.seq - 1))


def _move(tr: Locale, table: Table, entry: LogEntry) -> str | None:
    position, turn, number = table.position, entry.turn, entry.turns_before + 1
    if turn is None or entry.impact is None:
        return None
    seats = table.seats_at(entry.action.seq)
    move, *points = moves.turn_report(
        tr, turn, entry.impact, entry.action.cause, seats, aids=shows_aids(table)
    )
    taken_back = entry not in table.played.moves[number - 1 : number]
    if taken_back:
        return f"~~**{number}.** {move}~~"
    placement = turn.move.placement
    details = facts(
        where_on_board(tr, position.board, placement.cell),
        describe_tile(tr, turn.tile, position.rules, placement.rotation),
        tr("the builder's extra turn") if turn.extra_turn else None,
    )
    scores = " ".join(dotted(seat.colour, turn.scores[seat.seat]) for seat in seats)
    return lines(
        f"**{number}.** {move}",
        small(capitalised(details)),
        points,
        small(tr("Scores then: {scores}", scores=scores)) if turn.awards else None,
        moves.discards(tr, turn.discarded, position.rules),
    )


def _handovers(tr: Locale, table: Table, after_seq: int) -> list[str]:
    seats = {former.seat for former in table.state.former_holders if former.until_seq == after_seq}
    before, after = table.seats_at(after_seq), table.seats_at(after_seq + 1)
    return [
        tr("🪑 {new} took over from {old}.", new=who(tr, after[seat]), old=who(tr, before[seat]))
        for seat in sorted(seats)
    ]
