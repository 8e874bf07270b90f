"""A table game counts once, its card is true, and no stray tap disputes it."""

import pytest

from carcassonne_bot.chat.core.quotas import Quota
from carcassonne_bot.chat.features.results.cards import result_card
from carcassonne_bot.games import personal_data
from carcassonne_bot.games.results import reported_results
from carcassonne_bot.model.durations import HOUR
from carcassonne_bot.text.locale import ENGLISH
from tests.bot.club import captions, forge
from tests.bot.results import (
    confirmed,
    control_id,
    dispute,
    entries,
    expected,
    ratings,
    record,
    result_id_on,
    share,
)


@pytest.fixture
def people(sim):
    return [sim.person(name) for name in ("Ada", "Bo", "Cy")]


async def stored(sim, card):
    return await reported_results.find(sim.bot.manager, sim.guild.id, result_id_on(card))


async def test_a_game_that_both_players_record_counts_once(sim, people):
    ada, bo, _ = people
    card = await record(sim, (ada, 70), (bo, 60))
    warning = await sim.command(bo, "record", **entries((bo, 60), (ada, 70)))
    assert "Not recorded yet" in warning.content
    assert sim.messages() == [card]

    assert "Confirmed" in (await sim.press(bo, warning, "Same game: confirm")).content
    again = await sim.command(ada, "record", **entries((bo, 60), (ada, 70)))
    assert "counts already" in again.content
    assert await ratings(sim) == expected({"Ada": 1, "Bo": 2})

    await sim.wait(reported_results.LIFETIME)
    await record(sim, (ada, 70), (bo, 60))


async def test_another_game_with_the_same_scores_keeps_its_own_counts(sim, people):
    scores = list(zip([sim.person("Di"), *people, sim.person("Ed")], range(995, 1000), strict=True))
    await record(sim, *scores)
    ada = people[0]
    warning = await sim.command(
        ada, "record", **entries(*scores), cities="10 11 12 13 14", roads="20 ? 22 23 24"
    )
    another = control_id(warning, 1)
    await sim.restart()
    await sim.press(ada, warning, "It was another game")
    await forge(sim, ada, warning, another)  # a second tap

    _, second = sim.messages()
    assert "recorded by Ada" in second.content
    assert "Ada · **996** · 11 cities\n" in second.content
    assert "Di · **995** · 10 cities · 20 roads" in second.content


async def test_a_warning_whose_earlier_result_is_gone_says_so(sim, people):
    ada, bo, _ = people
    card = await record(sim, (ada, 70), (bo, 60))
    warning = await sim.command(bo, "record", **entries((ada, 70), (bo, 60)))
    await dispute(sim, ada, card)
    assert "is gone" in (await sim.press(bo, warning, "It was another game")).content
    assert "does not count" in (await sim.press(bo, warning, "Same game")).content


@pytest.mark.parametrize("enter", [record, confirmed])
async def test_one_tap_on_dispute_only_asks(sim, people, enter):
    ada, bo, _ = people
    card = await enter(sim, (ada, 70), (bo, 60))
    before = card.content, await stored(sim, card)
    question = await sim.press(bo, card, "Dispute")
    assert question.is_ephemeral and captions(question) == ["Dispute it", "Leave it"]
    await sim.press(bo, question, "Leave it")
    assert (card.content, await stored(sim, card)) == before


async def test_a_dispute_cannot_rewrite_another_message(sim, people):
    ada, bo, _ = people
    card, other = await record(sim, (ada, 7), (bo, 6)), await record(sim, (ada, 1), (bo, 2))
    question, before = await sim.press(bo, card, "Dispute"), other.content
    await forge(sim, bo, other, control_id(question))
    assert other.content == before
    assert await stored(sim, card) is not None


async def test_a_card_mentions_only_those_whom_it_pings(sim, people):
    ada, bo, cy = people
    await sim.command(cy, "record", **entries((ada, 70), (bo, 60)))
    (card,) = sim.messages()
    result = await stored(sim, card)
    assert "recorded by Cy" in result_card(ENGLISH, result).text
    assert "once Ada or Bo confirms" in result_card(ENGLISH, result).text
    pinging = result_card(ENGLISH, result, [bo.id, cy.id])
    assert f"once Ada or <@{bo.id}> confirms" in pinging.text
    assert pinging.pings == [bo.id]
    await sim.press(bo, card, "Confirm")
    assert "<@" not in card.content


async def test_a_card_does_not_wait_for_someone_who_is_erased(sim, people):
    ada, bo, _ = people
    card = await record(sim, (ada, 70), (bo, 60))
    await personal_data.erase(sim.bot.manager, bo.id)
    now = result_card(ENGLISH, await stored(sim, card), [bo.id])
    assert "nobody is left" in now.text and not now.pings
    assert [button.label for button in now.rows[0]] == ["Dispute"]

    await personal_data.erase(sim.bot.manager, ada.id)
    await sim.env.settle()
    assert "Ada" not in card.content and "recorded by" not in card.content
    assert not card.components


async def test_shared_stats_name_a_rival_who_has_no_result(sim, people):
    ada, bo, cy = people
    await confirmed(sim, (ada, 70), (bo, 60))
    await share(sim, bo, await sim.command(bo, "stats", player=ada, against=cy))
    shown = sim.messages()[-1].content
    assert "Stats of Ada" in shown and "Against Cy: no game yet" in shown


class TestQuotas:
    @pytest.fixture
    def runtime(self, runtime):
        return runtime | {"quotas": {"record": Quota(2, HOUR), "share": Quota(1, HOUR)}}

    async def test_disputing_ones_own_results_does_not_allow_more(self, sim, people):
        ada, bo, _ = people
        for _ in range(2):
            await dispute(sim, ada, await record(sim, (ada, 70), (bo, 60)))
        refused = await sim.command(ada, "record", **entries((ada, 70), (bo, 60)))
        assert "more than 2 recorded games" in refused.content
        assert len(sim.messages()) == 2

    @pytest.mark.parametrize("command", ["stats", "leaderboard"])
    async def test_showing_everyone_is_limited(self, sim, people, command):
        ada, bo, _ = people
        await confirmed(sim, (ada, 70), (bo, 60))
        answer = await sim.command(ada, command)
        await share(sim, ada, answer)
        assert "more than 1" in (await share(sim, ada, answer)).content
        assert len(sim.messages()) == 2
