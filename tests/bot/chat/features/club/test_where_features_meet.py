"""The card and the queue, against moves, deleted channels, days away, limits and erasure."""

import pytest

from carcassonne_bot.games import personal_data
from carcassonne_bot.games.club import finder
from carcassonne_bot.games.seating import dealing, seats
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.store import queue
from tests.bot.club import game, now
from tests.bot.clubhouse import CLUB, club_card, find_game, games_in_threads, hide, open_club


@pytest.fixture
def people(sim):
    return [sim.person(name) for name in ("Ada", "Bo", "Cy")]


def refuse_threads(sim, times):
    path = "/channels/*/messages/*/threads"
    sim.env.inject_error("POST", path, status=400, code=160006, times=times)


def told_of_no_game(sim):
    return sorted(ping.user_id for ping in sim.rules.pings if "stopped looking" in ping.text)


async def test_a_game_that_is_moved_out_of_sight_leaves_the_card(sim, people):
    await open_club(sim)
    secret = sim.guild.create_text_channel("secret")
    await hide(sim, secret, but=[*people, sim.mod])
    match = await game(sim, people[:2])
    assert "Ada" in (await club_card(sim)).content
    await sim.command(sim.mod, "carcassonne-admin move", secret, game=match.id)
    assert "Ada" not in (await club_card(sim)).content


async def test_the_card_loses_the_name_of_someone_who_left_a_game_and_is_then_erased(sim, people):
    await open_club(sim)
    match = await (await game(sim, people)).first_round()
    await sim.bot.manager.change(match.id, seats.leave, people[2].id)
    assert "Cy" in (await club_card(sim)).content
    await personal_data.erase(sim.bot.manager, people[2].id)
    assert "Cy" not in (await club_card(sim)).content


async def test_a_wait_goes_on_in_the_home_when_the_channel_for_games_is_deleted(sim, people):
    tables = sim.guild.create_text_channel("tables")
    await open_club(sim, games=tables)
    await find_game(sim, people[0])
    sim.env.backend.delete_channel(tables.id)
    await sim.env.settle()
    await find_game(sim, people[1])
    assert len(await games_in_threads(sim, people)) == 1


async def test_a_wait_with_nowhere_to_go_ends_and_its_owner_is_told(sim, people):
    general, sim.channel = sim.channel, sim.guild.create_text_channel("side")
    sim.env.backend.guilds[sim.guild.id].system_channel_id = general.id
    await sim.restart()
    await find_game(sim, people[0])
    sim.env.backend.delete_channel(sim.channel.id)
    await sim.env.settle()
    assert not await finder.waiting_in(sim.bot.manager, sim.guild.id)
    assert told_of_no_game(sim) == [people[0].id]


async def test_a_channel_that_was_deleted_while_the_bot_was_down_is_given_up(sim, people):
    tables = sim.guild.create_text_channel("tables")
    await open_club(sim, games=tables)
    await sim.bot.close()
    sim.env.backend.delete_channel(tables.id)
    await sim.restart()
    assert "The club's card is in" in (await sim.command(sim.mod, CLUB)).content
    assert "I am looking" in (await find_game(sim, people[0])).content


async def test_nobody_is_led_to_wait_for_someone_who_is_away(sim, people):
    ada, bo, _ = people
    await open_club(sim)
    await find_game(sim, ada, ("Rules", "family"))
    await sim.command(ada, "away", until="10 days")
    await sim.wait(HOUR)
    shown = await club_card(sim)
    offered = (await sim.press(bo, shown, "Find me")).content
    assert "is waiting" not in shown.content + offered and "Family" not in offered


async def test_a_live_game_that_gets_no_thread_in_time_never_starts(sim, people):
    refuse_threads(sim, 1)
    for person in people[:2]:
        await find_game(sim, person, ("Rules", "tournament"))
    await sim.restart(down_for=HOUR)
    await sim.wait(MINUTE)
    assert not sim.channel.threads
    assert told_of_no_game(sim) == [people[0].id, people[1].id]
    assert not any("⏳" in message.content for message in sim.messages())


async def test_the_players_of_a_slow_game_that_gets_no_thread_are_told(sim, people):
    refuse_threads(sim, 1000)
    for person in people[:2]:
        await find_game(sim, person)
    await sim.wait(6 * DAY)
    assert not told_of_no_game(sim)
    await sim.wait(2 * DAY)
    assert told_of_no_game(sim) == [people[0].id, people[1].id]


async def test_a_queue_that_fails_holds_up_no_other_server(sim, people, monkeypatch):
    await find_game(sim, people[0])
    other = sim.env.create_guild("Other")
    channel, di = other.create_text_channel("games"), other.add_member(sim.env.create_user("Di"))
    await sim.wait(MINUTE)
    screen = await sim.press(di, await sim.command(di, "club", channel), "Find me")
    await sim.press(di, await sim.choose(di, screen, "Pace", [str(2 * MINUTE)]), "Find it")
    of_guild, sim.expects_crashes = queue.of_guild, True

    async def fails_in_the_other(tx, guild_id):
        if guild_id == other.id:
            raise RuntimeError("planted")
        return await of_guild(tx, guild_id)

    (before,) = await finder.waiting_in(sim.bot.manager, sim.guild.id)
    monkeypatch.setattr(queue, "of_guild", fails_in_the_other)
    await sim.wait(HOUR)
    (after,) = await finder.waiting_in(sim.bot.manager, sim.guild.id)
    assert after.look_at > before.look_at


async def test_whoever_loses_their_opponent_to_erasure_before_the_start_is_told(sim, people):
    refuse_threads(sim, 1)
    for person in people[:2]:
        await find_game(sim, person)
    await personal_data.erase(sim.bot.manager, people[0].id)
    await sim.wait(MINUTE)
    assert told_of_no_game(sim) == [people[1].id] and len(sim.messages()) == 1


async def test_a_game_that_waits_for_its_thread_counts_towards_the_limits(sim, people, monkeypatch):
    refuse_threads(sim, 1)
    for person in people[:2]:
        await find_game(sim, person)
    assert not sim.channel.threads  # nor is it tried again at once, without names
    monkeypatch.setattr(dealing, "MOST_GAMES_PER_PERSON", 1)
    assert "I am looking" not in (await find_game(sim, people[0])).content
    monkeypatch.setattr(dealing, "MOST_GAMES_PER_SERVER", 1)
    assert "I am looking" not in (await find_game(sim, people[2])).content


async def test_an_old_lapse_is_not_told_to_someone_who_has_found_a_game_since(sim, people):
    hour = now(sim) % DAY // HOUR
    quiet = f"{hour}:00-{(hour + 3) % 24}:00"
    await sim.command(people[0], "settings", timezone="UTC", quiet_hours=quiet)
    await find_game(sim, people[0], ("Pace", 2 * MINUTE))
    await sim.wait(HOUR)
    for person in people[:2]:
        await find_game(sim, person)
    await sim.wait(2 * HOUR)
    assert len(sim.channel.threads) == 1 and not told_of_no_game(sim)
