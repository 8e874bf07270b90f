"""Playing a game through again, to see every stage of it."""

from __future__ import annotations

from collections.abc import Sequence

from carcassonne_engine.game import Game
from carcassonne_engine.moves import Move
from carcassonne_engine.position import Leaver, Position
from carcassonne_engine.records.errors import RecordError
from carcassonne_engine.refusals import IllegalMove


def positions(game: Game) -> list[Position]:
    """The position at the start and after each turn. The last is the game's own."""
    now = game.position
    start = Game.new(now.rules, now.players, game.deck)
    moves = [turn.move for turn in now.turns]
    return [stage.position for stage in play_through(start, moves, now.leavers)]


def play_through(game: Game, moves: Sequence[Move], leavers: Sequence[Leaver]) -> list[Game]:
    """The game at its start and after each move. Each leaver leaves at the recorded turn."""
    stages: list[Game] = []
    try:
        for played, move in enumerate([*moves, None]):
            for leaver in leavers:
                if leaver.after_turns == played:
                    game = game.leave(leaver.seat)
            stages.append(game)
            if move is not None:
                game = game.play(move)
    except IllegalMove as refusal:
        raise RecordError(refusal, turn=len(game.position.turns) + 1) from refusal
    return stages
