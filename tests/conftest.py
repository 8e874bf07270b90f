import gc
import os

import pytest
from hypothesis import settings

from benchmarks.shared import MissingReference, shared_folder
from carcassonne_renderer import Renderer
from tests.shortcuts import (
    SharedByFace,
    draw_as_if_elsewhere,
    query_here,
    reuse_sprites,
    search_here,
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of whole processes mostly wait."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Modules and tests stay to the end, so the garbage collector need not go through them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def shortcuts(request, monkeypatch, renderer):
    reuse_sprites(monkeypatch, renderer)
    draw_as_if_elsewhere(monkeypatch)
    if not request.node.get_closest_marker("no_shortcuts"):
        query_here(monkeypatch)
        search_here(monkeypatch)


@pytest.fixture(scope="session")
def renderer(tmp_path_factory):
    """Shared, so that each tile is painted once for all tests."""
    renderer = Renderer()
    if "PYTEST_XDIST_WORKER" in os.environ:
        of_this_run = tmp_path_factory.getbasetemp().parent
        renderer._sprites._sites = SharedByFace(of_this_run / "sites")
        renderer._sprites._packed = SharedByFace(of_this_run / "tiles")
    return renderer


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
