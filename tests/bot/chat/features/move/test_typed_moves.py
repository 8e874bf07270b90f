"""Moves that are typed as one command."""

import pytest
from babel.messages import Catalog

from carcassonne_bot.chat.features.move import labelled_actions, parsing
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Deploy, Game, Move, Placement, Rules
from tests.bot.chat.features.move.labels import (
    CHOOSE_SPOT,
    CONFIRM,
    NOT_ON_OFFER,
)
from tests.bot.club import deal, game, has, lobby
from tests.bot.looking import advance


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ((" Spot 1 ", "180°", " CITY "), Move(Placement(0, -1, 180), Deploy("meeple", 0))),
        (("#2", "-90", "b"), Move(Placement(0, 1, 270), Deploy("meeple", 1))),
        (("２", "Right", "Farmer"), Move(Placement(0, 1, 90), Deploy("meeple", 1))),  # noqa: RUF001
        (("2", "90", "a farm"), Move(Placement(0, 1, 90), Deploy("meeple", 1))),
        (("2", "90", "a"), Move(Placement(0, 1, 90), Deploy("meeple", 0))),
        (("2", "90", "take the city"), Move(Placement(0, 1, 90), Deploy("meeple", 0))),
        (("1", None, "No  Meeple"), Move(Placement(0, -1, 180))),
    ],
)
async def test_typed_moves_forgive(sim, monkeypatch, typed, move):
    deal(monkeypatch, "E")
    match = await game(sim)
    options = {k: v for k, v in zip(("spot", "rotation", "meeple"), typed, strict=True) if v}
    await match.say(await match.up(), "move", **options)
    assert (await match.table()).position.turns[0].move == move


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, CHOOSE_SPOT),
        ({"spot": "1"}, CONFIRM),
        ({"spot": "2", "meeple": "city"}, "180°"),
        ({"spot": "2", "rotation": "180"}, "A · City"),
    ],
)
async def test_an_incomplete_typed_move_opens_the_close_up(sim, monkeypatch, options, shown):
    deal(monkeypatch, "E")
    match = await game(sim)
    assert has(await match.say(await match.up(), "move", **options), shown)
    assert (await match.table()).state.seq == 0


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"spot": "1", "meeple": "pig"}, "This game has no pig"),
        ({"spot": "99"}, "no spot “99”"),
        ({"spot": "@everyone"}, "no spot “@\u200beveryone”"),
        ({"spot": "1", "rotation": "45"}, "0, 90, 180 or 270"),
        ({"spot": "1", "rotation": "90"}, "fits with rotation `0`"),
        ({"spot": "1", "rotation": "0", "meeple": "city"}, f"“city” {NOT_ON_OFFER}"),
        ({"spot": "1", "rotation": "0", "meeple": "farm"}, "could be `B · Farm` or `C · Farm`"),
    ],
)
async def test_bad_typed_moves_change_nothing(sim, monkeypatch, options, reason):
    deal(monkeypatch, "U")
    match = await game(sim)
    answer = await match.say(await match.up(), "move", **options)
    assert answer.is_ephemeral and reason in answer.content
    assert (await match.table()).state.seq == 0


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"spot": "1", "meeple": "ctiy"}, f"“ctiy” {NOT_ON_OFFER}"),
        ({"spot": "1", "meeple": "city"}, f"“city” {NOT_ON_OFFER}"),
        ({"spot": "1", "meeple": "Z"}, f"“Z” {NOT_ON_OFFER}"),
        ({"spot": "1", "meeple": "farm"}, "could be `B · Farm` or `C · Farm`"),
        ({"meeple": "road"}, "need a `spot`"),
        ({"rotation": "90"}, "need a `spot`"),
    ],
)
async def test_an_option_that_cannot_be_used_is_named(sim, monkeypatch, options, said):
    deal(monkeypatch, "V")
    match = await game(sim)
    answer = await match.say(await match.up(), "move", **options)
    assert said in answer.content and answer.components
    assert (await match.table()).state.seq == 0


