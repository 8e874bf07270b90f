"""The five lessons, played through their controls."""

import pytest

from carcassonne_bot.chat.features.learn.buttons import LessonMove, ShowLesson
from carcassonne_bot.chat.features.learn.lessons import LESSONS, game_of
from carcassonne_bot.chat.features.move import Draft
from carcassonne_bot.demo.simulation import components
from carcassonne_bot.games import channels
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Placement
from tests.bot.club import captions, forge, game, has
from tests.bot.results import dump

# The square, the buttons to press in the close-up, and what the answer says.
RIGHT = {
    "edges": ("1,0", ["90°"], "The edges match"),
    "road": ("2,0", ["0°", "C · Road"], "Ada **+4**"),
    "city": ("0,-2", [], "Ada **+8**"),
    "monastery": ("0,1", ["A · Monastery"], "Ada **+9**"),
    "farm": ("2,0", ["B · Farm"], "Ada **+6**"),
}
WRONG = {
    "edges": [("0,1", [], "road is no longer"), ("1,0", ["0°"], "bends down")],
    "road": [
        ("0,1", [], "still open"),
        ("2,0", [], "Only a meeple scores"),
        ("2,0", ["0°", "A · Road"], "on a new road"),
    ],
    "city": [("1,-1", [], "gap in its wall"), ("0,2", [], "blue meeple holds it")],
    "monastery": [
        ("0,-2", ["A · Monastery"], "7 more tiles"),
        ("0,1", [], "put a meeple in the monastery"),
    ],
    "farm": [
        ("0,1", [], "cuts those fields off"),
        ("2,0", [], "choose a farm"),
        ("2,0", ["A · Road"], "is on the road"),
        ("2,0", ["C · Farm"], "cuts that field off"),
    ],
}


async def attempt(sim, person, screen, square, buttons):
    if not has(screen, "Choose a spot"):
        screen = await sim.press(person, screen, "All spots")
    screen = await sim.choose(person, screen, "Choose a spot", [square])
    for label in (*buttons, "Confirm"):
        screen = await sim.press(person, screen, label)
    return screen


async def open_lesson(sim, person, name):
    return await forge(sim, person, await sim.command(person, "learn"), ShowLesson(name).id)


async def finish_last_lesson(sim, person):
    return await attempt(sim, person, await open_lesson(sim, person, "farm"), *RIGHT["farm"][:2])


async def test_every_mistake_gets_its_reason_and_the_lessons_lead_to_a_game(sim):
    ada = sim.person("Ada")
    screen = await sim.command(ada, "learn")
    for number, name in enumerate(LESSONS, 1):
        if number > 1:
            screen = await sim.press(ada, screen, "Next")
        assert f"Lesson {number} of 5" in screen.content and screen.attachments
        for square, buttons, reason in WRONG[name]:
            screen = await attempt(sim, ada, screen, square, buttons)
            assert reason in screen.content and "✅" not in screen.content
        square, buttons, result = RIGHT[name]
        screen = await attempt(sim, ada, screen, square, buttons)
        assert "✅" in screen.content and result in screen.content and screen.attachments
    assert not sim.messages(sim.channel) and str(ada.id) not in dump(sim)

    started = await sim.press(ada, screen, "Play the computer")
    assert not started.components  # the lessons are not offered again
    manager = sim.bot.manager
    table = await manager.view(await channels.active_game(manager, sim.channel.id))
    assert table.state.status == "playing"
    assert {seat.user_id or seat.computer for seat in table.seats} == {ada.id, "easy"}


async def test_a_mistake_at_the_right_spot_is_mended_in_its_close_up_even_after_a_restart(sim):
    ada = sim.person("Ada")
    screen = await attempt(sim, ada, await sim.command(ada, "learn"), "1,0", ["0°"])
    await sim.restart()
    screen = await sim.press(ada, await sim.press(ada, screen, "90°"), "Confirm")
    assert captions(screen) == ["Next: Close a road"]


async def test_a_player_is_led_back_to_their_game(sim):
    match = await game(sim)
    person = await match.up()
    screen = await sim.press(person, await finish_last_lesson(sim, person), "Back to my game")
    game_ids = {control["custom_id"].split(":")[2] for control in components(screen)}
    assert match.id in game_ids and screen.attachments


async def test_controls_that_no_lesson_offers_are_refused(sim):
    ada = sim.person("Ada")
    screen = await sim.command(ada, "learn")
    shown = screen.content
    on_the_start_tile = LessonMove("edges", "confirm", Draft("move", Placement(0, 0, 0)))
    for custom_id in (on_the_start_tile.id, "c1:lesson::0:chess"):
        answer = await forge(sim, ada, screen, custom_id)
        assert answer.id != screen.id and not answer.components
    assert screen.content == shown


@pytest.mark.parametrize("name", LESSONS)
def test_no_legal_move_goes_without_a_verdict_and_only_scoring_ones_pass(name):
    lesson_game, tr, passed = game_of(name), Locale("en"), []
    position = lesson_game.position
    for laid in map(position.lay, position.placements):
        for outcome in map(laid.resolve, [None, *laid.options]):
            if LESSONS[name].find_mistake(tr, outcome) is None:
                after = lesson_game.after(outcome).position
                passed.append(after.totals()[0] if after.over else after.scores[0])
    assert position.seat == 0
    assert set(passed) == {{"edges": 0, "road": 4, "city": 8, "monastery": 9, "farm": 6}[name]}
