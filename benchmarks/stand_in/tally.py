"""What happened in a trial, and the faults that were found."""

import time
from collections import Counter
from itertools import zip_longest

from benchmarks.stand_in import audit, evidence
from benchmarks.stand_in.games import Games
from benchmarks.stand_in.players import is_reminder, was_queued
from benchmarks.stand_in.process import (
    report_tracebacks,
)
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.world import Message, Thread

Figures = dict[str, float]

FAULTS = (
    "moves_lost",
    "moves_doubled",
    "moves_failed",
    "turns_unannounced",
    "duplicate_pings",
    "reminders_missed",
    "plans_lost",
    "votes_wrong",
    "results_wrong",
    "season_games_lost",
    "season_games_doubled",
    "pairings_missed",
    "reviews_lost",
    "reviews_doubled",
    "reviews_unfinished",
    "downtime_charged",
    "forfeits_unfair",
    "forfeits_missed",
    "tracebacks_logged",
)


class Tally:
    def __init__(self, discord: StandIn, games: Games) -> None:
        self.found: Counter[str] = Counter()
        self._discord = discord
        self._games = games
        self._events: list[evidence.Event] = []

    def note(self, event: str) -> None:
        self._events.append((time.monotonic(), event))

    def count(self, faults: Counter[str], subject: str, thread: Thread) -> None:
        if faults := +faults:
            self.found += faults
            world = self._discord.world
            evidence.report(faults, subject, thread, world, self._events, self._games.database)

    async def figures(self, last_words: list[Message | None], seconds_up: float) -> Figures:
        discord, path, in_seasons = self._discord, self._games.database, self._games.in_seasons
        matches = self._games.matches + in_seasons
        stored = await audit.read_back(path, (m.game_id for m in matches + self._games.voting))
        for match, last_word in zip_longest(matches, last_words):  # a season's games are over
            game = stored.games[match.game_id]
            faults = audit.faults(match, last_word, game) + audit.review_faults(match, game, path)
            faults["downtime_charged"] = game.seconds_charged > seconds_up
            self.count(faults, match.game_id, match.thread)
        for match in self._games.voting:
            is_wrong = audit.vote_is_wrong(match, stored.games[match.game_id])
            self.count(Counter(votes_wrong=is_wrong), match.game_id, match.thread)
        begun = [contest for contest in self._games.contests if contest.has_begun]
        for contest in begun:
            faults = contest.faults(path)
            faults["pairings_missed"] = contest.season_id in self._games.unpaired
            self.count(faults, contest.season_id, contest.channel)
        found = self.found
        found["tracebacks_logged"] = report_tracebacks(path)
        posts = [post for match in matches for post in match.thread.posts]
        return {
            "moves": sum(len(match.made) for match in matches),
            "computer_moves": sum(map(audit.computer_moves, matches)),
            "plans": sum(was_queued(press) for match in matches for press in match.plans),
            "votes": sum(len(match.voted) for match in self._games.voting),
            "reminders": sum(map(is_reminder, posts)),
            "games_finished": sum(match.over for match in matches),
            "seasons": len(begun),
            "season_games": len(in_seasons),
            "reviews": sum(match.review_opened for match in matches),
            "mishaps": discord.mishaps.total(),
            "troubles": found["troubles"],
            "gateway_resumes": discord.gateway.resumes,
            "repeats_stopped_by_nonce": discord.world.repeats_absorbed,
            **{fault: found[fault] for fault in FAULTS},
            "integrity_ok": stored.sound,
        }