async def test_words_never_spend_the_abbot_or_a_farmer_unasked(sim, monkeypatch):
    deal(monkeypatch, *["B"] * 16, ...)
    match = await lobby(sim)
    await match.change("rules", "No expansions", ["abbot"])
    await match.change("rules", "No house", ["farmer_recall"])
    await match.begin()

    def claim(position, _):
        played = len(position.turns)
        return Move(Placement(0, played + 1, 0), Deploy("meeple", 0 if played else 1))

    await advance(match, 14, claim)
    for typed in ("meeple on monastery", "monastery", "take the farm"):
        answer = await match.place(0, 15, 0, typed)
        assert NOT_ON_OFFER in answer.content and "no meeple in hand" in answer.content
    assert "took a farmer back" in (await match.place(0, 15, 0, "take farmer 1")).content


async def test_taking_a_farm_is_a_question_where_it_has_two_meanings(sim, monkeypatch):
    deal(monkeypatch, "B", "B", "E", "B")
    match = await lobby(sim)
    await match.change("rules", "No house", ["farmer_recall"])
    await match.begin()
    await match.place(0, 1, 0, "farm")
    await match.place(0, 2, 0)
    answer = await match.place(0, -1, 180, "take the farm")
    assert "could be `B · Farm` or `Take farmer 1 back`" in answer.content


async def test_the_twin_of_a_rotation_can_be_typed(sim, monkeypatch):
    deal(monkeypatch, "U")
    match = await game(sim)
    await match.place(1, 0, 180, "road")
    assert (await match.table()).position.turns[0].move.placement == (1, 0, 0)


async def test_a_suggested_figure_is_played_by_its_value(sim, monkeypatch):
    deal(monkeypatch, "B")
    match = await game(sim)
    person = await match.up()
    offered = await person.autocomplete(match.channel, "carcassonne move", "meeple", "", spot="1")
    assert [choice["name"] for choice in offered] == ["No meeple", "A · Monastery", "B · Farm"]
    await match.say(person, "move", spot="1", meeple=offered[2]["value"])
    assert (await match.table()).position.turns[0].move.action == Deploy("meeple", 1)


def test_a_figure_is_typed_in_english_or_as_its_translated_label():
    catalogue = Catalog("de")
    words = {"farm": "Wiese", "road": "Straße", "big meeple": "Riese", "No meeple": "Keine Figur"}
    for english, translated in words.items():
        catalogue.add(english, translated)
    german = Locale("de", catalogue)
    position = Game.new(Rules(sets=("base", "inns_cathedrals")), 2, "U").position
    laid = position.lay(position.placements[0])
    labels = labelled_actions(german, laid)
    assert labels[Deploy("meeple", 0)] == "A · Straße"
    for action, label in {**labels, None: "Keine Figur"}.items():
        for typed in (label, parsing.keywords(laid, action)):
            assert parsing.parse_figure(german, typed, laid, []) == action
    assert parsing.parse_figure(german, "big road", laid, []) == Deploy("big_meeple", 0)


async def test_the_figures_of_the_expansions_can_be_typed(sim, monkeypatch):
    deal(monkeypatch, "U", "B", "U", "B", "U", "B")
    match = await lobby(sim)
    await match.change("rules", "No expansions", ["abbot", "inns_cathedrals", "traders_builders"])
    await match.begin()
    await match.place(1, 0, 0, "big meeple on the road")
    await match.place(0, 1, 0, "abbot")
    await match.place(2, 0, 0, "builder")
    await match.place(0, 2, 0, "recall abbot")
    await match.place(3, 0, 0)
    assert "your builder gives you another turn" in match.last.content
    position = (await match.table()).position
    assert [piece.figure for piece in position.board.all_pieces()] == ["big_meeple", "builder"]
    assert position.scores == (0, 4)
