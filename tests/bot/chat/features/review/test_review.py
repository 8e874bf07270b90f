"""Reviewing a finished game, trying it again, and the trend in stats."""

import asyncio
import json

import pytest

from carcassonne_bot.chat.core.quotas import Quota
from carcassonne_bot.games import channels, personal_data
from carcassonne_bot.games.reviews import queue
from carcassonne_bot.games.workers import reviewer, search
from carcassonne_bot.model.durations import HOUR
from carcassonne_bot.model.notices import TurnBoard
from carcassonne_bot.store import outbox, reviews
from carcassonne_engine.review import review_turn
from tests.bot.club import Match, captions, deal, deny, forge, game, has, values

DECK = ("E", "U", "E", "V", "B", "D", "U", "E")


@pytest.fixture
def searched(monkeypatch):
    """The turns that were reviewed. Searches run in this process, which spares starting one."""
    turns = []

    async def run(searcher, choose, *args):
        if choose is review_turn:
            turns.append(len(args[0].turns))
        return choose(*args)

    monkeypatch.setattr(search.Searcher, "_run", run)
    return turns


async def finished(sim, monkeypatch, players=2, **options):
    """Nobody claims anything, so there is much to criticise."""
    deal(monkeypatch, *DECK, ...)
    match = await game(sim, players, **options)
    await match.play_out()
    return match


async def analysed(match, person):
    waiting = await match.sim.press(person, match.last, "Review")
    return await match.sim.press(person, waiting, "Show the analysis")


async def practice_of(match, person, channel):
    game_id = await channels.active_game(match.sim.bot.manager, channel.id)
    return Match(match.sim, channel, [person], game_id)


async def step(match, person, number):
    control = f"c1:review_move:{match.id}:0:board:{number}"
    return await forge(match.sim, person, match.last, control)


async def test_a_review_from_the_ending_to_a_better_move(sim, monkeypatch):
    match = await finished(sim, monkeypatch)
    ada, public = match.people[0], len(match.messages)
    waiting = await sim.press(ada, match.last, "Review")
    assert waiting.is_ephemeral and "0 of 8" in waiting.content

    overview = await sim.press(ada, waiting, "Show the analysis")
    assert overview.content.count("gave away") == 2 and "rougher" not in overview.content
    assert list(sim.attachments(overview)) == ["chances.png"]
    assert "After move 8" in overview.attachments[0]["description"]
    assert len(values(overview, "Look at a key move")) >= 4

    better = await sim.press(ada, overview, "My costliest move")
    assert "Ada" in better.content and "This move cost about" in better.content
    assert list(sim.attachments(better)) == ["better.png"]
    board = await sim.press(ada, better, "Whole board")
    assert "Chance of winning" in board.content and has(board, "A better move")
    last = await sim.choose(ada, board, "Go to a move", ["8"])
    assert "Move 8 of 8" in last.content and not has(last, "Next") and not has(last, "Try it")
    assert len(match.messages) == public


async def test_stepping_needs_no_analysis_and_the_quota_stops_only_that(sim, monkeypatch, searched):
    match = await finished(sim, monkeypatch)
    sim.bot.services.quotas._quotas = {"review": Quota(0, HOUR)}
    ada = match.people[0]
    waiting = await sim.press(ada, await match.say(ada, "replay"), "Review")
    assert "new reviews in an hour" in waiting.content
    second = await sim.press(ada, await sim.press(ada, waiting, "Step through"), "Next")
    assert "Move 2 of 8" in second.content and "laid a tile" in second.content
    assert list(sim.attachments(second)) == ["board.png"] and searched == []


async def test_it_is_made_once_and_goes_on_after_a_restart(sim, monkeypatch, searched):
    match = await finished(sim, monkeypatch)
    with monkeypatch.context() as patch:
        go_on = reviewer.Reviewer._go_on

        async def once(self, game_id):
            await go_on(self, game_id)
            raise asyncio.CancelledError

        patch.setattr(reviewer.Reviewer, "_go_on", once)
        assert "6 of 8" in (await analysed(match, match.people[0])).content
    await sim.restart()
    for person in match.people:
        assert "gave away" in (await sim.press(person, match.last, "Review")).content
    assert searched == list(range(8))

    monkeypatch.setattr(reviews, "REVIEW_VERSION", reviews.REVIEW_VERSION + 1)
    assert "gave away" in (await analysed(match, match.people[0])).content
    assert searched == 2 * list(range(8))


async def test_a_failed_search_is_told_and_tried_again(sim, monkeypatch, searched):
    match = await finished(sim, monkeypatch)
    ada = match.people[0]
    with monkeypatch.context() as patch:
        patch.setattr(search, "review_turn", lambda position, move: 1 / 0)
        waiting = await sim.press(ada, match.last, "Review")
    again = await sim.press(ada, waiting, "Show the analysis")
    assert "failed" in again.content
    assert "gave away" in (await sim.press(ada, again, "Show the analysis")).content


async def test_a_review_waits_behind_moves_and_hints(sim, monkeypatch, searched):
    deal(monkeypatch, *DECK, ...)
    position = (await (await game(sim)).table()).position
    searcher = search.Searcher()
    move = await searcher.hint(position)
    with searcher.ahead_of_reviews():
        review = asyncio.create_task(searcher.review(position, move))
        await asyncio.gather(searcher.hint(position), searcher.hint(position))
        assert searched == []
    assert (await review).verdict.mistake is None


