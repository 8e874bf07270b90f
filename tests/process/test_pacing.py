import asyncio
import random
import time

import aiohttp

from benchmarks.stand_in.server import HOST, TOKEN, StandIn
from carcassonne_bot.chat.core.pacing import REQUESTS_PER_SECOND, ServerSlots, pacer


async def test_a_burst_held_up_by_a_busy_moment_stays_under_the_global_rate():
    """A slower machine only spreads the requests further."""
    discord = StandIn(random.Random(1))
    login = {"Authorization": f"Bot {TOKEN}"}
    async with discord.serving(), aiohttp.ClientSession(trace_configs=[pacer()]) as session:

        async def request(channel):
            url = f"http://{HOST}:{discord.port}/api/v10/channels/{channel}"
            async with session.get(url, headers=login) as answer:
                return answer.status

        asyncio.get_running_loop().call_later(0.5, time.sleep, 0.6)
        statuses = await asyncio.gather(*map(request, range(60)))

    assert set(statuses) == {404}
    assert discord.limits.peak_per_second < 50


async def test_a_server_waits_for_its_own_slots_only_and_not_for_ever():
    slots, order, release = ServerSlots(1, longest=0.05), [], asyncio.Event()

    async def work(server, name):
        async with slots.of(server):
            order.append(name)
            await release.wait()

    tasks = [asyncio.create_task(work(*each)) for each in ((1, "slow"), (1, "next"), (2, "other"))]
    async with asyncio.timeout(60):
        while len(order) < len(tasks):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert order == ["slow", "other", "next"]
    release.set()
    await asyncio.gather(*tasks)


async def test_a_post_goes_ahead_of_edits_that_wait_for_room():
    discord, order = StandIn(random.Random(1)), []
    async with discord.serving(), aiohttp.ClientSession(trace_configs=[pacer()]) as session:

        async def request(method):
            url = f"http://{HOST}:{discord.port}/api/v10/channels/1/messages"
            async with session.request(method, url):
                order.append(method)

        await asyncio.gather(*map(request, ["PATCH"] * (2 * REQUESTS_PER_SECOND + 5) + ["POST"]))

    assert order.index("POST") < 2 * REQUESTS_PER_SECOND
