"""Games played at a real table, and results that a moderator strikes."""

import discord
import pytest

from carcassonne_bot.games.people import change_settings, set_away
from carcassonne_bot.games.results import reported_results
from carcassonne_bot.games.seating import seats
from carcassonne_bot.model.durations import DAY
from carcassonne_bot.model.person import Member
from tests.bot.club import captions, forge, game, moderator, now
from tests.bot.looking import advance
from tests.bot.results import (
    STRIKE,
    confirmed,
    control_id,
    dispute,
    dump,
    enter,
    entries,
    expected,
    has_stats,
    ratings,
    record,
    result_id_on,
)


@pytest.fixture
def people(sim):
    return [sim.person(name) for name in ("Ada", "Bo", "Cy")]


async def strikeable(sim, person, typed=""):
    offered = await person.autocomplete(sim.channel, STRIKE, "result", typed)
    return {choice["name"]: choice["value"] for choice in offered}


async def test_it_counts_once_another_player_confirms_even_after_a_restart(sim, people):
    ada, bo, cy = people
    card = await record(sim, (ada, 70), (bo, 88), (cy, 70), cities="1 4 2")
    assert card.content.splitlines()[1:4] == [
        f"**1st** {bo.name} · **88** · 4 cities",
        f"**2nd** {ada.name} · **70** · 1 city",
        f"**2nd** {cy.name} · **70** · 2 cities",
    ]
    assert "another of its players" in (await sim.press(ada, card, "Confirm")).content
    stranger = sim.person("Di")
    for label in ("Confirm", "Dispute"):
        assert "Only the players" in (await sim.press(stranger, card, label)).content
    assert await ratings(sim) == {}
    assert not await has_stats(sim, ada)

    await sim.restart(down_for=DAY)
    confirm_id = control_id(card)
    await sim.press(cy, card, "Confirm")
    await forge(sim, bo, card, confirm_id)  # pressed at the same moment

    assert "✅ Confirmed" in card.content
    assert await ratings(sim) == expected({"Bo": 1, "Ada": 2, "Cy": 2})


async def test_only_players_who_are_awake_are_pinged(sim, people):
    ada, bo, cy = people
    di, minute = sim.person("Di"), now(sim) % DAY // 60
    quiet = {"quiet_from": (minute - 60) % 1440, "quiet_to": (minute + 60) % 1440}
    await change_settings(sim.bot.manager, cy.id, zone="UTC", **quiet)
    await set_away(sim.bot.manager, di.id, now(sim) + DAY)

    card = await record(sim, (ada, 1), (bo, 2), (cy, 3), (di, 4))
    assert card.ping_user_ids == [bo.id]


async def test_a_dispute_drops_it_and_all_that_it_stored(sim, people):
    ada, bo, _ = people
    card = await record(sim, (ada, 70), (bo, 60))
    confirm_id = control_id(card)
    await dispute(sim, bo, card)
    assert "does not count" in card.content
    assert captions(card) == []

    await forge(sim, bo, card, confirm_id)
    assert await ratings(sim) == {}
    assert str(bo.id) not in dump(sim)


async def test_a_dispute_after_confirmation_goes_to_the_moderators(sim, people):
    ada, bo, cy = people
    card = await confirmed(sim, (ada, 70), (bo, 60), (cy, 10))
    await confirmed(sim, (ada, 1), (bo, 2))
    before = await ratings(sim)
    await dispute(sim, cy, card)

    assert "Confirmed, then disputed" in card.content
    assert await ratings(sim) == before
    first, second = await strikeable(sim, moderator(sim))
    assert first.startswith("Disputed") and "Ada 70, Bo 60, Cy 10" in first
    assert "Bo 2, Ada 1" in second


async def test_an_unconfirmed_result_lapses(sim, people):
    ada, bo, _ = people
    card = await record(sim, (ada, 70), (bo, 60))
    await sim.wait(reported_results.LIFETIME - 1)
    assert str(bo.id) in dump(sim)
    await sim.wait(2)
    assert str(bo.id) not in dump(sim)

    assert "lapsed" in card.content and captions(card) == []
    assert await ratings(sim) == {}


