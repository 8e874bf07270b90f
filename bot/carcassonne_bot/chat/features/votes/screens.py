"""Calling a vote, and its ballot in the channel."""

from __future__ import annotations

from collections.abc import Container
from typing import Literal, assert_never

from carcassonne_bot.chat.core.controls import Control, button, main_button
from carcassonne_bot.chat.core.delivery import Delivery
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.games import deliveries, votes
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.model import notices
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import MessageId, UserId
from carcassonne_bot.model.notices import ClosedBallot, VoteOutcome
from carcassonne_bot.model.vote import Vote, VoteKind
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import capitalised, relative
from carcassonne_bot.text.locale import Locale


class Resume(Control, verb="resume"):
    game: GameRef


class ProposeVote(Control, verb="propose"):
    game: GameRef
    motion: VoteKind


class CastVote(Control, verb="vote"):
    game: GameRef
    vote_id: str
    choice: Literal["yes", "no"]


async def post_ballot(delivery: Delivery, notice: notices.Ballot) -> Receipt:
    table, vote = delivery.table, delivery.table.vote(notice.id)
    if vote is None or vote.id in table.state.posted.ballots:
        return Receipt()
    awake = reminders.players_awake(table) if vote.pings else []
    message = await delivery.sender.send(ballot(delivery.tr, table, vote, awake))
    return delivery.receipt(
        message,
        notice,
        lambda table: deliveries.vote_posted(table, notice.id, MessageId(message.id)),
    )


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
REPLACED_BALLOT = Screen("-# 🗳️ This ballot is closed.")
_OUTCOMES: dict[VoteOutcome, str] = {
    "passed": "passed",
    "failed": "did not pass",
    "lapsed": "lapsed after 48 hours",
    "moot": "is off, as the game has moved on",
}


def motions(tr: Locale, table: Table) -> Screen:
    """Only those that can be voted on now."""
    kinds = votes.open_motions(table)
    buttons = [button(MOTIONS[kind][0], ProposeVote(table.state.ref, kind)) for kind in kinds]
    stopped = table.state.paused or table.state.parked
    resume = [main_button("Resume the game", Resume(table.state.ref))] if stopped else []
    text = lines(
        "What should the table decide?",
        [f"- **{name}**: {about}" for kind, (name, about) in MOTIONS.items() if kind in kinds],
        None
        if "skip" in kinds or table.state.paused
        else "-# A player can be skipped once they are overdue.",
    )
    return Screen(text, [buttons, resume])


def called(tr: Locale, table: Table, kind: VoteKind) -> Screen:
    if any(vote.kind == kind for vote in table.state.votes):
        return Screen("Your vote is in. The others can vote in the channel.")
    return Screen("Done: no more votes were needed.")


def ballot(tr: Locale, table: Table, vote: Vote, awake: Container[UserId] = ()) -> Screen:
    """It pings those who are awake and have yet to vote."""
    voters = votes.voters(table, vote)
    waiting = [seat for seat in voters if seat.seat not in vote.yes + vote.no]
    pings = [seat.user_id for seat in waiting if seat.user_id and seat.user_id in awake]
    sides = {
        "For": [seat for seat in voters if seat.seat in vote.yes],
        "Against": [seat for seat in voters if seat.seat in vote.no],
    }
    motion = _motion(tr, table, vote.kind, vote.subject)
    text = lines(
        f"🗳️ {names.who(tr, table.seats[vote.proposer])} asks: **{motion}?**",
        "The tile drawn after it has been seen, and will come again."
        if vote.kind == "takeback"
        else None,
        [f"{side}: {names.everyone_of(tr, seats)}" for side, seats in sides.items() if seats],
        f"Yet to vote: {tr.all_of(names.addressed(tr, seat, pings) for seat in waiting)}",
        f"-# {votes.needed(table, vote)} of the {len(voters)} voters must say yes."
        f" Lapses {relative(vote.expires_at)}.",
    )
    buttons = [
        main_button("Yes", CastVote(table.state.ref, vote.id, "yes")),
        button("No", CastVote(table.state.ref, vote.id, "no")),
    ]
    return Screen(text, [buttons], pings=pings, lasting=True)


def closed_ballot(tr: Locale, table: Table, vote: ClosedBallot) -> Screen:
    motion = capitalised(_motion(tr, table, vote.motion, vote.subject))
    return Screen(f"🗳️ {motion}? The vote {_OUTCOMES[vote.outcome]}.")


def _motion(tr: Locale, table: Table, kind: VoteKind, seat: int | None) -> str:
    subject = "" if seat is None else names.who(tr, table.seats[seat])
    return {
        "pause": "pause the game",
        "skip": f"skip {subject} with a cautious move",
        "open_seat": f"open the seat of {subject} to a substitute",
        "takeback": f"take back the last move of {subject}",
        "abandon": "abandon the game, with no result",
    }[kind]


def resumed(tr: Locale, table: Table) -> Screen:
    return Screen(f"The game in {names.channel(table.state)} is running again.")


_WHY_PARKED = {
    "overdue": "this turn is 14 days overdue",
    "unattended": "nobody has moved for a whole round",
}


def paused_notice(tr: Locale, table: Table, *, replaced: bool = False) -> Screen:
    if replaced or not (table.state.is_active and table.state.paused):
        return Screen("-# ⏸️ The game was paused for a while.")
    resume = main_button("Resume", Resume(table.state.ref))
    return Screen("⏸️ The game is paused, and the clock with it.", [[resume]], lasting=True)


def parked_notice(
    tr: Locale, table: Table, notice: notices.Parked, *, replaced: bool = False
) -> Screen:
    if replaced or not (table.state.is_active and table.state.parked):
        return Screen("-# 💤 The game was parked for a while.")
    text = (
        f"💤 I have parked this game, as {_WHY_PARKED[notice.cause]}. It waits, without"
        " pings. Any player can wake it here, or from `/carcassonne games`."
    )
    return Screen(text, [[main_button("Resume", Resume(table.state.ref))]], lasting=True)


VoteNews = notices.Resumed | notices.TakenBack | notices.Abandoned


def vote_news(tr: Locale, table: Table, notice: VoteNews) -> Screen:
    who = None if notice.seat is None else names.who(tr, table.seats[notice.seat])
    match notice:
        case notices.Resumed():
            return Screen(f"▶️ {who} has resumed the game.")
        case notices.TakenBack():
            return Screen(f"↩️ The last move of {who} is taken back.")
        case notices.Abandoned() if who:
            return Screen(f"{who} has abandoned this game. It has no result.")
        case notices.Abandoned():
            return Screen("This game was abandoned by everyone's vote. It has no result.")
        case _:
            assert_never(notice)
