"""`/carcassonne privacy` leads to the host, and its export is limited."""

from dataclasses import replace

import pytest

from carcassonne_bot.chat.core.host import Host
from carcassonne_bot.chat.core.quotas import QUOTAS
from carcassonne_bot.demo.simulation import components
from carcassonne_bot.games import personal_data

POLICY = "https://example.org/privacy"


@pytest.fixture
def runtime(runtime):
    return runtime | {"quotas": QUOTAS}


@pytest.mark.parametrize(
    ("host", "ending", "links"),
    [
        (Host(POLICY, "_ada_@example.org"), r"contact my host: \_ada\_@example.org", [POLICY]),
        (Host(POLICY), "see my host's privacy policy.", [POLICY]),
        (Host(), "ask this server's moderators who hosts me.", []),
    ],
)
async def test_the_screen_says_whom_to_ask(sim, host, ending, links):
    sim.bot.services = replace(sim.bot.services, host=host)
    screen = await sim.command(sim.person("Bo"), "privacy")
    assert screen.content.endswith(ending)
    assert [button["url"] for button in components(screen) if "url" in button] == links


async def test_an_export_over_the_quota_is_declined_before_the_work(sim, monkeypatch):
    ada = sim.person("Ada")
    screen = await sim.command(ada, "privacy")
    for _ in range(QUOTAS["export"].most):
        assert (await sim.press(ada, screen, "Export")).attachments
    monkeypatch.delattr(personal_data, "export")
    assert "exports in an hour" in (await sim.press(ada, screen, "Export")).content
