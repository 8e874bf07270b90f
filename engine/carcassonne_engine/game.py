"""A position together with the secret order of the deck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from carcassonne_engine.board import Board
from carcassonne_engine.deck import shuffled_deck, start_tile
from carcassonne_engine.moves import Move
from carcassonne_engine.position import Leaver, Outcome, Position, draw
from carcassonne_engine.refusals import GameOver, SeatNotPlaying
from carcassonne_engine.rules import PLAYER_COUNTS, InvalidRule, Rules
from carcassonne_engine.rulesets import rulebook_for
from carcassonne_engine.shapes import shape_of


class Game(NamedTuple):
    """An immutable value. Hand `position`, never the game, to anything that a player can see."""

    position: Position
    deck: tuple[str, ...]  # the whole deal, drawn tiles included

    @staticmethod
    def new(rules: Rules, players: int, deck: Sequence[str] | None = None) -> Game:
        """A game in which seat 0 has drawn the first tile. The deck is shuffled unless given."""
        if players not in PLAYER_COUNTS:
            raise InvalidRule("players", players, tuple(PLAYER_COUNTS))
        if rules.starter_loses_tie and players != 2:
            raise InvalidRule("players", players, (2,))
        deck = shuffled_deck(rules) if deck is None else tuple(deck)
        rulebook = rulebook_for(rules)
        board = Board.starting_with(shape_of(start_tile(rules), 0))
        discarded, tile, placements = draw(rulebook, board, deck)
        position = Position(
            rules=rules,
            rulebook=rulebook,
            dealt=Counter(sorted(deck)),  # sorted, so that it does not reveal the deck's order
            leavers=(),
            board=board,
            scores=(0,) * players,
            supply={figure: (count,) * players for figure, count in rulebook.figures},
            goods=dict.fromkeys(rulebook.goods, (0,) * players),
            turns=(),
            seat=0,
            extra_turn=False,
            discarded=discarded,
            tile=tile,
            placements=placements,
            tiles_left=len(deck) - len(discarded) - (tile is not None),
        )
        return Game(position, deck)

    def play(self, move: Move) -> Game:
        """The game after a move, which its last turn describes; or raise an `IllegalMove`."""
        return self.after(self.position.lay(move.placement).resolve(move.action))

    def after(self, outcome: Outcome) -> Game:
        """The game after a turn that was worked out step by step from `position`."""
        return Game(outcome.next_position(self._undrawn()), self.deck)

    def leave(self, seat: int) -> Game:
        """A seat stops playing. Its figures stay, and a tile in its hand passes on."""
        position = self.position
        if position.over:
            raise GameOver
        if seat not in range(position.players) or position.has_left(seat):
            raise SeatNotPlaying(seat)
        leavers = (*position.leavers, Leaver(seat, len(position.turns)))
        position = position._replace(leavers=leavers)
        if seat == position.seat:
            position = position._replace(seat=position.seat_after(seat), extra_turn=False)
        if position.players - len(leavers) < 2:
            left = position.tiles_left + 1
            position = position._replace(tile=None, placements=(), tiles_left=left)
        return Game(position, self.deck)

    def rewound(self, turns: int) -> Game:
        """This game as it stood after so many turns. Seats that have left stay gone."""
        position = self.position
        game = Game.new(position.rules, position.players, self.deck)
        for played in range(turns + 1):
            for seat, after_turns in position.leavers:
                if min(after_turns, turns) == played:
                    game = game.leave(seat)
            if played < turns:
                game = game.play(position.turns[played].move)
        return game

    def next_tile_for(self, seat: int) -> str | None:
        """The tile that reaches a waiting seat if nobody discards or takes an extra turn."""
        position = self.position
        if position.over or seat == position.seat or position.has_left(seat):
            return None
        drawer = position.seat
        for tile in self._undrawn():
            drawer = position.seat_after(drawer)
            if drawer == seat:
                return tile
        return None

    def digest(self) -> str:
        """A fingerprint of the position, to notice when stored moves replay differently."""
        import hashlib  # it loads OpenSSL, which is 4 MB that a process for searching can spare

        position = self.position
        facts = (
            len(position.turns),
            position.seat,
            position.tile,
            position.tiles_left,
            position.scores,
            [tuple(turn.move.placement) for turn in position.turns[-1:]],
            sorted(position.supply.items()),
            sorted(position.goods.items()),
            sorted(map(tuple, position.board.all_pieces())),
        )
        return hashlib.blake2b(repr(facts).encode(), digest_size=8).hexdigest()

    def _undrawn(self) -> tuple[str, ...]:
        return self.deck[len(self.deck) - self.position.tiles_left :]
