"""Every picture in a made-up language, whose phrases are accented and 40% longer."""

import math
from dataclasses import fields
from itertools import combinations

import pytest

from carcassonne_engine import Move, Rules
from carcassonne_renderer import (
    COLOURS,
    BracketRound,
    BracketSide,
    Division,
    Labels,
    Player,
    StandingsRow,
    legend_entries,
    squares,
)
from carcassonne_renderer.canvas import Box, Canvas
from tests.renderer.looking import is_within, staged

NAMES = ["Ada", "தமிழ்", "Наташа", "Mira", "Zoë", "Bo佐藤"]
PLAYERS = [
    Player(name, colour, left=name == "Mira") for name, colour in zip(NAMES, COLOURS, strict=True)
]
WESTERN, EASTERN = "áéöü", "őěąů"  # each font has its turn


def stretched(text, accents):
    lines = []
    for line in text.split("\n"):
        padding = (accents * len(line))[: math.ceil(0.4 * len(line))]
        lines.append(line.translate(str.maketrans("aeou", accents)) + padding)
    return "\n".join(lines)


def pseudo_labels(accents, used):
    """It adds each phrase that a function gives, and each fixed one, to `used`, by field."""

    def translated(name, english):
        def phrase(*arguments):
            text = stretched(english(*arguments) if callable(english) else english, accents)
            used.setdefault(name, set()).update(text.split("\n"))
            return text

        return phrase if callable(english) else phrase()

    return Labels(**{f.name: translated(f.name, f.default) for f in fields(Labels)})


def every_picture(renderer, game):
    position = game[12]
    players, two = PLAYERS[: position.players], PLAYERS[:2]
    yield renderer.turn(position._replace(discarded=("C",), extra_turn=True), players)
    yield renderer.turn(position, players)
    yield renderer.turn(staged(then="U"), two)
    yield renderer.board(position, players, final=True)
    yield renderer.figures(position, players)
    yield renderer.empty_squares(position, players)
    yield renderer.own_farmers(position, players)
    yield renderer.region(position, players, "north-west")
    for tile in "CV":  # one fits in one way, the other in several
        start = staged(then=tile)
        yield renderer.close_up(start.lay(start.placements[-1]), two, spot=28)
    yield renderer.farms(position, players, totals=False)
    yield renderer.farms(staged(rules=Rules(farmers=False)), two)
    for scoring in ("current", "second_edition", "first_edition"):
        yield renderer.farms(staged(rules=Rules(farm_scoring=scoring)), two)
    yield renderer.tiles(staged()._replace(discarded=("C",)))
    yield renderer.tiles(position, fitting=["U"], square=squares(position)[0])
    yield renderer.tiles(position, fitting=[])
    yield renderer.chart(position, players, projected=[position.totals()] * 2)
    yield renderer.chances(position, players, [[1 / len(players)] * len(players)] * 2)
    move = Move(position.placements[0])
    yield renderer.comparison(position, players, move, move)
    yield renderer.chart(staged(("U", 1, 0, 0, None), then=""), two)
    big_box = Rules(sets=("base", "inns_cathedrals", "traders_builders"), abbot=True)
    yield renderer.legend(legend_entries(big_box, aids=True))
    rows = [StandingsRow(name, 1, 10, 1, -123) for name in ("Ada", "Mira")]
    yield renderer.standings("Ada", [Division(1, rows)])
    yield renderer.standings("Ada", [Division(11, rows), Division(12, rows)])
    bye = BracketSide("Ada", 1, has_won=True), None
    yield renderer.bracket("Ada", [BracketRound(2 * n, [bye] * n) for n in (8, 4, 2, 1)])
    yield renderer.animation(game[:2], players)


@pytest.fixture
def written(monkeypatch):
    """Each text that gets drawn: its canvas, the text and the box round its ink."""
    texts, draw_text = [], Canvas.text

    def noting(canvas, at, text, size, ink, anchor="lm"):
        mask, (x, y) = canvas.sprites.lettering.ink(text, size, anchor)
        if text:
            texts.append((canvas, text, Box(at[0] + x, at[1] + y, mask.width, mask.height)))
        draw_text(canvas, at, text, size, ink, anchor)

    monkeypatch.setattr(Canvas, "text", noting)
    return texts


@pytest.mark.parametrize("accents", [WESTERN, EASTERN])
def test_every_word_is_a_label_and_longer_labels_fit(renderer, base_game, written, accents):
    used = {}
    list(every_picture(renderer.with_labels(pseudo_labels(accents, used)), base_game))

    # A lone capital marks a feature, and is no word.
    words = [
        (s, text, box) for s, text, box in written if len(text) > 1 and any(map(str.isalpha, text))
    ]
    drawn = {text for _, text, _ in words}
    phrases = "\n".join(set().union(*used.values()))
    assert [text for text in drawn - set(NAMES) if text not in phrases] == []
    everything = "".join(text for _, text, _ in written).replace(" ", "")
    whole = {name for name in used if any(p.replace(" ", "") in everything for p in used[name])}
    assert whole == {f.name for f in fields(Labels)}
    assert_nothing_is_cut_or_covered(written)


def doubled(text):
    return f"{text} {text}"


def in_japanese(text):
    """As wide as twice the English, and without a space to break at."""
    return ("得点はゲーム終了時に、" * 9)[: len(text)]


@pytest.mark.parametrize("translate", [doubled, in_japanese])
def test_labels_twice_as_long_are_not_cut(renderer, base_game, written, translate):
    def translated(english):
        def phrase(*arguments):
            text = english(*arguments) if callable(english) else english
            return "\n".join(map(translate, text.split("\n")))

        return phrase if callable(english) else phrase()

    labels = {f.name: translated(f.default) for f in fields(Labels)}
    del labels["colour_name"]  # it stands for a name, and names may be cut
    list(every_picture(renderer.with_labels(Labels(**labels)), base_game))
    assert_nothing_is_cut_or_covered(written)
    assert not [text for _, text, _ in written if text.startswith(("、", "ー"))]


def assert_nothing_is_cut_or_covered(written):
    for canvas, text, box in written:
        assert "…" not in text or text.rstrip("…") in "".join(NAMES)
        assert is_within(box, canvas.box), text
    for (canvas, text, box), (other, other_text, other_box) in combinations(written, 2):
        assert canvas is not other or not box.overlap(other_box), (text, other_text)


def test_a_label_that_cannot_fit_is_cut(renderer, written):
    renderer.with_labels(Labels(last_tile="long " * 40)).turn(staged(then="U"), PLAYERS[:2])
    *_, (canvas, text, box) = [entry for entry in written if entry[1].startswith("long")]
    assert text.endswith("…")
    assert is_within(box, canvas.box)


def test_other_labels_share_the_sprites_and_leave_the_first_renderer_alone(renderer):
    before = renderer.turn(staged(), PLAYERS[:2])
    german = renderer.with_labels(Labels(to_play="{} ist am Zug".format))
    assert german.turn(staged(), PLAYERS[:2]) != before
    assert renderer.turn(staged(), PLAYERS[:2]) == before
    assert german._sprites is renderer._sprites
