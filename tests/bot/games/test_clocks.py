"""Reminders, quiet hours, holidays and time-outs, on a simulated clock."""

import random
from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_renderer import Renderer
from tests.bot.club import deal, game, has, left, lobby, now, on_timeout, pings_since


async def sleepers(sim, hours="23-8", **options):
    """Simulated time begins at midnight UTC, when both players are asleep."""
    match = await lobby(sim, **options)
    for person in match.people:
        await match.say(person, "settings", timezone="UTC", quiet_hours=hours)
    return await match.begin()


async def test_reminders_grow_apart_until_the_game_is_parked(sim):
    match = await game(sim)
    start, person = now(sim), await match.up()
    await sim.wait(40 * DAY)
    pings = pings_since(sim, start)
    assert [hours for hours, _ in pings] == [0, 12, 21.6, 24, 36, 60, 108, 204, 300]
    assert "last call" in pings[2][1] and "overdue" in pings[3][1]
    assert f"It was due <t:{start + DAY}:R>" in pings[4][1]
    assert {ping.user_id for ping in sim.rules.pings} == {person.id}
    assert "parked" in match.last.content
    reminder = match.messages[-2]
    link = reminder.components[0]["components"][0]["url"]
    assert link.endswith(f"/{match.channel.id}/{(await match.board()).id}")

    elsewhere = sim.guild.create_text_channel("general")
    (other,) = await match.waiting()
    listing = await sim.command(other, "games", elsewhere)
    assert "parked" in listing.content
    await sim.choose(other, listing, "Wake", [match.id])
    assert sim.rules.pings[-1].at == now(sim) and has(match.last, "Choose a spot")
    await sim.wait(13 * DAY)
    assert not (await match.table()).state.parked


async def test_a_players_own_interval(sim):
    match = await lobby(sim, timer="2h")
    for person in match.people:
        await match.say(person, "settings", reminders="5 hours")
    await match.begin()
    start = now(sim)
    await sim.wait(13 * HOUR)
    assert [hours for hours, _ in pings_since(sim, start)] == [0, 1, 1.8, 2, 7, 12]


async def test_without_a_timer_there_is_one_ping(sim):
    await game(sim, timer="off")
    await sim.wait(10 * DAY)
    assert len(sim.rules.pings) == 1


async def test_reminders_survive_a_restart_and_an_outage_is_credited(sim):
    match = await game(sim)
    await sim.wait(11 * HOUR)
    await sim.restart(down_for=5 * DAY)
    start = now(sim)
    assert await left(match) == 13 * HOUR
    await sim.wait(13 * HOUR)
    assert [hours for hours, _ in pings_since(sim, start)] == [1, 10.6, 13]


async def test_a_reminder_that_was_overtaken_by_the_move_is_dropped(sim):
    match = await game(sim)
    slow = await match.up()
    await sim.wait(12 * HOUR - 1)
    sim.env.inject_error("POST", "/channels/*/messages", status=503)
    await sim.wait(1)
    await match.move()
    await sim.wait(MINUTE)
    assert [ping.user_id == slow.id for ping in sim.rules.pings] == [True, False]


async def test_a_queued_warning_is_dropped_by_a_pause(sim):
    match = await game(sim)
    await sim.wait(12 * HOUR - 1)
    sim.env.inject_error("POST", "/channels/*/messages", status=503)
    await sim.wait(1)
    for person in match.people:
        await match.say(person, "vote", on="pause")
    await sim.wait(DAY)
    assert len(sim.rules.pings) == 1
    assert await left(match) == 12 * HOUR


async def test_snoozing_moves_the_reminder_and_not_the_deadline(sim):
    match = await game(sim)
    start, person, (other,) = now(sim), await match.up(), await match.waiting()
    await sim.wait(22 * HOUR)
    deadline = (await match.table()).state.deadline
    assert "can snooze" in (await sim.press(other, match.last, "Snooze")).content
    await sim.press(person, match.last, "Snooze")
    assert (await match.table()).state.deadline == deadline
    await sim.wait(15 * HOUR)
    assert [hours for hours, _ in pings_since(sim, start)] == [0, 12, 21.6, 26, 36]


