"""Every unfinished game can go on."""

from benchmarks.monkey.messages import PLACING, controls
from benchmarks.monkey.steps import label
from benchmarks.monkey.tables import HOUR, Game
from benchmarks.monkey.world import World

_LONGEST_RECOVERY = 6 * HOUR  # between the bot's attempts at a channel that refused it
_MOST_REPOSTS = 3  # of a deleted board or lobby card


class ProgressCheck:
    def __init__(self, world: World) -> None:
        self._world = world
        self._troubled: set[int] = set()  # channels in which the bot cannot post
        self._troubled_at: dict[int, int] = {}

    def check(self) -> None:
        world, were_troubled = self._world, self._troubled
        self._troubled = {c.id for c in world.channels() if not world.bot_can_post(c.id)}
        self._troubled_at |= dict.fromkeys(were_troubled | self._troubled, world.now)
        for game in world.tables.games.values():
            if world.bot_can_post(game.channel_id) and (reason := self._why_stuck(game)):
                text = f"game {game.id} in {label(game.channel_id)}: {reason}"
                world.report.fault("stuck", text, about=(game.id, game.turn_seq))

    def _why_stuck(self, game: Game) -> str | None:
        world = self._world
        if not any(seat.user_id and seat.state != "left" for seat in game.seats):
            return "nobody is in it"
        waiting = world.tables.retries(game.channel_id)
        if game.hold or waiting:
            if world.now - self._troubled_at.get(game.channel_id, 0) <= _LONGEST_RECOVERY:
                return None
            return f"the bot may post, but the hold is {game.hold}, and these wait: {waiting}"
        if game.stopped:
            return None
        card, given_up = world.card(game), game.clock["reposts"] > _MOST_REPOSTS
        if game.status == "lobby":
            return None if controls(card, "join") or given_up else "the lobby has no card"
        if game.up.computer or game.up.state == "left":
            return "it is nobody's turn, or the computer does not move"
        player = game.up.user_id
        if player and not world.can_view(player, game.channel_id):
            return None
        if not world.tables.rows("SELECT 1 FROM timers WHERE game_id = ?", game.id):
            return "it has no timer"
        takes_move = any(control.turn == game.turn_seq for control in controls(card, *PLACING))
        return None if takes_move or given_up or not player else "no board takes the move"