async def test_mistakes_are_named_and_store_nothing(sim, people):
    ada, bo, cy = people
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    both = entries((ada, 70), (bo, 60))
    for options, cause in [
        (entries((ada, 70), (ada, 60)), "listed twice"),
        (entries((ada, 70), (robot, 60)), "rather than a bot"),
        (entries((ada, 70), (sim.env.create_user("Outsider"), 60)), "member of this server"),
        (both | {"player4": cy}, "`player4` and `score4`"),
        (both | {"score3": 0}, "`player3` and `score3`"),
        (both | {"cities": "1 2 3"}, "Give 2 numbers"),
        (both | {"roads": "1 -2"}, "as `roads`"),
        (both | {"roads": "many"}, "as `roads`"),
    ]:
        assert cause in (await sim.command(ada, "record", **options)).content
    assert sim.messages() == []
    assert str(ada.id) not in dump(sim)


async def test_nobody_floods_a_channel_or_posts_where_they_may_not(sim, people):
    ada, bo, _ = people
    options = entries((ada, 70), (bo, 60))
    for total in range(reported_results.MOST_UNCONFIRMED):
        await record(sim, (ada, total), (bo, 60))
    assert "which is the most" in (await sim.command(ada, "record", **options)).content

    muted = {bo: discord.PermissionOverwrite(send_messages=False)}
    news = sim.guild.create_text_channel("news", overwrites=muted)
    await sim.env.settle()
    assert "may not send" in (await sim.command(bo, "record", news, **options)).content


async def test_striking_works_the_ratings_out_again_in_the_order_of_counting(sim, people):
    ada, bo, cy = people
    late = await record(sim, (ada, 10), (cy, 20))
    await confirmed(sim, (ada, 90), (bo, 80))
    await confirmed(sim, (bo, 77), (cy, 5), (sim.person("Di"), 6))
    match = await game(sim, [bo, cy])
    await advance(match, 2)
    await sim.bot.manager.change(match.id, seats.leave, cy.id)
    await sim.press(cy, late, "Confirm")

    mod = moderator(sim)
    (result_id,) = (await strikeable(sim, mod, "bo, 77")).values()
    question = await sim.command(mod, STRIKE, result=result_id)
    assert "Di" in await ratings(sim)
    strike_id = control_id(question)
    assert "for moderators" in (await forge(sim, ada, late, strike_id)).content
    assert "is struck" in (await sim.press(mod, question, "Strike it")).content

    assert await ratings(sim) == expected(
        {"Ada": 1, "Bo": 2}, {"Bo": 1, "Cy": 2}, {"Cy": 1, "Ada": 2}
    )
    assert "Games: **2**" in (await sim.command(bo, "stats")).content
    assert "can't find" in (await sim.command(mod, STRIKE, result=result_id)).content


async def test_a_game_played_here_cannot_be_disputed(sim, people):
    ada, bo, _ = people
    match = await game(sim, [ada, bo])
    await advance(match, 2)
    await sim.bot.manager.change(match.id, seats.leave, ada.id)
    await sim.env.settle()

    answer = await forge(sim, ada, match.last, f"c1:dispute_result::0:{match.id}")
    assert "don't know that control" in answer.content
    assert not any(label.startswith("Disputed") for label in await strikeable(sim, moderator(sim)))


async def test_a_moderator_sees_no_result_of_another_server_or_a_hidden_channel(sim, people):
    ada, bo, _ = people
    mod = moderator(sim)
    hidden = {mod: discord.PermissionOverwrite(view_channel=False)}
    channel = sim.guild.create_text_channel("secret", overwrites=hidden)
    await sim.env.settle()
    card = await confirmed(sim, (ada, 70), (bo, 60), channel=channel)
    secret = result_id_on(card)
    foreign = await enter(sim.bot.manager, 99, (Member(1, "X"), 9), (Member(2, "Y"), 1))

    assert await strikeable(sim, mod) == {}
    for result_id in (secret, foreign, "'; nonsense"):
        assert "can't find" in (await sim.command(mod, STRIKE, result=result_id)).content
