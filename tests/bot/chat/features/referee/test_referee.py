"""The referee, asked as people ask: by the command, its buttons and its menus."""

import json

import pytest

from benchmarks.__main__ import main as benchmark
from carcassonne_bot.chat.features.referee import rulings
from carcassonne_bot.demo.simulation import find
from carcassonne_bot.text.locale import ENGLISH
from tests.bot.club import forge, game, has, lobby
from tests.bot.looking import pick

# Controls on messages from the first release name a topic by its title.
RELEASED_TITLES = [
    "What can I do in a turn?",
    "Where can a tile go?",
    "What happens to a tile that fits nowhere?",
    "Can I enter a city, road or farm that someone has claimed?",
    "How many meeples does each player have?",
    "Which meeples come back, and when?",
    "Can I claim something and score it in the same turn?",
    "How many tiles are there?",
    "Who goes first?",
    "How many people can play?",
    "When does the game end, and who wins?",
    "Which house rules are we playing?",
    "How does The River work?",
    "How do The Abbot and gardens work?",
    "What does the big meeple do?",
    "What does the builder do?",
    "How is everything scored?",
    "Who scores when there is a tie?",
    "What ends a road, and what is it worth?",
    "What is a city worth?",
    "What is a two-tile city worth?",
    "What does a pennant do?",
    "What is a monastery worth?",
    "What is a farm worth?",
    "Where does a field end?",
    "What do unfinished features score at the end?",
    "How do the old and new editions differ?",
    "How do Inns & Cathedrals work?",
    "How do Traders & Builders and its goods work?",
    "What does the pig do?",
    "Can a move be taken back?",
    "What happens when a player leaves?",
]


async def test_the_referee_rules_for_this_game_or_else_for_the_servers_new_games(sim):
    ada = sim.person("Ada")
    question = "what is a two tile city worth"
    offered = await ada.autocomplete(sim.channel, "carcassonne rules", "question", question)
    defaults = await sim.command(ada, "rules")
    assert "new games in this server" in defaults.content
    assert "- Road: 1 a tile" in defaults.content
    usual = await pick(sim, ada, defaults, "Ask the referee about scoring", offered[0]["name"])
    assert "**4 points**" in usual.content

    match = await lobby(sim, preset="first_edition")
    for typed in (question, offered[0]["name"], offered[0]["value"]):
        here = await match.say(ada, "rules", question=typed)
        assert here.content.startswith("## What is a two-tile city worth?\n**2 points**")


async def test_a_question_that_the_referee_cannot_place_gets_the_menus(sim):
    unknown = await sim.command(
        sim.person("Ada"), "rules", question="pizza with salami tonight @everyone"
    )
    assert unknown.content.startswith("## I don't know")
    assert has(unknown, "Ask the referee about scoring")
    assert not has(unknown, "Show everyone")


async def test_the_next_two_likely_questions_are_buttons(sim):
    match = await game(sim)
    ada, question = match.people[0], "who gets the points if there are 2 red and 1 blue in the city"
    first, *others = rulings.ask(ENGLISH, question, (await match.table()).setup)
    assert len(others) == 2
    for other in others:
        answer = await match.say(ada, "rules", question=question)
        assert answer.content.startswith(f"## {first.title}")
        assert (await sim.press(ada, answer, other.title)).content.startswith(f"## {other.title}")


async def test_a_ruling_is_shown_to_everyone_under_its_own_question(sim):
    match = await game(sim)
    answer = await match.say(match.people[0], "rules", question="whats a sheild")
    await sim.press(match.people[0], answer, "Show everyone")
    assert "## What does a pennant do?" in match.last.content


async def test_a_tournament_has_no_takebacks_to_list_and_says_so_when_asked(sim):
    match = await lobby(sim, preset="tournament")
    ada = match.people[0]
    answer = await match.say(ada, "rules", question="can I undo my move")
    assert "not in this game" in answer.content
    assert "vote" not in answer.content
    offered = await ada.autocomplete(sim.channel, "carcassonne rules", "question", "undo my move")
    assert offered
    assert "takeback" not in [choice["value"] for choice in offered]


@pytest.mark.parametrize(("preset", "in_play"), [("standard", False), ("big_box", True)])
async def test_the_menus_list_the_topics_of_this_games_rules(sim, preset, in_play):
    match = await lobby(sim, preset=preset)
    rules = await match.say(match.people[0], "rules")
    labels = [
        option["label"]
        for subject in ("tiles and meeples", "scoring", "playing here")
        for option in find(rules, f"Ask the referee about {subject}")["options"]
    ]
    assert labels == [topic.title for topic in rulings.listed(ENGLISH, (await match.table()).setup)]
    assert ("What does the pig do?" in labels) == in_play


async def test_controls_on_old_messages_still_lead_to_their_rulings(sim):
    match = await game(sim)
    ada, board = match.people[0], await match.board()

    async def shown(detail):
        look = f"c1:look:{match.id}:0:ruling:{detail}:0:0"
        return (await forge(sim, ada, board, f"c1:browse:{match.id}:0:0.0", [look])).content

    headings = [(await shown(title)).splitlines()[0] for title in RELEASED_TITLES]
    assert len(set(headings)) == len(RELEASED_TITLES)
    assert "## I don't know" not in headings
    assert "2 points a tile" in await shown("What is a city worth?")
    assert "I don't know" in await shown("@everyone")
    assert "1 point a tile" in await shown("road+@everyone+road")


def test_the_benchmark_fails_when_the_right_ruling_is_not_shown(tmp_path, capsys):
    path = tmp_path / "questions.toml"
    path.write_text(
        'questions = [{ ask = "what is a shield", right = ["pennant"] },'
        ' { ask = "who goes first", right = ["pig"] }]'
    )
    assert benchmark(["referee", "--questions", str(path)]) == 1
    figures = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (figures["questions"], figures["first"], figures["on_screen"]) == (2, 0.5, 0.5)

    path.write_text('questions = [{ ask = "what is a shield", right = ["shield"] }]')
    with pytest.raises(SystemExit, match=r"do not exist.*shield"):
        benchmark(["referee", "--questions", str(path)])
