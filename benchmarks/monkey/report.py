"""What a run did, and the faults that it found."""

import re
from collections import Counter, deque
from typing import NamedTuple

_STEPS_SHOWN = 12
_SHOWN_OF_A_KIND = 3
_COUNTED = (
    "games_finished",
    "moves",
    "time_outs",
    "pings",
    "clock_readings",
    "exact_clock_readings",
    "simulated_days",
)


class Fault(NamedTuple):
    step: int
    kind: str
    text: str


class Report:
    def __init__(self) -> None:
        self.steps = 0
        self.counts: Counter[str] = Counter()
        self.faults: list[Fault] = []
        self.offered: set[str] = set()  # commands, options and controls
        self.used: set[str] = set()
        self.trail: deque[str] = deque(maxlen=_STEPS_SHOWN)
        self._reported: set[tuple[str, object]] = set()

    def begin_step(self, text: str) -> None:
        self.steps += 1
        self.trail.append(f"{self.steps} {_one_line(text, 160)}")

    def note_answer(self, text: str) -> None:
        self.trail[-1] += f"  -> {_one_line(text, 80)}"

    def fault(self, kind: str, text: str, about: object = None) -> None:
        """A fault that lasts is counted once for the game or message that it is `about`."""
        key = kind, about or self.steps
        if key in self._reported:
            return
        self._reported.add(key)
        self.faults.append(Fault(self.steps, kind, text))
        if sum(fault.kind == kind for fault in self.faults) <= _SHOWN_OF_A_KIND:
            print(f"Fault at step {self.steps}, {kind}: {text}", *self.trail, "", sep="\n    ")

    def figures(self) -> dict[str, object]:
        return {
            "steps": self.steps,
            **{key: round(self.counts[key]) for key in _COUNTED},
            "never_used": sorted(self.offered - self.used),
            "faults": len(self.faults),
            "faults_by_kind": dict(Counter(fault.kind for fault in self.faults)),
        }


def _one_line(text: str, longest: int) -> str:
    return re.sub(r"\s+", " ", text[:longest])
