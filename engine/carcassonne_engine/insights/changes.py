"""What changed between two positions of one game."""

from __future__ import annotations

from collections import defaultdict
from typing import Literal, NamedTuple, get_args

from carcassonne_data import Kind
from carcassonne_engine.board import Board, FeatureId, Piece
from carcassonne_engine.geometry import Cell, neighbours, surrounding
from carcassonne_engine.insights.odds import dead_squares
from carcassonne_engine.moves import Deploy, Move
from carcassonne_engine.position import BySeat, Position
from carcassonne_engine.scoring import majority, strengths
from carcassonne_engine.shapes import Shape, shape_of

# Most important first.
Happening = Literal["outnumbered", "won", "tied", "completed", "blocked", "joined"]


class News(NamedTuple):
    """Something that happened to a feature on which a player had a figure.

    `joined`: rivals or the player's own other features merged with it, and the player leads.
    `tied`, `outnumbered`: the player now shares the majority or lacks it.
    `won`: the player alone has the majority, and had that on no part of it before.
    `completed`: it was scored; for no points if the player was outnumbered.
    `blocked`: one of its gaps became a dead square.
    """

    what: Happening
    kind: Kind
    cell: Cell  # of the player's figure
    rivals: tuple[int, ...]  # who joined, ties or has more; otherwise all others on the feature
    points: int = 0  # what completing it paid the player


def news(before: Position, after: Position, seat: int) -> list[News]:
    """What happened to the features that a seat held earlier, most important first."""
    board = after.board
    held: defaultdict[FeatureId, list[FeatureId]] = defaultdict(list)  # by what they are now
    cells: dict[FeatureId, Cell] = {}
    for earlier, pieces in before.board.pieces.items():
        if own := [piece for piece in pieces if piece.seat == seat and piece.is_follower]:
            held[board.root(earlier)].append(earlier)
            cells.setdefault(board.root(earlier), own[0].cell)

    awards = [award for turn in after.turns[len(before.turns) :] for award in turn.awards]
    completions = [award for award in awards if award.cause == "completed"]
    dead_before, dead_after = dead_squares(before), dead_squares(after)
    items = []
    for feature_id, parts in held.items():
        feature, cell = board.features[feature_id], cells[feature_id]
        if paid := [award for award in completions if award.feature == feature_id]:
            points = sum(award.points for award in paid if award.seat == seat)
            rivals = _rivals(paid[0].strengths, seat)
            items.append(News("completed", feature.kind, cell, rivals, points))
            continue
        now = strengths(board.pieces.get(feature_id, ()), after.players)
        if not now[seat]:  # the figure was taken back
            continue
        then = [strengths(before.board.pieces[part], before.players) for part in parts]
        merged = any(new > old for old, new in zip(then[0], now, strict=True))
        if merged or (seat in majority(now) and majority(now) != majority(then[0])):
            what, rivals = _standing(then, now, seat)
            items.append(News(what, feature.kind, cell, rivals))
        old_gaps = {gap for part in parts for gap in before.board.features[part].gaps}
        if old_gaps.isdisjoint(dead_before) and not feature.gaps.isdisjoint(dead_after):
            items.append(News("blocked", feature.kind, cell, _rivals(now, seat)))
    return sorted(items, key=lambda item: get_args(Happening).index(item.what))


def plan_still_holds(planned_on: Position, now: Position, move: Move) -> bool:
    """Whether nothing changed on or around a move's square, or in the features that it joins.

    A field may span the board, so its growth never counts. Its figures count if the move can
    change what they earn: by linking it to another field or a city, or by adding a figure.

    The move is taken to be for the tile drawn `now`. Whether that is the tile it was planned
    for, and whether it is still legal, is for the caller to check.
    """
    cell, then, board = move.placement.cell, planned_on.board, now.board
    area = {cell, *surrounding(cell)}
    if now.tile is None or _contents(then, area) != _contents(board, area):
        return False
    shape = shape_of(now.tile, move.placement.rotation)
    deployed_on = move.action.segment if isinstance(move.action, Deploy) else None
    for segment, part in enumerate(shape.parts):
        joined = _joined_by(shape, segment, cell, then)
        same_figures = all(
            set(then.pieces.get(old, ())) == set(board.pieces.get(board.root(old), ()))
            for old in joined
        )
        if part.kind != "field":
            same_size = all(then.features[old] == board.features[board.root(old)] for old in joined)
            if not (same_figures and same_size):
                return False
        elif not same_figures and (len(joined) > 1 or part.cities or segment == deployed_on):
            return False
    return True


def _rivals(by_seat: BySeat, seat: int) -> tuple[int, ...]:
    return tuple(other for other, strength in enumerate(by_seat) if strength and other != seat)


def _standing(then: list[BySeat], now: BySeat, seat: int) -> tuple[Happening, tuple[int, ...]]:
    """How a player stands, and because of whom. `then` has each part that they were on."""
    rivals = _rivals(now, seat)
    if stronger := tuple(rival for rival in rivals if now[rival] > now[seat]):
        return "outnumbered", stronger
    if equal := tuple(rival for rival in rivals if now[rival] == now[seat]):
        return "tied", equal
    if all(majority(part) != [seat] for part in then):
        return "won", rivals
    newcomers = (rival for rival in rivals if now[rival] > sum(part[rival] for part in then))
    return "joined", tuple(newcomers)


def _contents(board: Board, area: set[Cell]) -> tuple[dict[Cell, Shape], set[Piece]]:
    tiles = {cell: board.tiles[cell].shape for cell in area if cell in board.tiles}
    return tiles, {piece for piece in board.all_pieces() if piece.cell in area}


def _joined_by(shape: Shape, segment: int, cell: Cell, board: Board) -> set[FeatureId]:
    around = neighbours(cell)
    return {
        board.root(other.first_node + other.shape.segment_at[port])
        for side, port in shape.parts[segment].exits
        if (other := board.tiles.get(around[side]))
    }
