"""No error: none in the log, none raised, and no request that breaks a limit of Discord."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from discord.app_commands import TransformerError

from benchmarks.discord_rules import DiscordRules
from benchmarks.monkey.report import Report
from benchmarks.monkey.world import World


class _FaultHandler(logging.Handler):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        cut_short = "too long" in record.getMessage()
        if record.levelno >= logging.ERROR or record.exc_info or cut_short:
            self._report.fault("error", self.format(record))


@contextmanager
def reporting_log(report: Report) -> Iterator[None]:
    handler = _FaultHandler(report)
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)


def check_errors(world: World, rules: DiscordRules) -> None:
    for violation in rules.violations:
        world.report.fault("broken_limit", str(violation))
    for error in world.sim.env.errors:
        # The bot explains this one to the person: they chose a thread that it cannot look into.
        if not isinstance(error, TransformerError):
            world.report.fault("error", repr(error))
    world.sim.env._errors.clear()  # or simcord raises them at the end
