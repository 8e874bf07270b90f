"""A message that still stands in a channel is true now.

It is a function of its notice and the game. Every save has it worded again, and it is edited
if that differs from what it shows. Once its screen is no longer `lasting`, it is left alone.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from typing import assert_never

from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens import events, lobby, reminders, turn, voting
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import notices
from carcassonne_bot.model.outbox import StandingMessage

_TIMESTAMP = re.compile(r"<t:(\d+):")
_DRIFT = 5  # seconds; a clock starts only once its message is delivered, a moment after its wording


def wording(table: Table, notice: notices.Lasting, *, replaced: bool = False) -> Screen:
    """`replaced`: a newer message has taken over from it."""
    match notice:
        case notices.LobbyCard():
            return lobby.REPLACED_CARD if replaced else lobby.card(table)
        case notices.Invitation():
            return lobby.standing_invitation(table, notice.to, replaced=replaced)
        case notices.TurnBoard():
            if replaced or not table.is_turn(notice.turn_seq):
                return turn.past_turn(table, notice)
            return turn.present_turn(table, ping=False, first_news=notice.first_news)
        case notices.Reminder():
            if replaced or not table.is_turn(notice.turn_seq) or table.current.user_id is None:
                return reminders.past_reminder(table, notice)
            return reminders.reminder(table, notice, ping=False)
        case notices.TimeUp():
            return reminders.time_up(table, notice.turn_seq, ping=False)
        case notices.Ballot():
            vote = table.vote(notice.id)
            return voting.REPLACED if replaced or vote is None else voting.ballot(table, vote)
        case notices.ClosedBallot():
            return voting.closed(table, notice)
        case notices.SeatOpened():
            return events.open_seat_notice(table, notice, replaced=replaced)
        case notices.Away():
            return events.away_notice(table, notice, replaced=replaced)
        case notices.Paused():
            return events.paused_notice(table, replaced=replaced)
        case notices.Parked():
            return events.parked_notice(table, notice, replaced=replaced)
        case _:
            assert_never(notice)


def is_replaced(table: Table, message: StandingMessage, others: Sequence[StandingMessage]) -> bool:
    row, notice = table.row, message.notice
    newer = [other.notice for other in others if other.message_id > message.message_id]
    match notice:
        case notices.LobbyCard():
            return row.started_at is None and message.message_id != row.posted.message_id
        case notices.TurnBoard():
            return message.message_id != row.posted.message_id
        case notices.Ballot():
            return row.posted.ballots.get(notice.id) != message.message_id
        case notices.Reminder():
            return any(isinstance(other, notices.Reminder) for other in newer)
    return notice in newer or message.channel_id != row.channel_id


def fingerprint(screen: Screen) -> str:
    """A digest of the words and controls, followed by the times that the text names."""
    controls = [[item.to_component_dict() for item in row] for row in screen.rows]
    shown = repr((_TIMESTAMP.sub("", screen.text), controls))
    digest = hashlib.blake2b(shown.encode(errors="replace"), digest_size=8).hexdigest()
    return " ".join([digest, *_TIMESTAMP.findall(screen.text)])


def looks_the_same(one: str, other: str) -> bool:
    (digest, *times), (other_digest, *other_times) = one.split(" "), other.split(" ")
    return digest == other_digest and all(
        abs(int(a) - int(b)) <= _DRIFT for a, b in zip(times, other_times, strict=True)
    )
