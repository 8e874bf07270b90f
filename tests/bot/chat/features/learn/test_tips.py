"""What a newcomer is offered: the lessons, one-time tips and the picture in the help."""

import json

from carcassonne_bot.games import newcomers, personal_data
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.store import tips
from tests.bot.club import deal, game, has, lobby
from tests.bot.results import dump

OFFER = "New to Carcassonne?"


def tip_in(answer):
    assert answer.content.startswith("✅") and answer.content.count("💡") <= 1
    return answer.content.partition("💡")[2]


async def test_the_lessons_are_offered_once_to_whoever_opens_or_joins_a_first_game(sim):
    ada, bo, cy = map(sim.person, ("Ada", "Bo", "Cy"))
    await sim.env.settle()
    assert has(await sim.command(ada, "start"), OFFER)
    assert has(await sim.command(cy, "join"), OFFER)
    await sim.command(bo, "settings", direct_messages=False)
    joined = await sim.press(bo, sim.messages(sim.channel)[-1], "Join")
    assert "Lesson 1 of 5" in (await sim.press(bo, joined, OFFER)).content
    assert not has(await sim.command(bo, "start", sim.guild.create_text_channel("next")), OFFER)


async def test_a_gift_a_missed_city_and_a_farmer(sim, monkeypatch):
    deal(monkeypatch, "E", "E", "E", "B", "B")
    match = await game(sim)
    assert not tip_in(await match.place(0, 1, 180, "city"))
    assert "whoever has most meeples" in tip_in(await match.place(0, 2, 0))
    assert "nobody held" in tip_in(await match.place(0, -1, 180))
    assert "Your farmer" in tip_in(await match.place(0, -2, 0, "farm"))


async def test_one_player_runs_out_of_meeples_while_the_other_keeps_passing(sim, monkeypatch):
    deal(monkeypatch, *"BUBUBUBUAUAUE")
    match, told = await game(sim), []
    for x in range(6):
        assert not tip_in(await match.place(x, 1, 0, "monastery"))
        told.append(tip_in(await match.place(x + 1, 0, 0)))
    assert "your last meeple" in tip_in(await match.place(6, 1, 180, "city"))
    assert "Only meeples score" in told.pop(2) and not any(told)
    assert not any("💡" in message.content for message in match.messages)


async def test_the_end_is_announced_and_then_nobody_is_a_newcomer(sim, monkeypatch):
    deal(monkeypatch, "U", "U", "U", ...)
    match = await game(sim)
    assert "nearly over" in tip_in(await match.place(1, 0, 0))
    await match.play_out()
    again = await game(sim, match.people)
    assert not tip_in(await again.place(1, 0, 0, "b"))
    assert not tip_in(await again.place(2, 0, 0))


async def test_many_moves_also_end_the_tips(sim, monkeypatch):
    monkeypatch.setattr(newcomers, "MOST_MOVES", 0)
    deal(monkeypatch, "B")
    assert not tip_in(await (await game(sim)).place(0, 1, 0, "farm"))


async def test_a_tip_that_cannot_be_saved_does_not_spoil_the_move(sim, monkeypatch):
    async def failing(*_):
        raise StorageError("disk full")

    deal(monkeypatch, "B")
    match = await game(sim)
    monkeypatch.setattr(tips, "add", failing)
    assert not tip_in(await match.place(0, 1, 0, "farm"))


async def test_tips_are_declared_exported_and_erased(sim):
    (ada,) = (await lobby(sim, 1)).people
    assert "tips" in (await sim.command(ada, "privacy")).content
    exported = await personal_data.export(sim.bot.manager, ada.id)
    assert json.dumps(exported["tips_given"]) == '[{"tip": "lessons"}]'
    await personal_data.erase(sim.bot.manager, ada.id)
    assert str(ada.id) not in dump(sim)
    assert "lessons" in await newcomers.tips_due(sim.bot.manager, ada.id)


async def test_the_help_pictures_only_what_the_game_has(sim):
    for preset, shown, withheld in [
        ("big_box", ["Pig", "Abbot", "Cross", "Light spot", "brackets"], []),
        ("family", ["Meeple"], ["Farmer", "Pig"]),
        ("tournament", ["Farmer"], ["Cross", "Light spot", "brackets"]),
    ]:
        match = await lobby(sim, 1, channel=sim.guild.create_text_channel(preset), preset=preset)
        screen = await match.say(match.people[0], "help")
        (picture,) = screen.attachments
        assert [name for name in (*shown, *withheld) if name in picture["description"]] == shown
    assert "Lesson 1" in (await sim.press(match.people[0], screen, "Learn")).content
