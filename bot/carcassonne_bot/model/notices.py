"""What the bot has to say or do on Discord. A notice is worded and drawn when it is sent."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from carcassonne_bot.model.ids import ResultId, UserId
from carcassonne_bot.model.vote import VoteKind

VoteOutcome = Literal["passed", "failed", "lapsed", "moot"]
InvitedTo = Literal["join", "agree", "be_ready"]
ReminderCause = Literal["turn", "clock", "last_call", "nudge"]
SeatOpenCause = Literal["player", "left_server", "timeout", "vote", "moderator"]
Loss = Literal["forfeited", "timed_out", "skipped", "seat_opened", "seat_taken"]


@dataclass(frozen=True, slots=True)
class LobbyCard:
    guests: Sequence[UserId] = ()  # to be pinged


@dataclass(frozen=True, slots=True)
class Invitation:
    guests: Sequence[UserId]
    to: InvitedTo
    deferred: bool = False  # it waits until they are awake


@dataclass(frozen=True, slots=True)
class TurnBoard:
    turn_seq: int
    turns: int  # played before it
    first_news: int | None = None  # once posted: the first turn that it reports


@dataclass(frozen=True, slots=True)
class Ending:
    part: Literal["scoring", "chart", "ranking"]


@dataclass(frozen=True, slots=True)
class Reminder:
    turn_seq: int
    why: ReminderCause
    by: int | None = None  # the seat that nudges


@dataclass(frozen=True, slots=True)
class TimeUp:
    """The time-out takes effect when this is delivered."""

    turn_seq: int


@dataclass(frozen=True, slots=True)
class Alert:
    """Tells someone, once they are awake, what happened to their turn or their seat."""

    loss: Loss
    seat: int
    seq: int  # of an action at which they held the seat


@dataclass(frozen=True, slots=True)
class Ballot:
    id: str


@dataclass(frozen=True, slots=True)
class ClosedBallot:
    motion: VoteKind
    subject: int | None
    outcome: VoteOutcome


@dataclass(frozen=True, slots=True)
class SeatOpened:
    seat: int
    cause: SeatOpenCause


@dataclass(frozen=True, slots=True)
class Away:
    seat: int


@dataclass(frozen=True, slots=True)
class Paused:
    pass


@dataclass(frozen=True, slots=True)
class Parked:
    cause: Literal["overdue", "unattended"]


@dataclass(frozen=True, slots=True)
class SeatEvent:
    """Something that happened once, and so stays true."""

    event: Literal["left", "forfeited", "substitute", "back", "resumed", "taken_back"]
    seat: int


@dataclass(frozen=True, slots=True)
class Abandoned:
    event: Literal["abandoned", "ended_by_moderator", "called_off"]
    seat: int | None = None  # that called it off, or abandoned it alone


@dataclass(frozen=True, slots=True)
class Moved:
    """For the channel that a game has left."""


@dataclass(frozen=True, slots=True)
class Frozen:
    pass


@dataclass(frozen=True, slots=True)
class AccessCheck:
    """Ask Discord whether the bot and the players can still use the game's channel."""


@dataclass(frozen=True, slots=True)
class Refresh:
    """Bring a game's standing messages up to date."""


@dataclass(frozen=True, slots=True)
class ResultCard:
    """The card of a game at a real table. In the outbox, it brings the card up to date."""

    result_id: ResultId


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Stands for a damaged row, so that it does not fail the rows beside it."""


# What a game's standing message can be.
Lasting = (
    LobbyCard
    | Invitation
    | TurnBoard
    | Reminder
    | TimeUp
    | Ballot
    | ClosedBallot
    | SeatOpened
    | Away
    | Paused
    | Parked
)
# What is worded from a game when its turn in the outbox comes.
ForGame = (
    LobbyCard
    | Invitation
    | TurnBoard
    | Ending
    | Reminder
    | TimeUp
    | Alert
    | Ballot
    | SeatOpened
    | Away
    | Paused
    | Parked
    | SeatEvent
    | Abandoned
    | Moved
    | AccessCheck
)
Notice = ForGame | ClosedBallot | Frozen | Refresh | ResultCard | Unreadable
