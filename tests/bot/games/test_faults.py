"""When Discord, the disk or the clock fails: say so, wait calmly, and go on afterwards."""

import sqlite3
from contextlib import closing

import pytest
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.http import router

from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from tests.bot.club import deny, game, has, left, lobby, moderator, now

POSTS = "/channels/*/messages"


def posts(sim):
    return sum(r.method == "POST" and r.path.endswith("/messages") for r in sim.env.http_requests)


async def pragma(sim, text):
    async with sim.bot.manager.database._writing:
        rows = await sim.bot.manager.database._writer.execute_fetchall(f"PRAGMA {text}")
    return rows[0][0] if rows else None


def tamper(sim, sql, *parameters):
    with closing(sqlite3.connect(sim.bot.manager.database.path)) as connection, connection:
        connection.execute(sql, parameters)


async def test_a_stop_between_saving_and_posting_gives_one_board_and_one_ping(sim):
    match = await game(sim)
    sim.env.inject_error("POST", POSTS, status=503)
    before = len(match.messages)
    await match.move()
    assert len(match.messages) == before
    await sim.restart(down_for=3 * DAY)
    assert (len(match.messages), len(sim.rules.pings)) == (before + 1, 2)
    assert await left(match) == DAY


async def test_a_backlog_collapses_to_the_newest_board_which_lists_the_moves(sim):
    match = await game(sim)
    sim.env.inject_error("POST", POSTS, status=503, times=None)
    before = len(match.messages)
    for _ in range(3):
        await match.move()
    attempts = posts(sim)
    await sim.wait(HOUR)
    assert posts(sim) - attempts < 25
    sim.env.backend.faults.clear()
    await sim.wait(5 * MINUTE)
    assert len(match.messages) == before + 1
    assert match.last.content.count("laid a tile") == 3
    assert await left(match) > DAY - 5 * MINUTE


async def test_a_deleted_turn_message_is_posted_again_without_a_ping(sim):
    match = await game(sim)
    await sim.wait(HOUR)
    sim.env.backend.delete_message(match.channel.id, match.last.id)
    await sim.env.settle()
    assert has(match.last, "Choose a spot")
    assert (len(sim.rules.pings), await left(match)) == (1, 23 * HOUR)


async def test_a_deleted_lobby_card_is_posted_again(sim):
    match = await lobby(sim)
    sim.env.backend.delete_message(match.channel.id, match.last.id)
    await sim.env.settle()
    await match.begin()


@pytest.mark.parametrize("deleted", ["thread", "parent"])
async def test_a_deleted_channel_holds_the_game_until_it_is_moved(sim, deleted):
    match, mod = await game(sim, thread=True), moderator(sim)
    new = sim.guild.create_text_channel("new")
    await sim.wait(HOUR)
    sim.env.backend.delete_channel((match.channel if deleted == "thread" else sim.channel).id)
    await sim.env.settle()
    attempts = posts(sim)
    await sim.wait(10 * DAY)
    assert posts(sim) == attempts
    assert "channel is gone" in (await sim.command(match.people[0], "games", new)).content

    await sim.command(mod, "carcassonne-admin move", new, game=match.id)
    match.channel = new
    assert await left(match) == 23 * HOUR
    await match.move_by_controls()


async def test_an_archived_thread_is_reopened_and_a_locked_one_holds_the_game(sim):
    match, backend = await game(sim, thread=True), sim.env.backend
    backend.edit_channel(match.channel.id, {}, thread_metadata={"archived": True})
    await sim.wait(12 * HOUR)
    assert has(match.last, "Snooze")

    backend.edit_channel(match.channel.id, {}, thread_metadata={"archived": True, "locked": True})
    await sim.wait(5 * DAY)
    assert "not locked" in (await sim.command(match.people[0], "games")).content
    assert await left(match) == 12 * HOUR
    backend.edit_channel(match.channel.id, {}, thread_metadata={"archived": False, "locked": False})
    await sim.env.settle()
    assert sim.rules.pings[-1].at == now(sim)
    assert (await match.table()).state.hold is None


@pytest.mark.parametrize("permission", ["send_messages", "attach_files"])
async def test_permissions_taken_away_and_given_back(sim, permission, caplog):
    match, bot_id = await game(sim), sim.bot.user.id
    await deny(sim, match.channel, bot_id, **{permission: True})
    await match.move()
    attempts = posts(sim)
    await sim.wait(3 * DAY)
    assert posts(sim) - attempts < 25
    assert f"game={match.id} seq=0 held" in caplog.text
    assert "on hold" in (await match.say(match.people[0], "timer")).content

    await deny(sim, match.channel, bot_id)
    assert sim.rules.pings[-1].user_id == (await match.up()).id
    await sim.wait(HOUR)
    assert await left(match) == 23 * HOUR


async def test_the_seat_of_someone_who_left_the_server_opens_at_their_next_reminder(sim):
    match = await game(sim)
    (other,) = await match.waiting()
    sim.guild.remove_member(await match.up())
    await sim.wait(12 * HOUR)
    assert "no longer in this server" in match.last.content
    await sim.wait(DAY)
    assert sim.rules.pings[-1].user_id == other.id


