"""Moves that nobody waits for: queued ones, and the computer's."""

import asyncio
import os
import signal
import time

import pytest

from carcassonne_bot.chat.core.quotas import Quota
from carcassonne_bot.demo.simulation import find
from carcassonne_bot.games.workers import search
from carcassonne_bot.games.workers.child_process import ChildProcess
from carcassonne_bot.games.workers.search import Searcher
from carcassonne_engine import Game, Move, Rules
from carcassonne_engine.computer import choose_move
from tests.bot.chat.features.move.labels import (
    CHOOSE_SPOT,
    CONFIRM,
    HINT,
    ONLY_SPOT,
    QUEUE,
    TURN_IS_OVER,
)
from tests.bot.club import captions, deal, forge, game, has, lobby


async def queue(match, person, x, y):
    sim = match.sim
    screen = await match.say(person, "plan")
    if has(screen, ONLY_SPOT):
        screen = await sim.press(person, screen, ONLY_SPOT)
    else:
        screen = await sim.choose(person, screen, CHOOSE_SPOT, [f"{x},{y}"])
    return await sim.press(person, screen, QUEUE)


async def solo(sim, level="easy", **options):
    return await game(sim, 1, computer=level, **options)


async def test_a_waiting_player_sees_their_own_next_tile_only(sim, monkeypatch):
    deal(monkeypatch, "U", "B", "E", "C")
    match = await game(sim, 3)
    up, (second, third) = await match.up(), await match.waiting()
    for person, tile in ((second, "monastery"), (third, "city at the top.")):
        screen = await sim.press(person, await match.board(), "Plan")
        assert screen.is_ephemeral and "if nobody discards" in screen.content
        assert f"has this tile: {tile}" in screen.attachments[0]["description"]
    assert "your turn now" in (await match.say(up, "plan")).content
    forged = await forge(sim, up, match.last, f"c1:spots:{match.id}:0:plan")
    assert "your turn now" in forged.content
    assert "not playing" in (await match.say(sim.person("Zed"), "plan")).content


async def test_a_run_of_queued_moves_has_a_picture_each_and_one_ping(sim, monkeypatch):
    deal(monkeypatch, "U", "E", "B", "E", "V")
    match = await game(sim, 3)
    await match.place(1, 0, 0)
    await match.place(1, 1, 90)
    up, (second, third) = await match.up(), await match.waiting()
    assert "queued" in (await queue(match, second, 0, -1)).content
    assert "queued" in (await match.say(second, "plan")).content
    before, pings = len(match.messages), len(sim.rules.pings)

    await match.place(1, 2, 0)

    posted = match.messages[before:]
    assert [list(sim.attachments(message)) for message in posted] == [["board.png"]] * 2
    assert f"{up.name} laid a tile" in match.messages[before - 1].content
    for message in posted:
        assert f"{second.name} laid a tile" in message.content and "As planned" in message.content
    assert [ping.user_id for ping in sim.rules.pings[pings:]] == [third.id]


@pytest.mark.parametrize(
    ("tiles", "planned", "played", "reason"),
    [
        (("U", "U"), (1, 0), (1, 0, 0), "no longer legal"),
        (("U", "U"), (1, 0), (-1, 0, 0), "something changed"),
        (("B", "U"), (1, 0), (0, 1, 0), "something changed"),
        (("E", "C", "U"), (0, -1), (0, -1, 180), "another tile reached you"),
    ],
)
async def test_a_plan_is_dropped_and_the_close_up_says_why(
    sim, monkeypatch, tiles, planned, played, reason
):
    deal(monkeypatch, *tiles)
    match = await game(sim)
    (planner,) = await match.waiting()
    await queue(match, planner, *planned)
    await match.place(*played)
    assert sim.rules.pings[-1].user_id == planner.id
    assert reason in (await match.close_up()).content


async def test_a_plan_can_be_cancelled_and_an_old_one_cannot_become_a_move(sim, monkeypatch):
    deal(monkeypatch, "E", "B")
    match = await game(sim)
    (planner,) = await match.waiting()
    await sim.press(planner, await queue(match, planner, 0, 1), "Cancel")
    unsent = await sim.press(planner, await match.say(planner, "plan"), ONLY_SPOT)
    await match.place(0, -1, 180)
    kept = await sim.press(planner, unsent, QUEUE)
    assert TURN_IS_OVER in kept.content and has(kept, CONFIRM)
    assert len((await match.table()).position.turns) == 1


async def test_a_draft_outlives_the_move_of_a_third_player(sim, monkeypatch):
    deal(monkeypatch, "E", "U", "B", "B")
    match = await game(sim, 3)
    _, third = await match.waiting()
    draft = await sim.press(third, await match.say(third, "plan"), ONLY_SPOT)
    draft = await match.put_down(third, draft, "meeple.0")
    await match.place(0, -1, 180)

    again = await sim.press(third, draft, QUEUE)
    assert "has moved on" in again.content and "meeple on monastery" in again.content
    assert "Your move is queued" in (await sim.press(third, again, QUEUE)).content
    assert (await match.table()).state.seat_of(third.id).plan.move == [[0, 1, 0], ["meeple", 0]]


