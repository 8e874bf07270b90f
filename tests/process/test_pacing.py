import asyncio
import time

from benchmarks.stand_in.limits import Limits
from carcassonne_bot.chat.core.sender import REQUESTS_PER_SECOND, Pacer


async def test_requests_held_up_by_a_busy_moment_stay_under_the_global_rate():
    """A slower machine only spreads them further."""
    pacer, limits = Pacer(REQUESTS_PER_SECOND), Limits()

    async def request(channel):
        await pacer.wait()
        limits.admit("POST", str(channel))

    asyncio.get_running_loop().call_later(0.01, time.sleep, 0.5)
    await asyncio.gather(*map(request, range(55)))

    assert limits.global_refusals == 0
