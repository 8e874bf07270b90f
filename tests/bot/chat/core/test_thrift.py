"""What the bot saves itself: discord.py's needless work, and memory."""

import gc
import io

import discord

from carcassonne_bot.chat.core.needless_work import skip_needless_work
from tests.bot.club import game


async def test_rate_limits_that_have_run_out_are_swept_but_not_at_every_request(monkeypatch):
    client, now = discord.Client(intents=discord.Intents.none()), 1e9
    monkeypatch.setattr("carcassonne_bot.chat.core.needless_work.monotonic", lambda: now)
    monkeypatch.setattr(discord.http.Ratelimit, "is_inactive", lambda _: True)
    skip_needless_work(client)
    for channel in range(300):
        client.http.get_ratelimit(str(channel))
    assert len(client.http._buckets) == 300
    now += 60
    client.http.get_ratelimit("another")
    assert not client.http._buckets


async def test_a_picture_is_let_go_once_it_is_sent(sim):
    def pictures():
        files = [each for each in gc.get_objects() if isinstance(each, io.BytesIO)]
        return sum(not each.closed and each.getvalue().startswith(b"\x89PNG") for each in files)

    gc.disable()
    try:
        before = pictures()
        await game(sim)
        assert pictures() == before
    finally:
        gc.enable()
