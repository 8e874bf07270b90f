"""A season and its games, as an entrant sees them."""

import pytest

from carcassonne_bot.games import personal_data
from carcassonne_bot.games.seasons.deadlines import STUCK_FOR
from carcassonne_bot.games.seating import dealing, seats
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from tests.bot.club import captions, has, lobby
from tests.bot.seasons import open_season, play_on, running

pytestmark = pytest.mark.usefixtures("without_schema")


async def test_an_ending_leads_to_the_season_and_never_to_a_rematch(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3, "cup_of_three", rules="family", timer="2d")
    thread, player = await club.thread(2, 3), club.people[1]
    rules = (await sim.command(player, "rules", thread)).content
    assert "**League**" in rules and "another preset" not in rules
    await club.change(2, 3, play_on)
    await club.change(2, 3, seats.leave, player.id)
    offered = {caption for message in sim.messages(thread) for caption in captions(message)}
    assert not offered & {"Rematch", "Start again"}
    ending = next(message for message in sim.messages(thread) if has(message, "Replay"))
    assert "Season 1" in (await sim.press(player, ending, "My season")).content


async def test_a_game_of_an_ended_season_is_an_ordinary_one(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3, "cup")
    question = await sim.press(club.organiser, await club.panel(), "End the season")
    await sim.press(club.organiser, question, "End the season")
    await club.change(2, 3, play_on)
    assert any(has(message, "Rematch") for message in sim.messages(await club.thread(2, 3)))


async def test_games_that_are_paired_together_stay_within_the_limit(sim, monkeypatch):
    monkeypatch.setattr(dealing, "MOST_GAMES_PER_PERSON", 1)
    await running(sim, monkeypatch, 3)
    assert len(sim.channel.threads) == 1


async def test_someone_who_makes_room_on_the_last_day_plays(sim, monkeypatch):
    club = await open_season(sim, monkeypatch, 3, "cup")
    monkeypatch.setattr(dealing, "MOST_GAMES_PER_PERSON", 1)
    other = await lobby(sim, [club.people[1]])
    await sim.press(club.organiser, await club.panel(), "Begin now")
    await sim.wait(STUCK_FOR - HOUR)
    await sim.press(club.people[1], await other.board(), "Leave")
    await sim.wait(2 * HOUR)
    assert (await club.table(2, 3)).state.status == "playing"


async def test_a_newcomer_hears_of_quiet_hours_before_a_clock_can_cost_them(sim, monkeypatch):
    club = await open_season(sim, monkeypatch, 0)
    answer = await sim.press(sim.person("New"), await club.card(), "Sign up")
    assert "Set quiet hours" in answer.content


async def test_a_card_that_is_deleted_while_the_bot_is_down_comes_back(sim, monkeypatch):
    club = await open_season(sim, monkeypatch, 0)
    deleted = await club.card()
    await sim.bot.close()
    del sim.env.backend.messages[sim.channel.id][deleted.id]
    await sim.restart()
    await sim.wait(10 * MINUTE)
    assert any(has(message, "Sign up") for message in sim.messages())


async def test_someone_who_is_out_of_a_cup_is_erased_without_news(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3, "cup")
    await club.change(2, 3, play_on)
    await personal_data.erase(club.manager, club.people[1].id)
    await sim.env.settle()
    assert (await club.season()).by_seed[2].name == "" and "withdrawn" not in club.said()


async def test_an_ending_says_only_what_there_is_to_say(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3)
    played, missed = await club.thread(1, 2), await club.thread(2, 3)
    await club.change(1, 2, play_on)
    assert "Final scoring" in club.said(played) and "wins the match" not in club.said(played)
    await sim.wait(DAY + HOUR)
    assert "Final scoring" not in club.said(missed) and "wins the match" in club.said(missed)
    assert sum(has(message, "My season") for message in sim.messages(missed)) == 1


async def test_whoever_withdrew_is_promised_no_opponent(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3, "cup")
    first_seed = club.people[0]
    screen = await club.my_season(first_seed)
    assert "not known yet" in screen.content
    screen = await sim.press(
        first_seed, await sim.press(first_seed, screen, "Withdraw"), "Withdraw"
    )
    assert "no longer" in screen.content and "not known yet" not in screen.content
