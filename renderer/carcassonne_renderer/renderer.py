"""The one object that makes pictures."""

from __future__ import annotations

import copy
import threading
from collections.abc import Collection, Sequence
from itertools import product

from carcassonne_data import COLOURS, load_tiles
from carcassonne_engine import Action, Cell, Laid, Move, Position
from carcassonne_renderer import numbering
from carcassonne_renderer.labels import ENGLISH, Labels
from carcassonne_renderer.legend_entries import LegendEntry
from carcassonne_renderer.numbering import Part
from carcassonne_renderer.palette import Palette
from carcassonne_renderer.pictures.animation import animation
from carcassonne_renderer.pictures.board import (
    SeatsByCell,
    marked_figures,
    own_farmers,
    score_panel,
    whole_board,
)
from carcassonne_renderer.pictures.bracket import BracketRound, bracket
from carcassonne_renderer.pictures.chart import chances_chart, chart
from carcassonne_renderer.pictures.close_up import close_up
from carcassonne_renderer.pictures.comparison import comparison
from carcassonne_renderer.pictures.farms import farms
from carcassonne_renderer.pictures.legend import legend
from carcassonne_renderer.pictures.region import region
from carcassonne_renderer.pictures.standings import Division, standings
from carcassonne_renderer.pictures.tiles import unseen_tiles
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import BOARD_TILE, CLOSE_TILE, ROTATION_TILE, Face, Sprites


