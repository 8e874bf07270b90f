"""The base of the many small frozen classes: notices, refusals and controls."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(frozen_default=True)
class Value:
    """Each subclass is a frozen dataclass, without repeating the decorator."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)
