"""The stand-in keeps the rules that the benchmarks rely on it to enforce."""

import asyncio
import socket

import aiohttp
import pytest

from benchmarks.stand_in import limits, troubles
from benchmarks.stand_in.launcher import confine
from benchmarks.stand_in.limits import Limits, TooFast
from benchmarks.stand_in.server import HOST, TOKEN
from benchmarks.stand_in.world import Thread


@pytest.fixture
def thread(discord):
    thread = discord.world.threads[1] = Thread(1, guild_id=2)
    return thread


@pytest.fixture
async def call(discord):
    base, login = f"http://{HOST}:{discord.port}/api/v10/", {"Authorization": f"Bot {TOKEN}"}
    async with aiohttp.ClientSession(base, headers=login) as session:

        async def call(method, path, **body):
            async with session.request(method, path, json=body) as response:
                is_json = response.content_type == "application/json"
                return await response.json() if is_json else response.status

        yield call


async def test_a_nonce_is_honoured_for_two_minutes(call, thread):
    def post():
        return call("POST", "channels/1/messages", content="Hello", nonce="n", enforce_nonce=True)

    first = await post()
    assert (await post())["id"] == first["id"]
    thread.posts[0].at -= 121
    assert (await post())["id"] != first["id"]


async def test_an_archived_thread_takes_no_edits_until_a_post_reopens_it(call, discord, thread):
    path = f"channels/1/messages/{(await call('POST', 'channels/1/messages', content='A'))['id']}"
    discord.set_archived(thread, True)

    assert (await call("PATCH", path, content="B"))["code"] == 50083
    await call("POST", "channels/1/messages", content="C")
    assert (await call("PATCH", path, content="B"))["content"] == "B"


async def test_an_edit_changes_the_message_and_the_first_text_is_kept(call, thread):
    posted = await call("POST", "channels/1/messages", content="A", components=[{"type": 1}])
    await call("PATCH", f"channels/1/messages/{posted['id']}", content="B", components=[])

    now = thread.messages[int(posted["id"])]
    assert (now.content, now.components) == ("B", [])
    assert thread.posts[0].content == "A"


async def test_threads_and_their_channel_can_be_fetched(call, thread):
    thread.locked = True

    assert (await call("GET", "channels/1"))["thread_metadata"]["locked"]
    assert (await call("GET", "channels/2"))["type"] == 0
    assert (await call("GET", "channels/3"))["code"] == 10003


@pytest.mark.parametrize("told", [True, False])
async def test_a_lock_or_a_lost_permission_gives_403_while_it_lasts(call, discord, thread, told):
    events = []
    discord.gateway.dispatch = lambda event, data: events.append(event)

    with troubles.locked(discord, thread, told=told):
        assert (await call("POST", "channels/1/messages"))["code"] == 160005
    with troubles.forbidden(discord, thread.guild_id, told=told):
        assert (await call("POST", "channels/1/messages"))["code"] == 50013

    assert events == (2 * ["THREAD_UPDATE"] + 2 * ["CHANNEL_UPDATE"] if told else [])
    assert "id" in await call("POST", "channels/1/messages")


async def test_nothing_is_posted_in_an_unavailable_server_or_an_outage(call, discord, thread):
    events = []
    discord.gateway.dispatch = lambda event, data: events.append((event, data["unavailable"]))

    with troubles.unavailable(discord, thread.guild_id):
        assert await call("POST", "channels/1/messages") == 503
    with troubles.outage(discord, "5xx"):
        assert await call("POST", "channels/1/messages") >= 500
    with troubles.outage(discord, "cloudflare_429"):
        assert await call("POST", "channels/1/messages") == 429

    assert events == [("GUILD_DELETE", True), ("GUILD_CREATE", False)]
    assert thread.posts == []


async def test_a_long_global_429_holds_for_every_route(call, discord, thread):
    discord.limits.block_on("GET /channels/{place}", 600)
    assert "id" in await call("POST", "channels/1/messages")

    await call("GET", "channels/1")
    refusal = await call("POST", "channels/1/messages")

    assert refusal["global"]
    assert refusal["retry_after"] > 60


async def test_a_press_is_dead_after_three_seconds(call, discord, thread):
    press = discord.press(thread, 3, discord.world.compose({}), "button")
    press.at -= 3.01

    answer = await call("POST", f"interactions/{press.id}/{press.id}/callback", type=5)

    assert answer["code"] == 10062
    assert press.acknowledged_at is None


@pytest.mark.parametrize(
    ("channels", "is_global"), [(["1"] * 6, False), (list(map(str, range(51))), True)]
)
def test_one_request_too_many_is_refused(monkeypatch, channels, is_global):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 0.0)
    rates, (*allowed, last) = Limits(), channels
    for channel in allowed:
        rates.admit("POST", channel)

    with pytest.raises(TooFast) as refusal:
        rates.admit("POST", last)
    assert refusal.value.is_global == is_global


async def test_a_confined_process_reaches_only_the_stand_in(monkeypatch, discord):
    monkeypatch.setattr(socket.socket, "connect", socket.socket.connect)  # to be put back
    monkeypatch.setattr(socket, "getaddrinfo", socket.getaddrinfo)
    with socket.create_server((HOST, 0)) as bystander:
        confine(HOST, discord.port)

        socket.create_connection((HOST, discord.port)).close()
        with pytest.raises(PermissionError):
            await asyncio.open_connection(*bystander.getsockname())
        with pytest.raises(PermissionError):
            socket.getaddrinfo(*bystander.getsockname())
