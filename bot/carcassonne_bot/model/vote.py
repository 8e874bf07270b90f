"""A vote among a game's players."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

VoteKind = Literal["pause", "skip", "open_seat", "takeback", "abandon"]


@dataclass(slots=True)
class Vote:
    id: str
    kind: VoteKind
    proposer: int
    subject: int | None  # the seat to be skipped or opened, or whose move is taken back
    expires_at: int
    yes: list[int]
    no: list[int]
    pings: bool = True

    def withdraw(self, seat: int) -> None:
        self.yes = [voter for voter in self.yes if voter != seat]
        self.no = [voter for voter in self.no if voter != seat]
