"""The turn message, the close-up and the typed move; and every way to get them wrong."""

import asyncio
import copy

import pytest

from carcassonne_bot.chat.features.move.spot_menus import spot_rows
from carcassonne_bot.demo.simulation import find
from carcassonne_bot.games import turns
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.text.locale import ENGLISH
from carcassonne_engine import Game, Move, Placement, Rules
from carcassonne_renderer import spots
from tests.bot.chat.features.move.labels import (
    CHOOSE_SPOT,
    CONFIRM,
    TURN_IS_OVER,
)
from tests.bot.club import captions, deal, figures, forge, game, has, lobby, rotations, values
from tests.bot.looking import advance


async def at(match, x, y):
    return await match.sim.choose(await match.up(), await match.board(), CHOOSE_SPOT, [f"{x},{y}"])


async def test_a_turn_is_one_message_with_one_mention_and_the_sum(sim, monkeypatch):
    deal(monkeypatch, "F", "E", "V")
    match = await game(sim)
    first = await match.up()
    await match.place(0, -1, 90, "city")
    before, old, pings = len(match.messages), match.last, len(sim.rules.pings)

    await match.place(0, -2, 180)

    assert len(match.messages) == before + 1
    assert [ping.user_id for ping in sim.rules.pings[pings:]] == [first.id]
    assert "**your turn**, due <t:" in match.last.content
    assert f"{first.name} **+8** · city: 3 tiles × 2 + 1 pennant × 2 = 8" in match.last.content
    assert "numbered spots" in match.last.attachments[0]["description"]
    assert has(match.last, "Score") and not old.components


async def test_a_preview_changes_nothing(sim, monkeypatch):
    deal(monkeypatch, "E")
    match = await game(sim)
    before, person = await match.table(), await match.up()
    for _ in range(5):
        screen = await at(match, 0, -1)
        assert screen.is_ephemeral and not rotations(screen)
        screen = await match.put_down(person, screen, "meeple.0")
        assert "**+4**" in screen.content
        await sim.press(person, screen, "All spots")
    after = await match.table()
    assert (after.game, after.state.seq) == (before.game, 0)


async def test_rotating_and_stepping_visit_only_what_is_legal(sim, monkeypatch):
    deal(monkeypatch, "E")
    match = await game(sim)
    person, screen, seen = await match.up(), await at(match, 0, 1), []
    for label in reversed(rotations(screen)):
        screen = await sim.press(person, screen, label)
        seen.append(int(find(screen, CONFIRM)["custom_id"].split(":")[-2]))
        assert label in screen.content
    assert seen == [270, 180, 90]
    screen = await sim.press(person, screen, "1 ▸")
    assert "Spot 1" in screen.content


async def test_warnings_and_why_a_feature_is_not_on_offer(sim, monkeypatch):
    deal(monkeypatch, "U", "U")
    match = await game(sim)
    await match.place(1, 0, 0, "road")
    person, screen = await match.up(), await at(match, 2, 0)
    assert "Already claimed: road." in screen.content
    assert list(figures(screen).values()) == ["A · Farm", "B · Farm"]
    screen = await sim.press(person, screen, "A · Farm")
    assert "farmer never comes back" in screen.content


async def test_the_last_meeple_and_the_last_turn(sim, monkeypatch):
    deal(monkeypatch, *["B"] * 15, ...)
    match = await game(sim)
    for y in range(1, 13):
        await match.place(0, y, 0, "monastery")
    assert "last turn" not in match.last.content
    screen = await match.put_down(await match.up(), await at(match, 0, 13), "meeple.0")
    assert "your last meeple" in screen.content
    await sim.press(await match.up(), screen, CONFIRM)
    assert "your last turn" in match.last.content
    await match.place(0, 14, 0)
    screen = await at(match, 0, 15)
    assert not figures(screen) and "no meeple in hand" in screen.content


async def test_the_last_tile_promises_nothing_for_later(sim, monkeypatch):
    deal(monkeypatch, "U", "B", "U", "B", "U", ...)
    match = await lobby(sim)
    await match.change("rules", "No expansions", ["traders_builders"])
    await match.begin()
    for step in ((1, 0, 0, "road"), (0, 1, 0), (2, 0, 0, "builder"), (0, 2, 0)):
        await match.place(*step)
    person, screen = await match.up(), await at(match, 3, 0)
    screen = await sim.press(person, screen, "A · Farm")
    said = screen.content
    assert "meeple on farm" in said and "This is the last tile" in said
    assert not [untrue for untrue in ("yet", "comes back", "another turn") if untrue in said]
    await sim.press(person, screen, CONFIRM)
    assert (await match.table()).position.totals() == (4, 0)
    assert f"{person.name} **4**" in said


