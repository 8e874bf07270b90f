"""A real forfeit takes most of a minute, so here the audit reads threads that the test writes."""

import pytest

from benchmarks.stand_in.audit import StoredGame, forfeit_faults
from benchmarks.stand_in.players import Match
from benchmarks.stand_in.world import Message, Thread

SLOW, OTHER = 1, 2
LAST_CALL = "**last call**: it is your turn"
FORFEITED = StoredGame("finished", [], [3, 7], [(SLOW, None), (OTHER, 7)], time_outs=1)


def post(at, text, verb=None):
    rows = [{"components": [{"custom_id": f"c1:{verb}:a:2"}]}] if verb else []
    return Message(at, text, rows, [], [SLOW], private=False, at=at)


def faults(last_calls, forfeit_at, playable_since, stored=FORFEITED):
    posts = [
        post(0, "your turn", "spot"),
        *(post(at, LAST_CALL, "snooze") for at in last_calls),
        post(forfeit_at, "ran out of time and forfeits"),
        post(forfeit_at, "1st · **7**", "rematch"),
    ]
    match = Match("a", Thread(1, 1, posts=posts), [SLOW, OTHER])
    return set(+forfeit_faults(match, stored, playable_since)) - {"forfeits"}


def test_a_forfeit_after_a_new_warning_is_fair():
    assert faults([10, 170], forfeit_at=200, playable_since=160) == set()


@pytest.mark.parametrize(
    "last_calls",
    [
        pytest.param([], id="never warned"),
        pytest.param([10], id="warned only before the trouble"),
        pytest.param([10, 190], id="no time to act"),
    ],
)
def test_any_other_is_unfair(last_calls):
    assert faults(last_calls, forfeit_at=200, playable_since=160) == {"forfeits_unfair"}


def test_a_forfeit_that_was_announced_must_be_stored():
    found = faults([10], forfeit_at=40, playable_since=0, stored=StoredGame("playing"))

    assert found == {"forfeits_missed", "results_wrong"}
