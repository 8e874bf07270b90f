"""One game as the bot keeps it between turns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from carcassonne_bot.model.clock import TurnClock
from carcassonne_bot.model.place import Hold, Place
from carcassonne_bot.model.seat import FormerHolder, Seat
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.model.vote import Vote
from carcassonne_engine.rules import RULES_VERSION

Status = Literal["lobby", "playing", "finished", "abandoned"]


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