async def test_a_draft_whose_spot_is_taken_leads_back_to_the_board(sim, monkeypatch):
    deal(monkeypatch, "B", "U", "B", "B")
    match = await game(sim, 3)
    _, third = await match.waiting()
    draft = await sim.press(third, await match.say(third, "plan"), ONLY_SPOT)
    await match.place(0, 1, 0)
    answer = await sim.press(third, draft, QUEUE)
    assert "no longer fits" in answer.content and has(answer, CHOOSE_SPOT)


async def test_cancel_it_cancels_only_the_plan_that_it_stands_under(sim, monkeypatch):
    deal(monkeypatch, "E", "B", "U", "B")
    match = await game(sim, 3)
    _, third = await match.waiting()

    async def planned():
        return (await match.table()).state.seat_of(third.id).plan

    old = await queue(match, third, 1, 0)
    old_id, released_id = find(old, "Cancel")["custom_id"], f"c1:unplan:{match.id}:0"
    other = await sim.choose(third, await sim.press(third, old, "Change"), CHOOSE_SPOT, ["-1,0"])
    new = await sim.press(third, other, QUEUE)
    assert "cancelled nothing" in (await forge(sim, third, new, old_id)).content
    await match.place(0, -1, 180)
    latest = await forge(sim, third, new, released_id)
    assert (await planned()).move[0] == [-1, 0, 0]

    assert "earlier plan" in latest.content
    await forge(sim, third, new, f"c1:unplan:{match.id}:1")
    assert await planned() is None


async def test_a_next_tile_that_fits_nowhere_says_so(sim, monkeypatch):
    deal(monkeypatch, "E", "U", "C")
    match = await game(sim)
    await match.place(0, -1, 180)
    screen = await match.say((await match.waiting())[0], "plan")
    assert "fits nowhere" in screen.content and CHOOSE_SPOT not in screen.content
    assert captions(screen) == ["Look again"] and screen.attachments


async def test_a_river_tile_is_shown_but_not_queued(sim):
    match = await game(sim, preset="big_box")
    (planner,) = await match.waiting()
    screen = await match.say(planner, "plan")
    assert "end of the river moves" in screen.content and captions(screen) == ["Look again"]
    old_button = await forge(sim, planner, screen, f"c1:confirm:{match.id}:0:plan:1,0:0:none")
    assert "end of the river moves" in old_button.content
    assert (await match.table()).state.seat_of(planner.id).plan is None


async def test_a_plan_survives_a_tile_in_a_far_corner_of_its_field(sim, monkeypatch):
    deal(monkeypatch, *["B"] * 6, ...)
    match = await game(sim)
    for y in (1, 2, 3):
        await match.place(0, y, 0)
    await queue(match, (await match.waiting())[0], 0, 4)
    await match.place(1, 1, 0)
    assert (await match.table()).played.causes[-1] == "plan"


async def test_a_typed_move_sent_twice_does_not_lay_the_next_tile(sim, monkeypatch):
    deal(monkeypatch, *["B"] * 9, ...)
    match = await solo(sim)
    (ada,), typed = match.people, {"spot": "1", "rotation": "0", "meeple": "none"}

    async def own_moves():
        return (await match.table()).played.causes.count("player")

    await match.say(ada, "move", **typed)
    again = await match.say(ada, "move", **typed)
    assert "the same command again" in again.content and has(again, CONFIRM)
    assert await own_moves() == 1

    await sim.wait(10)
    await match.say(ada, "move", **typed)
    await match.say(ada, "move", **typed | {"spot": "2"})
    assert await own_moves() == 3


async def test_a_repeat_waits_for_the_board_of_a_builders_turn(sim, monkeypatch):
    deal(monkeypatch, "U", "B", "U", "B", "U", "U", "B")
    match = await lobby(sim)
    await match.change("rules", "No expansions", ["traders_builders"])
    await match.begin()
    for step in ((1, 0, 0, "road"), (0, 1, 0), (2, 0, 0, "builder"), (0, 2, 0)):
        await match.place(*step)
    await sim.wait(60)
    sim.env.inject_error("POST", "/channels/*/messages", status=503)
    assert (await match.place(3, 0, 0)).content.startswith("✅")
    assert "the same command again" in (await match.place(3, -1, 0)).content  # spot 3


@pytest.mark.no_shortcuts
async def test_a_failed_search_is_not_offered_as_a_hint(sim, monkeypatch):
    match = await solo(sim)
    monkeypatch.setattr(search, "choose_move", divmod)  # raises in the search's own process
    answer = await sim.press(match.people[0], await match.close_up(), HINT)
    assert "could not work out a hint" in answer.content and not answer.components