async def test_nudges_are_limited(sim):
    match = await game(sim)
    person, (other,) = await match.up(), await match.waiting()
    assert "your own turn" in (await match.say(person, "nudge")).content
    await match.say(other, "nudge")
    assert f"a nudge from 🔴\xa0{other.name}" in match.last.content.replace("🔵", "🔴")
    assert "You can nudge them <t:" in (await match.say(other, "nudge")).content
    await sim.wait(6 * HOUR)
    await match.say(other, "nudge")
    assert [ping.user_id for ping in sim.rules.pings] == [person.id] * 3


async def test_in_quiet_hours_the_board_comes_at_once_and_the_ping_in_the_morning(sim):
    match = await sleepers(sim)
    start = now(sim)
    assert has(match.last, "Choose a spot") and "Quiet hours" in match.last.content
    assert "quiet hours" in (await match.say((await match.waiting())[0], "nudge")).content
    await sim.wait(42 * HOUR)
    assert [hours for hours, _ in pings_since(sim, start)] == [8, 20, 38.6, 41]


async def test_changed_quiet_hours_cannot_rescue_a_clock(sim):
    match = await game(sim)
    await match.say(await match.up(), "settings", timezone="UTC", quiet_hours="0-12")
    await sim.wait(5 * HOUR)
    assert await left(match) == 19 * HOUR


async def test_live_games_ignore_quiet_hours_and_holidays(sim):
    match = await sleepers(sim, timer="10 min")
    assert "no days away" in (await match.say(await match.up(), "away", until="2d")).content
    await sim.wait(10 * MINUTE)
    assert len(sim.rules.pings) == 4


async def test_direct_messages_fall_back_to_the_channel(sim):
    match = await lobby(sim)
    for person in match.people:
        await match.say(person, "settings", direct_messages=True)
    await match.begin()
    person = await match.up()
    (ping,) = sim.rules.pings
    assert ping.channel_id == person.user.dm_channel.id
    direct = sim.messages(person.user.dm_channel)[-1]
    snoozed = await person.user.click(sim._handle(direct), label="Snooze")
    assert "remind you" in snoozed.response.content

    closed = f"/channels/{ping.channel_id}/messages"
    sim.env.inject_error("POST", closed, status=403, code=50007, times=None)
    await sim.wait(4 * HOUR)
    assert [ping.channel_id for ping in sim.rules.pings[1:]] == [match.channel.id]


async def test_a_chess_clock(sim):
    match = await game(sim, clock="3d+12h")
    await sim.wait(2 * DAY)
    await match.move()
    await sim.wait(HOUR)
    await match.move()
    assert await left(match) == 36 * HOUR
    shown = (await match.say(match.people[0], "timer")).content
    assert "3 days 11 hours in the bank" in shown and "Replies in 2 days on average" in shown
    assert f"Next reminder: <t:{now(sim) + 18 * HOUR}:R>" in shown


async def test_a_holiday_holds_the_clock_and_unused_days_come_back(sim):
    match = await game(sim)
    person = await match.up()
    await sim.wait(HOUR)
    await match.say(person, "away", until="10 days")
    assert f"away until <t:{now(sim) + 10 * DAY}:f>" in match.last.content
    await sim.wait(4 * DAY)
    assert (await left(match), len(sim.rules.pings)) == (23 * HOUR, 1)
    await sim.press(person, await match.say(person, "away"), "I'm back")
    await sim.wait(HOUR)
    assert await left(match) == 22 * HOUR

    assert "21 days are used up" in (await match.say(person, "away", until="30d")).content
    await sim.wait(17 * DAY + HOUR)
    assert await left(match) == 21 * HOUR


async def test_a_holiday_cannot_hold_an_overdue_turn(sim):
    match = await game(sim)
    await sim.wait(25 * HOUR)
    assert "is not held" in (await match.say(await match.up(), "away", until="5d")).content
    await sim.wait(HOUR)
    assert await left(match) == -2 * HOUR
    await match.move()
    await match.move()
    assert "Away until" in match.last.content


async def test_forfeit_on_time(sim):
    match = await on_timeout(sim, "forfeit")
    (winner,) = await match.waiting()
    await sim.wait(DAY - 1)
    assert "After that you forfeit" in match.last.content
    await sim.wait(1)
    assert f"{winner.name} wins" in match.last.content