async def test_a_tile_that_fits_nowhere_is_shown_and_replaced(sim, monkeypatch):
    deal(monkeypatch, "E", "C", "U", "C", ...)
    match = await game(sim)
    await match.place(0, -1, 180)
    assert "discarded: city with pennant" in match.last.content
    assert "Discarded: city with pennant" in match.last.attachments[0]["description"]
    await match.place(1, 0, 0)
    assert "discarded" in match.messages[-3].content
    assert sum("Final scoring" in message.content for message in match.messages) == 1


async def test_every_spot_is_listed_however_many_there_are(sim):
    table = await (await game(sim)).table()
    line = Game.new(Rules(), 2, ["B"] * 40)
    for y in range(1, 31):
        line = line.play(Move(Placement(0, y, 0)))
    rows = spot_rows(ENGLISH, table, line.position, "move")
    labels = [option.label for (menu,) in rows for option in menu.options]
    assert labels == [str(n) for n in range(1, 62)]
    assert len(rows) == 3


async def test_more_than_a_hundred_spots_are_paged(sim, monkeypatch):
    deal(monkeypatch, *["B"] * 60, ...)
    match = await game(sim)
    table = await advance(match, 56, lambda at, _: Move(Placement(0, len(at.turns) + 1, 0)))
    person, first, cells = await match.up(), await match.board(), spots(table.position)
    assert len(cells) == 113 and table.state.hold is None and has(first, "Score")

    second = await sim.press(person, first, "Spots 76 to 113")
    offered = [
        value
        for page in (first, second)
        for menu in captions(page)
        if menu.startswith(CHOOSE_SPOT)
        for value in values(page, menu)
    ]
    assert offered == [f"{x},{y}" for x, y in cells] and has(second, "Spots 1 to 75")
    screen = await sim.choose(person, second, "Choose a spot: 101", offered[-1:])
    assert "Spot 113" in screen.content

    assert has(await match.say((await match.waiting())[0], "plan"), "Spots 76 to 113")
    words = await match.say(person, "board", view="words")
    assert has(await sim.press(person, words, "Other choices"), "Describe a spot: 70")
    squares = await sim.press(person, await match.say(person, "tiles"), "What fits where?")
    assert has(await sim.press(person, squares, "Other choices"), "Choose a square: 97")


async def test_the_abbot_comes_back_by_a_button(sim, monkeypatch):
    deal(monkeypatch, "B", "B", "B", "B")
    match = await lobby(sim)
    await match.change("rules", "No expansions", ["abbot"])
    await match.begin()
    await match.place(0, 1, 0, "abbot")
    await match.place(0, 2, 0)
    person = await match.up()
    screen = await sim.press(person, await at(match, 1, 1), "Take the abbot back: +4")
    screen = await sim.press(person, screen, "Leave the abbot")
    screen = await sim.press(person, screen, "Take the abbot back")
    await sim.press(person, screen, CONFIRM)
    assert (await match.table()).position.scores == (4, 0)


async def test_the_wrong_person_or_place(sim):
    outsider = sim.person("Zed")
    assert "no game in this channel" in (await sim.command(outsider, "move", spot="1")).content
    match = await lobby(sim)
    assert "not started" in (await match.say(match.people[0], "move", spot="1")).content
    await match.begin()
    (waiting,) = await match.waiting()
    for answer in (await match.close_up(waiting), await match.say(waiting, "move", spot="1")):
        assert answer.is_ephemeral and "not your turn" in answer.content
    for answer in (await match.close_up(outsider), await match.say(outsider, "move", spot="1")):
        assert answer.is_ephemeral and "not playing in this game" in answer.content
    assert await waiting.autocomplete(match.channel, "carcassonne move", "spot", "") == []
    assert (await match.table()).state.seq == 0


async def test_old_controls_and_double_taps_play_nothing_more(sim):
    match = await game(sim)
    person, board = await match.up(), copy.deepcopy(await match.board())
    phone, laptop = await match.close_up(), await match.close_up()
    confirm = find(phone, CONFIRM)["custom_id"]
    await sim.press(person, phone, CONFIRM)
    assert TURN_IS_OVER in (await forge(sim, person, phone, confirm)).content
    await match.move()

    assert TURN_IS_OVER in (await sim.press(person, laptop, CONFIRM)).content
    menu = find(board, CHOOSE_SPOT)
    yesterday = await forge(sim, person, board, menu["custom_id"], [menu["options"][0]["value"]])
    assert TURN_IS_OVER in yesterday.content
    assert (await match.table()).state.seq == 2


