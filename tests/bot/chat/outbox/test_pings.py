"""Nobody is disturbed when they asked not to be, and nobody loses something untold."""

import pytest

from carcassonne_bot.chat.core.quotas import QUOTAS
from carcassonne_bot.model.durations import DAY, HOUR
from tests.bot.club import game, left, lobby, moderator, now, on_timeout, pings_since

SILENT = 1 << 12


def told(sim, person):
    return [ping for ping in sim.rules.pings if ping.user_id == person.id]


async def test_only_a_ping_makes_a_sound(sim):
    match = await game(sim)
    ada = match.people[0]
    await match.say(ada, "away", until="2h")
    await sim.press(ada, await match.say(ada, "score"), "Show everyone")
    await match.first_round()
    await sim.press(ada, await match.say(ada, "leave"), "Leave")
    posts = [r.json for r in sim.env.http_requests if r.path.endswith("/messages")]
    sounds = {(bool(p["allowed_mentions"].get("users")), p.get("flags", 0) & SILENT) for p in posts}
    assert sounds == {(True, 0), (False, SILENT)}


async def test_new_quiet_hours_stop_the_pings_of_this_turn_and_not_its_clock(sim):
    match = await game(sim)
    start = now(sim)
    await match.say(await match.up(), "settings", timezone="UTC", quiet_hours="11-23")
    await sim.wait(36 * HOUR)
    assert [hours for hours, _ in pings_since(sim, start)] == [0, 23, 24]
    assert await left(match) == -12 * HOUR


async def test_reminders_can_be_turned_off_but_not_the_warning(sim):
    plain = await game(sim)
    costly = await on_timeout(sim, "forfeit", plain.people, thread=True)
    for person in plain.people:
        assert "off" in (await plain.say(person, "settings", reminders="off")).content
    start = now(sim) + 1
    await sim.wait(DAY - 1)
    (warning,) = [ping for ping in sim.rules.pings if ping.at >= start]
    assert warning.channel_id == costly.channel.id and "last call" in warning.text


async def test_a_skipped_player_is_told_once_they_are_awake(sim):
    match = await game(sim)
    slow, (other,) = await match.up(), await match.waiting()
    await sim.wait(DAY + HOUR)
    await match.say(slow, "settings", timezone="UTC", quiet_hours="0-8")
    before = len(told(sim, slow))
    await match.say(other, "vote", on="skip")
    assert len(told(sim, slow)) == before
    await sim.wait(7 * HOUR)
    assert "skipped your turn" in told(sim, slow)[-1].text


async def test_whoever_loses_their_seat_is_told(sim):
    match = await game(sim)
    (absent,) = await match.waiting()
    await match.say(moderator(sim), "carcassonne-admin open-seat", player=absent)
    assert "seat opened by a moderator" in told(sim, absent)[-1].text
    await match.say(sim.person("New"), "join")
    assert "has taken your seat" in told(sim, absent)[-1].text


async def test_a_sleeping_guest_is_invited_in_the_morning(sim):
    ada, bo = sim.person("Ada"), sim.person("Bo")
    await sim.command(bo, "settings", timezone="UTC", quiet_hours="23-8")
    match = await lobby(sim, [ada], invite=bo)
    assert "Bo, you are invited" in match.last.content and not told(sim, bo)
    await sim.wait(8 * HOUR)
    assert "you are invited" in told(sim, bo)[0].text


async def test_the_host_is_brought_into_the_thread(sim):
    match = await lobby(sim, thread=True)
    member = f"/channels/{match.channel.id}/thread-members/{match.people[0].id}"
    assert ("PUT", member) in [(r.method, r.path) for r in sim.env.http_requests]


class TestWithTheRealQuotas:
    @pytest.fixture
    def runtime(self, runtime):
        return runtime | {"quotas": QUOTAS}

    async def test_opening_and_leaving_lobbies_is_no_way_to_pester(self, sim):
        pest, victim = sim.person("Pest"), sim.person("Victim")
        for _ in range(25):
            answer = await sim.command(pest, "start", invite=victim, thread=True)
            await sim.command(pest, "leave", sim.channel.threads[-1])
        assert "more than 20 invitations" in answer.content
        assert len(sim.channel.threads) == len(told(sim, victim)) == 20

    async def test_holidays_are_limited_and_coming_back_is_not(self, sim):
        match = await game(sim)
        ada = match.people[0]
        for _ in range(6):
            await match.say(ada, "away", until="2d")
        assert "more than 6" in (await match.say(ada, "away", until="3d")).content
        assert "Welcome back" in (await match.say(ada, "away", until="back")).content