async def test_the_bot_is_removed_and_added_again(sim):
    match, backend = await game(sim), sim.env.backend
    await sim.wait(HOUR)
    backend.emit("GUILD_DELETE", {"id": str(sim.guild.id)})
    await sim.env.settle()
    attempts = posts(sim)
    await sim.wait(10 * DAY)
    assert posts(sim) == attempts
    backend.emit(
        "GUILD_CREATE", serializers.guild_create_payload(backend, backend.get_guild(sim.guild.id))
    )
    await sim.env.settle()
    assert sim.rules.pings[-1].at == now(sim)
    assert await left(match) == 23 * HOUR
    await match.move_by_controls()


async def test_a_servers_outage_is_no_removal(sim):
    match = await game(sim)
    sim.env.backend.emit("GUILD_DELETE", {"id": str(sim.guild.id), "unavailable": True})
    await sim.env.settle()
    assert (await match.table()).state.hold == "unreachable"


async def test_a_message_blocked_by_automod_goes_out_without_names(sim, monkeypatch):
    match, dispatch = await game(sim), router.dispatch
    mover = await match.up()

    def automod(backend, method, path, *, json=None, **rest):
        if path.startswith("/channels") and mover.name in (json or {}).get("content", ""):
            raise BackendError(400, 200000, "Message was blocked by automatic moderation")
        return dispatch(backend, method, path, json=json, **rest)

    monkeypatch.setattr(router, "dispatch", automod)
    await match.move()
    seat = (await match.table()).player(mover.id)
    assert f"{seat.colour.title()} laid a tile" in match.last.content
    assert match.last.attachments and seat.name == mover.name


async def test_a_failed_picture_leaves_a_turn_that_can_be_played(sim, monkeypatch, renderer):
    match = await game(sim)
    sim.expects_crashes = True
    for picture in ("turn", "close_up"):
        monkeypatch.setattr(renderer, picture, None)
    await match.move()
    assert not match.last.attachments and "has this tile" in match.last.content
    assert (await match.move_by_controls()).content.startswith("✅")


async def test_a_lost_answer_loses_no_move(sim):
    match = await game(sim)
    person, screen = await match.up(), await match.close_up()
    sim.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    await sim.press(person, screen, "Confirm")
    assert "laid a tile" in match.last.content


async def test_a_read_only_database_refuses_the_move_whole(sim, caplog):
    match = await game(sim)
    person, screen = await match.up(), await match.close_up()
    await pragma(sim, "query_only = ON")
    assert "nothing has changed" in (await sim.press(person, screen, "Confirm")).content
    assert "readonly" in caplog.text
    assert (await match.table()).state.seq == 0
    await pragma(sim, "query_only = OFF")
    assert (await sim.press(person, screen, "Confirm")).content.startswith("✅")


async def test_a_disk_that_fills_in_mid_move_saves_none_of_it(sim, caplog):
    match = await game(sim)
    person, screen, before = await match.up(), await match.close_up(), await match.table()
    tamper(sim, "CREATE TABLE ballast (data)")
    tamper(
        sim,
        "CREATE TRIGGER last_straw AFTER INSERT ON outbox"
        " BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END",
    )
    await pragma(sim, f"max_page_count = {await pragma(sim, 'page_count') + 10}")
    assert "nothing has changed" in (await sim.press(person, screen, "Confirm")).content
    assert "disk is full" in caplog.text
    after = await match.table()
    assert (after.state, after.game) == (before.state, before.game)
    await pragma(sim, "max_page_count = 1000000")
    assert (await sim.press(person, screen, "Confirm")).content.startswith("✅")


async def test_a_delivery_that_cannot_be_noted_is_not_sent_again_and_again(sim):
    match = await game(sim)
    sim.env.inject_error("POST", POSTS, status=503)
    await match.move()
    await pragma(sim, "query_only = ON")
    attempts = posts(sim)
    await sim.wait(10 * MINUTE)
    await pragma(sim, "query_only = OFF")
    await sim.wait(MINUTE)
    assert posts(sim) == attempts + 1
    assert (await match.table()).state.clock.announced


@pytest.mark.parametrize(
    ("damage", "repair"),
    [
        (
            "UPDATE actions SET digest = 'x' || digest",
            "UPDATE actions SET digest = substr(digest, 2)",
        ),
        (
            "UPDATE actions SET detail = 'x' || detail",
            "UPDATE actions SET detail = substr(detail, 2)",
        ),
        ("UPDATE games SET clock = 'x' || clock", "UPDATE games SET clock = substr(clock, 2)"),
        ("UPDATE games SET deck = 'x' || deck", "UPDATE games SET deck = substr(deck, 2)"),
    ],
)
async def test_one_corrupt_game_is_frozen_and_the_others_go_on(sim, caplog, damage, repair):
    bad = await game(sim)
    good = await game(sim, bad.people, thread=True)
    await bad.move()
    only_bad = f" WHERE {'game_id' if 'actions' in damage else 'id'} = ?"
    tamper(sim, damage + only_bad, bad.id)
    await sim.restart()
    await sim.wait(2 * DAY)
    assert sum(f"`{bad.id}` is frozen" in message.content for message in bad.messages) == 1
    assert bad.id in caplog.text
    assert not any(message.components for message in bad.messages)
    assert "frozen" in (await bad.say(bad.people[0], "move")).content
    assert str(good.channel.id) in (await good.say(bad.people[0], "games")).content
    await good.move()

    tamper(sim, repair + only_bad, bad.id)
    await sim.restart()
    await bad.move_by_controls()


