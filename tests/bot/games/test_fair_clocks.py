"""Time is charged only while a player can move, and nobody is timed out without a warning."""

import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend import serializers
from simcord.http import router

from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from tests.bot.club import deny, game, has, left, lobby, moderator, now, on_timeout, pings_since

POSTS = "/channels/*/messages"


async def status(match):
    return (await match.table()).state.status


def set_thread(match, **state):
    match.sim.env.backend.edit_channel(match.channel.id, {}, thread_metadata=state)


def warns_of_forfeit(text):
    return "After that you forfeit" in text


def announces_forfeit(text):
    return "ran out of time" in text and "forfeit" in text


async def assert_warned_then_forfeits(match, player):
    """From now on: a last call, an hour at least to act on it, and a ping about the forfeit."""
    sim, told = match.sim, len(match.sim.rules.pings)
    await sim.wait(2 * DAY)
    *_, warning, forfeit = [ping for ping in sim.rules.pings if ping.user_id == player.id]
    assert warns_of_forfeit(warning.text) and announces_forfeit(forfeit.text)
    assert warning in sim.rules.pings[told - 1 :] and forfeit.at - warning.at >= HOUR
    assert await status(match) == "finished"


@pytest.mark.parametrize(
    ("refusal", "from_hour", "hours"), [(503, 20, 5), (503, 22, 3), (429, 22, 3)]
)
async def test_nobody_forfeits_while_every_post_fails(sim, refusal, from_hour, hours):
    match = await on_timeout(sim, "forfeit")
    player = await match.up()
    await sim.wait(from_hour * HOUR)
    sim.env.inject_error("POST", POSTS, status=refusal, code=0, times=None)
    await sim.wait(hours * HOUR)
    assert (await match.table()).state.hold == "unreachable"
    sim.env.backend.faults.clear()
    await sim.wait(6 * MINUTE)
    assert await status(match) == "playing"
    await assert_warned_then_forfeits(match, player)


async def test_an_unavailable_server_stops_its_clocks(sim):
    match, backend = await on_timeout(sim, "forfeit"), sim.env.backend
    player = await match.up()
    await sim.wait(22 * HOUR)
    backend.emit("GUILD_DELETE", {"id": str(sim.guild.id), "unavailable": True})
    await sim.wait(3 * DAY)
    back = serializers.guild_create_payload(backend, backend.get_guild(sim.guild.id))
    backend.emit("GUILD_CREATE", back | {"unavailable": False})
    await sim.env.settle()
    assert await left(match) == 2 * HOUR
    await assert_warned_then_forfeits(match, player)


@pytest.mark.parametrize("block", ["lock", "bot", "player"])
@pytest.mark.parametrize(("direct", "hour"), [(False, 22), (True, 0)])
async def test_the_clock_stops_the_moment_that_the_channel_closes(sim, block, direct, hour):
    match = await on_timeout(sim, "forfeit", thread=True)
    player = await match.up()
    blocked = sim.bot.user.id if block == "bot" else player.id
    await match.say(player, "settings", direct_messages=direct)
    await sim.wait(hour * HOUR)
    if block == "lock":
        set_thread(match, archived=True, locked=True)
    else:
        await deny(sim, sim.channel, blocked, view_channel=True)
    await sim.wait(5 * DAY)
    assert await left(match) == (24 - hour) * HOUR

    set_thread(match, archived=False, locked=False)
    await deny(sim, sim.channel, blocked)
    assert (sim.rules.pings[-1].user_id, sim.rules.pings[-1].at) == (player.id, now(sim))
    await assert_warned_then_forfeits(match, player)


async def test_a_block_that_no_event_told_of_gives_the_time_back(sim):
    match, backend = await lobby(sim), sim.env.backend
    players = sim.guild.create_role("players", permissions=discord.Permissions(view_channel=True))
    for person in (*match.people, sim.bot.user):
        backend.add_member_role(sim.guild.id, person.id, players.id)
    view = discord.Permissions(view_channel=True).value
    everyone = backend.guilds[sim.guild.id].roles[sim.guild.id]
    backend.edit_role(sim.guild.id, sim.guild.id, {"permissions": everyone.permissions & ~view})
    await match.begin()
    player, (other,) = await match.up(), await match.waiting()
    await sim.wait(HOUR)
    backend.guilds[sim.guild.id].members[player.id].role_ids.remove(players.id)
    await sim.wait(3 * DAY)
    assert await left(match) == DAY
    assert "cannot view this channel" in (await match.board()).content

    await match.say(other, "vote", on="skip")
    assert await match.up() is other


async def test_a_short_drop_of_the_connection_is_credited(sim):
    match = await on_timeout(sim, "forfeit", timer="2m")
    await sim.wait(80)
    await sim.bot.on_shard_disconnect(0)
    await sim.wait(50)
    await sim.bot.on_shard_resumed(0)
    await sim.env.settle()
    assert await left(match) == 40
    assert f"<t:{now(sim) + 40}:R>" in (await match.board()).content


async def test_a_move_that_the_database_refused_does_not_cost_the_game(sim):
    match = await on_timeout(sim, "forfeit", timer="1m")
    await sim.wait(30)
    player, close_up = await match.up(), await match.close_up()
    database = sim.bot.manager.database
    await database._writer.threaded.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        assert "could not save" in (await sim.press(player, close_up, "Confirm")).content
        assert "Score" in (await match.say(player, "score")).content
        await sim.wait(35)
    await sim.wait(30)
    assert (await sim.press(player, close_up, "Confirm")).content.startswith("✅")


