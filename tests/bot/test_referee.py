"""The referee, asked as people ask: by the command, its buttons and its menus."""

from carcassonne_bot.chat.wording import referee
from tests.bot.club import has, lobby
from tests.bot.looking import pick


async def test_the_referee_answers_for_the_rules_in_force_or_says_it_does_not_know(sim):
    ada = sim.person("Ada")
    question = "what is a two tile city worth"
    offered = await ada.autocomplete(sim.channel, "carcassonne rules", "question", question)
    title = offered[0]["value"]
    defaults = await sim.command(ada, "rules")
    assert "new games in this server" in defaults.content
    assert "- Road: 1 a tile" in defaults.content
    usual = (await pick(sim, ada, defaults, "Ask the referee", title)).content

    match = await lobby(sim, preset="first_edition")
    ruling = referee.answer(title, (await match.table()).setup.rules).text
    assert ruling in (await match.say(ada, "rules", question=question)).content
    assert ruling not in usual

    unknown = await match.say(ada, "rules", question="how does the dragon move @everyone")
    assert unknown.content.startswith("## I don't know")
    assert not has(unknown, "Show everyone")
