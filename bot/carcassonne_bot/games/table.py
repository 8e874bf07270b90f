"""One game, loaded for a moment: what the rules of lobbies, turns, clocks and votes act on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from carcassonne_bot.games.history import History
from carcassonne_bot.games.timing import running_time
from carcassonne_bot.model import refusals
from carcassonne_bot.model.game import GameState
from carcassonne_bot.model.ids import NOBODY, UserId
from carcassonne_bot.model.log import ActionCause, LoggedAction
from carcassonne_bot.model.notices import (
    Alert,
    AlertReason,
    Ballot,
    ClosedBallot,
    Notice,
    RenameThread,
    VoteOutcome,
)
from carcassonne_bot.model.outbox import Destination
from carcassonne_bot.model.person import Person
from carcassonne_bot.model.place import Hold
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.seat import FormerHolder, Seat
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.model.vote import Vote, VoteKind
from carcassonne_engine import Game, Position


@dataclass(slots=True)
class Table:
    """Changes stay in memory until the manager saves them together, in one transaction."""

    state: GameState
    history: History | None  # None until play starts, and in a summary
    people: dict[UserId, Person]
    now: int
    outages: Sequence[running_time.Span]
    new_actions: list[LoggedAction] = field(default_factory=list)
    new_former_holders: list[FormerHolder] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    revised_notices: list[tuple[Notice, Notice]] = field(default_factory=list)  # old and new
    hold_when_loaded: Hold | None = None

    @property
    def destination(self) -> Destination:
        return Destination(self.state.id, self.state.guild_id, self.state.channel_id)

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def seats(self) -> list[Seat]:
        return self.state.seats

    @property
    def played(self) -> History:
        if self.history is None:
            raise Refused(refusals.NotStarted())
        return self.history

    @property
    def game(self) -> Game:
        return self.played.game

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def current(self) -> Seat:
        if self.history is None and self.state.current_seat is not None:  # a summary
            return self.seats[self.state.current_seat]
        return self.seats[self.position.seat]

    @property
    def current_person(self) -> Person:
        """The settings of whoever is up; the defaults for a computer or a vacant seat."""
        return self.people.get(self.current.user_id or NOBODY, Person(NOBODY))

    @property
    def people_seated(self) -> list[Seat]:
        """The seats whose players are people, and taking part."""
        return [s for s in self.seats if s.user_id is not None and s.state == "seated"]

    @property
    def is_practice(self) -> bool:
        """Whether it began with the moves of another game. Such a game has no result."""
        return "borrowed" in self.played.causes

    def is_turn(self, turn_seq: int) -> bool:
        """Whether the turn that began at this `seq` is the one being played."""
        return self.state.status == "playing" and self.state.turn_seq == turn_seq

    def player_of_turn(self, turn_seq: int) -> Seat:
        """The seat that was up in that turn, with the player who held it then."""
        log = self.played.log
        seat = log[turn_seq].seat_up if turn_seq < len(log) else self.position.seat
        return self.seats_at(turn_seq + 1)[seat]

    def vote(self, vote_id: str) -> Vote | None:
        return next((vote for vote in self.state.votes if vote.id == vote_id), None)

    def seats_at(self, seq: int) -> list[Seat]:
        """The seats with the players who held them at an action of the log."""
        seats = list(self.seats)
        for seat, until_seq, user_id, name in reversed(self.state.former_holders):
            if seq <= until_seq:
                seats[seat] = replace(seats[seat], user_id=user_id, name=name, computer=None)
        return seats

    def position_after(self, turns: int) -> Position:
        return self.played.position_after(turns)

    def require_playing(self) -> None:
        if self.state.status != "playing":
            raise Refused(
                refusals.NotStarted() if self.state.status == "lobby" else refusals.GameOver()
            )

    def player(self, user_id: UserId) -> Seat:
        """Someone's seat in a game that is being played."""
        self.require_playing()
        seat = self.state.seat_of(user_id)
        if seat is None:
            raise Refused(refusals.NotAPlayer())
        return seat

    def require_turn(self, turn_seq: int) -> None:
        if turn_seq != self.state.turn_seq:
            raise Refused(refusals.OldTurn(self.state.link))

    def log(
        self,
        kind: Literal["move", "leave", "takeback", "substitute"],
        seat: Seat,
        cause: ActionCause,
        detail: Any = None,
    ) -> None:
        """Apply an action just as a replay will, and add it to the log."""
        action = LoggedAction(self.state.seq + 1, kind, seat.seat, detail, cause, "", self.now)
        self.history = self.played.after(action)
        self.new_actions.append(action._replace(digest=self.game.digest()))
        self.state.seq = action.seq

    def forget_names(self) -> None:
        """For wording a message without them. Never save a table after this."""
        for seat in self.seats:
            seat.name = ""
        self.state.guest_names = {}
        self.state.former_holders = [each._replace(name="") for each in self.state.former_holders]

    def tell(self, notice: Notice) -> None:
        """Queue a notice for the outbox, once."""
        if notice not in self.notices:
            self.notices.append(notice)

    def rename_thread(self) -> None:
        """The players have changed. Only a thread that the bot named follows them."""
        if self.state.posted.thread_name is not None:
            self.tell(RenameThread())

    def alert(self, loss: AlertReason, seat: Seat) -> None:
        if seat.user_id is not None:
            self.tell(Alert(loss, seat.seat, self.state.seq))

    def close_votes(self, outcome: VoteOutcome, *kinds: VoteKind) -> None:
        for vote in [vote for vote in self.state.votes if vote.kind in kinds]:
            self.state.votes.remove(vote)
            closed = ClosedBallot(vote.kind, vote.subject, outcome)
            self.revised_notices.append((Ballot(vote.id), closed))
