"""Discord's HTTP API, as far as games in progress need it, in fair weather or foul."""

import asyncio
import json
import random
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, Literal, get_args

from aiohttp import web

from benchmarks.stand_in import payloads
from benchmarks.stand_in.gateway import Gateway
from benchmarks.stand_in.limits import Limits, TooFast
from benchmarks.stand_in.world import Interaction, Json, Message, Press, Refused, Thread, World

HOST = "127.0.0.1"
TOKEN = "MTEyNTg5OTkwNjg0MjYyNA.StandIn.good-on-loopback-and-nowhere-else"

# The last two come after the request has taken effect.
Mishap = Literal["429", "502", "503", "500_after", "dropped_after"]
Endpoint = Callable[..., Any]  # takes the body and the parts of the path

_THINKING, _SUGGESTIONS = 5, 8
_OPEN_TO_ALL = "GET /gateway"
_EDITABLE = ("content", "components", "attachments")


class StandIn:
    def __init__(self, rng: random.Random) -> None:
        self.world = World()
        self.gateway = Gateway(self.world)
        self.limits = Limits()
        self.port = 0
        self.mishap_rate = 0.0  # of the requests about games
        self.next_mishaps: deque[Mishap] = deque()  # these come first, whatever the rate
        self.lose_next_post = False  # it takes effect, but its answer never arrives
        self.longest_delay = 0.0  # between a request taking effect and its answer
        self.mishaps: Counter[Mishap] = Counter()
        self.posts_unanswered = 0
        # Each is called before the bot hears that its request went through.
        self.on_acknowledged: Callable[[Interaction], None] = lambda asked: None
        self.on_posted: Callable[[Message], None] = lambda message: None
        self._rng = rng

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        for route, endpoint in self._routes().items():
            method, path = route.split()
            app.router.add_route(method, f"/api/v10{path}", self._handler(route, endpoint))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, 0, backlog=1024).start()
            self.port = runner.addresses[0][1]
            self.gateway.url = f"ws://{HOST}:{self.port}/gateway"
            yield
        finally:
            await runner.cleanup()

    def press(
        self, thread: Thread, user_id: int, message: Message, custom_id: str, *values: str
    ) -> Press:
        press = Press(self.world.new_id(), thread, user_id, message, custom_id, list(values))
        forbidden = thread.guild_id in self.world.forbidding
        self.world.interactions[press.id] = press
        self.gateway.dispatch("INTERACTION_CREATE", payloads.press(press, forbidden=forbidden))
        return press

    def command(
        self, thread: Thread, user_id: int, words: str, *, typing: bool = False, **options: str
    ) -> Interaction:
        """Send a slash command; or, with `typing`, ask for suggestions for its option."""
        asked = Interaction(self.world.new_id(), thread, user_id)
        forbidden = thread.guild_id in self.world.forbidding
        self.world.interactions[asked.id] = asked
        sent = payloads.slash_command(asked, words, options, forbidden=forbidden, typing=typing)
        self.gateway.dispatch("INTERACTION_CREATE", sent)
        return asked

    def set_archived(self, thread: Thread, archived: bool) -> None:
        if thread.archived != archived:
            thread.archived = archived
            self.gateway.dispatch("THREAD_UPDATE", payloads.thread(thread))

    def _routes(self) -> dict[str, Endpoint]:
        return {
            "GET /users/@me": lambda _: payloads.user(payloads.BOT_ID),
            "GET /oauth2/applications/@me": lambda _: payloads.application(),
            "GET /users/@me/guilds": self._list_guilds,
            "POST /users/@me/channels": self._open_direct_channel,
            _OPEN_TO_ALL: lambda _: {"url": self.gateway.url},
            "GET /gateway/bot": self._locate_gateway,
            "GET /applications/{app}/commands": lambda _, app: self.world.commands,
            "PUT /applications/{app}/commands": self._set_commands,
            "GET /channels/{place}": self._get_channel,
            "PATCH /channels/{place}": self._edit_thread,
            "DELETE /channels/{place}": self._delete_thread,
            "GET /guilds/{place}/members/{user}": lambda _, place, user: payloads.member(int(user)),
            "GET /channels/{place}/thread-members/{user}": self._get_thread_member,
            "POST /channels/{place}/messages": self._post,
            "PATCH /channels/{place}/messages/{message}": self._edit,
            "GET /channels/{place}/messages": self._history,
            "DELETE /channels/{place}/messages/{message}": self._delete,
            "POST /channels/{place}/messages/{message}/threads": self._open_thread,
            "POST /interactions/{id}/{token}/callback": self._acknowledge,
            "PATCH /webhooks/{app}/{token}/messages/@original": self._edit_response,
            "POST /webhooks/{app}/{token}": self._follow_up,
        }

    def _handler(
        self, route: str, endpoint: Endpoint
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            try:
                return await self._answer(request, route, endpoint)
            except ConnectionError:  # the bot died while it was sending
                return web.Response(status=400)
            except Refused as refusal:
                return _json({"code": refusal.code, "message": str(refusal)}, refusal.status)
            except TooFast as limit:
                body = {"retry_after": limit.retry_after, "global": limit.is_global}
                return _json(body, 429, {"Via": "1.1 stand-in"})

        return handle

    async def _answer(self, request: web.Request, route: str, endpoint: Endpoint) -> web.Response:
        body, parts, headers = await _read(request), request.match_info, {}
        # Answers to interactions need no login, and are not limited.
        if "token" not in parts and route != _OPEN_TO_ALL:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401, 0, "401: Unauthorized")
            headers = self.limits.admit(route, parts.get("place", ""))
        is_about_a_game = "token" in parts or "place" in parts
        if is_about_a_game and self.world.outage == "cloudflare_429":
            return web.Response(status=429, text="error code: 1015")  # and no Via header
        if is_about_a_game and self.world.outage == "502":
            return web.Response(status=502)
        if is_about_a_game and self.world.outage == "5xx":
            return web.Response(status=self._rng.choice((500, 502, 503, 504)))
        if "place" in parts and self.world.is_unavailable(int(parts["place"])):
            return web.Response(status=503)
        mishap = self._mishap() if is_about_a_game else None
        if endpoint == self._post and self.lose_next_post:
            self.lose_next_post, mishap = False, "dropped_after"
        if mishap == "429":
            raise TooFast(self._rng.uniform(0.05, 0.5))
        if mishap in ("502", "503"):
            return web.Response(status=int(mishap))

        result = endpoint(body, **parts)
        if self.longest_delay:
            is_post = endpoint == self._post
            self.posts_unanswered += is_post
            await asyncio.sleep(self._rng.uniform(0, self.longest_delay))
            self.posts_unanswered -= is_post
        if mishap == "dropped_after" and request.transport:
            request.transport.abort()
            if "token" in parts:  # discord.py does not try again, so nothing more will come
                self.world.interactions[int(parts["token"])].over.set()
        return web.Response(status=500) if mishap else _json(result, 200, headers)

    def _mishap(self) -> Mishap | None:
        if self.next_mishaps:
            return self.next_mishaps.popleft()
        if self._rng.random() >= self.mishap_rate:
            return None
        mishap: Mishap = self._rng.choice(get_args(Mishap))
        self.mishaps[mishap] += 1
        return mishap

    def _locate_gateway(self, _: Json) -> Json:
        allowance = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": 1, "session_start_limit": allowance}

    def _set_commands(self, body: list[Json], app: str) -> list[Json]:
        self.world.commands = [payloads.command(sent, self.world.new_id()) for sent in body]
        return self.world.commands

    def _get_channel(self, _: Json, place: str) -> Json:
        if int(place) not in self.world.threads and self.world.has_guild(int(place)):
            return payloads.channel(int(place), forbidden=int(place) in self.world.forbidding)
        return payloads.thread(self.world.thread(place))

    def _list_guilds(self, _: Json) -> list[Json]:
        return [payloads.listed_guild(guild_id) for guild_id in sorted(self.world.guild_ids())]

    def _open_direct_channel(self, body: Json) -> Json:
        user_id = int(body["recipient_id"])
        self.world.channels.setdefault(user_id, Thread(user_id, guild_id=0))
        return payloads.direct_channel(user_id)

    def _open_thread(self, _: Json, place: str, message: str) -> Json:
        if int(message) in self.world.threads:
            raise Refused(400, 160004, "A thread has already been created for this message")
        thread = Thread(int(message), self.world.thread(place).guild_id)
        self.world.threads[thread.id] = thread
        self.gateway.dispatch("THREAD_CREATE", payloads.thread(thread) | {"newly_created": True})
        return payloads.thread(thread)

    def _edit_thread(self, body: Json, place: str) -> Json:
        thread = self.world.thread(place)
        self.set_archived(thread, body.get("archived", thread.archived))
        return payloads.thread(thread)

    def _delete_thread(self, _: Json, place: str) -> Json:
        raise Refused(403, 50013, "Missing Permissions")  # it takes Manage Threads

    def _history(self, _: Json, place: str) -> list[Json]:
        thread = self.world.thread(place)
        return [payloads.message(each, thread) for each in reversed(thread.messages.values())]

    def _delete(self, _: Json, place: str, message: str) -> None:
        if self.world.thread(place).messages.pop(int(message), None) is None:
            raise Refused(404, 10008, "Unknown Message")

    def _get_thread_member(self, _: Json, place: str, user: str) -> Json:
        return payloads.thread_member(self.world.thread(place).id, int(user))

    def _post(self, body: Json, place: str) -> Json:
        thread = self.world.thread(place)
        if thread.guild_id in self.world.forbidding:
            raise Refused(403, 50013, "Missing Permissions")
        if thread.locked:
            raise Refused(403, 160005, "Thread is locked")
        if first := self.world.first_with_nonce(body):
            return payloads.message(first, thread)
        self.set_archived(thread, False)
        message = self.world.compose(body)
        thread.add(message)
        self.gateway.dispatch("MESSAGE_CREATE", shown := payloads.message(message, thread))
        self.on_posted(message)
        return shown

    def _edit(self, body: Json, place: str, message: str) -> Json:
        thread = self.world.thread(place)
        if thread.archived:
            raise Refused(400, 50083, "Thread is archived")
        if int(message) not in thread.messages:
            raise Refused(404, 10008, "Unknown Message")
        edited = thread.messages[int(message)] = _edited(thread.messages[int(message)], body)
        self.gateway.dispatch("MESSAGE_UPDATE", shown := payloads.message(edited, thread))
        return shown

    def _acknowledge(self, body: Json, id: str, token: str) -> Json:
        asked = self.world.interactions[int(token)]
        self.world.acknowledge(asked, thinking=body["type"] == _THINKING)
        if body["type"] == _SUGGESTIONS:
            asked.over.set()
        self.on_acknowledged(asked)
        return {"interaction": {"id": id, "type": 3}}

    def _edit_response(self, body: Json, app: str, token: str) -> Json:
        asked = self.world.interactions[int(token)]
        if asked.original is None:
            raise Refused(404, 10015, "Unknown Webhook")
        return _answered(asked, _edited(asked.original, body))

    def _follow_up(self, body: Json, app: str, token: str) -> Json:
        asked = self.world.interactions[int(token)]
        return _answered(asked, self.world.compose(body, private=True))


def _answered(asked: Interaction, answer: Message) -> Json:
    asked.answer, asked.answered_at = answer, time.monotonic()
    asked.over.set()
    return payloads.message(answer, asked.thread)


def _edited(message: Message, body: Json) -> Message:
    return replace(message, **{key: body[key] for key in _EDITABLE if key in body})


async def _read(request: web.Request) -> Any:
    """The JSON of a request. With files it is the first part, and the files are not kept."""
    raw = await request.read()
    if request.content_type == "multipart/form-data":
        start = raw.index(b"\r\n\r\n")
        raw = raw[start : raw.index(b"\r\n--", start)]
    return json.loads(raw or "{}")


def _json(body: Any, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py does not recognise the type if it names a charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
