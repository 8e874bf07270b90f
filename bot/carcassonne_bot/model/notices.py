"""What the bot has to say or do on Discord. A notice is worded and drawn when it is sent."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from carcassonne_bot.model.ids import ChannelId, GameId, MessageId, ResultId, UserId
from carcassonne_bot.model.season import SeasonEvent, SeasonId, Seed
from carcassonne_bot.model.value import Value
from carcassonne_bot.model.vote import VoteKind

VoteOutcome = Literal["passed", "failed", "lapsed", "moot"]
InvitedTo = Literal["join", "agree", "be_ready"]
HostTopic = Literal["joined", "complete", "lapsing", "declined"]
ReminderCause = Literal["turn", "clock", "last_call", "nudge"]
SeatOpenCause = Literal["player", "left_server", "timeout", "vote", "moderator"]
AlertReason = Literal["forfeited", "timed_out", "skipped", "seat_opened", "seat_taken"]


class LobbyCard(Value):
    guests: Sequence[UserId] = ()  # to be pinged


class Invitation(Value):
    guests: Sequence[UserId]
    to: InvitedTo
    deferred: bool = False  # sent later, when the guests' quiet hours or holidays are over


class HostNews(Value):
    """Tells the host of a lobby, once they are awake, what has become of it."""

    topic: HostTopic


class TurnBoard(Value):
    turn_seq: int
    turns: int  # how many turns were played before this one
    first_news: int | None = None  # once posted: the first turn that it reports


class Ending(Value):
    """One of the messages that end a finished game."""

    part: Literal["scoring", "chart", "ranking"]


class Reminder(Value):
    turn_seq: int
    why: ReminderCause
    by: int | None = None  # the seat that nudges
    direct: bool = False  # once posted: it is a direct message, with the board


class TimeUp(Value):
    """The time-out takes effect when this is delivered."""

    turn_seq: int


class Alert(Value):
    """Tells someone, once they are awake, what happened to their turn or their seat."""

    loss: AlertReason
    seat: int
    seq: int  # a point in the log at which they held the seat


class Ballot(Value):
    id: str


class ClosedBallot(Value):
    motion: VoteKind
    subject: int | None
    outcome: VoteOutcome


class SeatOpened(Value):
    seat: int
    cause: SeatOpenCause


class Away(Value):
    seat: int


class Paused(Value): ...


class Parked(Value):
    cause: Literal["overdue", "unattended"]


class Left(Value):
    seat: int
    withdrawn: bool = False  # from the season, perhaps not by their own choice


class VacantSeatForfeited(Value):
    seat: int


class SeatTaken(Value):
    seat: int


class Resumed(Value):
    seat: int


class TakenBack(Value):
    seat: int


class Abandoned(Value):
    seat: int | None = None  # set if only one person was left to vote: their seat


class CalledOff(Value):
    """A player left before everyone had moved, so the game has no result."""

    seat: int
    withdrawn: bool = False


class EndedByModerator(Value): ...


class Moved(Value):
    """Tells a game's old channel that the game has moved."""


class Frozen(Value):
    """The stored game is damaged, and has been stopped."""


class AccessCheck(Value):
    """Ask Discord whether the bot and the players can still use the game's channel."""


class RenameThread(Value):
    """Name the thread that the bot opened after the game's present players."""


class Refresh(Value):
    """Bring a game's standing messages up to date."""


class ResultCard(Value):
    """The card of a game at a real table. In the outbox, it brings the card up to date."""

    result_id: ResultId


class ClubCard(Value):
    """Post the club's card, or bring it up to date."""


class OldClubCard(Value):
    """Remove a card that has moved, or the opener of a game that was cancelled."""

    message_id: MessageId


class ArrangedGame(Value):
    """Open a thread, and start this game in it."""

    game_id: GameId
    setup: dict[str, Any]  # as JSON
    players: Sequence[tuple[UserId, str]]  # with their names, in the order of their seats
    label: str = ""
    thread_id: ChannelId | None = None  # to be used instead of a new one, if it can be
    opener_id: MessageId | None = None  # once posted: the message that the thread is opened on


class QueueLapsed(Value):
    """Tells someone, once they are awake, that no game was found for them."""

    guests: Sequence[UserId]


class ClubResult(Value):
    """A finished game's post in the results channel."""

    game_id: GameId


class SeasonCard(Value):
    """Post a season's card, or bring it up to date."""

    season_id: SeasonId


class SeasonNews(Value):
    """For a season's channel, or for one of its tables."""

    season_id: SeasonId
    event: SeasonEvent
    seeds: Sequence[Seed] = ()  # whom it is about


class Unreadable(Value):
    """Takes the place of a damaged notice, so that the others can still be read."""


# Notices whose messages are kept up to date after they are posted.
StandingNotice = (
    LobbyCard
    | Invitation
    | HostNews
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
# Notices that need their game to be loaded when they are sent.
GameNotice = (
    LobbyCard
    | Invitation
    | HostNews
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
    | Left
    | VacantSeatForfeited
    | SeatTaken
    | Resumed
    | TakenBack
    | CalledOff
    | EndedByModerator
    | Abandoned
    | Moved
    | AccessCheck
    | RenameThread
)
# Notices that belong to a server, and to no game.
ClubNotice = (
    ClubCard | OldClubCard | ArrangedGame | QueueLapsed | ClubResult | SeasonCard | SeasonNews
)
Notice = GameNotice | ClubNotice | ClosedBallot | Frozen | Refresh | ResultCard | Unreadable
