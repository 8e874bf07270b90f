"""The games and seasons of one trial."""

from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.stand_in import seasons
from benchmarks.stand_in.players import Match
from benchmarks.stand_in.seasons import Contest

_SEASONS_AT_ONCE = 2


@dataclass
class Games:
    database: Path
    matches: list[Match] = field(default_factory=list)
    voting: list[Match] = field(default_factory=list)  # games in which people only vote
    long_reviews: list[Match] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    unpaired: set[str] = field(default_factory=set)  # seasons that were seen so

    @property
    def running(self) -> list[Contest]:
        return [each for each in self.contests if each.has_begun and not each.champions]

    @property
    def in_seasons(self) -> list[Match]:
        return [match for contest in self.contests for match in contest.matches]

    def begin_seasons(self) -> None:
        waiting = [contest for contest in self.contests if not contest.has_begun]
        for contest in waiting[: _SEASONS_AT_ONCE - len(self.running)]:
            contest.begin(self.database)

    async def check_pairings(self) -> None:
        if running := self.running:
            unpaired = await seasons.unpaired(self.database, running)
            self.unpaired.update(contest.season_id for contest in unpaired)

    def unreviewed(self) -> list[Match]:
        wanted = self.long_reviews + self.in_seasons
        return [match for match in wanted if not match.review_opened and match.over]
