"""Opening a game, gathering players and agreeing on the rules."""

import discord
import pytest
from simcord.builders import ChannelHandle

from carcassonne_bot.demo.simulation import find
from carcassonne_bot.games.seating import dealing
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_engine import Rules
from tests.bot.club import captions, deny, forge, game, has, lobby, moderator


async def test_the_card_shows_rules_pace_and_seats(sim):
    match = await lobby(sim, preset="family", timer="1.5 Days", colour="pink")
    card = match.last.content
    assert "No farmers" in card and "No joining other players' cities" in card
    assert "36 hours a move" in card
    assert "🌸\xa0Ada · host" in card
    assert captions(match.last)[:3] == ["Join", "Leave", "Start"]


async def test_a_standard_card_says_only_the_pace(sim):
    card = (await lobby(sim)).last.content
    assert card.splitlines()[1:4] == ["**24 hours a move**", "", "🔴\xa0Ada · host"]


async def test_missing_permissions_are_named_and_nothing_opens(sim):
    denied = discord.PermissionOverwrite(attach_files=False, create_public_threads=False)
    channel = sim.guild.create_text_channel("plain", overwrites={sim.guild.default_role: denied})
    ada = sim.person("Ada")
    answer = await sim.command(ada, "start", channel, thread=True)
    assert "**Attach Files** and **Create Public Threads**" in answer.content
    assert sim.messages(channel) == channel.threads == []


async def test_guests_are_pinged_once_and_not_seated(sim):
    ada, bo, cy = map(sim.person, ("Ada", "Bo", "Cy"))
    match = await lobby(sim, [ada, bo, cy], invite=bo)
    await sim.choose(ada, await match.board(), "Invite", [cy, bo])
    again = await sim.choose(ada, await match.board(), "Invite", [cy])
    assert "invited already" in again.content
    assert [ping.user_id for ping in sim.rules.pings] == [bo.id, cy.id]
    assert len((await match.table()).seats) == 1
    assert "It takes two" in (await sim.press(ada, await match.board(), "Start")).content


async def test_bots_cannot_be_invited(sim):
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    match = await lobby(sim)
    answer = await sim.choose(match.people[0], match.last, "Invite", [robot])
    assert "bots cannot play" in answer.content


async def test_colours(sim):
    match = await lobby(sim, 3, computer="easy")
    ada, bo, cy = match.people
    assert "Ada has that colour" in (await match.say(bo, "join", colour="red")).content
    assert "🔵\xa0Blue" in (await match.say(bo, "join", colour="blue")).content
    await sim.choose(ada, await match.board(), "Change my colour", ["white"])
    assert "Join" in (await sim.choose(cy, await match.board(), "Change my", ["pink"])).content
    assert [s.colour for s in (await match.table()).seats] == ["white", "yellow", "blue"]


async def test_the_first_player_is_random(sim):
    people, firsts = [sim.person("Ada"), sim.person("Bo")], set()
    for _ in range(6):
        firsts.add((await (await game(sim, people, thread=True)).up()).id)
    assert firsts == {person.id for person in people}


async def test_one_game_a_channel_and_many_in_threads(sim):
    first = await lobby(sim)
    assert "already a game" in (await first.say(first.people[1], "start", thread=False)).content
    second = await game(sim, first.people, thread=True)
    thread = sim.env.backend.get_channel(second.channel.id)
    assert thread.type == discord.ChannelType.public_thread.value
    assert thread.thread_metadata.auto_archive_duration == 10080
    await second.move()


async def test_a_game_in_a_forum_post(sim):
    forum, backend = sim.guild.create_forum_channel("games"), sim.env.backend
    post = backend.create_thread(forum.id, "Ours", sim.guild.owner.id)
    match = await game(sim, channel=ChannelHandle(sim.env, sim.guild, post))
    await match.move_by_controls()
    assert len((await match.table()).played.causes) == 1
    assert "only in a text channel" in (await match.say(match.people[0], "start")).content


async def test_five_seats_or_six_with_inns_and_cathedrals(sim):
    match = await lobby(sim, 6)
    for person in match.people[1:5]:
        await match.say(person, "join")
    assert "All 5 seats are taken" in (await match.say(match.people[5], "join")).content
    await match.change("rules", "No expansions", ["inns_cathedrals"])
    await match.say(match.people[5], "join")
    assert len((await match.table()).seats) == 6
    panel = await match.change("rules", "No expansions", [])
    assert "at most 5 players, and 6 are seated" in panel.content


async def test_everyone_agrees_again_after_a_change(sim):
    match = await lobby(sim, 3)
    ada, bo, cy = match.people
    await match.say(bo, "join")
    card = await match.board()
    join_under_old_rules = find(card, "Join")["custom_id"]
    assert "Only the host" in (await sim.press(bo, card, "Rules")).content

    await match.change("rules", "No house rules", ["six_meeples", "small_city"])
    await match.change("rules", "How farms", ["second_edition"])

    assert [ping.user_id for ping in sim.rules.pings] == [bo.id]
    assert "just changed" in (await forge(sim, cy, card, join_under_old_rules)).content
    assert "Bo must press **Agree**" in (await sim.press(ada, card, "Start")).content
    await sim.press(bo, card, "Agree")
    await sim.press(bo, card, "Start")
    expected = Rules(meeples=6, two_tile_city_points=2, farm_scoring="second_edition")
    assert (await match.table()).position.rules == expected
    assert not card.components
    late = await forge(sim, ada, card, f"c1:set:{match.id}:0:preset", ["family"])
    assert "already started" in late.content


