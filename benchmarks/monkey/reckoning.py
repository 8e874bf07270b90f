"""For how long each player could have moved, counted apart from the bot's clocks."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.monkey.messages import controls
from benchmarks.monkey.quiet import SLICE, QuietHours, is_quiet, quiet_hours
from benchmarks.monkey.tables import HOUR, Game
from benchmarks.monkey.world import World


@dataclass
class Turn:
    game: Game  # as it was last seen
    began: int
    player: int | None = None
    quiet: QuietHours | None = None
    away_until: int = 0
    posted: bool = False
    seconds: int = 0  # in which the player could move
    exact: bool = True  # False after a block, since the bot may take a while to see it end
    could_last_move: int = 0
    last_warned: int = 0
    back_at: int = 0  # when a stop last ended that lasted an hour or more without a warning

    @property
    def limit(self) -> int | None:
        """The seconds allowed. Where a time-out costs something, the bot may have added grace."""
        clock = self.game.clock
        costs = self.game.setup["on_timeout"] != "ping" or self.game.up.state != "seated"
        if clock["allowance"] is None or not costs:
            return clock["allowance"]
        return max(clock["allowance"], clock["grace"], clock["away_grace"])

    def waking_spans(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The parts of a time in which the player is neither away nor in quiet hours."""
        start = max(start, self.away_until)
        while start < end:
            stop = min(end, start - start % SLICE + SLICE) if self.quiet else end
            if not is_quiet(self.quiet, start):
                yield start, stop
            start = stop

    def moment_of(self, seconds: int, now: int) -> int:
        """When the player will have had so many seconds, if nothing else stops the clock."""
        to_go = seconds - self.seconds
        for start, stop in self.waking_spans(now, sys.maxsize) if to_go > 0 else ():
            if to_go < stop - start:
                return start + to_go
            to_go -= stop - start
        return now


class Reckoning:
    def __init__(self, world: World) -> None:
        self._world = world
        self.turns: dict[str, Turn] = {}  # by game

    def follow_games(self) -> list[Turn]:
        """Catch up with the tables. Return the turns that have ended."""
        before, self.turns, now = self.turns, {}, self._world.now
        for game in self._world.tables.with_status("playing"):
            if game.id in before and before[game.id].game.turn_seq == game.turn_seq:
                turn = before.pop(game.id)
            else:
                turn = Turn(game, now, away_until=game.up.away_until, could_last_move=now)
            self._follow(turn, game)
            self.turns[game.id] = turn
        return list(before.values())

    def let_pass(self, start: int, end: int) -> None:
        """Nothing changes in this time, except that nights and holidays begin and end."""
        for turn in self.turns.values():
            if self._is_blocked(turn.game):
                turn.exact = False
            elif turn.posted and not turn.game.stopped and not self._world.offline:
                for since, until in turn.waking_spans(start, end):
                    if since - max(turn.could_last_move, turn.last_warned) >= HOUR:
                        turn.back_at = since
                    turn.seconds += until - since
                    turn.could_last_move = until

    def _follow(self, turn: Turn, game: Game) -> None:
        seat, world = game.up, self._world
        if seat.user_id not in (None, turn.player):
            turn.player = seat.user_id
            turn.quiet = (
                None if game.realtime else quiet_hours(world.tables.people.get(turn.player))
            )
        if seat.away_until != turn.game.up.away_until:
            overdue = turn.limit is not None and game.clock["used"] >= turn.limit
            turn.away_until = min(turn.away_until, seat.away_until) if overdue else seat.away_until
        board = controls(world.card(game))
        turn.posted |= any(c.game_id == game.id and c.turn == game.turn_seq for c in board)
        has_left = seat.user_id is not None and world.member(seat.user_id) is None
        turn.exact &= not (world.outage or has_left or self._is_blocked(game))
        turn.game = game

    def _is_blocked(self, game: Game) -> bool:
        world, channel_id, player = self._world, game.channel_id, game.up.user_id
        if world.is_failing(game) or not world.bot_may_post(channel_id):
            return True
        # Discord does not tell the bot who leaves the server, so their clock may run on.
        return world.member(player) is not None and not world.can_view(player, channel_id)
