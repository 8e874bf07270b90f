"""What a game's channel and players have been told. None of it is a rule of the game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from carcassonne_bot.model.ids import MessageId
from carcassonne_bot.model.vote import VoteKind


@dataclass(slots=True)
class TurnPings:
    """The pings of the present turn."""

    pinged: bool = False  # whether the player has been pinged for this turn
    reminded_to: int = 0  # running seconds whose reminders have been dealt with
    snoozed_until: int | None = None
    nudged_at: int | None = None
    warned_at: int | None = None  # when the last call was sent
    warned_used: int = 0  # running seconds by then
    warning_delivered: bool = False
    motions: list[VoteKind] = field(default_factory=list)  # votes that have pinged the players

    def forget_warning(self) -> None:
        """The player needs a new last call before they can be timed out."""
        self.warned_at, self.warning_delivered = None, False


class ThreadName(NamedTuple):
    """The name that the bot gave a thread, so that it can tell it from one that a person gave."""

    digest: str  # not the name itself, which holds people's names
    renamed_at: int = 0


@dataclass(slots=True)
class Posted:
    """The messages that a game has posted in its channel."""

    message_id: MessageId | None = None  # the lobby card, or the newest board
    announced_turns: int = 0  # how many turns the channel has been told of
    reposts: int = 0  # of a deleted board or lobby card, in this turn
    ballots: dict[str, MessageId] = field(default_factory=dict)  # by the id of an open vote
    thread_name: ThreadName | None = None  # only the newest game of a thread has it
