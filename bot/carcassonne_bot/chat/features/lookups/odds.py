"""The unseen tiles, and the chance of drawing one that fits."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from carcassonne_bot.text.formatting import counted
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import echoed
from carcassonne_bot.text.tiles import describe_tile
from carcassonne_data import load_tiles
from carcassonne_engine import Position, Rules

ASSUMPTIONS = "-# For the board as it stands, if nobody discards a tile or takes an extra turn."
NUMBERING = "-# The spots of this turn keep their numbers, and the other squares follow."
PLAN_NOT_COUNTED = "-# The tile that **Plan** shows a waiting player still counts as unseen here."
FILLED = "That square is not an empty one beside the board any more. Choose another."
DEAD = "**No tile left can fill it.** Whatever needs this square stays unfinished."
_MOST_IN_ALT = 8


def percent(chance: Fraction) -> str:
    """Only what is certain is called 0% or 100%."""
    rounded = round(chance * 100)
    if rounded in (0, 100) and chance not in (0, 1):
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def fitting(tr: Locale, number: int) -> str:
    return "1 unseen tile fits" if number == 1 else f"{number or 'no'} unseen tiles fit"


def tile_list(tr: Locale, tile_ids: Iterable[str], rules: Rules) -> list[str]:
    """Such as `3 × monastery`, the commonest first."""
    alike = Counter(describe_tile(tr, tile, rules) for tile in tile_ids)
    return [f"{number} × {tile}" for tile, number in alike.most_common()]


def features_to_come(tr: Locale, position: Position) -> str:
    """Such as `Of those, with a road: 20 · city: 18 · monastery: 2`."""
    tiles, having = load_tiles(), Counter[str]()
    for tile in position.unseen().elements():
        segments = tiles[tile].segments
        having.update(dict.fromkeys([s.kind for s in segments], 1))
        having.update(dict.fromkeys([mark for s in segments for mark in s.marks], 1))
    ignored = ("field",) if position.rules.abbot else ("field", "garden")
    counts = [f"{what}: {number}" for what, number in having.most_common() if what not in ignored]
    return f"Of those, with a {' · '.join(counts)}"


def discarded(tr: Locale, position: Position) -> list[str]:
    tiles = position.all_discarded()
    if not tiles:
        return ["No tile has been discarded."]
    heading = f"{counted(len(tiles), 'tile')} fitted nowhere and went out of the game:"
    return [heading, *(f"- {line}" for line in tile_list(tr, tiles, position.rules))]


def tiles_alt(tr: Locale, what: str, tile_ids: Iterable[str], rules: Rules) -> str:
    kinds = tile_list(tr, tile_ids, rules)
    rest = len(kinds) - _MOST_IN_ALT
    more = (
        f" And {counted(rest, 'more type')}, which the lookup lists in words." if rest > 0 else ""
    )
    return f"{what}, by type. {'. '.join(kinds[:_MOST_IN_ALT]) or 'There are none'}.{more}"


def square_alt(tr: Locale, number: int, where: str, tile_ids: Iterable[str], rules: Rules) -> str:
    tiles = tiles_alt(tr, "The tiles that fit it", tile_ids, rules)
    return f"Square {number}, ringed on a map of the board: {where}. {tiles}"


def squares_alt(tr: Locale, squares: int, dead: Iterable[int]) -> str:
    return (
        f"The board with its {counted(squares, 'empty square')} numbered, the spots first."
        f" Squares that no tile left can fill: {tr.all_of(map(str, dead)) or 'none'}."
    )


def unknown_square(tr: Locale, typed: str, squares: int) -> str:
    return (
        f"{echoed(typed)} is not a square. Give a number from 1 to {squares}, or"
        " leave `square` out and press **What fits where?** to see them numbered."
    )
