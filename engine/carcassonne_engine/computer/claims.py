"""A summary of the figures on a feature. It is cached, since most moves leave it unchanged."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from carcassonne_engine.board import Piece
from carcassonne_engine.scoring import majority, strengths


class Claim(NamedTuple):
    strengths: tuple[int, ...]  # by seat
    holders: tuple[int, ...]  # the seats that would score
    lead: int  # in strength, of the strongest seat over the next
    meeples: tuple[int, ...]  # the seat of each meeple, big or ordinary
    special_pieces: tuple[Piece, ...]  # every figure but the ordinary meeples


@lru_cache(maxsize=1024)
def claim_of(pieces: tuple[Piece, ...], players: int) -> Claim:
    by_seat = strengths(pieces, players)
    *_, second, first = sorted(by_seat)
    return Claim(
        by_seat,
        tuple(majority(by_seat)),
        first - second,
        tuple(piece.seat for piece in pieces if piece.figure in ("meeple", "big_meeple")),
        tuple(piece for piece in pieces if piece.figure != "meeple"),
    )
