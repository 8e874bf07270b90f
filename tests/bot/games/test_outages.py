"""When the bot is stopped or cut off, or the system clock jumps: no player loses time."""

import pytest

from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from tests.bot.club import game, left, now
from tests.bot.games.posting import POSTS, count_posts


async def test_a_stop_between_saving_and_posting_gives_one_board_and_one_ping(sim):
    match = await game(sim)
    sim.env.inject_error("POST", POSTS, status=503)
    before = len(match.messages)
    await match.move()
    assert len(match.messages) == before
    await sim.restart(down_for=3 * DAY)
    assert (len(match.messages), len(sim.rules.pings)) == (before + 1, 2)
    assert await left(match) == DAY


async def test_a_backlog_collapses_to_the_newest_board_which_lists_the_moves(sim):
    match = await game(sim)
    sim.env.inject_error("POST", POSTS, status=503, times=None)
    before = len(match.messages)
    for _ in range(3):
        await match.move()
    attempts = count_posts(sim)
    await sim.wait(HOUR)
    assert count_posts(sim) - attempts < 25
    sim.env.backend.faults.clear()
    await sim.wait(5 * MINUTE)
    assert len(match.messages) == before + 1
    assert match.last.content.count("laid a tile") == 3
    assert await left(match) > DAY - 5 * MINUTE


@pytest.mark.parametrize("jump", [30 * DAY, -30 * DAY])
async def test_a_jump_of_the_system_clock_costs_nobody_time(sim, monkeypatch, jump):
    match, uptime = await game(sim), sim.bot.manager.uptime
    uptime.interval = 20 * MINUTE
    sim.bot.manager.heartbeat.ring()
    await sim.wait(HOUR)
    await match.say((await match.waiting())[0], "nudge")
    monkeypatch.setattr(uptime, "_clock", lambda: now(sim) + jump)
    await sim.wait(10 * HOUR)
    assert len(sim.rules.pings) == 2
    assert 13 * HOUR <= await left(match) <= 13 * HOUR + uptime.interval
    await sim.wait(2 * HOUR)
    assert len(sim.rules.pings) == 3


async def test_a_lost_connection_stops_the_clocks(sim):
    match = await game(sim)
    await sim.wait(HOUR)
    sim.bot.manager.heartbeat.ring()
    await sim.env.settle()
    sim.bot.dispatch("shard_disconnect", 0)
    await sim.wait(5 * DAY)
    sim.bot.dispatch("shard_resumed", 0)
    await sim.wait(HOUR)
    assert (await left(match), len(sim.rules.pings)) == (22 * HOUR, 1)
