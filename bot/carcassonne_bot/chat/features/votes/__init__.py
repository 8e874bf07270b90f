"""What the table decides together, and games that are paused or parked."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.votes import ballots, motions
from carcassonne_bot.chat.features.votes.ballots import (
    ballot,
    closed_ballot,
    post_ballot,
    replaced_ballot,
    vote_news,
)
from carcassonne_bot.chat.features.votes.motions import ShowMotions, explain_vote_refusal
from carcassonne_bot.chat.features.votes.pauses import Resume, parked_notice, paused_notice, resume

__all__ = [
    "FEATURE",
    "Resume",
    "ShowMotions",
    "ballot",
    "closed_ballot",
    "explain_vote_refusal",
    "parked_notice",
    "paused_notice",
    "post_ballot",
    "replaced_ballot",
    "resume",
    "vote_news",
]

FEATURE = Feature(
    commands=[motions.call_vote],
    handlers=[
        on(ShowMotions, motions.show_motions),
        on(motions.ProposeVote, motions.choose_motion),
        on(ballots.CastVote, ballots.cast, aside=True),
        on(Resume, resume),
    ],
    in_direct_messages=True,
)
