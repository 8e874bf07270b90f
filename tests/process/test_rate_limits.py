"""discord.py sends nothing ever again if a request is cancelled while it waits out a global 429."""

import random

import pytest

from benchmarks.stand_in.players import Players
from benchmarks.stand_in.process import query, read_log, running
from benchmarks.stand_in.seeding import Kind, Seeder
from carcassonne_bot.model.setups import Setup

BLOCK_SECONDS = 3.5  # longer than an interaction may take
PATIENCE_SECONDS = 40


@pytest.mark.parametrize(
    "route",
    [
        pytest.param("POST /channels/{place}/messages", id="a new turn"),
        pytest.param("PATCH /channels/{place}/messages/{message}", id="the edit of an old turn"),
        pytest.param("GET /channels/{place}/thread-members/{user}", id="an autocomplete"),
    ],
)
async def test_posting_goes_on_after_one_long_global_429(discord, database, route):
    rng = random.Random(0)
    seeder, players = Seeder(discord.world, database, rng), Players(discord, rng, PATIENCE_SECONDS)
    match, hidden = map(seeder.show, await seeder.seed([Kind(Setup(), 2, stages=slice(1))], 2))
    # To list a game in a private thread, the bot must ask Discord who is in it.
    query(database, "UPDATE games SET private = 1 WHERE id = ?", hidden.game_id)

    async def take_a_turn():
        board = match.board
        assert await players.move(match)
        await match.next_call(board)

    async with running(discord, database) as bot:
        await bot.connected()
        discord.limits.block_on(route, BLOCK_SECONDS)
        await bot.alive_for(take_a_turn(), PATIENCE_SECONDS)
        discord.command(match.thread, 1, "carcassonne-admin end", typing=True, game="")
        await bot.alive_for(discord.limits.blocked.wait(), PATIENCE_SECONDS)

        await bot.alive_for(take_a_turn(), PATIENCE_SECONDS)

    assert "Traceback" not in read_log(database)
