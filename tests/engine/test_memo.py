from carcassonne_engine import Game, Move, Rules
from carcassonne_engine.memo import remembered


def test_a_result_is_worked_out_once_for_each_position_and_argument():
    calls = []

    @remembered
    def tiles_left(position, more):
        calls.append(more)
        return position.tiles_left + more

    game = Game.new(Rules(), 2, "EVU")
    later = game.play(Move(game.position.placements[0])).position
    asked = [(game.position, 0), (later, 0), (later, 5), (game.position, 0), (later, 5)]
    assert [tiles_left(*each) for each in asked] == [2, 1, 6, 2, 6]
    assert calls == [0, 0, 5]


def test_a_position_that_is_gone_is_not_taken_for_a_new_one():
    seat_of, position = remembered(lambda each: each.seat), Game.new(Rules(), 2).position
    assert [seat_of(position._replace(seat=n)) for n in range(500)] == list(range(500))
