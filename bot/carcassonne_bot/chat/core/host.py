"""Whoever runs this copy of the bot."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Host:
    """Discord's terms require both of these. Each is empty until the host sets it."""

    privacy_url: str = ""
    contact: str = ""
