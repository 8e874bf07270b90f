"""What the stand-in remembers: servers, threads, messages and presses. Times are monotonic."""

import asyncio
import itertools
import math
import time
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

NONCE_SECONDS = 120
ACKNOWLEDGE_SECONDS = 3


class Refused(Exception):
    """An error of Discord's API."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


@dataclass(slots=True)
class Message:
    id: int
    content: str
    components: list[Json]
    attachments: list[Json]
    pings: list[int]  # the people who were notified
    private: bool
    at: float = field(default_factory=time.monotonic)


@dataclass(slots=True)
class Thread:
    id: int
    guild_id: int
    archived: bool = False
    locked: bool = False
    posts: list[Message] = field(default_factory=list)  # as they were first shown
    messages: dict[int, Message] = field(default_factory=dict)  # as they are now
    posted: asyncio.Event = field(default_factory=asyncio.Event)

    def add(self, message: Message) -> None:
        self.posts.append(message)
        self.messages[message.id] = message
        self.posted.set()


@dataclass(slots=True)
class Press:
    """Someone's use of a button or menu."""

    id: int
    thread: Thread
    user_id: int
    message: Message
    custom_id: str
    values: list[str]
    at: float = field(default_factory=time.monotonic)
    acknowledged_at: float | None = None  # in time
    delay: float = math.inf  # before the bot tried to, in time or not
    original: Message | None = None  # what an edit of the response changes
    answer: Message | None = None
    over: asyncio.Event = field(default_factory=asyncio.Event)  # answered, or never will be


class World:
    def __init__(self) -> None:
        self.threads: dict[int, Thread] = {}
        self.presses: dict[int, Press] = {}
        self.commands: list[Json] = []
        self.repeats_absorbed = 0
        self._nonces: dict[str, Message] = {}
        self._ids = itertools.count(1 << 60)

    def new_id(self) -> int:
        return next(self._ids)

    def thread(self, thread_id: str) -> Thread:
        if int(thread_id) not in self.threads:
            raise Refused(404, 10003, "Unknown Channel")
        return self.threads[int(thread_id)]

    def has_guild(self, guild_id: int) -> bool:
        return any(thread.guild_id == guild_id for thread in self.threads.values())

    def first_with_nonce(self, body: Json) -> Message | None:
        first = self._nonces.get(body.get("nonce", "")) if body.get("enforce_nonce") else None
        if first is None or time.monotonic() - first.at > NONCE_SECONDS:
            return None
        self.repeats_absorbed += 1
        return first

    def compose(self, body: Json, *, private: bool = False) -> Message:
        content = body.get("content") or ""
        allowed = map(int, body.get("allowed_mentions", {}).get("users", ()))
        pings = [user_id for user_id in allowed if f"<@{user_id}>" in content]
        components, attachments = body.get("components", []), body.get("attachments", [])
        message = Message(self.new_id(), content, components, attachments, pings, private)
        if "nonce" in body:
            self._nonces[body["nonce"]] = message
        return message

    def acknowledge(self, press: Press, *, thinking: bool) -> None:
        if press.acknowledged_at is not None:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        now = time.monotonic()
        press.delay = now - press.at
        if press.delay > ACKNOWLEDGE_SECONDS:
            press.over.set()
            raise Refused(404, 10062, "Unknown interaction")
        press.acknowledged_at = now
        press.original = self.compose({}, private=True) if thinking else press.message
