"""Finding finished games and results, and striking one, however many there are."""

import asyncio
import threading
from datetime import UTC, datetime

import pytest

from carcassonne_bot.games import personal_data
from carcassonne_bot.games.results import ratings, reported_results
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.store.database import Transaction
from tests.bot import results
from tests.bot.club import deal, game, moderator
from tests.bot.results import (
    STRIKE,
    enter,
    expected,
    finish,
    result_id_on,
)

A, B, C = Member(1, "A"), Member(2, "B"), Member(3, "C")


async def finished(sim, monkeypatch, people, day=None, **options):
    deal(monkeypatch, "E", "U", "V", ...)
    match = await game(sim, people, **options)
    await finish(match)
    if day:
        ended_at = int(datetime(*day, tzinfo=UTC).timestamp())
        async with sim.bot.manager.database.transaction() as tx:
            await tx.run("UPDATE games SET ended_at = ? WHERE id = ?", (ended_at, match.id))
    return match.id


async def offered(sim, person, typed, command="carcassonne replay", option="game"):
    choices = await person.autocomplete(sim.channel, command, option, typed)
    return {choice["name"]: choice["value"] for choice in choices}


async def test_replays_are_found_by_mention_month_and_date(sim, monkeypatch):
    ada, bo, may = map(sim.person, ("Ada", "Bo", "May"))
    other = sim.guild.create_text_channel("other")
    feb = await finished(sim, monkeypatch, [ada, may], (2025, 2, 1), channel=other)
    jan = await finished(sim, monkeypatch, [ada, bo], (2025, 1, 2))
    new = await finished(sim, monkeypatch, [ada, bo], (2026, 1, 1))
    for typed, games in {
        f"<@{may.id}>": [feb],
        f"<@!{bo.id}> <@{ada.id}> 2025": [jan],
        f"<#{other.id}>": [feb],
        "@Bo": [new, jan],
        "january": [new, jan],
        "Jan 2026": [new],
        "2nd of January": [jan],
        "1/1/2026": [new],
        "1/2/2025": [jan],
        "1.2.2025": [feb, jan],
        "2. Januar": [jan],
        "2 de enero de 2025": [jan],
        "1er février": [feb],
        "２０２５年２月": [feb],
        "1月2日": [jan],
        "1.2.25 bo": [jan],
        "2025-02-01": [feb],
        "may": [feb],
        "may feb": [feb],
        "31/31/2025": [],
        f"<@{'9' * 19}>": [],
    }.items():
        assert list((await offered(sim, ada, typed)).values()) == games, typed

    await personal_data.erase(sim.bot.manager, may.id)
    (label,) = await offered(sim, ada, "february")
    assert set(label.split(" · ")[2].split(", ")) == {"Ada", "Erased player"}


async def test_labels_differ_and_each_finds_its_own_game(sim, monkeypatch):
    people, mod = [sim.person(letter * 32) for letter in "ABC"], moderator(sim)
    games = {await finished(sim, monkeypatch, people) for _ in range(4)}
    replays = await offered(sim, mod, "")
    assert set(replays.values()) == games
    for label, game_id in replays.items():
        assert list((await offered(sim, mod, label)).values()) == [game_id]

    for _ in range(2):
        await enter(sim.bot.manager, sim.guild.id, (A, 777), (B, 1))
    strikes = await offered(sim, mod, "777", STRIKE, "result")
    assert len(strikes) == 2
    for label, result_id in strikes.items():
        question = await sim.command(mod, STRIKE, result=label)
        assert result_id_on(question) == result_id


async def copy_game(sim, game_id, numbers):
    """Store later copies of a finished game and its result."""
    new_id = "printf('%012x', value)"
    changes = {
        ("games", "id"): {"ended_at": "ended_at + value"},
        ("seats", "game_id"): {},
        ("results", "id"): {"number": "value"},
        ("placings", "result_id"): {},
    }
    async with sim.bot.manager.database.transaction() as tx:
        for (table, key), changed in changes.items():
            names = [column["name"] for column in await tx.all(f"PRAGMA table_info({table})")]
            columns = [(changed | {key: new_id}).get(name, f"model.{name}") for name in names]
            await tx.run(
                f"INSERT INTO {table} SELECT {', '.join(columns)}"
                f" FROM {table} AS model, json_each(?) WHERE model.{key} = ?",
                (str(list(numbers)), game_id),
            )


