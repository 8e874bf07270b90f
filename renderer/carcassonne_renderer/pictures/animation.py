"""A whole game as a GIF, written a frame at a time so that only two are ever in memory."""

from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from carcassonne_engine import Position
from carcassonne_renderer import palette
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.pictures.board import draw_play, score_panel
from carcassonne_renderer.pictures.layout import lay_out_board
from carcassonne_renderer.pictures.panel import Panel
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import Sprites

_LONGEST_SIDE = 1280
_TURN_MS, _SCORING_MS, _LAST_MS = 350, 800, 5000
_UNCHANGED = palette.SIZE
_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"


def animation(
    sprites: Sprites, positions: Sequence[Position], players: Sequence[Player], labels: Labels
) -> bytes:
    # Pillow's `save_all` would hold every frame until the end.
    parts: list[bytes] = []
    previous = None
    for frame, duration in _frames(sprites, positions, players, labels):
        if previous is None:
            parts += GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0]
        parts += GifImagePlugin.getdata(
            _changes(previous, frame) if previous else frame,
            duration=duration,
            transparency=_UNCHANGED,
            disposal=_KEEP_PREVIOUS_FRAME,
        )
        previous = frame
    return b"".join([*parts, _TRAILER])


def _frames(
    sprites: Sprites, positions: Sequence[Position], players: Sequence[Player], labels: Labels
) -> Iterator[tuple[Image.Image, int]]:
    last = positions[-1]
    for position in positions:
        turns = position.turns
        if position.over:
            panel = score_panel(position, players, labels, None)
        else:
            scores = [str(score) for score in position.scores]
            title = labels.turn_of(len(turns), len(last.turns))
            panel = Panel(
                position,
                players,
                labels,
                title,
                "",
                scores,
                highlighted=[t.seat for t in turns[-1:]],
            )
        layout = lay_out_board(sprites, panel, last.board.cells, _LONGEST_SIDE)
        draw_play(layout, position, players)
        duration = _SCORING_MS if turns and turns[-1].awards else _TURN_MS
        frame = sprites.palette.image(layout.view.canvas.bitmap())
        yield frame, _LAST_MS if position is last else duration


def _changes(previous: Image.Image, frame: Image.Image) -> Image.Image:
    before, after = (Image.frombytes("L", frame.size, f.tobytes()) for f in (previous, frame))
    changes = frame.copy()
    changes.paste(_UNCHANGED, mask=ImageChops.difference(before, after).point([255] + [0] * 255))
    return changes
