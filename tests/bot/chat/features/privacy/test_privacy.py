"""Exporting and erasing a person, and erasing a server that removed the bot."""

import gzip
import json
import re

from carcassonne_bot.chat.features.privacy import export_file
from carcassonne_bot.games import channels, moderation, people, plans
from carcassonne_bot.games.history import replay
from carcassonne_bot.games.personal_data import KEPT_AFTER_REMOVAL
from carcassonne_bot.games.results import reported_results
from carcassonne_bot.games.seating import lobbies, seats
from carcassonne_bot.model.durations import DAY, HOUR
from carcassonne_bot.model.notices import Invitation
from carcassonne_bot.model.person import Member
from carcassonne_bot.store import games, outbox
from carcassonne_engine import Move
from tests.bot.club import game, lobby, now
from tests.bot.results import (
    confirmed,
    dump,
    enter,
    expected,
    finish,
    has_stats,
    ratings,
    record,
)

NAME, ZONE = "Zebedee", "Pacific/Chatham"


async def erase(sim, person):
    question = await sim.press(person, await sim.command(person, "privacy"), "Erase me")
    asked = question.content
    assert "are erased" in (await sim.press(person, question, "Erase me for good")).content
    return asked


def assert_forgotten(sim, person):
    for trace in (str(person.id), NAME, ZONE):
        assert trace not in dump(sim)
    database = sim.bot.manager.database.path
    for file in (database, database.with_name(f"{database.name}-wal")):
        for trace in (NAME.encode(), str(person.id).encode(), person.id.to_bytes(8)):
            assert trace not in file.read_bytes()


async def elsewhere(sim, begin, people):
    return await begin(sim, people, channel=sim.guild.create_text_channel("another"))


async def test_erasure_leaves_no_trace_and_everyone_elses_games_whole(sim):
    manager = sim.bot.manager
    zeb, ada, bo = map(sim.person, (NAME, "Ada", "Bo"))
    me = Member(zeb.id, NAME)
    await people.change_settings(manager, zeb.id, zone=ZONE, quiet_from=0, quiet_to=1)
    finished = await elsewhere(sim, game, [zeb, ada])
    await finish(finished)
    ended_on_own_turn = await elsewhere(sim, game, [zeb, ada])
    if await ended_on_own_turn.up() != zeb:
        await ended_on_own_turn.move()
    await moderation.end_game(manager, ended_on_own_turn.id)
    duel, trio = await elsewhere(sim, game, [zeb, ada]), await elsewhere(sim, game, [zeb, ada, bo])
    replaced = await elsewhere(sim, game, [zeb, ada])
    for match in (duel, trio, replaced):
        await match.first_round()
    await manager.change(replaced.id, seats.offer, zeb.id)
    await lobbies.join(manager, replaced.id, Member(bo.id, "Bo"))
    stood_in = await (await elsewhere(sim, game, [ada, bo])).first_round()
    await manager.change(stood_in.id, seats.offer, bo.id)
    await lobbies.join(manager, stood_in.id, me)
    await manager.change(stood_in.id, seats.offer, zeb.id)
    alone, hosted = await elsewhere(sim, lobby, [zeb]), await elsewhere(sim, lobby, [zeb])
    await lobbies.join(manager, hosted.id, Member(ada.id, "Ada"))
    inviting = await elsewhere(sim, lobby, [ada])
    await manager.change(inviting.id, lobbies.invite, ada.id, [me, Member(bo.id, "Bo")])
    await record(sim, (zeb, 5), (ada, 6))
    await enter(manager, 99, (me, 9), (Member(ada.id, "Ada"), 1))
    async with manager.changing() as unit:  # as if Discord were refusing them for now
        unsent = [Invitation(g, "join") for g in ([zeb.id], [zeb.id, 7])]
        await outbox.add(
            unit.tx, (await unit.table(inviting.id)).destination, unsent, unit.now + HOUR
        )
    assert all(trace in dump(sim) for trace in (str(zeb.id), NAME, ZONE))

    assert "You leave 4 unfinished games" in await erase(sim, zeb)

    assert_forgotten(sim, zeb)
    assert re.findall(r'"guests":\[(.*?)]', dump(sim)) == ["7"]
    assert (await inviting.table()).state.invited == [bo.id]
    assert (await hosted.table()).state.host_id == ada.id
    assert (await alone.table()).state.status == "abandoned"
    assert "Ada wins" in duel.last.content
    for match in (trio, replaced, stood_in):
        await finish(match)
    for match in (finished, duel, trio, replaced, stood_in):
        async with manager.reading() as unit:
            state = await games.load(unit.tx, match.id)
            assert replay(state, await games.actions(unit.tx, match.id)).game.position.over
    assert {name: played for name, (_, played) in (await ratings(sim)).items()} == {
        "Ada": 5,
        "Bo": 2,
    }
    assert not await has_stats(sim, ada, player=zeb)
    assert_forgotten(sim, zeb)


