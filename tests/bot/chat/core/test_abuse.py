"""Forged controls, hostile names, and asking for too much."""

import random
import re

import pytest

from carcassonne_bot.chat import registry
from carcassonne_bot.chat.core.quotas import Quota
from carcassonne_bot.demo.simulation import components, find
from carcassonne_bot.text import names
from carcassonne_bot.text.locale import ENGLISH
from tests.bot.club import deny, forge, game, lobby

ARGUMENTS = ["", "0", "1", "-1", "9" * 30, "move", "plan", "0,1", "1,0", "90", "none", "meeple.0"]
ARGUMENTS += [
    "meeple.-1",
    "pig.99",
    "recall_farmer.0,0",
    "yes",
    "now",
    "score",
    "rules",
    "é",
    "' --",
]


async def test_forged_controls_are_answered_and_change_nothing(sim):
    match, rng = await game(sim), random.Random(5)
    before, outsider, public = await match.table(), sim.person("Zed"), len(match.messages)
    ids = ["", "c1", "c2:spot::0", "c1:nope::0", f"c1:spot:{match.id}:x", "c1:confirm:nogame:0"]
    for verb in sorted(registry.handlers()):
        for game_id in (match.id, match.id, ""):
            arguments = rng.choices(ARGUMENTS, k=rng.randrange(5))
            ids.append(":".join(["c1", verb, game_id, "0", *arguments]))
    for custom_id in ids:
        chosen = rng.choice([None, [], rng.choices(ARGUMENTS, k=1), rng.choices(ARGUMENTS, k=2)])
        posted = len(match.messages)
        answer = await forge(sim, outsider, await match.board(), custom_id, chosen)
        assert answer or len(match.messages) > posted, custom_id
    assert (await match.table()).state == before.state
    assert not any(message.components for message in match.messages[public:])


async def test_a_player_cannot_forge_an_illegal_move(sim):
    match = await game(sim)
    person = await match.up()
    x, y, rotation = (await match.table()).position.placements[0]
    legal = f"{x},{y}:{rotation}"
    actions = ["pig.0", "meeple.-1", "meeple.99", "recall_abbot", "recall_farmer.0,0"]
    drafts = ["0,0:0:none", "9,9:0:none", f"{x},{y}:45:none", legal]
    for draft in [*drafts, *(f"{legal}:{action}" for action in actions)]:
        for verb in ("confirm", "draft", "farmers"):
            answer = await forge(sim, person, match.last, f"c1:{verb}:{match.id}:0:move:{draft}")
            assert answer.is_ephemeral and not answer.attachments
    assert (await match.table()).state.seq == 0


async def test_another_players_close_up_is_of_no_use(sim):
    match = await game(sim)
    (other,) = await match.waiting()
    for component in components(await match.close_up()):
        answer = await forge(sim, other, match.last, component["custom_id"], ["none"])
        assert "not your turn" in answer.content
    assert (await match.table()).state.seq == 0


async def test_ids_reveal_nothing_in_another_server_or_a_hidden_channel(sim):
    match = await game(sim)
    person = await match.up()
    ids = [
        find(await match.close_up(), "Confirm")["custom_id"],
        find(match.last, "Score")["custom_id"],
    ]
    abroad = sim.env.create_guild("Elsewhere")
    there = await lobby(
        sim, [abroad.add_member(person.user)], channel=abroad.create_text_channel("x")
    )
    here = await lobby(sim, [person], channel=sim.guild.create_text_channel("general"))
    await deny(sim, match.channel, person.id, view_channel=True)
    for elsewhere in (there, here):
        unknown = await forge(sim, person, elsewhere.last, "c1:look:nosuchgame:0:score")
        for custom_id in ids:
            assert (await forge(sim, person, elsewhere.last, custom_id)).content == unknown.content
    assert (await match.table()).state.seq == 0


@pytest.mark.parametrize(
    "name",
    ["@everyone", "**", "<@1234567890123456789>", "[x](https://a.example)", "\u202e" + "ש" * 31,
     "e" + "\u0301" * 31, "'); DROP TABLE games; --", "\u200b"],
)  # fmt: skip
async def test_names_stay_text(sim, name):
    match = await game(sim, [sim.person(name), sim.person(name)])
    await match.move()
    said = re.search(r"[🔴🔵]\s(.+) laid a tile", match.last.content)[1]
    assert not re.search(r"(?<!\\)[*<\[\]]|@\w|\u202e|\u0301{3}|(?<!\\)://", said)
    assert not match.last.mention_everyone and len(match.last.ping_user_ids) == 1
    assert (await match.table()).seats[0].name == name


def test_right_to_left_names_do_not_reorder_the_sentence():
    assert names.escaped(ENGLISH, "שרה") == "\u2068שרה\u2069"
    assert names.escaped(ENGLISH, "Zoë 李") == "Zoë 李"


class TestPictureLimit:
    @pytest.fixture
    def runtime(self, runtime):
        return runtime | {"quotas": {"picture": Quota(3, 60)}}

    async def test_it_is_per_person_and_per_minute_and_never_stops_a_move(self, sim):
        match = await game(sim)
        person, (other,) = await match.up(), await match.waiting()
        screens = [await match.close_up() for _ in range(4)]
        assert [len(screen.attachments) for screen in screens] == [1, 1, 1, 0]
        assert "more than 3 pictures in a minute" in screens[-1].content
        assert (await match.say(other, "plan")).attachments
        assert (await sim.press(person, screens[0], "Confirm")).content.startswith("✅")
        await sim.wait(60)
        assert (await match.say(person, "plan")).attachments
