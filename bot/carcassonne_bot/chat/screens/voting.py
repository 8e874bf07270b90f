"""Calling a vote, and its ballot in the channel."""

from collections.abc import Container

from carcassonne_bot.chat.control_types import CastVote, ProposeVote, Resume
from carcassonne_bot.chat.controls import button, main_button
from carcassonne_bot.chat.screen import Screen, lines
from carcassonne_bot.chat.wording import names
from carcassonne_bot.chat.wording.basics import capitalised, listed, relative
from carcassonne_bot.games import votes
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import ClosedBallot, VoteOutcome
from carcassonne_bot.model.vote import Vote, VoteKind

MOTIONS: dict[VoteKind, tuple[str, str]] = {
    "pause": ("Pause the game", "a majority decides; anyone can resume"),
    "skip": ("Skip the overdue player", "a majority of the others; a cautious move is played"),
    "open_seat": (
        "Open the overdue player's seat",
        "a majority of the others",
    ),
    "takeback": ("Take back the last move", "everyone must agree"),
    "abandon": ("Abandon the game", "everyone must agree; there is no result"),
}
REPLACED = Screen("-# 🗳️ This ballot is closed.")
_OUTCOMES: dict[VoteOutcome, str] = {
    "passed": "passed",
    "failed": "did not pass",
    "lapsed": "lapsed after 48 hours",
    "moot": "is off, as the game has moved on",
}


def motions(table: Table) -> Screen:
    """Only those that can be voted on now."""
    kinds = votes.open_motions(table)
    buttons = [button(MOTIONS[kind][0], ProposeVote(table.row.ref, kind)) for kind in kinds]
    stopped = table.row.paused or table.row.parked
    resume = [main_button("Resume the game", Resume(table.row.ref))] if stopped else []
    text = lines(
        "What should the table decide?",
        [f"- **{name}**: {about}" for kind, (name, about) in MOTIONS.items() if kind in kinds],
        None
        if "skip" in kinds or table.row.paused
        else "-# A player can be skipped once they are overdue.",
    )
    return Screen(text, [buttons, resume])


def called(table: Table, kind: VoteKind) -> Screen:
    if any(vote.kind == kind for vote in table.row.votes):
        return Screen("Your vote is in. The others can vote in the channel.")
    return Screen("Done: no more votes were needed.")


def ballot(table: Table, vote: Vote, awake: Container[UserId] = ()) -> Screen:
    """It pings those who are awake and have yet to vote."""
    voters = votes.voters(table, vote)
    waiting = [seat for seat in voters if seat.seat not in vote.yes + vote.no]
    pings = [seat.user_id for seat in waiting if seat.user_id and seat.user_id in awake]
    sides = {
        "For": [seat for seat in voters if seat.seat in vote.yes],
        "Against": [seat for seat in voters if seat.seat in vote.no],
    }
    motion = _motion(table, vote.kind, vote.subject)
    text = lines(
        f"🗳️ {names.who(table.seats[vote.proposer])} asks: **{motion}?**",
        "The tile drawn after it has been seen, and will come again."
        if vote.kind == "takeback"
        else None,
        [f"{side}: {names.everyone_of(seats)}" for side, seats in sides.items() if seats],
        f"Yet to vote: {listed(names.addressed(seat, pings) for seat in waiting)}",
        f"-# {votes.needed(table, vote)} of the {len(voters)} voters must say yes."
        f" Lapses {relative(vote.expires_at)}.",
    )
    buttons = [
        main_button("Yes", CastVote(table.row.ref, vote.id, "yes")),
        button("No", CastVote(table.row.ref, vote.id, "no")),
    ]
    return Screen(text, [buttons], pings=pings, lasting=True)


def closed(table: Table, vote: ClosedBallot) -> Screen:
    motion = capitalised(_motion(table, vote.motion, vote.subject))
    return Screen(f"🗳️ {motion}? The vote {_OUTCOMES[vote.outcome]}.")


def _motion(table: Table, kind: VoteKind, seat: int | None) -> str:
    subject = "" if seat is None else names.who(table.seats[seat])
    return {
        "pause": "pause the game",
        "skip": f"skip {subject} with a cautious move",
        "open_seat": f"open the seat of {subject} to a substitute",
        "takeback": f"take back the last move of {subject}",
        "abandon": "abandon the game, with no result",
    }[kind]
