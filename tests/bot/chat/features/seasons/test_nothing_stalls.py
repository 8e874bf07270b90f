"""Each way in which a game can fail to start or to end, and the rule that ends the wait."""

import sqlite3
from contextlib import closing

import pytest

from carcassonne_bot.games import moderation, personal_data, votes
from carcassonne_bot.games.results import reported_results
from carcassonne_bot.games.seasons.deadlines import STUCK_FOR, UNSTARTED_FOR
from carcassonne_bot.games.seating import dealing, seats
from carcassonne_bot.model.durations import DAY, HOUR
from tests.bot.club import captions, deny, lobby
from tests.bot.seasons import move_once, open_season, play_on, running

pytestmark = pytest.mark.usefixtures("without_schema")


async def cup(sim, monkeypatch, **options):
    """Seeds 2 and 3 are playing, with 2 to move, and the winner meets seed 1."""
    return await running(sim, monkeypatch, 3, "cup", **options)


async def test_nobody_can_take_a_seat_and_leaving_loses(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    thread, (_, second, third) = await club.thread(2, 3), club.people
    opened = await sim.command(club.organiser, "carcassonne-admin open-seat", thread, player=second)
    assert "part of a season" in opened.content
    assert votes.open_motions(await club.table(2, 3)) == ["abandon"]
    question = await sim.command(third, "leave", thread)
    assert "counts as a loss" in question.content and captions(question) == ["Leave", "Stay"]
    await sim.press(third, question, "Leave")
    assert (await club.match(2, 3)).winner == 2
    assert "P2 wins the match" in sim.messages(thread)[-1].content


async def test_someone_who_leaves_the_server_loses(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    sim.env.backend.remove_member(sim.guild.id, club.people[1].id)
    await sim.wait(DAY)
    assert (await club.match(2, 3)).winner == 3


async def test_a_game_without_a_result_is_played_again_but_only_once(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3, games_at_once=1)
    thread = await club.thread(2, 3)
    for person in club.people[1:]:
        await club.change(2, 3, votes.propose, person.id, "abandon")
    await club.play_all(absent=club.people[1].id)
    again = await club.table(2, 3)
    assert (again.state.status, again.state.channel_id) == ("playing", thread.id)
    await moderation.end_game(club.manager, again.state.id)
    await sim.env.settle()
    match = await club.match(2, 3)
    assert match.is_decided and match.winner is None
    assert "a loss for both" in sim.messages(thread)[-1].content


async def test_a_deleted_thread_is_waited_for_but_not_while_the_bot_is_down(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    sim.env.backend.delete_channel((await club.thread(2, 3)).id)
    await sim.env.settle()
    assert "P2 and P3 cannot go on" in (await club.card()).content
    await sim.restart(down_for=10 * DAY)
    await sim.wait(STUCK_FOR - HOUR)
    assert await club.outcomes(2, 3) == [(None, None)]
    await sim.wait(2 * HOUR)
    assert await club.outcomes(2, 3) == [("void", None), (None, None)]
    assert (await club.table(2, 3)).state.hold is None and "is void" in club.said()


async def test_a_game_that_a_moderator_moves_in_time_still_counts(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    game_id = (await club.table(2, 3)).state.id
    sim.env.backend.delete_channel((await club.thread(2, 3)).id)
    await sim.wait(HOUR)
    await sim.command(club.organiser, "carcassonne-admin move", game=game_id)
    assert "cannot go on" not in (await club.card()).content
    await club.play_all()
    assert await club.outcomes(2, 3) == [("played", 3)]


async def test_a_locked_thread_gives_way_to_a_new_one(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    locked = await club.thread(2, 3)
    await sim.bot.get_channel(locked.id).edit(locked=True)
    await sim.wait(STUCK_FOR + HOUR)
    assert await club.outcomes(2, 3) == [("void", None), (None, None)]
    assert (await club.thread(2, 3)).id != locked.id


async def test_a_frozen_game_is_played_again(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    with closing(sqlite3.connect(club.manager.database.path)) as connection, connection:
        connection.execute("UPDATE games SET clock = 'damaged'")
    await sim.wait(DAY + STUCK_FOR + HOUR)
    assert await club.outcomes(2, 3) == [("void", None), (None, None)]
    assert (await club.table(2, 3)).state.status == "playing"


async def test_a_player_who_cannot_see_the_channel_loses(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    await deny(sim, sim.channel, club.people[1].id, view_channel=True)
    await sim.wait(STUCK_FOR + 13 * HOUR)
    assert await club.outcomes(2, 3) == [("no_show", 3)]
    assert "P2 could not play" in club.said()
    assert not (await club.table(2, 3)).state.is_active


async def test_days_away_stop_the_clock_only_until_they_are_used_up(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    await sim.command(club.people[1], "away", until="30 days")
    await sim.wait(21 * DAY)
    assert await club.outcomes(2, 3) == [(None, None)]
    await sim.wait(10 * DAY)
    assert await club.outcomes(2, 3) == [("no_show", 3)]


async def test_a_game_waits_for_room_and_whoever_has_none_loses(sim, monkeypatch):
    club = await open_season(sim, monkeypatch, 3, "cup")
    monkeypatch.setattr(dealing, "MOST_GAMES_PER_PERSON", 1)
    await lobby(sim, [club.people[1]])
    await sim.press(club.organiser, await club.panel(), "Begin now")
    assert "cannot start yet" in club.said() and not sim.channel.threads
    await sim.wait(STUCK_FOR + HOUR)
    assert await club.outcomes(2, 3) == [("forfeit", 3)]


async def test_a_game_waits_out_the_cap_on_threads(sim, monkeypatch):
    club = await open_season(sim, monkeypatch, 3, "cup")
    sim.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=160006, times=8)
    await sim.press(club.organiser, await club.panel(), "Begin now")
    assert not sim.channel.threads
    assert "Not started" in (await club.my_season(club.people[1])).content
    await sim.wait(DAY)
    assert await club.outcomes(2, 3) == [(None, None)] and len(sim.channel.threads) == 1


async def test_a_season_whose_channel_is_deleted_can_be_moved(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    old, sim.channel = sim.channel, sim.guild.create_text_channel("new")
    sim.env.backend.delete_channel(old.id)
    await sim.wait(STUCK_FOR + DAY)
    await sim.press(club.organiser, await club.panel(), "Move it here")
    await sim.wait(DAY // 2)
    assert (await club.card()).channel_id == sim.channel.id
    assert (await club.table(2, 3)).state.place.parent_id == sim.channel.id


async def test_otherwise_it_ends(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    sim.env.backend.delete_channel(sim.channel.id)
    await sim.wait(STUCK_FOR + UNSTARTED_FOR + DAY)
    season = await club.season()
    assert (season.status, season.due_at) == ("ended", None)


async def test_too_few_entrants_call_it_off_and_an_outage_lengthens_the_sign_up(sim, monkeypatch):
    club = await open_season(sim, monkeypatch, 2, sign_up_days=1)
    assert "at least 3" in (await sim.press(club.organiser, await club.panel(), "Begin")).content
    await sim.restart(down_for=2 * DAY)
    await sim.wait(20 * HOUR)
    assert (await club.season()).status == "sign_up"
    await sim.wait(5 * HOUR)
    assert "Too few" in club.said() and captions(await club.card()) == []


async def test_a_struck_result_is_played_again_until_the_bracket_has_built_on_it(sim, monkeypatch):
    club = await running(sim, monkeypatch, 4, "cup_of_three")
    for _ in range(3):
        await club.play_all()
    final = await club.table(3, 4)
    await reported_results.strike(club.manager, sim.guild.id, (await club.table(2, 3)).state.id)
    await sim.env.settle()
    assert (await club.outcomes(2, 3))[2:] == [("void", None), (None, None)]
    assert (await club.manager.view(final.state.id)).state.status == "abandoned"

    await club.play_all()
    await club.play_all()
    await reported_results.strike(club.manager, sim.guild.id, (await club.table(1, 4)).state.id)
    assert (await club.match(1, 4)).winner == 4


async def test_withdrawing_is_leaving_so_it_saves_no_rating(sim, monkeypatch):
    club = await cup(sim, monkeypatch, tiles="UUUU")
    await club.change(2, 3, move_once)
    await club.change(2, 3, move_once)
    person = club.people[2]
    question = await sim.press(person, await club.my_season(person), "Withdraw")
    await sim.press(person, question, "Withdraw")
    table = await club.table(2, 3)
    assert (table.state.status, table.seats[1].state) == ("finished", "left")
    assert "P3 has withdrawn" in club.said(await club.thread(2, 3))


@pytest.mark.parametrize(("moves", "outcome"), [(0, "called off"), (2, "loses this game")])
async def test_a_player_whom_an_organiser_withdraws_is_not_said_to_have_left(
    sim, monkeypatch, moves, outcome
):
    club = await cup(sim, monkeypatch, tiles="UUUU")
    for _ in range(moves):
        await club.change(2, 3, move_once)
    question = await sim.press(club.organiser, await club.manage(3), "Withdraw them")
    await sim.press(club.organiser, question, "Withdraw them")
    said = club.said(await club.thread(2, 3))
    assert "An organiser has withdrawn P3" in said and outcome in said
    assert "has left" not in said and "P3 left" not in said


async def test_leaving_after_a_move_is_no_no_show(sim, monkeypatch):
    club = await cup(sim, monkeypatch)
    await club.change(2, 3, move_once)
    await club.change(2, 3, seats.leave, club.people[1].id)
    assert await club.outcomes(2, 3) == [("forfeit", 3)]


async def test_an_erased_person_is_withdrawn_and_nameless(sim, monkeypatch):
    club = await running(sim, monkeypatch, 4, games_at_once=1)
    await club.change(1, 4, play_on)
    person = club.people[0]
    (entry,) = (await personal_data.export(club.manager, person.id))["seasons"]
    assert (entry["name"], entry["seed"], entry["games"][0]["outcome"]) == ("P1", 1, "played")
    await club.change(2, 3, play_on)
    await personal_data.erase(club.manager, person.id)
    await sim.env.settle()
    assert (await personal_data.export(club.manager, person.id))["seasons"] == []
    assert "P1" not in (await club.card()).attachments[0]["description"]
    for _ in range(3):
        await club.play_all()
    season = await club.season()
    assert season.status == "finished"
    assert (season.by_seed[1].user_id, season.by_seed[1].name) == (None, "")