@pytest.mark.no_shortcuts
async def test_of_simultaneous_confirms_one_wins(sim):
    match = await game(sim)
    table, person = await match.table(), await match.up()
    member = Member(person.id, person.name)
    outcomes = await asyncio.gather(
        *(
            sim.bot.manager.change(match.id, turns.play, member, 0, Move(placement))
            for placement in table.position.placements * 3
        ),
        return_exceptions=True,
    )
    await sim.env.settle()
    assert [isinstance(outcome, Refused) for outcome in outcomes].count(False) == 1
    assert (await match.table()).state.seq == 1


async def test_controls_work_after_minutes_days_and_a_restart(sim):
    match = await game(sim, timer="7d")
    person, screen = await match.up(), await match.close_up()
    for seconds in (4 * 60, 16 * 60, 3 * 86400):
        await sim.wait(seconds)
        assert has(await match.close_up(), CONFIRM)
    await sim.restart()
    assert (await sim.press(person, screen, CONFIRM)).content.startswith("✅")


async def test_a_farmer_is_taken_back_on_a_screen_of_its_own(sim, monkeypatch):
    deal(monkeypatch, "B", "B", "B")
    match = await lobby(sim)
    await match.change("rules", "No house", ["farmer_recall"])
    await match.begin()
    await match.place(0, 1, 0, "farm")
    await match.place(0, 2, 0)
    person = await match.up()
    screen = await sim.press(person, await at(match, 0, 3), "Take a farmer back")
    assert list(sim.attachments(screen)) == ["farmers.png"]
    screen = await sim.choose(person, screen, "Choose a farmer", values(screen, "Choose a farmer"))
    await sim.press(person, screen, CONFIRM)
    position = (await match.table()).position
    assert (position.supply["meeple"], position.scores) == ((7, 7), (0, 0))
    assert "took a farmer back" in match.last.content


async def test_leaving(sim):
    match = await game(sim, 3)
    await advance(match, 3)
    leaver, (second, third) = await match.up(), await match.waiting()
    tile = (await match.table()).position.tile
    asked = await match.say(leaver, "leave")
    assert captions(asked) == ["Leave", "Offer my seat", "Stay"]
    await sim.press(leaver, asked, "Leave")
    table = await match.table()
    assert (table.current.user_id, table.position.tile) == (second.id, tile)
    assert sim.rules.pings[-1].user_id == second.id
    assert "not playing" in (await match.say(leaver, "move")).content

    await match.move()
    await sim.press(second, await match.say(second, "leave"), "Leave")
    assert f"{third.name} wins" in match.last.content
    assert match.last.content.count("**2nd**") == 2


async def test_help_fits_one_screen(sim):
    answer = await sim.command(sim.person("Ada"), "help")
    assert CONFIRM in answer.content and len(answer.content) < 1200


async def test_the_score_button_answers_on_its_first_page_for_spectators_too(sim, monkeypatch):
    deal(monkeypatch, "F")
    match = await game(sim, 5)
    mover = await match.up()
    await match.place(0, -1, 90, "city")
    score = (await sim.press(sim.person("Zed"), match.last, "Score")).content
    assert f"{mover.name}: **0**, or **3** if it ended now" in score
    assert score.count(": **0**") == 5


def opens_east(position, way):
    return position.lay(way).board.tiles[way.cell].shape.tile.edges[1] == "city"


async def test_help_follows_the_rules_of_the_game(sim):
    match = await game(sim, preset="family")
    assert "farm" not in (await sim.press(match.people[0], match.last, "How to")).content.lower()


async def test_the_final_scoring_names_the_outnumbered_and_can_be_looked_up(sim, monkeypatch):
    deal(monkeypatch, "G", "E", "N", "R", ...)
    match = await lobby(sim)
    await match.change("rules", "No expansions", ["inns_cathedrals"])
    await match.begin()
    await match.place(0, -1, 90, "big city")
    await match.place(1, -1, 0, "city")
    for x in (0, 1):
        position = (await match.table()).position
        ways = [way for way in position.placements if way.cell == (x, -2)]
        await match.place(*max(ways, key=lambda way: opens_east(position, way)))
    assert "outnumbered by" in match.messages[-3].content
    assert "Final score" in (await match.say(match.people[0], "score")).content
