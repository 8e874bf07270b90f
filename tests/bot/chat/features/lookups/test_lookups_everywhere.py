"""What holds for every page that any control leads to, laid out but not drawn or sent."""

import random
import re
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import get_args
from unittest.mock import create_autospec

import pytest

from carcassonne_bot.chat.core.controls import ControlId
from carcassonne_bot.chat.core.lookup_link import LookupKey, ShowLookup, View
from carcassonne_bot.chat.core.screen import LONGEST_TEXT, text_length
from carcassonne_bot.chat.features.lookups import answers
from carcassonne_bot.chat.features.lookups.commands import look_up
from carcassonne_bot.chat.features.lookups.tiles import percent
from carcassonne_bot.chat.features.results import final_sums
from carcassonne_bot.games import recaps
from carcassonne_bot.games.history import History
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import setups
from carcassonne_bot.model.game import GameState
from carcassonne_bot.model.log import LoggedAction
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.seat import Plan, Seat
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text.locale import ENGLISH
from carcassonne_engine import Game, Move
from carcassonne_engine.deck import shuffled_deck
from carcassonne_engine.insights import dead_squares, holdings
from carcassonne_engine.notation import move_to_json
from carcassonne_renderer import COLOURS, Renderer, marks, squares
from tests.bot.looking import any_move

BIG_BOX = setups.with_preset(Setup(), "big_box")
SNOWFLAKE = 2**63 - 1
VIEWS = get_args(View)
NEED_A_DETAIL = ("square", "fitting", "spot", "ruling")
DETAILS_TO_TRY = {"square": 2, "fitting": 1, "spot": 4}  # the rest of these are much alike


def sprawling(position, rng):
    """As far from the middle as can be, which makes the most spots and squares."""
    placement = max(position.placements, key=lambda p: abs(p.x) + abs(p.y))
    return Move(placement, rng.choice([None, *position.lay(placement).options]))


def table_after(moves, setup=BIG_BOX, choose=any_move):
    rng = random.Random(3)
    game = Game.new(setup.rules, 6, shuffled_deck(setup.rules, rng))
    while len(game.position.turns) < moves and not game.position.over:
        game = game.play(choose(game.position, rng))
    over = game.position.over
    state = GameState("0123456789ab", Place(SNOWFLAKE, SNOWFLAKE), setup, 0, 0, deck=game.deck)
    state.status, state.ended_at = ("finished", 2**31) if over else ("playing", None)
    state.current_seat = None if over else game.position.seat
    state.seats = [Seat(n, n, "א" + "🎲*" * 16, colour) for n, colour in enumerate(COLOURS)]
    history = History(Game.new(setup.rules, 6, game.deck))
    for seq, turn in enumerate(game.position.turns, 1):
        move = move_to_json(turn.move)
        history = history.after(LoggedAction(seq, "move", turn.seat, move, "timeout", "", 0))
    return Table(state, history, {}, 0, [])


def screens(table, user_id=None, views=VIEWS):
    """Follow every control among these views. Yield each key, its private and its shared screen."""
    user_id = table.position.seat if user_id is None else user_id
    reader = table.state.seat_of(user_id)
    queue = [LookupKey(view) for view in views if view not in NEED_A_DETAIL]
    seen, answered, details = set(queue), {}, {view: set() for view in DETAILS_TO_TRY}
    for key in queue:
        if key[:2] not in answered:
            answered[key[:2]] = look_up(ENGLISH, table, reader, key)
        answer = answered[key[:2]]
        screen = answers.private_screen(ENGLISH, table, key, answer, in_its_channel=True)
        yield key, screen, answers.shared_screen(ENGLISH, table, key, answer, "🎲" * 32)
        for control in map(ControlId.parse, ids(screen) + menu_values(screen)):
            if control.verb != "look" or not control.game.id:
                continue
            if (to := ShowLookup.read(control).key).view in details:
                if len(details[to.view]) < DETAILS_TO_TRY[to.view]:
                    details[to.view].add(to.detail)
                if to.detail not in details[to.view]:
                    continue
            if to not in seen and to.view in views:
                seen.add(to)
                queue.append(to)


def items(screen):
    return [item for row in screen.rows for item in row]


def ids(screen):
    return [item.custom_id for item in items(screen)]


def menu_values(screen):
    """Of the menus that lead to other lookups."""
    menus = [item for item in items(screen) if ControlId.parse(item.custom_id).verb == "browse"]
    return [option.value for menu in menus for option in menu.options]


def everything_said(table, user_id=None):
    return {
        key: "\n".join([screen.text, *(p.alt for p in screen.pictures), repr(screen.rows)])
        for key, screen, _ in screens(table, user_id)
    }


def text_of(table, view, detail=None):
    pages = sorted(
        (a, screen.text)
        for a, screen, _ in screens(table, views=[view])
        if detail in (None, a.detail)
    )
    return "\n".join(text for text, _ in groupby(text for _, text in pages))


@pytest.mark.parametrize(
    ("moves", "choose"), [(0, any_move), (110, any_move), (110, sprawling), (200, any_move)]
)
def test_six_long_names_and_the_big_box_fit_discord(moves, choose):
    for _, screen, shared in screens(table_after(moves, choose=choose)):
        assert max(text_length(screen.text), text_length(shared.text)) <= LONGEST_TEXT
        assert len([row for row in screen.rows if row]) <= 5
        assert all(len(row) <= 5 for row in screen.rows)
        assert len(set(ids(screen))) == len(ids(screen))
        assert all(len(text) <= 100 for text in ids(screen) + menu_values(screen))
        assert all(0 < len(i.options) <= 25 for i in items(screen) if hasattr(i, "options"))
        assert all(20 < text_length(picture.alt) <= 1024 for picture in screen.pictures)


def test_every_square_of_a_sprawling_board_is_in_some_menu():
    table = table_after(110, choose=sprawling)
    offered = {
        value
        for _, screen, _ in screens(table, views=["squares"])
        for value in menu_values(screen)
        if ":square:" in value
    }
    assert len(offered) == len(squares(table.position)) > 75


def test_the_log_has_every_move_and_every_point():
    table = table_after(200)
    position, log = table.position, text_of(table, "log")
    numbers = [int(number) for number in re.findall(r"^\*\*(\d+)\.\*\*", log, re.MULTILINE)]
    assert numbers == list(range(len(position.turns), 0, -1))

    in_play = re.findall(r"^• (.*) \*\*\+(\d+)\*\*", log, re.MULTILINE)
    assert sum(who.count("א") * int(points) for who, points in in_play) == sum(position.scores)
    at_the_end = re.findall(r"^• [a-z, ]+: .* = (\d+)", log, re.MULTILINE)
    assert sum(map(int, at_the_end)) == sum(position.totals()) - sum(position.scores)


@pytest.mark.parametrize("farms", ["current", "second_edition", "first_edition"])
def test_the_sums_of_the_farms_add_up_in_every_edition(farms):
    table = table_after(110, replace(BIG_BOX, rules=replace(BIG_BOX.rules, farm_scoring=farms)))
    paid = sum(award.points for award in table.position.final_awards() if award.kind == "field")
    terms = re.findall(r"(\d+) cit(?:y|ies) × (\d)", text_of(table, "farms"))
    assert sum(int(cities) * int(each) for cities, each in terms) == paid > 0


def test_nothing_depends_on_the_order_of_the_deck_or_on_a_plan():
    table = table_after(30, Setup())
    waiting = (table.position.seat + 1) % 6
    before = everything_said(table, waiting)

    deck, drawn = table.game.deck, len(table.game.deck) - table.position.tiles_left
    table.state.deck = deck[:drawn] + deck[drawn:][::-1]
    table.history = table.history._replace(game=table.game._replace(deck=table.state.deck))
    for seat in table.seats:
        seat.plan = Plan(deck[drawn], [[0, 9, 0], None], 30)

    assert everything_said(table, waiting) == before


