"""How the bot's process starts and ends."""

import asyncio
import random
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from benchmarks.stand_in import audit
from benchmarks.stand_in.payloads import name_of
from benchmarks.stand_in.players import Players, controls, is_confirm, turn_of
from benchmarks.stand_in.process import PATIENCE_SECONDS, read_log, running
from benchmarks.stand_in.seeding import Kind, Seeder
from benchmarks.stand_in.server import TOKEN
from carcassonne_bot.model.setups import Setup


async def opening(discord, database, people, computers=0):
    """A game that has just begun, and someone to play it."""
    rng = random.Random(0)
    seeder = Seeder(discord.world, database, rng)
    (table,) = await seeder.seed([Kind(Setup(), people, computers, slice(1))], 1)
    return seeder.show(table), Players(discord, rng, PATIENCE_SECONDS)


async def test_sigterm_in_mid_move_finishes_the_move_and_exits_cleanly(discord, database):
    match, players = await opening(discord, database, people=2)
    board = match.board
    async with running(discord, database) as bot:
        await bot.connected()
        discord.longest_delay = 0.2
        discord.on_acknowledged = lambda press: is_confirm(press) and bot.child.terminate()
        moving = asyncio.create_task(players.move(match))
        assert await bot.child.wait() == 0
    moving.cancel()
    assert len(match.made) == 1

    discord.on_acknowledged = lambda press: None
    async with running(discord, database) as bot:
        await bot.connected()
        assert await bot.idle()
        last_word = await bot.alive_for(players.choose_spot(match))

    stored = await audit.read_back(database, [match.game_id])
    assert turn_of(match.board) == turn_of(board) + 1
    assert audit.faults(match, last_word, stored.games[match.game_id]).total() == 0
    assert "Traceback" not in read_log(database)


async def test_a_second_copy_is_refused_and_the_first_plays_on_through_a_5xx(discord, database):
    match, players = await opening(discord, database, people=2)
    async with running(discord, database) as first:
        await first.connected()
        async with running(discord, database) as second:
            assert await first.alive_for(second.child.wait()) == 1

        assert "another copy of the bot is using" in read_log(database)
        # discord.py repeats the acknowledgement, and Discord says that it has had one already.
        discord.next_mishaps.append("500_after")
        assert await first.alive_for(players.move(match))


@pytest.mark.parametrize("archived", [False, True])
async def test_a_ballot_whose_answer_was_lost_shows_a_vote_cast_before_the_retry(
    discord, database, archived
):
    match, _ = await opening(discord, database, people=3)
    first, second, _ = match.people

    def vote_at_once(ballot):
        discord.on_posted = lambda message: None
        (yes, _) = controls(ballot, "vote")
        discord.press(match.thread, second, ballot, yes["custom_id"])
        discord.set_archived(match.thread, archived)

    async with running(discord, database) as bot:
        await bot.connected()
        await bot.idle()
        discord.on_posted = vote_at_once
        discord.lose_next_post = True
        discord.command(match.thread, first, "carcassonne vote", on="abandon")
        match.thread.posted.clear()
        await bot.alive_for(match.thread.posted.wait())
        await bot.idle()

    assert discord.world.repeats_absorbed == 1
    (in_favour,) = [line for line in match.ballot.content.splitlines() if line.startswith("For:")]
    assert name_of(first) in in_favour and name_of(second) in in_favour


async def test_a_killed_bot_leaves_no_process_behind_and_no_token_in_its_log(discord, database):
    match, players = await opening(discord, database, people=1, computers=1)
    board = match.board
    async with running(discord, database, CARCASSONNE_LOG_LEVEL="DEBUG") as bot:
        await bot.connected()
        await bot.alive_for(players.move(match))
        await bot.alive_for(match.next_call(board))
        children = [pid for pid, parent in living().items() if parent == bot.child.pid]
        assert any(map(is_a_search, children))
        bot.kill()
        assert await bot.child.wait() == -signal.SIGKILL

    for _ in range(10 * PATIENCE_SECONDS):
        if living().keys().isdisjoint(children):
            break
        await asyncio.sleep(0.1)
    assert living().keys().isdisjoint(children)

    log = read_log(database)
    assert f"game={match.game_id} seq=" in log
    assert not any(part in log for part in TOKEN.split(".")[::2])
    assert not any(str(token) in log for token in discord.world.interactions)


def is_a_search(pid):
    return b"child_process" in Path(f"/proc/{pid}/cmdline").read_bytes()


def living():
    """The parent of each process that has not exited."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_ = stat.read_text().rpartition(")")[2].split()
            if state != "Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents
