"""Choosing a spot, a rotation and a figure."""

import pytest

from carcassonne_bot.chat.features.move import Draft
from carcassonne_bot.demo.simulation import components, find
from carcassonne_bot.text.locale import ENGLISH
from carcassonne_bot.text.spot_facts import describe_spot
from carcassonne_engine import Deploy, Move, Placement
from carcassonne_engine.insights import dead_squares
from carcassonne_renderer import Renderer, spots, spots_in_region
from tests.bot.chat.features.move.labels import CHOOSE_SPOT, CONFIRM
from tests.bot.club import captions, deal, figures, forge, game, has, lobby, rotations, values
from tests.bot.looking import advance, pick
from tests.engine.play import BIG_BOX, RIVAL_CITIES, random_game, staged


def labels(message):
    return {option["value"]: option["label"] for option in find(message, CHOOSE_SPOT)["options"]}


async def at(match, square):
    return await match.sim.choose(await match.up(), await match.board(), CHOOSE_SPOT, [square])


async def with_an_open_road(sim, monkeypatch, *, aids=True):
    """The first player holds a road from a monastery, and is up with a tile that can close it."""
    deal(monkeypatch, "A", "B", "L", "U", ...)
    match = await lobby(sim)
    if not aids:
        await match.change("pace", "Nothing extra", [])
    await match.begin()
    await match.place(1, 0, 90, "road")
    await match.place(0, 1, 0)
    return match


async def test_the_menu_says_what_a_spot_does_and_the_move_does_it(sim, monkeypatch):
    match = await with_an_open_road(sim, monkeypatch)
    number = spots((await match.table()).position).index((-1, 0)) + 1
    assert labels(match.last)["-1,0"] == f"{number} · closes your road, +3"
    assert labels(match.last)["0,-1"].isdigit()
    await sim.press(await match.up(), await at(match, "-1,0"), CONFIRM)
    assert (await match.table()).position.scores == (3, 0)


@pytest.mark.parametrize("aids", [True, False])
async def test_spots_are_marked_only_with_aids(sim, monkeypatch, aids):
    match = await with_an_open_road(sim, monkeypatch, aids=aids)
    person, marks = await match.up(), []
    for name in ("turn", "region"):

        def noting(*arguments, draw=getattr(Renderer, name), **options):  # noqa: B008
            marks.append(options["claimed"])
            return draw(*arguments, **options)

        monkeypatch.setattr(Renderer, name, noting)
    board = await match.say(person, "board")
    legend = board.content
    screens = [await match.say(person, "move"), await pick(sim, person, board, "Look at", "Zoom")]
    assert marks == [{(-1, 0): (0,)} if aids else {}] * 3
    assert ("light" in legend) == aids
    for screen in (await match.board(), *screens):
        shown = str([screen.content, screen.components, screen.attachments])
        assert ("closes" in shown, "+3" in shown) == (aids, aids)


def test_a_fact_names_rivals_and_the_rotations_that_it_needs():
    seats, rival = ("red", "blue"), "Blue"
    assert describe_spot(ENGLISH, staged(RIVAL_CITIES, then="NU").position, (0, -2), seats) == [
        f"closes a city, +8 for you and {rival}",
        f"joins cities held by you and {rival}",
    ]
    position = random_game(BIG_BOX, seed=3, turns=21).position  # fits at (1, 2) in three ways
    assert describe_spot(ENGLISH, position, (1, 2), seats)[0] == "closes your city, +6 (180°)"
    opening = [Draft.at("move", position, (1, 2), aids=aids).placement for aids in (True, False)]
    assert [placement.rotation for placement in opening] == [180, 90]


async def test_a_rotation_and_a_figure_are_one_tap_each(sim, monkeypatch):
    deal(monkeypatch, "E")
    match = await game(sim)
    person, screen = await match.up(), await at(match, "0,1")
    assert rotations(screen) == ["90°", "180°", "270°"]
    assert "90°, 180°" in screen.attachments[0]["description"]
    for label in ("B · Farm", "No meeple", "A · City", "270°"):
        screen = await sim.press(person, screen, label)
    by_style = [each["label"] for each in components(screen) if each["style"] != 2]
    assert by_style == ["270°", "A · City", CONFIRM]
    await sim.press(person, screen, CONFIRM)
    played = (await match.table()).position.turns[0].move
    assert played == Move(Placement(0, 1, 270), Deploy("meeple", 0))


async def test_many_figures_are_a_menu(sim, monkeypatch):
    deal(monkeypatch, "X")
    match = await lobby(sim)
    await match.change("rules", "No expansions", ["inns_cathedrals"])
    await match.begin()
    person, screen = await match.up(), await at(match, "1,0")
    assert has(screen, "Put down") and len(figures(screen)) == 17
    await sim.press(person, await match.put_down(person, screen, "big_meeple.1"), CONFIRM)
    assert (await match.table()).position.turns[0].move.action == Deploy("big_meeple", 1)


async def test_one_reason_without_a_meeple_and_a_spot_from_the_zoomed_board(sim, monkeypatch):
    deal(monkeypatch, *["B"] * 16, ...)
    match = await game(sim)

    def claim(position, _):
        played = len(position.turns)
        return Move(Placement(0, played + 1, 0), Deploy("meeple", 0 if played else 1))

    await advance(match, 14, claim)
    said = (await at(match, "0,15")).content
    assert "no meeple in hand" in said and "farm" not in said

    person, position = await match.up(), (await match.table()).position
    zoomed = await match.say(person, "board", view="zoom")
    in_sight = spots_in_region(position, "centre", dead_squares(position))
    assert values(zoomed, CHOOSE_SPOT) == [f"{x},{y}" for x, y in in_sight]
    assert 0 < len(in_sight) < len(spots(position))
    close_up = await sim.choose(person, zoomed, CHOOSE_SPOT, values(zoomed, CHOOSE_SPOT)[:1])
    assert f"Spot {spots(position).index(in_sight[0]) + 1}" in close_up.content
    (waiting,) = await match.waiting()
    assert CHOOSE_SPOT not in captions(await match.say(waiting, "board", view="zoom"))


async def test_the_released_controls_still_make_a_move(sim, monkeypatch):
    deal(monkeypatch, "B", "B", "E", "B")
    match = await lobby(sim)
    await match.change("rules", "No house", ["farmer_recall"])
    await match.begin()
    await match.place(0, 1, 0, "farm")
    await match.place(0, 2, 0)
    person, turn = await match.up(), (await match.table()).state.turn_seq

    async def old(verb, arguments, chosen=None):
        custom_id = f"c1:{verb}:{match.id}:{turn}:{arguments}"
        return await forge(sim, person, await match.board(), custom_id, chosen)

    def drafted(screen):
        return find(screen, CONFIRM)["custom_id"].partition(":move:")[2]

    assert has(await old("spots", "move"), CHOOSE_SPOT)
    assert drafted(await old("spot", "move:0", ["0,-1"])) == "0,-1:180:none"
    assert drafted(await old("draft", "move:0,3:90:none")) == "0,3:90:none"
    assert drafted(await old("figure", "move:0,3:90:none", ["meeple.0"])) == "0,3:90:meeple.0"
    assert drafted(await old("figure", "move:0,3:90:meeple.0", ["none"])) == "0,3:90:none"
    assert has(await old("farmers", "move:0,3:90:none"), "Choose a farmer")
    await old("confirm", "move:0,3:90:meeple.0")
    played = (await match.table()).position.turns[-1].move
    assert played == Move(Placement(0, 3, 90), Deploy("meeple", 0))
