"""Friendly games: unrated, with hints for all."""

from carcassonne_bot.model.setups import Setup
from tests.bot.club import deal, game, has, lobby
from tests.bot.results import has_leaderboard, has_stats


async def test_a_friendly_game_from_the_card_to_the_rematch(sim, monkeypatch):
    deal(monkeypatch, "U", "V", ...)
    match = await lobby(sim)
    ada, bo = match.people
    card = await match.board()
    await sim.press(bo, card, "Join")
    assert "Only the host" in (await sim.press(bo, card, "Make it friendly")).content
    await sim.press(ada, card, "Make it friendly")
    assert "unrated, with hints for all" in card.content
    assert "Bo must press **Agree**" in (await sim.press(ada, card, "Start")).content
    await match.begin()

    assert has(await match.close_up(), "Hint")
    ruling = await match.say(bo, "rules", question="is this game rated")
    assert "This is a friendly game" in ruling.content
    await match.play_out()
    assert await has_stats(sim, ada) and not await has_leaderboard(sim, ada)

    await sim.press(ada, match.last, "Rematch")
    card = match.last
    await sim.press(ada, card, "Make it rated")
    assert "Friendly" not in card.content


async def test_a_friendly_game_without_aids_has_no_hints(sim):
    match = await game(sim, preset="tournament", friendly=True)
    card = match.messages[0].content
    assert "**Tournament**" in card and "no hints, since aids are off" in card
    assert not (await match.table()).state.rated
    assert not has(await match.close_up(), "Hint")


def test_a_game_stored_without_the_field_is_not_friendly():
    stored = Setup().to_json()
    del stored["friendly"]
    assert not Setup.from_json(stored).friendly