async def test_ratings_stay_as_they_were_also_when_worked_out_again(sim):
    zeb, ada, bo = map(sim.person, (NAME, "Ada", "Bo"))
    await confirmed(sim, (zeb, 90), (ada, 80))
    mistake = await enter(sim.bot.manager, sim.guild.id, (Member(1, "X"), 1), (Member(2, "Y"), 2))
    await confirmed(sim, (bo, 90), (zeb, 80))
    await (await game(sim, [zeb, ada])).first_round()

    await erase(sim, zeb)
    await reported_results.strike(sim.bot.manager, sim.guild.id, mistake)

    whole = expected({NAME: 1, "Ada": 2}, {"Bo": 1, NAME: 2}, {"Ada": 1, NAME: 2})
    assert await ratings(sim) == {name: whole[name] for name in ("Ada", "Bo")}


async def test_a_frozen_game_does_not_stand_in_the_way(sim):
    zeb, ada = sim.person(NAME), sim.person("Ada")
    match = await game(sim, [zeb, ada])
    await match.move()
    async with sim.bot.manager.database.transaction() as tx:
        await tx.run("UPDATE actions SET digest = 'wrong'")
    await sim.restart()

    assert json.loads(await export(sim, zeb))["games"][0]["id"] == match.id
    await erase(sim, zeb)
    assert_forgotten(sim, zeb)


async def test_nothing_is_erased_without_the_confirmation(sim):
    match = await game(sim)
    ada, before = match.people[0], dump(sim)
    question = await sim.press(ada, await sim.command(ada, "privacy"), "Erase me")
    await sim.press(ada, question, "Keep my data")
    assert dump(sim) == before


async def export(sim, person):
    answer = await sim.press(person, await sim.command(person, "privacy"), "Export")
    assert answer.is_ephemeral
    return sim.attachments(answer)["carcassonne-data.json"].decode()


async def test_the_export_has_my_data_and_no_tile_or_other_person(sim):
    match = await game(sim)
    me, other = await match.up(), (await match.waiting())[0]
    await match.move()
    table = await match.table()
    planned = Move(plans.position_for(table, me.id).placements[0])
    await sim.bot.manager.change(match.id, plans.queue, me.id, table.state.turn_seq, planned)
    await people.change_settings(sim.bot.manager, me.id, zone=ZONE)
    await confirmed(sim, (me, 70), (other, 60), cities="3 1")

    text = await export(sim, me)

    data = json.loads(text)
    (seat,), (result,), (rating,) = data["games"], data["results"], data["ratings"]
    assert (data["user"], data["settings"]["zone"]) == (str(me.id), ZONE)
    assert (result["place"], result["total"], result["cities"]) == (1, 70, 3)
    assert (rating["server"], rating["name"]) == (str(sim.guild.id), me.name)
    assert seat["seat_log"] == [
        [now(sim), "move", "player", [[*table.position.turns[0].move.placement], None]]
    ]
    assert seat["held"]["planned_move"] == [[*planned.placement], None]
    words = set(re.findall(r'[^\s",]+', text))
    assert not words & {*table.state.deck, str(other.id), other.name}


def test_an_export_too_large_to_upload_is_packed():
    data = {"games": [{"seat": 1}] * 1000}
    name, content = export_file(data, most_bytes=1000)
    assert name.endswith(".json.gz") and len(content) < 1000
    assert json.loads(gzip.decompress(content)) == data


async def test_a_server_is_erased_thirty_days_after_removal_and_no_other(sim):
    match = await game(sim)
    ada, bo = match.people
    await confirmed(sim, (ada, 70), (bo, 60))
    staying = sim.env.create_guild("Another club")
    await enter(sim.bot.manager, staying.id, (Member(1, "X"), 9), (Member(2, "Y"), 1))
    await sim.wait(HOUR)

    sim.env.backend.remove_guild(sim.guild.id)
    await sim.env.settle()
    await sim.wait(KEPT_AFTER_REMOVAL - 1)
    assert match.id in dump(sim)
    await sim.wait(2)

    for trace in (str(sim.guild.id), match.id, "Ada"):
        assert trace not in dump(sim)
    assert list(await ratings(sim, staying)) == ["X", "Y"]


async def test_a_server_that_took_the_bot_back_while_it_was_down_is_kept(sim):
    await confirmed(sim, (sim.person("Ada"), 70), (sim.person("Bo"), 60))
    await channels.guild_removed(sim.bot.manager, sim.guild.id)

    await sim.restart(down_for=KEPT_AFTER_REMOVAL + DAY)
    await sim.wait(2 * DAY)

    assert list(await ratings(sim)) == ["Ada", "Bo"]
