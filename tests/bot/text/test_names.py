"""A name is never a link, and never blank."""

import pytest

from carcassonne_bot.text import names
from carcassonne_bot.text.locale import ENGLISH
from tests.bot.club import lobby, moderator
from tests.bot.results import confirmed


@pytest.mark.parametrize("link", ["discord.gg/abc", "discord.com/invite/a", "https://a.example"])
async def test_a_link_is_broken_wherever_a_name_is_posted(sim, link):
    person = sim.person(link)
    await lobby(sim, [person])
    await confirmed(sim, (person, 2), (sim.person("Bo"), 1))
    for command in ("stats", "leaderboard"):
        await sim.press(person, await sim.command(person, command), "Show everyone")
    address = link.removeprefix("https://")
    for message in sim.messages():
        assert address not in message.content
        assert address in message.content.replace("\u200b", "")


@pytest.mark.parametrize(
    "name", ["\u200d\u200d", "\u3164", "\u2800 \uffa0", "\u115f\u1160", "\ufe0f\u034f", "\u200b"]
)
def test_invisible_names_are_replaced(name):
    assert names.cleaned(name) == ""
    assert names.escaped(ENGLISH, name) == ENGLISH(names.UNNAMED)


async def test_an_invisible_name_has_a_stand_in_on_every_screen(sim):
    blank = sim.person("\u3164")
    assert "🔴\xa0Red" in (await lobby(sim, [blank])).last.content
    card = await confirmed(sim, (blank, 2), (sim.person("Bo"), 1))
    assert card.content.count(ENGLISH(names.UNNAMED)) == 2
    for command in ("stats", "leaderboard"):
        assert ENGLISH(names.UNNAMED) in (await sim.command(blank, command)).content
    strike = "carcassonne-admin strike"
    (choice,) = await moderator(sim).autocomplete(sim.channel, strike, "result", "")
    assert ENGLISH(names.UNNAMED) in choice["name"]


@pytest.mark.parametrize("between", ["\u200b", "\u200d"])
def test_invisible_characters_do_not_let_marks_pile_up(between):
    assert names.cleaned("Z" + f"\u0301{between}" * 10).count("\u0301") == 2


@pytest.mark.parametrize("name", ["👩\u200d🌾", "J. R. 2.0", "한글", "Zoë"])
def test_ordinary_names_are_left_alone(name):
    assert names.escaped(ENGLISH, name) == name