async def test_searches_reach_old_games_and_cost_no_more_as_games_pile_up(sim, monkeypatch):
    ada, bo, zoe, mod = *map(sim.person, ("Ada", "Bo", "Zoe")), moderator(sim)
    other = sim.guild.create_text_channel("other")
    old = await finished(sim, monkeypatch, [ada, zoe], (2025, 3, 4), channel=other)
    table_game = await enter(
        sim.bot.manager, sim.guild.id, (Member(ada.id, "Ada"), 777), (Member(bo.id, "Bo"), 1)
    )
    model = await finished(sim, monkeypatch, [ada, bo])
    fetch, hundreds = Transaction.all, []

    async def counting(tx, *query):
        await tx._connection.threaded.set_progress_handler(lambda: hundreds.append(1), 100)
        return await fetch(tx, *query)

    async def steps():
        """Of SQLite's virtual machine, in hundreds."""
        hundreds.clear()
        for typed in ("zoe", f"<@{zoe.id}>", "march", "#other"):
            assert list((await offered(sim, ada, typed)).values()) == [old]
        for typed, count in {"": 25, "ada": 25, "#carcassonne": 25, "nobody": 0}.items():
            assert len(await offered(sim, ada, typed)) == count
        for typed, found in {"zoe": [old], "ada 777": [table_game], "nobody": []}.items():
            assert list((await offered(sim, mod, typed, STRIKE, "result")).values()) == found
        assert len(await offered(sim, mod, "", STRIKE, "result")) == 25
        return len(hundreds)

    await copy_game(sim, model, range(10, 2500))
    monkeypatch.setattr(Transaction, "all", counting)
    monkeypatch.setattr("carcassonne_bot.chat.core.feature._SECONDS_TO_SUGGEST", 60)
    before = await steps()
    await copy_game(sim, model, range(2500, 7500))
    assert await steps() <= before * 1.05


@pytest.mark.parametrize("meanwhile", ["a result", "another strike", "the same strike"])
async def test_ratings_are_right_whatever_is_saved_while_they_are_reworked(
    sim, monkeypatch, meanwhile
):
    manager, guild_id = sim.bot.manager, sim.guild.id
    mistake = await enter(manager, guild_id, (A, 9), (B, 1))
    await enter(manager, guild_id, (B, 9), (C, 1))
    await enter(manager, guild_id, (C, 9), (A, 1))
    newest = await enter(manager, guild_id, (A, 9), (C, 1))
    before, prepare = await results.ratings(sim), ratings.Recalculation.prepare
    prepared, go_on = asyncio.Event(), asyncio.Event()

    async def prepare_and_wait(rework, database):
        await prepare(rework, database)
        if not prepared.is_set():
            prepared.set()
            await go_on.wait()

    monkeypatch.setattr(ratings, "_BATCH", 2)
    monkeypatch.setattr(ratings.Recalculation, "prepare", prepare_and_wait)
    striking = asyncio.create_task(reported_results.strike(manager, guild_id, mistake))
    await prepared.wait()
    assert await results.ratings(sim) == before
    games = [{"B": 1, "C": 2}, {"C": 1, "A": 2}, {"A": 1, "C": 2}]
    if meanwhile == "another strike":
        await reported_results.strike(manager, guild_id, newest)
        games.pop()
    if meanwhile == "the same strike":
        await reported_results.strike(manager, guild_id, mistake)
    await enter(manager, guild_id, (B, 9), (A, 1))
    go_on.set()
    (outcome,) = await asyncio.gather(striking, return_exceptions=True)

    assert isinstance(outcome, Refused) if meanwhile == "the same strike" else outcome is None
    assert await results.ratings(sim) == expected(*games, {"B": 1, "A": 2})


async def test_ratings_are_reworked_off_the_event_loop(sim, monkeypatch):
    manager, threads, rate = sim.bot.manager, [], ratings._skills_after
    entered = [await enter(manager, sim.guild.id, (A, 9), (B, 1)) for _ in range(3)]

    def noting_the_thread(*arguments):
        threads.append(threading.current_thread())
        return rate(*arguments)

    monkeypatch.setattr(ratings, "_skills_after", noting_the_thread)
    await reported_results.strike(manager, sim.guild.id, entered[0])
    assert len(threads) == 2 and threading.current_thread() not in threads
