"""What the table decides together, and resuming a game."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.votes import commands, screens
from carcassonne_bot.chat.features.votes.commands import resume
from carcassonne_bot.chat.features.votes.explanations import explain_vote_refusal
from carcassonne_bot.chat.features.votes.screens import (
    REPLACED_BALLOT,
    Resume,
    ballot,
    closed_ballot,
    parked_notice,
    paused_notice,
    post_ballot,
    vote_news,
)

__all__ = [
    "FEATURE",
    "REPLACED_BALLOT",
    "Resume",
    "ballot",
    "closed_ballot",
    "explain_vote_refusal",
    "parked_notice",
    "paused_notice",
    "post_ballot",
    "resume",
    "vote_news",
]

FEATURE = Feature(
    commands=[commands.call_vote],
    handlers=[
        on(screens.ProposeVote, commands.choose_motion),
        on(screens.CastVote, commands.cast, aside=True),
        on(screens.Resume, commands.resume),
    ],
)
