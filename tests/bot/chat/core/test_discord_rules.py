"""The checks that every other test of the bot leans on can themselves fail."""

import discord
import pytest

from benchmarks.discord_rules import schema_faults


def test_requests_are_checked_against_discords_schema(shared):
    path = "/channels/1/messages"
    assert schema_faults("POST", path, {"content": "hello", "nonce": "n" * 25}) == []
    assert schema_faults("POST", path, {"content": "hello", "nonce": "n" * 26})
    choices = [{"name": "n" * 101, "value": "v"}]
    callback = "/interactions/1/token/callback"
    assert schema_faults("POST", callback, {"type": 8, "data": {"choices": choices}})


async def test_a_broken_limit_is_noticed(sim):
    with sim.env.time_context(), pytest.raises(discord.HTTPException):
        await sim.bot.get_channel(sim.channel.id).send("🎲" * 1001)
    assert "over 2000" in str(sim.rules.violations.pop())


async def test_posts_that_are_not_silent_are_recorded(sim):
    channel = sim.bot.get_channel(sim.channel.id)
    with sim.env.time_context():
        await channel.send("hush", silent=True)
        await channel.send("hello")
    assert [(post.text, post.pinged) for post in sim.rules.loud_posts] == [("hello", [])]
