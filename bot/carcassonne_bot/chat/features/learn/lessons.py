"""The lessons: each is a small game, played up to the learner's move."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from carcassonne_bot.chat.features.learn import mistakes
from carcassonne_bot.chat.features.learn.mistakes import Mistake
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_data import load_tiles
from carcassonne_engine import Deploy, Game, Move, Outcome, Placement, Rules

LessonName = Literal["edges", "road", "city", "monastery", "farm"]

_START_TILE = "D"


class Lesson(NamedTuple):
    title: Phrase
    rule: Phrase
    task: Phrase
    success: Phrase
    find_mistake: Callable[[Locale, Outcome], Mistake | None]
    opening: Sequence[tuple[str, Move]]  # an even number of turns, so that seat 0 is up
    tile: str
    about_farms: bool = False  # only then are there farmers, and the move ends the game


def _turn(tile: str, x: int, y: int, rotation: int, meeple: int | None = None) -> tuple[str, Move]:
    action = None if meeple is None else Deploy("meeple", meeple)
    return tile, Move(Placement(x, y, rotation), action)


LESSONS: dict[LessonName, Lesson] = {
    "edges": Lesson(
        title=later("Match the edges"),
        rule=later(
            "Each turn you lay one tile: yours is at the top left. Road must meet road, city must"
            " meet city and field must meet field. The numbers show where it fits."
        ),
        task=later("Make the road longer, so that it bends upwards."),
        success=later("The edges match. In a game too, I offer only spots and rotations that fit."),
        find_mistake=mistakes.in_edges,
        opening=(),
        tile="V",
    ),
    "road": Lesson(
        title=later("Close a road"),
        rule=later(
            "You score with meeples, your wooden figures. One may go on the tile that you lay."
            " A road scores 1 a tile when both its ends are closed."
        ),
        task=later("Close the road with your junction, and put a meeple on that road."),
        success=later("The road is closed, so it scores and your meeple comes straight back."),
        find_mistake=mistakes.in_road,
        opening=(_turn("A", -1, 0, 270), _turn("U", 1, 0, 0)),
        tile="W",
    ),
    "city": Lesson(
        title=later("Close a city"),
        rule=later(
            "When its wall is closed, a city scores 2 a tile and 2 a pennant, the blue shield. The"
            " points go to whoever has most meeples in it. You cannot put a meeple on what is"
            " already held."
        ),
        task=later("You are red. Close your city."),
        success=later("The wall is closed, and your meeple is free for something new."),
        find_mistake=mistakes.in_city,
        opening=(_turn("F", 0, -1, 90, meeple=0), _turn("E", 0, 1, 180, meeple=0)),
        tile="E",
    ),
    "monastery": Lesson(
        title=later("Surround a monastery"),
        rule=later("A monastery scores 9 when all eight squares around it have tiles."),
        task=later("Score your monastery in this one move."),
        success=later("Surrounded! In a game, a meeple usually waits there for many turns."),
        find_mistake=mistakes.in_monastery,
        opening=(
            _turn("V", -1, 0, 270),
            _turn("V", 1, 0, 0),
            _turn("U", -1, 1, 90),
            _turn("U", 1, 1, 90),
            _turn("V", -1, 2, 180),
            _turn("W", 1, 2, 180),
            _turn("U", 0, 2, 0),
            _turn("E", 0, -1, 180),
        ),
        tile="B",
    ),
    "farm": Lesson(
        title=later("Farm a field"),
        rule=later(
            "A meeple in a field is a farmer, and never comes back. When the game ends, it scores"
            " 3 for each completed city that its field touches. Roads and walls divide fields."
        ),
        task=later("This is the last tile. Put a farmer in a field that touches both cities."),
        success=later(
            "The game is over, so farms score. So would unfinished roads, cities and monasteries:"
            " 1 for each tile and pennant."
        ),
        find_mistake=mistakes.in_farm,
        opening=(
            _turn("E", 0, -1, 180),
            _turn("D", 1, 0, 0),
            _turn("E", 1, -1, 180),
            _turn("U", -1, 0, 0),
        ),
        tile="U",
        about_farms=True,
    ),
}


@cache
def game_of(name: LessonName) -> Game:
    lesson = LESSONS[name]
    rules = Rules(farmers=lesson.about_farms)
    deck = [*(tile for tile, _ in lesson.opening), lesson.tile]
    if not lesson.about_farms:
        # With the rest of the box to come, no square looks impossible to fill.
        box = Counter({tile.id: tile.count for tile in load_tiles().values() if tile.set == "base"})
        deck += (box - Counter([_START_TILE, *deck])).elements()
    game = Game.new(rules, 2, deck)
    for _, move in lesson.opening:
        game = game.play(move)
    return game


def number_of(name: LessonName) -> int:
    return list(LESSONS).index(name) + 1


def lesson_after(name: LessonName) -> LessonName | None:
    later_ones = list(LESSONS)[number_of(name) :]
    return later_ones[0] if later_ones else None
