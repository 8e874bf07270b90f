"""When the disk fails or stored data is damaged: save all or nothing, and freeze one game only."""

import sqlite3
from contextlib import closing

import pytest

from carcassonne_bot.model.durations import DAY, MINUTE
from tests.bot.club import game, lobby, moderator
from tests.bot.games.posting import POSTS, count_posts

pytestmark = pytest.mark.no_shortcuts


async def pragma(sim, text):
    async with sim.bot.manager.database._writing:
        rows = await sim.bot.manager.database._writer.threaded.execute_fetchall(f"PRAGMA {text}")
    return rows[0][0] if rows else None


def tamper(sim, sql, *parameters):
    with closing(sqlite3.connect(sim.bot.manager.database.path)) as connection, connection:
        connection.execute(sql, parameters)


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
        "CREATE TRIGGER fill_the_disk AFTER INSERT ON outbox"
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
    attempts = count_posts(sim)
    await sim.wait(10 * MINUTE)
    await pragma(sim, "query_only = OFF")
    await sim.wait(MINUTE)
    assert count_posts(sim) == attempts + 1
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
    only_bad = " WHERE game_id = ?" if "actions" in damage else " WHERE id = ?"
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
