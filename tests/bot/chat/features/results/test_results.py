"""What a finished game leaves behind: statistics and ratings."""

import random

import pytest

from carcassonne_bot.chat.core.screen import LONGEST_TEXT, lines, text_length
from carcassonne_bot.chat.features.stats import leaderboard_screen
from carcassonne_bot.games import moderation
from carcassonne_bot.games.results import statistics
from carcassonne_bot.games.seating import lobbies, seats
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.results import Rank
from carcassonne_bot.store import results
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import shared_by
from carcassonne_engine.records import to_record
from tests.bot.club import captions, deal, forge, game, lobby
from tests.bot.looking import advance
from tests.bot.results import (
    SHARE,
    confirmed,
    enter,
    expected,
    finish,
    has_leaderboard,
    has_stats,
    ratings,
    share,
)


async def stats(sim, person):
    return await statistics.stats(sim.bot.manager, sim.guild.id, person.id, None)


def by_total(table, *names):
    """Places among these players, from their totals."""
    totals = {s.name: total for s, total in zip(table.seats, table.position.totals(), strict=True)}
    return {name: 1 + sum(totals[other] > totals[name] for other in names) for name in names}


async def test_a_finished_game_is_counted_as_its_record_tells_it(sim):
    match = await game(sim, 3)
    table = await finish(match)

    assert await ratings(sim) == expected(by_total(table, "Ada", "Bo", "Cy"))
    turns = to_record(table.game)["turns"]
    for person in match.people:
        seat = table.state.seat_of(person.id).seat
        career, points, _, _ = await stats(sim, person)
        total = table.position.totals()[seat]
        scored = [kind for turn in turns for to, kind, _ in turn["scored"] if to == seat]
        assert (career.games, career.average, career.best) == (1, total, total)
        assert career.wins == (total == max(table.position.totals()))
        assert sum(points.values()) == total
        assert (career.cities, career.roads) == (scored.count("city"), scored.count("road"))
    assert any(turn["scored"] for turn in turns)


async def test_a_completed_city_is_measured_in_tiles(sim, monkeypatch):
    deal(monkeypatch, "F", "E", ...)
    match = await game(sim)
    builder = await match.up()
    await match.place(0, -1, 90, "city")
    await match.place(0, -2, 180)

    text = (await sim.command(builder, "stats")).content
    assert "Completed: 1 city and 0 roads\nLargest city: 3 tiles" in text
    assert "Points: cities 8" in text


async def test_reply_time_is_the_average_of_a_players_moves(sim):
    match = await game(sim)
    slow = await match.up()
    for seconds in (600, 5, 1200):
        await sim.wait(seconds)
        await match.move()
    await sim.bot.manager.change(match.id, seats.leave, slow.id)

    text = (await sim.command(slow, "stats")).content
    assert "Reply time: 15 minutes on average" in text
    assert "Games: **1** (1 not finished)\nWins: **0**" in text


@pytest.mark.parametrize("way", ["leaves", "vacates", "opened", "substitute", "computer"])
async def test_nobody_can_dodge_a_loss(sim, way):
    match = await game(sim, 3)
    manager, (ada, bo, _), di = sim.bot.manager, match.people, sim.person("Di")
    await advance(match, 3)  # leaving any sooner calls the game off
    seat = (await match.table()).state.seat_of(ada.id).seat
    rule = {"leaves": seats.leave, "opened": seats.open_seat_of}.get(way, seats.offer)
    await manager.change(match.id, rule, ada.id)
    if way == "substitute":
        await lobbies.join(manager, match.id, Member(di.id, "Di"))
    if way == "computer":
        await manager.change(match.id, seats.give_to_computer, bo.id, seat, "easy")
    table = await finish(match)

    assert await ratings(sim) == expected(by_total(table, "Bo", "Cy") | {"Ada": 3})
    career = (await stats(sim, ada)).career
    assert (career.games, career.wins, career.unfinished, career.best) == (1, 0, 1, None)
    assert (await stats(sim, di)).career.games == (way == "substitute")


async def test_a_game_begun_with_a_computer_counts_but_is_not_rated(sim):
    match = await lobby(sim, 2, computer="easy")
    await finish(await match.begin())

    assert await ratings(sim) == {}
    text = (await sim.command(match.people[0], "stats")).content
    assert "Not rated yet\nGames: **1**" in text
    assert not await has_leaderboard(sim, match.people[0])


async def test_an_abandoned_game_has_no_result(sim):
    match = await game(sim)
    await moderation.end_game(sim.bot.manager, match.id)

    async with sim.bot.manager.reading() as unit:
        assert await results.load(unit.tx, sim.guild.id, match.id) is None
    assert not await has_stats(sim, match.people[0])


async def test_ties_are_ties_and_a_shared_win_beats_the_next_place(sim):
    people = [sim.person(name) for name in "ABCDE"]
    await confirmed(sim, *zip(people, (80, 80, 80, 70, 60), strict=True))

    board = (await sim.command(people[0], "leaderboard")).content.splitlines()
    assert [line.split()[0] for line in board[1:6]] == ["**1st**"] * 3 + ["**4th**", "**5th**"]
    assert "Wins: **1** (1 shared)" in (await sim.command(people[0], "stats")).content


