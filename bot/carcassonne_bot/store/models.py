"""What is stored about games and people. Times are UTC seconds since 1970."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple

from carcassonne_engine import Rules
from carcassonne_engine.computer import Level
from carcassonne_engine.rules import RULES_VERSION

Status = Literal["lobby", "playing", "finished", "abandoned"]
Colour = Literal["red", "blue", "yellow", "black", "white", "pink"]
OnTimeout = Literal["ping", "move", "forfeit"]
VoteKind = Literal["pause", "skip", "open_seat", "takeback", "abandon"]

# Why the bot cannot post in a game's channel, which stops its clock.
Hold = Literal[
    "forbidden",  # it lacks a permission
    "locked",  # the thread is locked
    "gone",  # the channel is deleted, or the server has removed the bot
    "unreachable",  # Discord is failing, or the server is unavailable
    "rejected",  # a bug: the message cannot be made, or Discord finds it malformed
    "frozen",  # the game does not replay as stored
]

# open: a substitute may take it, and its player may still come back.
# vacant: its player gave it up. left: it is out of the game.
SeatState = Literal["seated", "open", "vacant", "left"]

Cause = Literal["player", "plan", "computer", "timeout", "vote", "moderator"]
PlanDropped = Literal["other_tile", "illegal", "board_changed", "takeback"]


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that a lobby agrees on."""

    rules: Rules = field(default_factory=Rules)
    move_limit: int | None = 24 * 3600
    bank: int | None = None  # of a chess clock; never together with a move limit
    increment: int = 0
    on_timeout: OnTimeout = "ping"
    aids: bool = True
    plans: bool = True
    away: bool = True
    pauses: bool = True
    takebacks: bool = True
    two_players: bool = False

    @classmethod
    def from_json(cls, raw: dict[str, Any]) -> Setup:
        return replace(cls(**raw), rules=Rules.from_json(raw["rules"]))

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"rules": self.rules.to_json()}


class QuietHours(NamedTuple):
    zone: str
    start: int  # minutes after local midnight
    end: int


@dataclass(slots=True)
class Person:
    """Settings that hold in all of someone's games."""

    user_id: int
    zone: str | None = None
    quiet_from: int | None = None
    quiet_to: int | None = None
    remind_every: int | None = None  # None for growing intervals, 0 for no reminders
    direct_messages: bool = False
    away_until: int = 0
    welcomed: bool = False

    @property
    def quiet_hours(self) -> QuietHours | None:
        if self.zone is None or self.quiet_from is None or self.quiet_to is None:
            return None
        return QuietHours(self.zone, self.quiet_from, self.quiet_to)


@dataclass(slots=True)
class TurnClock:
    """The clock of the present turn. *Running* seconds are those in which it was not stopped."""

    allowance: int | None = None
    used: int = 0  # running seconds up to `counted_at`
    counted_at: int = 0
    announced: bool = False
    quiet: QuietHours | None = None  # as they were when the turn began
    away_until: int = 0
    grace: int = 0  # running seconds before which the turn does not time out
    away_grace: int = 0  # the same, for the end of a holiday; an early return gives it up
    overdue_at: int | None = None
    warned_at: int | None = None  # when the last call was sent
    warned_used: int = 0  # running seconds by then
    warning_delivered: bool = False
    timing_out: bool = False  # the time-out is waiting to be announced
    checked_at: int = 0  # when Discord was last asked whether the player can move
    checked_used: int = 0  # running seconds up to which they are known to have been able to
    pinged: bool = False
    reminded_to: int = 0  # running seconds whose reminders have been dealt with
    snoozed_until: int | None = None
    nudged_at: int | None = None
    woken_at: int = 0  # running seconds at which the game was last woken from parking
    for_nobody: bool = False  # whether it began while the seat was vacant
    reposts: int = 0  # of a deleted board or lobby card
    motions: list[VoteKind] = field(default_factory=list)  # that the table has been pinged for
    auto_move: Cause | None = None  # why a cautious move is to be played


@dataclass(slots=True)
class Plan:
    """A move queued for a tile that is expected."""

    tile: str
    move: list[Any]  # placement and action, as in a game record
    turns: int  # played when it was planned


@dataclass(slots=True)
class Seat:
    seat: int
    user_id: int | None
    name: str
    colour: Colour
    computer: Level | None = None
    state: SeatState = "seated"
    agreed: bool = True
    agreed_at: int = 0
    founder_id: int | None = None  # who began the game here, and answers for it in the ratings
    founder_name: str = ""
    vacated_by: int | None = None  # whose name a vacant seat still shows, so that it can be erased
    bank: int = 0
    away_left: int = 0
    away_until: int = 0
    auto_moves: int = 0  # in a row
    replies: int = 0
    reply_seconds: int = 0
    plan: Plan | None = None
    plan_dropped: PlanDropped | None = None
    locked_out: bool = False  # its player cannot view the game's channel


class FormerHolder(NamedTuple):
    """Someone who held a seat before its present player."""

    seat: int
    until_seq: int  # the last action of their time
    user_id: int | None  # None if erased or unknown
    name: str


@dataclass(slots=True)
class Vote:
    id: str
    kind: VoteKind
    proposer: int
    subject: int | None  # the seat to be skipped or opened, or whose move is taken back
    expires_at: int
    yes: list[int]
    no: list[int]
    pings: bool = True
    message_id: int | None = None

    def withdraw(self, seat: int) -> None:
        self.yes, self.no = ([s for s in side if s != seat] for side in (self.yes, self.no))


class Place(NamedTuple):
    """A channel or thread."""

    guild_id: int
    channel_id: int
    parent_id: int | None = None  # of a thread
    private: bool = False


@dataclass(slots=True)
class GameRow:
    id: str
    guild_id: int
    channel_id: int
    parent_id: int | None
    private: bool
    setup: Setup
    host_id: int | None
    created_at: int
    status: Status = "lobby"
    rules_version: int = RULES_VERSION
    deck: tuple[str, ...] = ()
    invited: list[int] = field(default_factory=list)
    guest_names: dict[int, str] = field(default_factory=dict)
    invite_only: bool = False
    revision: int = 0  # of the setup, so that nobody agrees to rules they have not seen
    rated: bool = False
    started_at: int | None = None
    ended_at: int | None = None
    lapses_at: int | None = None
    seq: int = 0  # of the last action
    turn_seq: int = 0  # at which the present turn began
    current_seat: int | None = None
    deadline: int | None = None
    clock: TurnClock = field(default_factory=TurnClock)
    votes: list[Vote] = field(default_factory=list)
    paused: bool = False
    parked: bool = False
    hold: Hold | None = None
    unattended: int = 0  # moves played on time-out since a person last did anything
    announced_turns: int = 0  # that the channel has been told of
    message_id: int | None = None  # the lobby card, or the newest board
    seats: list[Seat] = field(default_factory=list)
    former_holders: list[FormerHolder] = field(default_factory=list)  # oldest first

    @property
    def live(self) -> bool:
        return self.status in ("lobby", "playing")

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, self.parent_id, self.private)

    def seat_of(self, user_id: int) -> Seat | None:
        """The seat in which this person can still play."""
        return next((s for s in self.seats if s.user_id == user_id and s.state != "left"), None)


class ActionRow(NamedTuple):
    """One entry of a game's log. It names a seat, never a person."""

    seq: int
    kind: Literal["move", "leave", "takeback", "substitute"]
    seat: int
    detail: Any  # of a move, its placement and action; of a takeback, the turns that remain
    cause: Cause
    digest: str  # of the position afterwards
    at: int