async def test_the_return_from_a_holiday_brings_a_ping_and_time_to_act(sim):
    match = await on_timeout(sim, "forfeit", timer="13h")
    player = await match.up()
    await sim.wait(12 * HOUR)
    await match.say(player, "away", until="10h")
    start = now(sim)
    assert f"due <t:{start + 20 * HOUR}:R>" in (await match.board()).content
    await sim.wait(20 * HOUR - 1)
    assert [hours for hours, _ in pings_since(sim, start)] == [10, 18.7]
    assert await status(match) == "playing"
    await sim.wait(1)
    assert await status(match) == "finished"


async def test_going_away_and_coming_straight_back_buys_no_time(sim):
    match = await on_timeout(sim, "forfeit")
    player = await match.up()
    await sim.wait(22 * HOUR)
    for until in ("5 days", "back"):
        await match.say(player, "away", until=until)
    await sim.wait(2 * HOUR)
    assert await status(match) == "finished"


async def test_a_last_call_before_the_night_is_repeated_in_the_morning(sim):
    match = await lobby(sim, timer="20h")
    for person in match.people:
        await match.say(person, "settings", timezone="UTC", quiet_hours="19:30-4")
    await match.change("pace", "When time", ["forfeit"])
    await sim.wait(DAY - 30 * MINUTE)
    await match.begin()
    start = now(sim)
    await sim.wait(3 * DAY)
    # 15.5 hours run on the first day, and the other 4.5 from four in the morning.
    assert [hours for hours, _ in pings_since(sim, start)][:4] == [4.5, 14.5, 31, 33]


async def test_a_snoozed_last_call_names_the_forfeit_and_comes_back_before_it(sim):
    match = await on_timeout(sim, "forfeit")
    player, start = await match.up(), now(sim)
    await sim.wait(22 * HOUR)
    answer = (await sim.press(player, match.last, "Snooze")).content
    assert f"remind you <t:{start + 23 * HOUR}:R>" in answer and warns_of_forfeit(answer)
    await sim.wait(HOUR)
    assert sim.rules.pings[-1].at == now(sim)
    answer = (await sim.press(player, match.last, "Snooze")).content
    assert "not remind you again" in answer and warns_of_forfeit(answer)
    assert "No reminder is due" in (await match.say(player, "timer")).content


async def test_a_game_is_not_moved_to_where_its_players_cannot_follow(sim):
    match, mod = await game(sim), moderator(sim)
    closed, free = (sim.guild.create_text_channel(name) for name in ("closed", "free"))
    await deny(sim, closed, match.people[1].id, view_channel=True)
    assert "Bo cannot view" in (await match.say(mod, "carcassonne-admin move", to=closed)).content

    await match.say(mod, "carcassonne-admin move", to=free)
    assert f"moved this game to <#{free.id}>" in match.last.content
    assert not any(message.components for message in match.messages)
    assert has(sim.messages(free)[-1], "Score")


async def test_a_cautious_move_that_is_taken_back_leaves_time_and_does_not_count(sim):
    match = await on_timeout(sim, "move", clock="1d")
    player = await match.up()
    for _ in range(4):
        await sim.wait(await left(match))
        assert await match.up() is not player
        for person in match.people:
            await match.say(person, "vote", on="takeback")
        assert (await match.up(), await left(match)) == (player, 12 * HOUR)
    assert (await match.table()).current.state == "seated"


async def test_a_pause_that_another_player_ends_leaves_time_to_come_back(sim):
    match = await on_timeout(sim, "forfeit")
    (other,) = await match.waiting()
    await sim.wait(23 * HOUR)
    for person in match.people:
        await match.say(person, "vote", on="pause")
    await sim.wait(DAY)
    await sim.press(other, match.last, "Resume")
    assert await left(match) == 12 * HOUR


async def test_an_open_seat_is_warned_of_its_cautious_move(sim):
    match = await game(sim)
    player = await match.up()
    await match.say(moderator(sim), "carcassonne-admin open-seat", player=player)
    assert "cautious move" in (await match.say(player, "timer")).content
    await sim.wait(DAY - 1)
    assert "After that I play a cautious move" in sim.rules.pings[-1].text
    await sim.wait(1)
    assert (await match.table()).played.causes == ("timeout",)


@pytest.mark.parametrize("slow_method", ["GET", "POST"])
async def test_an_outage_that_retries_hide_brings_a_new_warning(sim, monkeypatch, slow_method):
    match = await on_timeout(sim, "forfeit", timer="2m")
    await sim.wait(110)
    uptime, dispatch, delays = sim.bot.manager.uptime, router.dispatch, [30]

    def slow(backend, method, path, **rest):
        if method == slow_method and delays:
            delay = delays.pop()
            monkeypatch.setattr(uptime, "_clock", lambda: now(sim) + delay)
        return dispatch(backend, method, path, **rest)

    monkeypatch.setattr(router, "dispatch", slow)
    await sim.wait(10)
    assert await left(match) == 20 and warns_of_forfeit(match.last.content)
    assert not any(announces_forfeit(message.content) for message in match.messages)
