"""Time charged agrees with the reckoning, and nobody is timed out early or unwarned."""

from collections import defaultdict, deque

from benchmarks.monkey.messages import controls, timestamps
from benchmarks.monkey.reckoning import Reckoning, Turn
from benchmarks.monkey.steps import label
from benchmarks.monkey.world import World

_SECONDS_TO_ACT = 20


class ClockCheck:
    def __init__(self, world: World, reckoning: Reckoning) -> None:
        self._world, self._reckoning, self._report = world, reckoning, world.report
        # When a ping with a deadline reached someone, by game and person.
        self._warnings: dict[tuple[str, int], deque[int]] = defaultdict(lambda: deque(maxlen=20))

    def check(self, ended: list[Turn]) -> None:
        self._note_warnings()
        for turn in self._reckoning.turns.values():
            if turn.game.clock["counted_at"] == self._world.now:
                self._compare(turn, turn.game.clock["used"])
        for turn in ended:
            self._check_end(turn)

    def _note_warnings(self) -> None:
        for post in self._world.new_posts:
            # One direct message may warn of several games, with a button for each.
            game_ids = {control.game_id for control in controls(post, "play")}
            game_ids.add(self._world.posted_for.get(post.id))
            for user_id in post.ping_user_ids:
                if timestamps(post.content) and self._world.can_view(user_id, post.channel_id):
                    for game_id in game_ids:
                        self._note_warning(game_id, user_id)

    def _note_warning(self, game_id: str, user_id: int) -> None:
        now, turn = self._world.now, self._reckoning.turns.get(game_id)
        self._warnings[game_id, user_id].append(now)
        if turn is not None and turn.player == user_id:
            turn.last_warned = now

    def _compare(self, turn: Turn, charged: int) -> None:
        if turn.game.up.user_id is None:
            return
        self._report.counts["clock_readings"] += 1
        self._report.counts["exact_clock_readings"] += turn.exact
        text = f"charged {charged} s, and could move for {turn.seconds} s"
        if charged > turn.seconds:
            self._fault("overcharged", turn, text)
        elif charged < turn.seconds and turn.exact:
            self._fault("undercharged", turn, text)

    def _check_end(self, turn: Turn) -> None:
        before, tables = turn.game, self._world.tables
        after = tables.game(before.id)
        if after is None:
            return
        self._report.counts["games_finished"] += after.status == "finished"
        log = "SELECT * FROM actions WHERE game_id = ? AND seq > ? ORDER BY seq"
        actions = tables.rows(log, before.id, before.seq)
        self._report.counts["moves"] += sum(action.kind == "move" for action in actions)
        if not actions or actions[0].seat != before.current_seat or before.up.user_id is None:
            return
        seat = after.seats[before.current_seat]
        if actions[0].cause == "timeout" and seat.user_id is not None:  # unless they gave it up
            self._check_time_out(turn)
        elif actions[0].kind == "move" and seat.replies == before.up.replies + 1:
            self._compare(turn, seat.reply_seconds - before.up.reply_seconds)

    def _check_time_out(self, turn: Turn) -> None:
        self._report.counts["time_outs"] += 1
        allowance, now = turn.game.clock["allowance"] or 0, self._world.now
        if turn.seconds < allowance:
            self._fault("early_time_out", turn, f"could move for {turn.seconds} of {allowance} s")
        if not self._world.can_view(turn.player, turn.game.channel_id):
            self._fault("early_time_out", turn, "cannot view the channel")
        since, warnings = max(turn.began, turn.back_at), self._warnings[turn.game.id, turn.player]
        if not any(since <= at <= now - _SECONDS_TO_ACT for at in warnings):
            ago = [now - at for at in warnings][-3:]
            self._fault("unwarned", turn, f"able to move since {now - since} s; warned {ago} s ago")

    def _fault(self, kind: str, turn: Turn, text: str) -> None:
        game = turn.game
        where = f"{game.up.name} in {label(game.channel_id)}, game {game.id}"
        self._report.fault(kind, f"{where}: {text}; {game.clock}", about=(game.id, game.turn_seq))