async def test_stats_add_up_and_can_be_shown_to_the_table(sim):
    ada, bo, cy = map(sim.person, ("Ada", "Bo", "Cy"))
    await confirmed(sim, (ada, 90), (bo, 80), cities="4 2", roads="1, ?")
    await confirmed(sim, (ada, 70), (bo, 70), (cy, 99), cities="3 0 0")
    await confirmed(sim, (ada, 51), (cy, 60))

    answer = await sim.command(cy, "stats", player=ada, against=bo)
    rating, _ = expected({"Ada": 1, "Bo": 2}, {"Ada": 2, "Bo": 2, "Cy": 1}, {"Ada": 2, "Cy": 1})[
        "Ada"
    ]
    assert answer.is_ephemeral
    assert answer.content.splitlines()[1:] == [
        f"Rating: **{rating}** · 3 games, provisional · 2nd here",
        "Games: **3** (3 at a real table)",
        "Wins: **1**",
        "Score: **70.3** on average, **90** at best",
        "Completed: 7 cities and 1 road",
        "Against Bo: ahead in **1**, level in **1**, behind in **0**",
    ]

    await share(sim, cy, answer)
    shown = sim.messages()[-1]
    assert answer.content in shown.content
    assert not shown.ping_user_ids
    assert "someone else" in (await sim.command(ada, "stats", against=ada)).content


async def test_a_rating_is_provisional_for_five_games(sim):
    ada, bo = sim.person("Ada"), sim.person("Bo")
    for played in range(1, 6):
        await enter(sim.bot.manager, sim.guild.id, (Member(ada.id, "Ada"), 9), (Member(7, "X"), 1))
        assert ("provisional" in (await sim.command(bo, "leaderboard")).content) == (played < 5)


async def test_the_leaderboard_is_paged_and_fits_with_the_longest_names(sim):
    asker, rng = sim.person("Ada"), random.Random(3)
    members = [Member(n, f"{n:02}{'*🎲' * 15}") for n in range(1, 40)]
    for member in members:
        scores = (member, 50), (rng.choice([m for m in members if m != member]), rng.randrange(99))
        await enter(sim.bot.manager, sim.guild.id, *scores)
    for _ in range(6):
        await enter(sim.bot.manager, sim.guild.id, (members[0], 9), (Member(asker.id, "Ada"), 0))

    page, listed = await sim.command(asker, "leaderboard"), []
    assert "-# **" in page.content and "Ada" in page.content
    assert captions(page) == ["More ▸", SHARE]
    for more in (True, True, False):
        listed += [line for line in page.content.splitlines() if line.startswith("**")]
        page = await sim.press(asker, page, "More") if more else page
    assert len(set(listed)) == 40
    shown = [int(line.split(" · ")[1].strip("*")) for line in listed]
    assert shown == sorted(shown, reverse=True)
    assert captions(page) == ["◂ Back", SHARE]
    beyond = await forge(sim, asker, page, f"c1:leaderboard::0:{2**62}")
    assert "page 3 of 3" in beyond.content


def test_a_shared_leaderboard_fits_in_a_wordier_language():
    class Wordy(Locale):
        def __call__(self, english, /, **values):
            return super().__call__(english, **values) + "~" * 20

        def plural(self, one, several, n, /, **values):
            return super().plural(one, several, n, **values) + "~" * 10

        def ordinal(self, n):
            return f"{n}th~~"

    tr, name = Wordy("en_GB"), "🎲" * 32
    *ranks, own = (
        Rank(place=100 + n, user_id=n, name=name, rating=1000, rated_games=4)
        for n in range(statistics.RANKS_PER_PAGE + 1)
    )
    page = leaderboard_screen(tr, statistics.Leaderboard(ranks, 10, 12, own)).text
    assert page.count("**1000**") == len(ranks) + 1
    assert text_length(lines(shared_by(tr, name), page)) <= LONGEST_TEXT


async def test_one_server_never_sees_anothers_results(sim):
    ada, bo = sim.person("Ada"), sim.person("Bo")
    await enter(sim.bot.manager, 99, (Member(ada.id, "Ada"), 9), (Member(bo.id, "Bo"), 1))

    assert "no finished game" in (await sim.command(ada, "stats", against=bo)).content
    assert "No rated game" in (await sim.command(ada, "leaderboard")).content


async def test_results_in_other_servers_cost_nothing(sim):
    """Counted in steps of SQLite's virtual machine, which a scan of any table would add to."""
    manager, rng = sim.bot.manager, random.Random(5)
    members = [Member(n, f"P{n}") for n in range(1, 9)]

    async def fill(guild_ids):
        for guild_id in guild_ids:
            for _ in range(6):
                scores = [(member, rng.randrange(99)) for member in rng.sample(members, 5)]
                await enter(manager, guild_id, *scores)

    async def steps():
        taken, connection = [], manager.database._idle_readers[-1].threaded
        await connection.set_progress_handler(lambda: taken.append(1), 1)
        found = await statistics.stats(manager, 50, 1, 2)
        board = await statistics.leaderboard(manager, 50, 1, 0)
        await connection.set_progress_handler(None, 1)
        assert found.career.games and any(found.head_to_head) and board.ranks
        return len(taken)

    await fill([49, 50, 51])
    await steps()  # the first use of a statement also reads the schema
    before = await steps()
    await fill([*range(40, 49), *range(52, 61)])
    assert await steps() <= before * 1.02
