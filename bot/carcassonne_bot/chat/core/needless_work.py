"""Work that discord.py does and this bot does not need. Both changes use its private names."""

from time import monotonic

import discord

_SECONDS_BETWEEN_SWEEPS = 60


def skip_needless_work(client: discord.Client) -> None:
    _ignore_messages(client)
    _sweep_rate_limits_seldom(client)


def _ignore_messages(client: discord.Client) -> None:
    """Only deletions matter, but their intent brings everything that anyone writes."""
    for event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
        client._connection.parsers[event] = lambda payload: None


def _sweep_rate_limits_seldom(client: discord.Client) -> None:
    """It would go through those of the last five minutes at each first request to a channel."""
    sweep, next_at = client.http._try_clear_expired_ratelimits, 0.0

    def sweep_if_due() -> None:
        nonlocal next_at
        if monotonic() >= next_at:
            next_at = monotonic() + _SECONDS_BETWEEN_SWEEPS
            sweep()

    client.http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]