async def test_only_a_finished_game_and_only_for_those_who_may_see_it(sim, monkeypatch, searched):
    deal(monkeypatch, *DECK, ...)
    match = await (await game(sim)).first_round()
    ada, outsider = match.people[0], sim.person("Outsider")
    controls = ["review:{}:0", "review_move:{}:0:board:1", "try_from:{}:0:1"]

    async def answers(person, message, controls):
        found = [await forge(sim, person, message, "c1:" + c.format(match.id)) for c in controls]
        assert not any(answer.attachments or answer.components for answer in found)
        return {answer.content for answer in found}

    unknown = await answers(ada, match.last, ["nonsense:{}:0"])
    assert await answers(ada, match.last, controls) == unknown
    await match.play_out()
    beyond = ["review_move:{}:0:board:0", "review_move:{}:0:better:9", "try_from:{}:0:8"]
    assert await answers(ada, match.last, beyond) == unknown
    await deny(sim, sim.channel, outsider.id, view_channel=True)
    elsewhere = await sim.command(outsider, "help", sim.guild.create_text_channel("lobby"))
    assert len(await answers(outsider, elsewhere, controls)) == 1
    assert searched == []


async def test_trying_it_from_here(sim, monkeypatch, searched):
    match = await finished(sim, monkeypatch)
    ada, original = match.people[0], await match.table()
    stats = (await match.say(ada, "stats")).content
    answer = await sim.press(ada, await step(match, ada, 3), "Try it from here")
    assert "begins at move 4" in answer.content

    practice = await practice_of(match, ada, sim.channel.threads[-1])
    table = await practice.table()
    assert table.position.turns == original.position.turns[:3]
    assert (table.position.tile, table.current.user_id) == (DECK[3], ada.id)
    assert table.state.deck != DECK and sorted(table.state.deck) == sorted(DECK)
    assert not table.state.rated and len(practice.messages) == 1
    assert "no move that can be" in (await practice.say(ada, "vote", on="takeback")).content
    await sim.restart()
    await practice.play_out(practice.move_by_controls)
    assert (await match.say(ada, "stats")).content == stats

    overview = await analysed(practice, ada)
    assert all(int(number) > 3 for number in values(overview, "Look at a key move"))
    assert "Move 4 of 8" in (await sim.press(ada, overview, "Step through")).content


async def test_a_seat_that_had_left_stays_out_and_a_busy_thread_gets_a_neighbour(
    sim, monkeypatch, searched
):
    deal(monkeypatch, *DECK, ...)
    match = await (await game(sim, 3, thread=True)).first_round()
    leaver = await match.up()
    await sim.press(leaver, await match.say(leaver, "leave"), "Leave")
    await match.play_out()
    screen = await step(match, leaver, 4)
    await match.say(leaver, "start")
    await sim.press(leaver, screen, "Try it from here")
    assert len(sim.channel.threads) == 2
    table = await (await practice_of(match, leaver, sim.channel.threads[-1])).table()
    assert [seat.state for seat in table.seats] == ["left", "seated", "seated"]
    assert table.current.user_id == leaver.id


async def test_without_threads_it_is_tried_in_the_channel_if_free(sim, monkeypatch, searched):
    match = await finished(sim, monkeypatch)
    ada = match.people[0]
    screen = await step(match, ada, 3)
    await deny(sim, sim.channel, sim.bot.user.id, create_public_threads=True)
    await sim.press(ada, screen, "Try it from here")
    assert (await (await practice_of(match, ada, sim.channel)).table()).is_practice
    assert "already a game here" in (await sim.press(ada, screen, "Try it from here")).content


async def test_a_substitute_is_not_blamed_for_earlier_moves(sim, monkeypatch, searched):
    deal(monkeypatch, *DECK, ...)
    match = await (await (await game(sim)).first_round()).first_round()
    founder, cy = await match.up(), sim.person("Cy")
    await sim.press(founder, await match.say(founder, "leave"), "Offer")
    await match.say(cy, "join")
    match.people.append(cy)
    await match.play_out()
    overview = await analysed(match, cy)
    assert founder.name not in overview.content
    own = [int(n) for n in values(overview, "Look at a key move") if int(n) % 2]
    assert own and min(own) >= 5
    assert founder.name in (await step(match, cy, 1)).content


class TestStats:
    @pytest.fixture
    def runtime(self, runtime):
        return runtime | {"review_for_stats": True}

    async def test_their_reviews_give_way_to_turns(self, sim, monkeypatch, searched):
        match = await finished(sim, monkeypatch)
        table, manager = await match.table(), sim.bot.manager
        async with manager.changing() as unit:  # without waking the outbox, so that it waits
            await outbox.add(unit.tx, table.destination, [TurnBoard(0, 0)], unit.now)
        assert "reviewing 1 game" in (await match.say(match.people[0], "stats")).content
        assert searched == []
        await sim.wait(2 * manager.uptime.interval)
        assert searched

    async def test_they_ask_for_the_reviews_that_they_lack(self, sim, monkeypatch, searched):
        match = await finished(sim, monkeypatch)
        ada, manager = match.people[0], sim.bot.manager
        assert searched == []
        assert "reviewing 1 game" in (await match.say(ada, "stats")).content
        (reviewed,) = await queue.trend(manager, sim.guild.id, ada.id)
        assert reviewed.given_away > 1
        stats = (await match.say(ada, "stats")).content
        assert f"game by game: **{reviewed.given_away:.1f}**" in stats and "reviewing" not in stats

        (result,) = (await personal_data.export(manager, ada.id))["results"]
        assert result["given_away"] == reviewed.given_away
        await personal_data.erase(manager, ada.id)
        overview = await sim.press(match.people[1], match.last, "Review")
        assert "Ada" not in overview.content + json.dumps([overview.components, captions(overview)])