async def test_a_moderator_frees_the_channel_of_a_frozen_game(sim):
    match, mod = await game(sim), moderator(sim)
    tamper(sim, "UPDATE games SET setup = '{'")
    await sim.press(mod, await match.say(mod, "carcassonne-admin end"), "End it")
    await lobby(sim, match.people)


async def test_a_bad_outbox_row_does_not_block_its_channel(sim):
    match = await game(sim)
    sim.expects_crashes = True
    sim.env.inject_error("POST", POSTS, status=503)
    await match.say((await match.waiting())[0], "nudge")
    tamper(sim, "UPDATE outbox SET kind = 'event', detail = 'nonsense'")
    await match.move()
    await sim.wait(MINUTE)
    assert "laid a tile" in match.last.content


@pytest.mark.parametrize("jump", [30 * DAY, -30 * DAY])
async def test_a_jump_of_the_system_clock_costs_nobody_time(sim, monkeypatch, jump):
    match, uptime = await game(sim), sim.bot.manager.uptime
    uptime.interval = 20 * MINUTE
    sim.bot.manager.heartbeat.ring()
    await sim.wait(HOUR)
    await match.say((await match.waiting())[0], "nudge")
    monkeypatch.setattr(uptime, "_clock", lambda: now(sim) + jump)
    await sim.wait(10 * HOUR)
    assert len(sim.rules.pings) == 2
    assert 13 * HOUR <= await left(match) <= 13 * HOUR + uptime.interval
    await sim.wait(2 * HOUR)
    assert len(sim.rules.pings) == 3


async def test_a_lost_connection_stops_the_clocks(sim):
    match = await game(sim)
    await sim.wait(HOUR)
    sim.bot.manager.heartbeat.ring()
    await sim.env.settle()
    sim.bot.dispatch("shard_disconnect", 0)
    await sim.wait(5 * DAY)
    sim.bot.dispatch("shard_resumed", 0)
    await sim.wait(HOUR)
    assert (await left(match), len(sim.rules.pings)) == (22 * HOUR, 1)


async def test_a_turn_that_discord_rejects_is_held_and_never_dropped(sim):
    match = await game(sim)
    sim.env.inject_error("POST", POSTS, status=400, code=50035, times=None)
    await match.move()
    await sim.wait(2 * DAY)
    assert (await match.table()).state.hold
    sim.env.backend.faults.clear()
    await sim.wait(6 * HOUR)
    assert sim.rules.pings[-1].user_id == (await match.up()).id
    assert (await match.table()).state.clock.announced


async def test_a_board_that_is_always_deleted_is_not_posted_for_ever(sim):
    match = await game(sim)
    deletions = 0
    while has(match.last, "Score") and deletions < 10:
        sim.env.backend.delete_message(match.channel.id, match.last.id)
        await sim.env.settle()
        deletions += 1
    assert deletions == 4
    await match.move()
    assert has(match.last, "Score")


async def test_a_game_whose_channel_is_gone_can_be_left(sim):
    match = await game(sim, thread=True)
    ada = match.people[0]
    sim.env.backend.delete_channel(match.channel.id)
    await sim.env.settle()
    asked = await sim.choose(ada, await sim.command(ada, "games"), "Leave a game", [match.id])
    await sim.press(ada, asked, "Leave")
    assert "no game" in (await sim.command(ada, "games")).content


async def test_a_removal_during_a_lost_session_is_noticed(sim):
    match = await game(sim)
    guild = sim.env.backend.guilds.pop(sim.guild.id)
    sim.bot.dispatch("shard_ready", 0)
    await sim.env.settle()
    sim.env.backend.guilds[guild.id] = guild
    assert (await match.table()).state.hold == "gone"


async def test_a_public_answer_whose_token_fails_goes_to_the_channel(sim):
    match = await game(sim)
    ada = match.people[0]
    score = await match.say(ada, "score")
    sim.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    await sim.press(ada, score, "Show everyone")
    assert "Score" in match.last.content and not match.last.is_ephemeral


async def test_a_command_that_discord_fails_says_so(sim):
    match, mod = await game(sim), moderator(sim)
    new = sim.guild.create_text_channel("new")
    await sim.env.settle()
    sim.env.inject_error("GET", "/guilds/*", status=503)
    assert "did not answer" in (await match.say(mod, "carcassonne-admin move", to=new)).content