@pytest.mark.parametrize(
    ("options", "page", "menu", "chosen", "reason"),
    [
        ({"preset": "first_edition"}, "rules", "No house", ["no_farmers"], "no farms to score"),
        ({}, "rules", "No house", ["no_farmers", "farmer_recall"], "no farms to score"),
        ({"timer": "off"}, "pace", "When time", ["forfeit"], "without a timer"),
    ],
)
async def test_senseless_combinations_are_refused(sim, options, page, menu, chosen, reason):
    match = await lobby(sim, **options)
    before = (await match.table()).setup
    assert reason in (await match.change(page, menu, chosen)).content
    assert (await match.table()).setup == before


async def test_the_tournament_preset(sim):
    match = await lobby(sim, 3, preset="tournament")
    setup = (await match.table()).setup
    assert (setup.bank, setup.on_timeout, setup.rules) == (15 * MINUTE, "forfeit", Rules())
    assert not (setup.aids or setup.plans or setup.pauses or setup.takebacks)
    await match.say(match.people[1], "join")
    assert "All 2 seats" in (await match.say(match.people[2], "join")).content


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"timer": "24"}, "What do you mean"),
        ({"timer": "0h"}, "not between 1 minute and 14 days"),
        ({"clock": "soon"}, "`3d+12h`"),
        ({"timer": "3h (2h)"}, "can't read"),
        ({"timer": "1h", "clock": "15m"}, "not both"),
    ],
)
async def test_a_bad_pace_opens_nothing(sim, options, reason):
    answer = await sim.command(sim.person("Ada"), "start", thread=True, **options)
    assert reason in answer.content
    assert sim.messages() == sim.channel.threads == []


async def test_the_host_passes_on_and_the_last_to_leave_closes_the_lobby(sim):
    match = await lobby(sim)
    ada, bo = match.people
    await match.say(bo, "join")
    await sim.press(ada, match.last, "Leave")
    assert "Bo · host" in match.last.content
    await match.say(bo, "leave")
    assert "closed" in match.last.content and not match.last.components
    await lobby(sim, [ada])


async def test_an_unstarted_lobby_lapses(sim):
    match = await lobby(sim)
    card = match.last
    await sim.wait(7 * DAY - HOUR)
    assert has(card, "Join")
    await sim.wait(HOUR)
    assert "closed" in card.content


async def test_quiet_hours_are_mentioned_once(sim):
    match = await lobby(sim)
    bo = match.people[1]
    assert "/carcassonne settings" in (await sim.press(bo, match.last, "Join")).content
    await sim.press(bo, match.last, "Leave")
    assert await sim.press(bo, match.last, "Join") is None


async def test_a_servers_defaults(sim):
    mod = moderator(sim)
    panel = await sim.command(mod, "carcassonne-admin defaults", clock="3d+12h")
    await sim.choose(mod, panel, "No expansions", ["river", "abbot"])
    setup = (await (await lobby(sim)).table()).setup
    assert (setup.bank, setup.increment) == (3 * DAY, 12 * HOUR)
    assert setup.rules == Rules(sets=("base", "river"), abbot=True)


async def test_limits_on_games(sim, monkeypatch):
    monkeypatch.setattr(dealing, "MOST_GAMES_PER_PERSON", 1)
    monkeypatch.setattr(dealing, "MOST_GAMES_PER_SERVER", 2)
    ada, bo, cy = map(sim.person, ("Ada", "Bo", "Cy"))
    first = await lobby(sim, [ada])
    assert "You are in 1 game," in (await sim.command(ada, "start", thread=True)).content
    await lobby(sim, [bo], thread=True)
    assert "You are in 1 game," in (await first.say(bo, "join")).content
    assert "has 2 games going" in (await sim.command(cy, "start", thread=True)).content
    assert len(sim.channel.threads) == 1


async def test_a_realtime_game_does_not_start_behind_a_players_back(sim):
    match = await lobby(sim, preset="tournament")
    ada, bo = match.people
    await match.say(bo, "join")
    await sim.wait(HOUR)
    await sim.press(ada, await match.board(), "Start")
    assert (await match.table()).state.status == "lobby"
    assert "about to start" in match.last.content and sim.rules.pings[-1].user_id == bo.id
    await sim.press(bo, await match.board(), "Agree")
    await sim.press(bo, await match.board(), "Start")
    assert (await match.table()).state.status == "playing"


async def test_a_private_thread_has_to_let_the_bot_in(sim):
    backend, ada = sim.env.backend, sim.person("Ada")
    private = backend.create_thread(sim.channel.id, "Ours", ada.id, type=12)
    thread = ChannelHandle(sim.env, sim.guild, private)
    await deny(sim, sim.channel, sim.bot.user.id, manage_threads=True)
    assert "Mention me" in (await sim.command(ada, "start", thread)).content
    backend.add_thread_member(thread.id, sim.bot.user.id)
    await lobby(sim, [ada], channel=thread)
