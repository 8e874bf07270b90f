"""A vote's ballot in the channel, and the news of what it decided."""

from collections.abc import Container
from typing import Literal, assert_never

from carcassonne_bot.chat.core.controls import Control, button, main_button
from carcassonne_bot.chat.core.delivery import Delivery
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.games import deliveries, votes
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.model import notices
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import MessageId, UserId
from carcassonne_bot.model.vote import Vote, VoteKind
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import relative, sentences
from carcassonne_bot.text.locale import Locale, Phrase, later

_QUESTIONS: dict[VoteKind, Phrase] = {
    "pause": later("Pause the game?"),
    "skip": later("Skip {name} with a cautious move?"),
    "open_seat": later("Open the seat of {name} to a substitute?"),
    "takeback": later("Take back the last move of {name}?"),
    "abandon": later("Abandon the game, with no result?"),
}
_OUTCOMES: dict[notices.VoteOutcome, Phrase] = {
    "passed": later("The vote passed."),
    "failed": later("The vote did not pass."),
    "lapsed": later("The vote lapsed after {time}."),
    "moot": later("The vote is off, as the game has moved on."),
}


class CastVote(Control, verb="vote"):
    game: GameRef
    vote_id: str
    choice: Literal["yes", "no"]


async def cast(request: Request, control: CastVote) -> None:
    in_favour = control.choice == "yes"
    await request.manager.change(
        control.game.id, votes.cast, request.user_id, control.vote_id, in_favour=in_favour
    )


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


def ballot(tr: Locale, table: Table, vote: Vote, awake: Container[UserId] = ()) -> Screen:
    """It pings those who are awake and have yet to vote."""
    voters = votes.voters(table, vote)
    in_favour = [seat for seat in voters if seat.seat in vote.yes]
    against = [seat for seat in voters if seat.seat in vote.no]
    waiting = [seat for seat in voters if seat.seat not in vote.yes + vote.no]
    pings = [seat.user_id for seat in waiting if seat.user_id and seat.user_id in awake]

    proposer = names.who(tr, table.seats[vote.proposer])
    question = _question(tr, table, vote.kind, vote.subject)
    text = [tr("🗳️ {name} asks: **{question}**", name=proposer, question=question)]
    if vote.kind == "takeback":
        text.append(tr("The tile drawn after it has been seen, and will come again."))
    if in_favour:
        text.append(tr("For: {names}", names=names.everyone_of(tr, in_favour)))
    if against:
        text.append(tr("Against: {names}", names=names.everyone_of(tr, against)))
    yet_to_vote = tr.all_of(names.addressed(tr, seat, pings) for seat in waiting)
    text.append(tr("Yet to vote: {names}", names=yet_to_vote))
    majority = tr.plural(
        "{needed} of {n} voter must say yes.",
        "{needed} of the {n} voters must say yes.",
        len(voters),
        needed=votes.votes_needed(table, vote),
    )
    text.append("-# " + sentences(majority, tr("Lapses {when}.", when=relative(vote.expires_at))))

    buttons = [
        main_button(tr("Yes"), CastVote(table.state.ref, vote.id, "yes")),
        button(tr("No"), CastVote(table.state.ref, vote.id, "no")),
    ]
    return Screen(lines(text), [buttons], pings=pings, lasting=True)


def closed_ballot(tr: Locale, table: Table, vote: notices.ClosedBallot) -> Screen:
    outcome = tr(_OUTCOMES[vote.outcome], time=tr.duration(votes.LIFETIME))
    return Screen("🗳️ " + sentences(_question(tr, table, vote.motion, vote.subject), outcome))


def replaced_ballot(tr: Locale) -> Screen:
    return Screen("-# " + tr("🗳️ This ballot is closed."))


def _question(tr: Locale, table: Table, kind: VoteKind, subject: int | None) -> str:
    if subject is None:
        return tr(_QUESTIONS[kind])
    return tr(_QUESTIONS[kind], name=names.who(tr, table.seats[subject]))


def vote_news(
    tr: Locale, table: Table, notice: notices.Resumed | notices.TakenBack | notices.Abandoned
) -> Screen:
    if notice.seat is None:
        return Screen(tr("This game was abandoned by everyone's vote. It has no result."))
    name = names.who(tr, table.seats[notice.seat])
    match notice:
        case notices.Resumed():
            return Screen(tr("▶️ {name} has resumed the game.", name=name))
        case notices.TakenBack():
            return Screen(tr("↩️ The last move of {name} is taken back.", name=name))
        case notices.Abandoned():
            return Screen(tr("{name} has abandoned this game. It has no result.", name=name))
        case _:
            assert_never(notice)
