"""Pictures of the board: all of it, or a ninth of it."""

from carcassonne_bot.chat.core import clock_status, pictures
from carcassonne_bot.chat.core.controls import Item, one_of
from carcassonne_bot.chat.core.screen import Picture, lines
from carcassonne_bot.chat.features.lookups.answers import Answer, lookup_button, small
from carcassonne_bot.chat.features.move import menus_of_spots
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import capitalised, sentences
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_bot.text.names import COLOUR_NAMES, who
from carcassonne_bot.text.tiles import claim_name, figure_name, where_on_board
from carcassonne_renderer import Part, spots, spots_in_region

# The name of each ninth, as `where_on_board` gives it, and its title. In reading order.
_PARTS: dict[Part, tuple[Phrase, Phrase]] = {
    "north-west": (later("top left", "place"), later("The top left of the board")),
    "north": (later("top", "place"), later("The top of the board")),
    "north-east": (later("top right", "place"), later("The top right of the board")),
    "west": (later("left", "place"), later("The left of the board")),
    "centre": (later("middle", "place"), later("The middle of the board")),
    "east": (later("right", "place"), later("The right of the board")),
    "south-west": (later("bottom left", "place"), later("The bottom left of the board")),
    "south": (later("bottom", "place"), later("The bottom of the board")),
    "south-east": (later("bottom right", "place"), later("The bottom right of the board")),
}

_MOST_SPOT_MENUS = 2  # the rows that a lookup has left


def board(tr: Locale, table: Table) -> Answer:
    state, position = table.state, table.position
    playing, dead = state.status == "playing", pictures.dead(table, position)
    picture = pictures.with_spots if playing else pictures.board
    legend = sentences(
        tr("Numbers: where the tile fits.") if playing else None,
        tr("A light one touches what its colours hold.")
        if playing and pictures.claimed(table, position)
        else None,
        tr("Corners: each player's last tile."),
        tr("Crosses: squares that no tile left can fill.") if dead else None,
    )
    blocks = [_state_of_play(tr, table), small(legend)]
    return Answer(tr("The board"), blocks, [picture(tr, table, position)])


def zoom(tr: Locale, table: Table, reader: Seat | None, part_name: str) -> Answer:
    position, shown = table.position, one_of(part_name or "centre", _PARTS)
    place, title = map(tr, _PARTS[shown])
    dead = pictures.dead(table, position)
    picture = Picture(
        "part.png",
        sentences(tr("{title}, closer.", title=title), _what_is_in(tr, table, place)),
        lambda draw: draw.region(
            position,
            pictures.players(tr, table),
            shown,
            dead=dead,
            claimed=pictures.claimed(table, position),
        ),
    )
    rows = [_neighbouring_parts(tr, table, shown)]
    if table.state.status == "playing" and reader is table.current:
        in_sight = spots_in_region(position, shown, dead)
        rows += menus_of_spots(tr, table, in_sight)[:_MOST_SPOT_MENUS]
    return Answer(title, [_state_of_play(tr, table)], [picture], rows=rows)


def _neighbouring_parts(tr: Locale, table: Table, shown: Part) -> list[Item]:
    parts, buttons = list(_PARTS), []
    row, column = divmod(parts.index(shown), 3)
    for arrow, across, down in (("←", -1, 0), ("↑", 0, -1), ("↓", 0, 1), ("→", 1, 0)):
        if 0 <= column + across < 3 and 0 <= row + down < 3:
            part = parts[(row + down) * 3 + column + across]
            name, _ = _PARTS[part]
            label = f"{arrow} {capitalised(tr(name))}"
            buttons.append(lookup_button(label, table.state.id, "zoom", part))
    return buttons


def _state_of_play(tr: Locale, table: Table) -> str:
    laid, left = len(table.position.board.cells), table.position.tiles_left
    if not table.state.is_active:
        return tr.plural(
            "The game is over, with {n} tile on the board.",
            "The game is over, with {n} tiles on the board.",
            laid,
        )
    name, due = who(tr, table.current), clock_status.due(tr, table)
    up = tr("{name} is up, {due}.", name=name, due=due) if due else tr("{name} is up.", name=name)
    counts = [
        tr.plural("{n} tile on the board", "{n} tiles on the board", laid),
        tr.plural("{n} left to draw", "{n} left to draw", left)
        if left
        else tr("none left to draw"),
    ]
    return lines(sentences(up, tr.stopped(tr.series(counts))), clock_status.why_stopped(tr, table))


def _what_is_in(tr: Locale, table: Table, place: str) -> str:
    board = table.position.board
    numbers = [
        str(number)
        for number, cell in enumerate(spots(table.position), 1)
        if where_on_board(tr, board, cell) == place
    ]
    figures = [
        tr(
            "{colour}'s {figure} ({feature})",
            colour=tr(COLOUR_NAMES[table.seats[piece.seat].colour]),
            figure=figure_name(tr, piece.figure),
            feature=claim_name(tr, board.feature(board.feature_under(piece)).kind),
        )
        for piece in board.all_pieces()
        if where_on_board(tr, board, piece.cell) == place
    ]
    return sentences(
        tr(
            "Spots there: {numbers}.",
            numbers=tr.all_of(numbers) or tr.context("no spots or squares", "none"),
        ),
        tr(
            "Figures there: {figures}.",
            figures=tr.all_of(figures) or tr.context("no figures", "none"),
        ),
    )