class Renderer:
    """Makes PNG pictures, and GIF animations.

    Keep one for the life of the program: it paints each tile once and reuses it. Several
    threads may use it at a time.
    """

    def __init__(self, palette: Palette | None = None) -> None:
        self._sprites = Sprites(palette or Palette.load())
        self._labels = ENGLISH

    def with_labels(self, labels: Labels) -> Renderer:
        """A renderer that writes these words. It shares this one's sprites, so it is cheap."""
        renderer = copy.copy(self)
        renderer._labels = labels
        return renderer

    def warm(self, stop: threading.Event | None = None, *, expansions: bool = False) -> None:
        """Paint the tiles and meeples now, to spare the first pictures the wait."""
        faces = (
            Face.of(tile.id, rotation, gardens=gardens, variant=variant)
            for tile in load_tiles().values()
            if expansions or tile.set == "base"
            for gardens in {False, expansions}
            for rotation in tile.rotations
            for variant in range(2)
        )
        for face in faces:
            if stop is not None and stop.is_set():
                return
            self._sprites.tile(face, BOARD_TILE)
            for size in (CLOSE_TILE, ROTATION_TILE):
                self._sprites.shaded_tile(face, size)
        for colour, lying in product(COLOURS, (False, True)):
            self._sprites.large_figure("meeple", colour, lying=lying)

    def turn(
        self,
        position: Position,
        players: Sequence[Player],
        *,
        dead: Collection[Cell] = (),
        heading: str | None = None,
        claimed: SeatsByCell | None = None,
        projected: bool = False,
    ) -> bytes:
        """The board with its `spots` numbered. `dead` squares are those that no tile can fill.

        A spot in `claimed` is marked with the colours of its seats. If `projected`, each score
        is followed by what it would be if the game ended now.
        """
        title = self._legible(heading, players)
        panel = score_panel(position, players, self._labels, title, projected=projected)
        return whole_board(self._sprites, panel, numbering.spots(position), dead, claimed).png()

    def board(
        self,
        position: Position,
        players: Sequence[Player],
        *,
        dead: Collection[Cell] = (),
        heading: str | None = None,
        final: bool = False,
        projected: bool = False,
    ) -> bytes:
        """The board alone. When `final`, or the game is over, it has the final totals."""
        title = self._legible(heading, players)
        panel = score_panel(
            position, players, self._labels, title, final=final, projected=projected
        )
        return whole_board(self._sprites, panel, (), dead).png()

    def close_up(
        self, laid: Laid, players: Sequence[Player], *, spot: int, action: Action | None = None
    ) -> bytes:
        """The new tile in place, with its `letters`, the chosen action and its other rotations."""
        return close_up(self._sprites, laid, players, self._labels, spot, action).png()

    def figures(
        self, position: Position, players: Sequence[Player], *, projected: bool = False
    ) -> bytes:
        """The board with the `marks` of the features that have figures on them."""
        title = self._labels.figures_title
        panel = score_panel(position, players, self._labels, title, projected=projected)
        return marked_figures(self._sprites, panel).png()

    def farms(
        self,
        position: Position,
        players: Sequence[Player],
        *,
        totals: bool = True,
        marked: bool = False,
    ) -> bytes:
        """Who holds which field; with `totals`, what that pays; if `marked`, with its `marks`."""
        return farms(self._sprites, position, players, self._labels, totals, marked).png()

    def region(
        self,
        position: Position,
        players: Sequence[Player],
        part: Part,
        *,
        dead: Collection[Cell] = (),
        claimed: SeatsByCell | None = None,
    ) -> bytes:
        """Part of the board, with the same spot numbers, marks and crosses as `turn`."""
        return region(self._sprites, position, players, self._labels, part, dead, claimed).png()

    def tiles(
        self,
        position: Position,
        *,
        fitting: Collection[str] | None = None,
        square: Cell | None = None,
    ) -> bytes:
        """The unseen tiles in `unseen_order`, then the discards; or only the `fitting` ones.

        An empty `square` is shown above them on a map, with its number in `spots_then_squares`.
        """
        return unseen_tiles(self._sprites, position, self._labels, fitting, square).png()

    def empty_squares(
        self,
        position: Position,
        players: Sequence[Player],
        *,
        dead: Collection[Cell] = (),
        order: Sequence[Cell] | None = None,
    ) -> bytes:
        """The board with its `squares` numbered, in their own order or in the one given."""
        panel = score_panel(position, players, self._labels, self._labels.empty_squares_title)
        numbered = numbering.squares(position) if order is None else order
        return whole_board(self._sprites, panel, numbered, dead).png()

    def own_farmers(
        self, position: Position, players: Sequence[Player], *, chosen: Cell | None = None
    ) -> bytes:
        """The board with the `farmers` of the player to move numbered."""
        panel = score_panel(position, players, self._labels, self._labels.own_farmers_title)
        return own_farmers(self._sprites, panel, chosen).png()

    def chart(
        self,
        position: Position,
        players: Sequence[Player],
        *,
        projected: Sequence[Sequence[int]] = (),
    ) -> bytes:
        """The scores over the turns, with the final scoring as the last step.

        `projected` adds the totals by seat, at the start and after each turn.
        """
        return chart(self._sprites, position, players, self._labels, projected).png()

    def chances(
        self, position: Position, players: Sequence[Player], chances: Sequence[Sequence[float]]
    ) -> bytes:
        """A chart of the chances of winning by seat, at the start and after each turn."""
        return chances_chart(self._sprites, position, players, self._labels, chances).png()

    def comparison(
        self, position: Position, players: Sequence[Player], played: Move, better: Move
    ) -> bytes:
        """Two moves from one position, side by side."""
        return comparison(self._sprites, position, players, self._labels, played, better).png()

    def legend(self, entries: Sequence[LegendEntry]) -> bytes:
        """Pieces and marks with their names. `legend_entries` gives those of a game."""
        return legend(self._sprites, self._labels, entries).png()

    def standings(self, title: str, divisions: Sequence[Division]) -> bytes:
        """One division of a league with its point differences, or several in two columns."""
        return standings(self._sprites, self._labels, title, divisions).png()

    def bracket(self, title: str, rounds: Sequence[BracketRound]) -> bytes:
        """Rounds of a knockout, each with half the matches of the one before. Four fit a phone."""
        return bracket(self._sprites, self._labels, title, rounds).png()

    def animation(self, positions: Sequence[Position], players: Sequence[Player]) -> bytes:
        """A GIF with a frame for each position of a game, given in order."""
        if not positions:
            raise ValueError("an animation needs at least one position")
        return animation(self._sprites, positions, players, self._labels)

    def _legible(self, heading: str | None, players: Sequence[Player]) -> str | None:
        """The heading as the fonts can draw it, with each name as the panel shows it."""
        if heading is None:
            return None
        lettering = self._sprites.lettering
        for player in sorted(players, key=lambda player: -len(player.name)):
            if player.name.strip() and not player.name.isascii():
                heading = heading.replace(player.name, lettering.name(player, self._labels))
        return lettering.legible(heading) or None
