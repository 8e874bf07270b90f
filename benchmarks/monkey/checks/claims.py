"""What a message claims, told by its controls and timestamps, and whether that is so."""

from dataclasses import dataclass
from types import SimpleNamespace

from simcord.backend.models import Message

from benchmarks.monkey.messages import PLACING, Control, controls, countdowns, has_link, timestamps
from benchmarks.monkey.reckoning import Reckoning
from benchmarks.monkey.tables import Game
from benchmarks.monkey.world import World

_DRIFT = 5  # seconds by which a deadline may be out before the bot edits it


@dataclass
class Claim:
    world: World
    reckoning: Reckoning
    message: Message
    control: Control

    kind = ""
    verbs = ()  # of the controls that mark it
    status = "playing"

    @property
    def game(self) -> Game | None:
        game = self.world.tables.games.get(self.control.game_id)
        return game if game and game.status == self.status else None

    def is_made(self) -> bool:
        """Whether the message still has the marks of it."""
        return bool(controls(self.message, *self.verbs))

    def holds(self) -> bool:
        return self.game is not None

    def wrong_detail(self) -> str | None:
        """Asked only while it holds."""
        return None

    def counts_down(self) -> bool:
        return any(moment > self.world.now for moment in countdowns(self.message.content))

    def _wrong_names(self, required: set, allowed: set) -> str | None:
        text = self.message.content
        for person in self.world.everyone:
            named = person.name in text or person.mention in text
            if named and person.id not in allowed:
                return f"it names {person.name}"
            if not named and person.id in required:
                return f"it leaves out {person.name}"
        return None


class CallToTurn(Claim):
    """A board or a reminder."""

    kind, verbs = "turn", (*PLACING, "snooze")

    def holds(self) -> bool:
        return super().holds() and self.game.turn_seq == self.control.turn

    def wrong_detail(self) -> str | None:
        if self.game.stopped:
            return "it counts down in a game that is stopped" if self.counts_down() else None
        if controls(self.message, "resume"):
            return "it offers to resume a game that is running"
        return self._wrong_deadline()

    def _wrong_deadline(self) -> str | None:
        game, now, stated = self.game, self.world.now, countdowns(self.message.content)
        turn, real = self.reckoning.turns[game.id], game.deadline
        is_reckoned = turn.exact and game.up.user_id and turn.limit is not None
        if is_reckoned:
            real = turn.moment_of(turn.limit, now)
        if real is None or real <= now or (not stated and self.message.id != game.message_id):
            return None
        earliest = latest = real
        if game.clock["counted_at"] <= self.world.online_since:  # not saved since the bot was down
            leeway = (real - turn.began) // 100
            earliest -= leeway
            if is_reckoned:  # the leeway is on the clock, which skips nights
                earliest = min(earliest, turn.moment_of(turn.limit - leeway, now))
            else:  # the stored deadline lacks the outage, which an edit since then has added
                latest += leeway
        if any(earliest - _DRIFT <= moment <= latest + _DRIFT for moment in stated):
            return None
        return f"the deadline is {real}, in {real - now} s, and stored as {game.deadline}"


class LobbyCard(Claim):
    kind, verbs, status = "lobby", ("join",), "lobby"

    def wrong_detail(self) -> str | None:
        seated = {seat.user_id for seat in self.game.seats}
        return self._wrong_names(seated, seated.union(self.game.invited))


class Ballot(Claim):
    kind, verbs = "ballot", ("vote",)

    def holds(self) -> bool:
        return super().holds() and self._vote() is not None

    def wrong_detail(self) -> str | None:
        seats, vote = self.game.seats, self._vote()
        voters = {seat.user_id for seat in seats if seat.state == "seated"}
        concerned = [seats[n] for n in (vote["proposer"], vote["subject"]) if n is not None]
        others = {user_id for seat in concerned for user_id in (seat.user_id, seat.vacated_by)}
        return self._wrong_names(voters, voters | others)

    def _vote(self) -> dict | None:
        return next((v for v in self.game.votes if v["id"] == self.control.arguments[0]), None)


class OpenSeat(Claim):
    kind, verbs = "open_seat", ("sit",)

    def holds(self) -> bool:
        seat = int(self.control.arguments[0])
        return super().holds() and self.game.seats[seat].state in ("open", "vacant")


class Pause(Claim):
    """Or a parking."""

    kind, verbs = "pause", ("resume",)

    def holds(self) -> bool:
        return super().holds() and self.game.stopped


class ResultCard(Claim):
    kind, verbs = "result", ("confirm_result", "dispute_result")

    def holds(self) -> bool:
        return bool(self._results())

    def wrong_detail(self) -> str | None:
        (result,) = self._results()
        waits = result.number is None and not result.disputed
        return "it no longer waits for a witness" if self.counts_down() and not waits else None

    def _results(self) -> list[SimpleNamespace]:
        result_id = self.control.arguments[0]
        return self.world.tables.rows("SELECT * FROM results WHERE id = ?", result_id)


class Invitation(Claim):
    kind, status = "invitation", "lobby"

    def is_made(self) -> bool:
        return has_link(self.message)


class Holiday(Claim):
    kind = "away"

    def is_made(self) -> bool:
        return any(moment > self.world.now for moment in timestamps(self.message.content))

    def holds(self) -> bool:
        stated = timestamps(self.message.content)
        seats = [seat for seat in self.game.seats if seat.state != "left"] if self.game else []
        return self.is_made() and any(seat.away_until in stated for seat in seats)


def claim_of(world: World, reckoning: Reckoning, message: Message) -> Claim | None:
    for kind in (CallToTurn, LobbyCard, Ballot, OpenSeat, Pause, ResultCard):
        if found := controls(message, *kind.verbs):
            return kind(world, reckoning, message, found[0])
    if not controls(message) and (game_id := world.posted_for.get(message.id)):
        for kind in (Invitation, Holiday):
            claim = kind(world, reckoning, message, Control("", game_id, 0, [], {}))
            if claim.is_made() and claim.holds():
                return claim
    return None
