"""Slowing a crash loop: Discord resets the token of a bot that connects 1,000 times in a day."""

from __future__ import annotations

from collections.abc import Iterable

from carcassonne_bot.model.durations import HOUR, MINUTE
from carcassonne_bot.store import metadata
from carcassonne_bot.store.database import Transaction

FREE_LOGINS = 10  # in an hour
_FIRST_GAP = 10
_LONGEST_GAP = 10 * MINUTE


def delay(logins: Iterable[int], now: int) -> int:
    """Seconds to wait before logging in. Past the free logins, each gap is twice the last."""
    recent = _in_last_hour(logins, now)
    if len(recent) < FREE_LOGINS:
        return 0
    doublings = len(recent) - FREE_LOGINS
    gap = min(_FIRST_GAP << doublings, _LONGEST_GAP)
    return max(max(recent) + gap - now, 0)


async def seconds_to_wait(tx: Transaction, now: int) -> int:
    return delay(await metadata.get(tx, "logins") or [], now)


async def record(tx: Transaction, now: int) -> None:
    recent = _in_last_hour(await metadata.get(tx, "logins") or [], now)
    await metadata.put(tx, "logins", [*recent, now])


def _in_last_hour(logins: Iterable[int], now: int) -> list[int]:
    return [login for login in logins if now - HOUR < login <= now]
