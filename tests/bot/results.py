"""Results for tests: recorded through the commands, or played out quickly."""

import sqlite3
import sys
from contextlib import closing

from openskill.models import BradleyTerryFull

from carcassonne_bot.games import turns
from carcassonne_bot.games.results import reported_results, statistics
from carcassonne_bot.games.results.reported_results import Score
from carcassonne_bot.model.notices import Ending
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.place import Place
from carcassonne_engine import Move
from tests.bot.club import has

STRIKE = "carcassonne-admin strike"
SHARE = "Show everyone"


def entries(*scores):
    """The options of the record command, from (person, total) pairs."""
    return {
        key: value
        for number, (person, total) in enumerate(scores, 1)
        for key, value in ((f"player{number}", person), (f"score{number}", total))
    }


async def record(sim, *scores, channel=None, **options):
    """The first player records it. Return its public card."""
    before = len(sim.messages(channel))
    answer = await sim.command(scores[0][0], "record", channel, **entries(*scores), **options)
    assert len(sim.messages(channel)) > before, answer.content
    return sim.messages(channel)[-1]


async def confirmed(sim, *scores, **options):
    card = await record(sim, *scores, **options)
    assert await sim.press(scores[1][0], card, "Confirm") is None
    return card


def control_id(message, index=0):
    return message.components[0]["components"][index]["custom_id"]


def result_id_on(message):
    return control_id(message).rpartition(":")[2]


async def has_stats(sim, asker, **options):
    """Only an answer with something in it can be shared."""
    return has(await sim.command(asker, "stats", **options), SHARE)


async def has_leaderboard(sim, asker):
    return has(await sim.command(asker, "leaderboard"), SHARE)


async def share(sim, person, answer):
    return await sim.press(person, answer, SHARE)


async def dispute(sim, person, card):
    return await sim.press(person, await sim.press(person, card, "Dispute"), "Dispute it")


async def enter(manager, guild_id, *scores):
    """Without Discord, from (member, total) pairs. Return the result's id."""
    reported = [Score(*score) for score in scores]
    result, _ = await reported_results.record(
        manager, Place(guild_id, 1), scores[0][0], reported, known_lookalikes=sys.maxsize
    )
    await reported_results.confirm(manager, guild_id, result.id, scores[1][0].user_id)
    return result.id


async def ratings(sim, guild=None):
    """Name: (rating, rated games), best first."""
    board = await statistics.leaderboard(sim.bot.manager, (guild or sim.guild).id, 0, 0)
    return {rank.name: (rank.rating, rank.rated_games) for rank in board.ranks}


def expected(*games):
    """Ratings straight from openskill, for games given as {name: place}."""
    model, skills, played = BradleyTerryFull(), {}, {}
    for ranks in games:
        teams = [[skills.get(name) or model.rating()] for name in ranks]
        for name, (skill,) in zip(ranks, model.rate(teams, ranks=[*ranks.values()]), strict=True):
            skills[name], played[name] = skill, played.get(name, 0) + 1
    return {n: (1000 + round(40 * (s.mu - 3 * s.sigma)), played[n]) for n, s in skills.items()}


def dump(sim):
    """The whole database as text."""
    with closing(sqlite3.connect(sim.bot.manager.database.path)) as connection:
        return "\n".join(connection.iterdump())


async def finish(match):
    """Play random moves to the end in one transaction, and post only the result."""
    async with match.sim.bot.manager.changing() as unit:
        table = await unit.table(match.id)
        while table.state.is_active:
            played = table.state.seq
            placement = match.rng.choice(table.position.placements)
            move = Move(placement, match.rng.choice([None, *table.position.lay(placement).options]))
            seat = table.current
            if seat.user_id is None or seat.state != "seated":
                table.state.clock.auto_move, table.state.parked = "timeout", False
                table.state.clock.announced = True
                turns.play_for_seat(table, table.state.turn_seq, move)
            else:
                turns.play(table, Member(seat.user_id, seat.name), table.state.turn_seq, move)
            assert table.state.seq > played
        table.notices = [Ending("ranking")]
    await match.sim.env.settle()
    return table