@pytest.mark.parametrize("cost", ["hint", "picture"])
class TestWithAQuotaOfOne:
    @pytest.fixture
    def runtime(self, runtime, cost):
        return runtime | {"quotas": {cost: Quota(1, 60)}}

    @pytest.mark.no_shortcuts
    async def test_a_refused_hint_does_not_search(self, sim, cost):
        match = await solo(sim)
        (ada,), searcher = match.people, sim.bot.services.searcher
        hint = f"c1:hint:{match.id}:{(await match.table()).state.turn_seq}"
        assert "I would play this" in (await forge(sim, ada, match.last, hint)).content
        searcher.stop()
        assert f"more than 1 {cost}" in (await forge(sim, ada, match.last, hint)).content
        assert searcher.process_id is None


async def test_planning_can_be_turned_off(sim):
    match = await game(sim, preset="tournament")
    assert not has(match.last, "Plan")
    assert "without planning" in (await match.say((await match.waiting())[0], "plan")).content


@pytest.mark.no_shortcuts
async def test_one_person_plays_two_computers_to_the_end(sim, monkeypatch):
    deal(monkeypatch, *"UVEBDWKJ", ...)
    match = await lobby(sim, 1, computer="easy")
    (ada,) = match.people
    await sim.choose(ada, match.last, "Add a computer", ["hard"])
    await match.begin()
    hinted = await sim.press(ada, await match.close_up(), HINT)
    assert "I would play this" in hinted.content
    await sim.press(ada, hinted, CONFIRM)
    await match.play_out(match.move_by_controls)

    table = await match.table()
    assert sum("board.png" in sim.attachments(m) for m in match.messages) >= 8
    assert len(sim.rules.pings) == table.played.causes.count("player") + 1
    assert set(table.played.causes) == {"player", "computer"}


async def test_there_are_no_hints_in_a_rated_game(sim):
    match = await game(sim)
    assert not has(await match.close_up(), HINT)
    forged = await forge(sim, await match.up(), match.last, f"c1:hint:{match.id}:0")
    assert "only for unrated games" in forged.content


async def test_against_the_computer_the_next_turn_is_the_main_step(sim):
    match = await solo(sim)
    assert captions(await match.move()) == ["Next turn", "My games"]


async def test_a_computers_turn_survives_a_restart(sim):
    match = await solo(sim)
    sim.env.inject_error("POST", "/channels/*/messages", status=503)
    await match.move()
    assert (await match.table()).current.computer
    await sim.restart()
    assert (await match.table()).played.causes[-1] == "computer"
    assert has(match.last, "Score")


async def test_a_takeback_against_the_computer_undoes_its_answer_too(sim):
    match = await solo(sim)
    before = await match.table()
    await match.move()
    await match.say(match.people[0], "vote", on="takeback")
    assert (await match.table()).game == before.game


async def test_computers_do_not_play_on_alone(sim):
    match = await lobby(sim, 1, computer="easy")
    (ada,) = match.people
    await sim.choose(ada, match.last, "Add a computer", ["easy"])
    await match.begin()
    await match.move()
    played = len((await match.table()).position.turns)
    await sim.press(ada, await match.say(ada, "leave"), "Leave")
    table = await match.table()
    assert table.state.status == "finished" and len(table.position.turns) == played


def die(_):
    os._exit(1)


def overrun(_):
    time.sleep(600)


@pytest.mark.parametrize(("fault", "seconds"), [(die, 60), (overrun, 1)])
async def test_a_failed_search_gives_a_legal_move_and_the_next_one_works(fault, seconds):
    position, searcher = Game.new(Rules(), 2, "EVU").position, Searcher()
    try:
        searcher.overrun = seconds
        assert await searcher.move(fault, position) == Move(position.placements[0])
        searcher.overrun = 60
        assert await searcher.move(choose_move, position, "normal") == choose_move(
            position, "normal"
        )
    finally:
        searcher.stop()


async def test_a_search_process_that_died_while_idle_costs_no_search():
    position, searcher = Game.new(Rules(), 2, "EVU").position, Searcher()
    try:
        best = await searcher.hint(position)
        os.kill(searcher.process_id, signal.SIGTERM)
        assert best is not None and await searcher.hint(position) == best
    finally:
        searcher.stop()


async def test_an_idle_search_process_goes_away_and_comes_back_when_needed():
    position, searcher = Game.new(Rules(), 2, "EVU").position, Searcher(idle_seconds=0)
    for _ in range(2):
        assert await searcher.hint(position)
        await asyncio.sleep(0.01)
        assert searcher.process_id is None


def test_the_search_process_ends_when_the_bot_is_gone():
    process = ChildProcess()
    assert process.call(os.getpid) == process.id
    with pytest.raises(ZeroDivisionError):
        process.call(divmod, 1, 0)
    process._child.stdin.close()
    assert process._child.wait(60) == 0
    process.end()