async def test_three_cautious_moves_open_the_seat(sim):
    match = await on_timeout(sim, "move")
    absent = await match.up()
    for _ in range(3):
        assert not any("🪑" in message.content for message in match.messages)
        await sim.wait(DAY)
        assert "I chose a cautious move" in match.last.content
        await match.move()
    table = await match.table()
    assert [turn.move.action for turn in table.position.turns] == [None] * 6
    assert table.player(absent.id).state == "open"
    await match.move()
    assert (await match.table()).player(absent.id).state == "seated"


async def test_a_table_where_nobody_moves_is_parked(sim):
    match = await on_timeout(sim, "move", 3)
    await sim.wait(30 * DAY)
    table = await match.table()
    assert (len(table.position.turns), table.state.parked, await left(match)) == (3, True, DAY)
    assert max(ping.at for ping in sim.rules.pings) == now(sim) - 27 * DAY


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"quiet_hours": "23-8"}, "need your time zone"),
        ({"timezone": "ist"}, "What do you mean"),
        ({"timezone": "berlin", "quiet_hours": "8-23"}, "at most 12 hours"),
        ({"reminders": "1m"}, "not between 1 hour and 7 days"),
    ],
)
async def test_bad_settings_are_not_saved(sim, options, reason):
    ada = sim.person("Ada")
    assert reason in (await sim.command(ada, "settings", **options)).content
    assert "**Time zone**: not set" in (await sim.command(ada, "settings")).content


async def test_three_weeks_in_four_time_zones_across_a_change_of_the_clocks(sim, monkeypatch):
    """New York's clocks change on 8 March 2026, and Berlin's on 29 March."""
    monkeypatch.setattr(Renderer, "turn", lambda *args, **options: b"only the pings matter here")
    deal(monkeypatch, *"UVEBDWKJ" * 3, "U", "V", ...)
    await sim.wait(datetime(2026, 3, 7, tzinfo=UTC).timestamp() - now(sim))
    zones = ["America/New_York", "Europe/Berlin", "Asia/Kolkata", "Australia/Sydney"]
    match, rng = await lobby(sim, 4, timer="24h"), random.Random(3)
    zone_of = {}
    for person, zone in zip(match.people, zones, strict=True):
        await match.say(person, "settings", timezone=zone, quiet_hours="11pm to 7:30am")
        zone_of[person.id] = ZoneInfo(zone)

    def asleep(user_id, at):
        local = datetime.fromtimestamp(at, zone_of[user_id])
        return not 7.5 <= local.hour + local.minute / 60 < 23

    await match.begin()
    start, expected, told = now(sim), Counter(), 0
    while (await match.table()).state.is_active:
        person, at = await match.up(), now(sim)
        awake_minutes = rng.choice([5, 400, 400, 800, 800, 1320, 1600, 2000])
        # The turn, half time, the last call and the deadline.
        expected[person.id] += sum(awake_minutes > mark for mark in (0, 720, 1296, 1440))
        while awake_minutes:
            awake_minutes -= not asleep(person.id, at)
            at += MINUTE
        await sim.wait(at - now(sim))
        assert {ping.user_id for ping in sim.rules.pings[told:]} == {person.id}
        told = len(sim.rules.pings)
        await match.move()

    assert now(sim) - start > 22 * DAY
    assert not [ping for ping in sim.rules.pings if asleep(ping.user_id, ping.at)]
    assert Counter(ping.user_id for ping in sim.rules.pings[:told]) == expected


async def test_an_empty_bank_in_a_slow_game_brings_no_storm_of_pings(sim):
    match = await game(sim, clock="2d")
    await sim.wait(2 * DAY + HOUR)
    await match.move()
    await sim.wait(1)
    await match.move()
    start = now(sim)
    await sim.wait(DAY)
    assert len(pings_since(sim, start)) == 1


async def test_a_builders_extra_turn_does_not_count_as_a_round(sim, monkeypatch):
    deal(monkeypatch, "U", "B", "U", "B", "U", "B", "B")
    match = await lobby(sim)
    await match.change("rules", "No expansions", ["traders_builders"])
    await match.change("pace", "When time", ["move"])
    await match.begin()
    for step in ((1, 0, 0, "road"), (0, 1, 0), (2, 0, 0, "builder"), (0, 2, 0)):
        await match.place(*step)
    await sim.wait(2 * DAY)
    table = await match.table()
    assert table.position.turns[-1].extra_turn and not table.state.parked
