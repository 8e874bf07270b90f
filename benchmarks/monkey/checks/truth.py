"""No standing message is untrue.

While what a message claims holds, its details must agree with the tables. Once it does not, the
message must have lost the controls and changed its words, or be gone.
"""

from benchmarks.monkey.checks.claims import Claim, claim_of
from benchmarks.monkey.reckoning import Reckoning
from benchmarks.monkey.steps import label
from benchmarks.monkey.world import World


class TruthCheck:
    def __init__(self, world: World, reckoning: Reckoning) -> None:
        self._world, self._reckoning = world, reckoning
        self._claims: dict[int, Claim] = {}  # by message
        self._words: dict[int, str] = {}  # of each when it was last true

    def check(self) -> None:
        for message in self._world.new_posts:
            if claim := claim_of(self._world, self._reckoning, message):
                self._claims[message.id], self._words[message.id] = claim, message.content
        for message_id, claim in list(self._claims.items()):
            if not self._still_stands(claim):
                del self._claims[message_id], self._words[message_id]

    def _still_stands(self, claim: Claim) -> bool:
        """False once there is nothing more to check: it is deleted, withdrawn or reported."""
        message = claim.message
        if not self._world.message(message.channel_id, message.id):
            return False
        reworded = message.content != self._words[message.id]
        if reworded and not claim.is_made() and not claim.counts_down():
            return False
        if claim.holds():
            self._words[message.id], untruth = message.content, claim.wrong_detail()
        else:
            untruth = "it no longer holds"
        if not untruth or self._is_excused(claim):
            return True
        text = f"{untruth}, in {label(message.channel_id)}: {message.content[:300]!r}"
        self._world.report.fault(f"untrue_{claim.kind}", text, about=message.id)
        return False

    def _is_excused(self, claim: Claim) -> bool:
        """The bot cannot edit there, or could not and is waiting to try again."""
        world, channel_id = self._world, claim.message.channel_id
        if not world.bot_can_post(channel_id) or world.is_archived(channel_id):
            return True
        return bool(world.tables.retries(channel_id, claim.control.game_id))