def aids_given(table):
    """The kinds of aid in any text, alt text or picture."""
    said = "\n".join(text for a, text in everything_said(table).items() if a.view[:3] != "rul")
    signs = (
        "ended now",
        "Projected",
        "if completed",
        "blocked",
        "%",
        "unseen tile",
        "Points from farms",
    )
    renderer = create_autospec(Renderer, instance=True)
    for _, screen, _ in screens(table):
        for picture in screen.pictures:
            picture.draw(renderer)
    drawn = {
        "tiles": renderer.tiles.called,
        "dead": any(call.kwargs.get("dead") for call in renderer.mock_calls),
        "projected": any(call.kwargs.get("projected") for call in renderer.mock_calls),
        "totals": any(call.kwargs.get("totals") for call in renderer.mock_calls),
    }
    return {sign for sign in signs if sign in said} | {aid for aid in drawn if drawn[aid]}


def test_aids_are_withheld_everywhere_until_the_game_is_over():
    table = table_after(62, Setup())
    assert dead_squares(table.position)
    assert len(aids_given(table)) == 11

    table.state.setup = Setup(aids=False)
    assert not aids_given(table)
    assert {"Points from farms", "totals"} <= aids_given(table_after(200, table.setup))


def test_without_aids_the_order_of_the_players_gives_no_projection_away():
    table = table_after(62, Setup(aids=False))
    position = table.position
    shown = re.findall(r": \*\*(\d+)\*\*$", text_of(table, "score", ""), re.MULTILINE)
    by_projection = sorted(range(6), key=lambda seat: -position.totals()[seat])
    assert list(map(int, shown)) == sorted(position.scores, reverse=True)
    assert list(map(int, shown)) != [position.scores[seat] for seat in by_projection]


def test_only_what_is_certain_is_called_certain():
    chances = [Fraction(0), Fraction(1, 999), Fraction(1, 3), Fraction(998, 999), Fraction(1)]
    assert [percent(ENGLISH, each) for each in chances] == [
        "0%",
        "under 1%",
        "33%",
        "over 99%",
        "100%",
    ]


def test_the_log_begins_with_what_happened_to_my_features():
    table = table_after(100)
    (news,) = recaps.since_last_move(table, table.position.seat)
    assert news.what == "outnumbered"
    _, heading, first, *_ = text_of(table, "log").splitlines()
    assert heading == "### Since your last move"
    assert first.startswith("• Bottom left: You are outnumbered in your farm")


def test_every_line_of_the_score_has_the_letter_that_its_picture_shows():
    table = table_after(110)
    position = table.position
    named = re.findall(r"^• [A-Z][a-z]+ ([A-Z]+): ", text_of(table, "score", ""), re.MULTILINE)
    held = [each.feature for seat in range(6) for each in holdings(position, seat)]
    assert sorted(named) == sorted(marks(position)[feature] for feature in held)
    assert len(set(named)) == len(set(held)) > 20


def test_a_first_edition_farm_has_one_line_in_the_final_scoring():
    table = table_after(200, setups.with_preset(Setup(), "first_edition"))
    held = [each for seat in range(6) for each in holdings(table.position, seat)]
    assert any(len(each.awards) > 1 for each in held)
    said = "\n".join(final_sums(ENGLISH, table))
    assert said.count("•") == len(held)
    points = sum(map(int, re.findall(r"^•.* = (\d+)$", said, re.MULTILINE)))
    assert points == sum(table.position.totals()) - sum(table.position.scores)


def test_an_abandoned_game_offers_nothing_for_completing():
    table = table_after(30, Setup())
    assert "if completed" in text_of(table, "score")
    table.state.status, table.state.ended_at = "abandoned", 1
    assert "if completed" not in text_of(table, "score")


def test_zooming_in_keeps_the_crosses():
    table, renderer = table_after(62, Setup()), create_autospec(Renderer, instance=True)
    (picture,) = look_up(ENGLISH, table, None, LookupKey("zoom")).pictures
    picture.draw(renderer)
    assert renderer.region.call_args.kwargs["dead"] == dead_squares(table.position) != []
