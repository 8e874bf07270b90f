"""The board in sentences, for those who play by ear. No emoji: a screen reader would speak them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import capitalised, counted
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import escaped, plain_name
from carcassonne_bot.text.scoring import award_sum
from carcassonne_bot.text.tiles import (
    claim_name,
    describe_feature,
    describe_tile,
    figure_name,
    where_on_tile,
)
from carcassonne_data import Kind
from carcassonne_engine import Board, Cell, Deploy, FeatureId, Figure, Laid, Position
from carcassonne_renderer import letters

GRID = "Squares are counted from the start tile. Rotations are degrees clockwise."


class _Touched(NamedTuple):
    kind: Kind
    holders: tuple[int, ...]
    complete: bool


def name(tr: Locale, seat: Seat) -> str:
    return escaped(tr, plain_name(tr, seat))


def coordinates(tr: Locale, cell: Cell) -> str:
    """Such as `2 left 1 up`. They count from the start tile, so they never change."""
    x, y = cell
    steps = [(x, "right" if x > 0 else "left"), (y, "down" if y > 0 else "up")]
    return " ".join(f"{abs(step)} {way}" for step, way in steps if step) or "the start tile"


def opening(tr: Locale, position: Position, seats: Sequence[Seat], spots: int) -> str:
    points = position.totals() if position.over else position.scores
    scores = ", ".join(f"{name(tr, seat)} {points[seat.seat]}" for seat in seats)
    if position.tile is None or not spots:
        return f"The game is over. Scores: {scores}."
    return (
        f"{name(tr, seats[position.seat])} is up, with this tile:"
        f" {describe_tile(tr, position.tile, position.rules)}. It fits {counted(spots, 'spot')}.\n"
        f"Scores: {scores}. {counted(position.tiles_left, 'tile')} left to draw."
    )


def shortlist(tr: Locale, ways_by_spot: Sequence[Sequence[Laid]], mover: Seat) -> str:
    """The spots worth hearing about first. Nearly every spot extends a farm, so those do not."""
    own, completing = [], []
    for number, ways in enumerate(ways_by_spot, 1):
        touched = [each for way in ways for each in _touched(way) if each.kind != "field"]
        if any(mover.seat in each.holders for each in touched):
            own.append(str(number))
        if any(each.complete for each in touched):
            completing.append(str(number))
    return (
        f"Spots that add to what {name(tr, mover)} holds, farms aside: {tr.all_of(own) or 'none'}."
        f" Spots that complete something: {tr.all_of(completing) or 'none'}."
    )


def spot(tr: Locale, number: int, ways: Sequence[Laid], seats: Sequence[Seat]) -> str:
    """What the tile can do there, in one or another of the rotations that fit."""
    touched = dict.fromkeys(each for way in ways for each in _touched(way))
    effects = [
        f"{verb} {tr.all_of(_owned(tr, each, seats) for each in those)}"
        for verb, complete in (("completes", True), ("extends", False))
        if (those := [each for each in touched if each.complete == complete])
    ]
    rotations = tr.one_of(str(way.placement.rotation) for way in ways)
    said = f"Spot {number}, {coordinates(tr, ways[0].placement.cell)}, rotation {rotations}"
    return f"{said}: {'; '.join(effects) or 'meets only free fields'}."


def rotation(tr: Locale, laid: Laid, seats: Sequence[Seat]) -> list[str]:
    """Each part of the tile once it is down, and what the move would score."""
    board, rules, degrees = laid.board, laid.position.rules, laid.placement.rotation
    segments, lettered = laid.rotated_tile.segments, letters(laid)
    said = [
        f"### Rotation {degrees}",
        f"{capitalised(describe_tile(tr, laid.tile, rules, degrees))}.",
    ]
    for index, (segment, feature) in enumerate(zip(segments, laid.features, strict=True)):
        if not laid.position.can_be_claimed(segment.kind):
            continue
        figures = [o.figure for o in laid.options if isinstance(o, Deploy) and o.segment == index]
        offer = f" Letter {lettered[index]}, for your {_either(tr, figures)}." if figures else ""
        said.append(
            f"- {claim_name(tr, segment.kind).title()}, {where_on_tile(tr, segment)} of the tile:"
            f" {describe_feature(tr, board, feature)};"
            f" {_occupants(tr, board, feature, seats)}.{offer}"
        )
    awards = laid.resolve(None).turn.awards
    return said + [
        f"Scores for {name(tr, seats[award.seat])}: {award_sum(tr, award)}." for award in awards
    ]


def held_feature(
    tr: Locale, board: Board, feature_id: FeatureId, seats: Sequence[Seat], spots: Sequence[Cell]
) -> str:
    feature, cell = board.feature(feature_id), board.pieces_on(feature_id)[0].cell
    gaps = [
        coordinates(tr, gap) + (f" (spot {spots.index(gap) + 1})" if gap in spots else "")
        for gap in sorted(feature.gaps)
    ]
    return (
        f"{claim_name(tr, feature.kind).title()} at {coordinates(tr, cell)},"
        f" {_occupants(tr, board, feature_id, seats)}: {describe_feature(tr, board, feature_id)}"
        f"{': ' if gaps else ''}{'; '.join(gaps)}."
    )


def laid_tile(tr: Locale, position: Position, cell: Cell, seats: Sequence[Seat]) -> str:
    board = position.board
    laid = board.tile_at(cell)
    figures = [
        f" {name(tr, seats[piece.seat])}'s {figure_name(tr, piece.figure)}:"
        f" {claim_name(tr, laid.segments[piece.segment].kind)},"
        f" {where_on_tile(tr, laid.segments[piece.segment])}."
        for piece in board.all_pieces()
        if piece.cell == cell
    ]
    degrees = next(
        (t.move.placement.rotation for t in position.turns if t.move.placement.cell == cell), 0
    )
    tile = describe_tile(tr, laid.id, position.rules, degrees)
    return f"{capitalised(coordinates(tr, cell))}: {tile}.{''.join(figures)}"


def _touched(laid: Laid) -> Iterator[_Touched]:
    """The features on the board that a tile adds to, apart from those that nobody could gain."""
    board, before = laid.board, laid.position.board
    around = before.monastic_features_around(laid.placement.cell)
    for feature_id in (*laid.features, *around):
        feature = board.feature(feature_id)
        holders = board.seats_on(feature_id)
        if holders or (feature.kind in ("road", "city", "river") and feature.size > 1):
            yield _Touched(feature.kind, holders, feature.complete)


def _owned(tr: Locale, feature: _Touched, seats: Sequence[Seat]) -> str:
    if feature.kind == "river":
        return "the river"
    owners = tr.all_of(f"{name(tr, seats[seat])}'s" for seat in feature.holders)
    return f"{owners or 'a free'} {claim_name(tr, feature.kind)}"


def _occupants(tr: Locale, board: Board, feature_id: FeatureId, seats: Sequence[Seat]) -> str:
    """Such as `with Ada's 2 meeples and pig, and Bo's meeple`."""
    pieces, said = board.pieces_on(feature_id), []
    for seat in board.seats_on(feature_id):
        figures = Counter(figure_name(tr, piece.figure) for piece in pieces if piece.seat == seat)
        own = tr.all_of(counted(n, figure) if n > 1 else figure for figure, n in figures.items())
        said.append(f"{name(tr, seats[seat])}'s {own}")
    return f"with {', and '.join(said)}" if said else "free"


def _either(tr: Locale, figures: Sequence[Figure]) -> str:
    return tr.one_of(figure_name(tr, figure) for figure in figures)
