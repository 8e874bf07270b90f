"""The board in words: enough to choose a move without seeing a picture."""

from carcassonne_bot.chat.core.controls import button
from carcassonne_bot.chat.core.screen import lines
from carcassonne_bot.chat.features.lookups import descriptions
from carcassonne_bot.chat.features.lookups.context import Choices, LookupContext, LookupResult
from carcassonne_bot.chat.features.move import Draft, ShowDraft, placements_at, read_cell
from carcassonne_bot.text import positions
from carcassonne_engine import Cell, Laid, Position
from carcassonne_engine.notation import cell_to_text
from carcassonne_renderer import spots


def overview(look: LookupContext) -> LookupResult:
    position, seats, cells = look.table.position, look.table.seats, _spots(look)
    reader, board = look.reader, position.board
    ways = [_ways(position, cell) for cell in cells]
    own_first = sorted(
        board.occupied_features,
        key=lambda held: all(seats[p.seat] is not reader for p in board.pieces_on(held)),
    )
    blocks = [
        descriptions.opening(look.tr, position, seats, len(cells)),
        f"You are {reader.colour}. {positions.in_hand(look.tr, position, reader.seat)}."
        if reader and cells
        else None,
        descriptions.shortlist(look.tr, ways, look.table.current) if cells else None,
        descriptions.GRID,
        "### Where the tile fits" if cells else None,
        *(descriptions.spot(look.tr, number, each, seats) for number, each in enumerate(ways, 1)),
        "### Who holds what" if own_first else None,
        *(descriptions.held_feature(look.tr, board, held, seats, cells) for held in own_first),
    ]
    rows = [[look.button("Every tile in words", "map")]]
    return LookupResult("The board in words", blocks, rows=rows, choices=[_spot_menu(look)])


def spot(look: LookupContext) -> LookupResult:
    table, position, cells = look.table, look.table.position, _spots(look)
    cell = read_cell(look.address.detail)
    if cell not in cells:
        gone = "The game has moved on, and the present tile does not fit there."
        return LookupResult("That spot", [gone], choices=[_spot_menu(look)], worth_sharing=False)
    number, ways = cells.index(cell) + 1, _ways(position, cell)
    blocks = [lines(descriptions.rotation(look.tr, way, table.seats)) for way in ways]
    buttons = []
    if look.reader is table.current:
        typed = f"spot:{number} rotation:{ways[0].placement.rotation} meeple:none"
        blocks.append(
            f"Press a rotation to choose a figure and confirm. Or type `/carcassonne move {typed}`,"
            " with a letter in place of none to put a meeple down."
        )
        buttons = [
            button(f"Rotation {p.rotation}", ShowDraft(table.state.ref, Draft("move", p)))
            for p in placements_at(position, cell)
        ]
    title = f"Spot {number}, {descriptions.coordinates(look.tr, cell)}"
    return LookupResult(title, blocks, rows=[buttons], choices=[_spot_menu(look)])


def every_tile(look: LookupContext) -> LookupResult:
    position = look.table.position
    cells = sorted(position.board.cells, key=lambda cell: cell[::-1])
    tiles = [descriptions.laid_tile(look.tr, position, cell, look.table.seats) for cell in cells]
    order = "Row by row from the top, counted from the start tile. Edges not named are field."
    return LookupResult("Every tile in words", [order, *tiles])


def _spots(look: LookupContext) -> tuple[Cell, ...]:
    return spots(look.table.position) if look.table.state.is_active else ()


def _ways(position: Position, cell: Cell) -> list[Laid]:
    return [position.lay(placement) for placement in placements_at(position, cell)]


def _spot_menu(look: LookupContext) -> Choices:
    options = [
        look.option(
            f"Spot {number}", "spot", cell_to_text(cell), descriptions.coordinates(look.tr, cell)
        )
        for number, cell in enumerate(_spots(look), 1)
    ]
    return Choices("Describe a spot", options)
