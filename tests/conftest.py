import os

import pytest
from hypothesis import settings

from benchmarks.shared import MissingReference, shared_folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of whole processes mostly wait."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session")
def shared():
    try:
        return shared_folder()
    except MissingReference as missing:
        pytest.skip(str(missing))


def pytest_terminal_summary(terminalreporter):
    """One skipped test would hide that every test of the bot checks less."""
    try:
        shared_folder()
    except MissingReference as missing:
        terminalreporter.section("checks that were off", yellow=True, bold=True)
        terminalreporter.line(f"There is {missing}.")
        terminalreporter.line("No test checked the bot's requests against Discord's schema.")
        terminalreporter.line("Tests that need the reference games or the yardstick were skipped.")
