import pytest

from carcassonne_engine import Deploy, Move, Placement, RecallAbbot, RecallFarmer, notation


@pytest.mark.parametrize(
    "action, raw, text",
    [
        (None, None, "none"),
        (Deploy("big_meeple", 0), ["big_meeple", 0], "big_meeple.0"),
        (RecallAbbot(), ["recall_abbot", None], "recall_abbot"),
        (RecallFarmer((3, -1)), ["recall_farmer", [3, -1]], "recall_farmer.3,-1"),
    ],
)
def test_moves_keep_their_released_forms(action, raw, text):
    move = Move(Placement(1, -2, 90), action)
    assert notation.move_to_json(move) == [[1, -2, 90], raw]
    assert notation.move_from_json([[1, -2, 90], raw]) == move
    assert notation.action_to_text(action) == text
    assert notation.action_from_text(text) == action


def test_a_cell_keeps_its_released_form():
    assert notation.cell_to_text((-4, 12)) == "-4,12"
    assert notation.cell_from_text("-4,12") == (-4, 12)


@pytest.mark.parametrize(
    "read, values",
    [
        (notation.action_from_text, ["", "meeple", "meeple.1,2", "dragon.1", "none.1"]),
        (notation.action_from_text, ["recall_abbot.", "recall_farmer.1", "meeple.1.2"]),
        (notation.cell_from_text, ["", "1", "1,2,3", "1, 2", "a,b", "1," + "9" * 19]),
        (notation.move_from_json, [None, [], [[1, 2], None], [[1, 2, 0], "meeple"]]),
    ],
)
def test_anything_else_is_malformed(read, values):
    for value in values:
        with pytest.raises(notation.MalformedMove):
            read(value)
