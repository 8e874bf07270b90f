"""A game as the replay of its log, and a bounded cache of those replays."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from carcassonne_bot.model.errors import CorruptGame
from carcassonne_bot.model.game import GameState
from carcassonne_bot.model.log import ActionCause, LoggedAction
from carcassonne_bot.store import games
from carcassonne_bot.store.database import Transaction
from carcassonne_engine import RULES_VERSION, Game, IllegalMove, Position, Turn
from carcassonne_engine.insights import Impact, impact_of
from carcassonne_engine.notation import move_from_json

CACHED_GAMES = 128
_CACHED_ENDED_GAMES = 2  # for an ending or a review; more would fill a small bot with them


class LogEntry(NamedTuple):
    action: LoggedAction
    turns_before: int
    seat_up: int  # whose turn it was
    turn: Turn | None  # set for every move, even one that was taken back
    impact: Impact | None = None  # of a recent move; see `History.with_impacts`


class History(NamedTuple):
    game: Game
    log: tuple[LogEntry, ...] = ()
    moves: tuple[LogEntry, ...] = ()  # those not taken back, one for each turn
    last_round: tuple[Position, ...] = ()  # as each of the last moves left it, to save a replay

    @property
    def causes(self) -> tuple[ActionCause, ...]:
        return tuple(entry.action.cause for entry in self.moves)

    def with_impacts(self, since_seq: int = 1) -> History:
        """With the impact of every move from this action on. It may take a replay."""
        if all(entry.impact for entry in self.log[since_seq - 1 :] if entry.turn):
            return self
        position = self.game.position
        history = History(Game.new(position.rules, position.players, self.game.deck))
        for entry in self.log:
            history = history.after(entry.action, with_impact=entry.action.seq >= since_seq)
        return history

    def with_their_impacts(self, moves: Sequence[LogEntry]) -> Sequence[LogEntry]:
        """Some moves of the log, in order. One replay at most serves them all."""
        if all(entry.impact for entry in moves):
            return moves
        log = self.with_impacts(moves[0].action.seq).log
        return [log[entry.action.seq - 1] for entry in moves]

    def after(self, action: LoggedAction, *, with_impact: bool = True) -> History:
        game, log, moves, last_round = self
        entry = LogEntry(action, len(moves), game.position.seat, None)
        match action.kind:
            case "move":
                move = move_from_json(action.detail)
                outcome = game.position.lay(move.placement).resolve(move.action)
                game = game.after(outcome)
                impact = impact_of(outcome) if with_impact else None
                entry = entry._replace(turn=outcome.turn, impact=impact)
                moves = (*moves, entry)
                last_round = (*last_round, game.position)[-game.position.players :]
            case "leave":
                game = game.leave(action.seat)
            case "takeback":
                game, moves = game.rewound(action.detail), moves[: action.detail]
                last_round = ()
            case "substitute":
                pass  # it changes who plays, not the position
        return History(game, (*log, entry), moves, last_round)

    def position_after(self, turns: int) -> Position:
        position = self.game.position
        for kept in (position, *self.last_round):
            if len(kept.turns) == turns and kept.leavers == position.leavers:
                return kept
        return self.game.rewound(turns).position

    def end_of_turn(self, turn_seq: int) -> LogEntry | None:
        """What ended the turn that began at this `seq`. None if it goes on."""
        for entry in self.log[turn_seq:]:
            if entry.action.seat == entry.seat_up or entry.action.kind == "takeback":
                return entry
        return None


def replay(state: GameState, actions: Sequence[LoggedAction]) -> History:
    """Play the log again, and raise `CorruptGame` unless every position is as it was."""
    if state.rules_version > RULES_VERSION:
        raise CorruptGame(state.id, f"it needs rules version {state.rules_version}")
    if [action.seq for action in actions] != list(range(1, state.seq + 1)):
        raise CorruptGame(state.id, "its log has gaps")
    seq = 0
    try:
        history = History(Game.new(state.setup.rules, len(state.seats), state.deck))
        for action in actions:
            # An impact costs several times its move, and an older one is seldom needed again.
            history = history.after(action, with_impact=action.seq == state.seq)
            seq = action.seq
            if history.game.digest() != action.digest:
                raise CorruptGame(state.id, f"action {seq} gives another position than it did")
    except (IllegalMove, ValueError, TypeError, LookupError) as error:
        raise CorruptGame(state.id, f"action {seq + 1} cannot be played ({error!r})") from error
    return history


class ReplayCache:
    """Holds only what has been committed, so an entry never goes stale."""

    def __init__(self) -> None:
        self._active: OrderedDict[str, tuple[int, History]] = OrderedDict()
        self._ended: OrderedDict[str, tuple[int, History]] = OrderedDict()

    async def history_of(self, tx: Transaction, state: GameState) -> History:
        seq, history = self._active.get(state.id) or self._ended.get(state.id) or (None, None)
        if history is None or seq != state.seq:
            history = replay(state, await games.actions(tx, state.id))
        self.remember(state, history)
        return history

    def remember(self, state: GameState, history: History) -> None:
        self._active.pop(state.id, None)
        self._ended.pop(state.id, None)
        kept, most = (
            (self._active, CACHED_GAMES) if state.is_active else (self._ended, _CACHED_ENDED_GAMES)
        )
        kept[state.id] = state.seq, history
        if len(kept) > most:
            kept.popitem(last=False)
