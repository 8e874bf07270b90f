"""The tiles still to come, and which of them fit where. All of it takes aids."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.screen import Picture, lines
from carcassonne_bot.chat.features.lookups import odds, sentences
from carcassonne_bot.chat.features.lookups.context import Choices, LookupContext, LookupResult
from carcassonne_bot.chat.features.move import read_cell
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import capitalised, counted
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who
from carcassonne_bot.text.tiles import describe_square, where_on_board
from carcassonne_engine import Cell, Position
from carcassonne_engine.insights import (
    chance_to_draw,
    dead_squares,
    draws_left,
    fitting_tiles,
    holdings,
)
from carcassonne_engine.notation import cell_to_text
from carcassonne_renderer import spots, spots_then_squares


def _counting(
    answer: Callable[[LookupContext], LookupResult],
) -> Callable[[LookupContext], LookupResult]:
    """Where tiles may not be counted, or none will be drawn, say only what everyone has seen."""

    @wraps(answer)
    def guarded(look: LookupContext) -> LookupResult:
        position = look.table.position
        left = counted(position.tiles_left, "tile")
        if not look.table.state.is_active:
            said = f"The game is over, with {left if position.tiles_left else 'no tile'} undrawn."
        elif not look.aids:
            said = f"{left} left to draw. {sentences.NO_AIDS}"
        elif not position.tiles_left:
            said = f"{who(look.tr, look.table.current)} holds the last tile."
        else:
            return _with_plan_note(look, answer(look))
        return LookupResult("Tiles", [said, *odds.discarded(look.tr, position)])

    return guarded


def _with_plan_note(look: LookupContext, sheet: LookupResult) -> LookupResult:
    """An answer can be shown to everyone, so it never uses the tile that Plan shows the asker."""
    table, reader = look.table, look.reader
    if reader is None or reader is table.current or not table.setup.plans:
        return sheet
    if draws_left(table.position, reader.seat):
        return replace(sheet, blocks=[*sheet.blocks, odds.PLAN_NOT_COUNTED])
    return sheet


@_counting
def unseen(look: LookupContext) -> LookupResult:
    position, reader = look.table.position, look.reader
    share = f", {draws_left(position, reader.seat) or 'none'} of them by you" if reader else ""
    picture = Picture(
        "tiles.png",
        odds.tiles_alt(look.tr, "The unseen tiles", position.unseen().elements(), position.rules),
        lambda draw: draw.tiles(position),
    )
    blocks = [
        f"**{counted(position.tiles_left, 'tile')}** still to be drawn{share}.",
        f"-# {odds.features_to_come(look.tr, position)}",
        *odds.discarded(look.tr, position),
    ]
    buttons = [look.button("What fits where?", "squares"), look.button("In words", "unseen")]
    return LookupResult("Unseen tiles", blocks, [picture], rows=[buttons])


@_counting
def unseen_in_words(look: LookupContext) -> LookupResult:
    position = look.table.position
    tiles = odds.tile_list(look.tr, position.unseen().elements(), position.rules)
    return LookupResult(counted(position.tiles_left, "unseen tile"), tiles)


@_counting
def empty_squares(look: LookupContext) -> LookupResult:
    table, position = look.table, look.table.position
    cells, dead = spots_then_squares(position), dead_squares(position)
    dead_numbers = sorted(cells.index(cell) + 1 for cell in dead)
    picture = Picture(
        "squares.png",
        odds.squares_alt(look.tr, len(cells), dead_numbers),
        lambda draw: draw.empty_squares(
            position, pictures.players(look.tr, table), dead=dead, order=cells
        ),
    )
    blocks = [
        "Choose a square to see the tiles that fit it, and the chance of drawing one.",
        _wanted(look.tr, position, look.reader) if look.reader else None,
        f"No tile left can fill {look.tr.one_of(map(str, dead_numbers))}." if dead else None,
        odds.NUMBERING,
    ]
    return LookupResult("Empty squares", blocks, [picture], choices=[_square_menu(look)])


@_counting
def square(look: LookupContext) -> LookupResult:
    position, cell = look.table.position, read_cell(look.address.detail)
    cells, menu = spots_then_squares(position), _square_menu(look)
    rows = [[look.button("All squares", "squares")]]
    if cell not in cells:
        return LookupResult(
            "That square", [odds.FILLED], rows=rows, choices=[menu], worth_sharing=False
        )
    number, fit = cells.index(cell) + 1, fitting_tiles(position, cell)
    title, place = f"Square {number}", describe_square(look.tr, position.board, cell)
    where = f"-# Where it is: {place}"
    picture = Picture(
        "fitting.png",
        odds.square_alt(look.tr, number, place, fit.elements(), position.rules),
        lambda draw: draw.tiles(position, fitting=fit, square=cell),
    )
    if not fit:
        why = odds.DEAD if cell in dead_squares(position) else "**No unseen tile** may go there."
        return LookupResult(
            title, [why, _in_hand(look, cell), where], [picture], rows=rows, choices=[menu]
        )
    blocks = [
        f"**{fit.total()}** of the {counted(position.tiles_left, 'unseen tile')} would fit."
        " The chance of drawing at least one:",
        *(
            _chance(look.tr, position, seat, cell)
            for seat in look.readers_first()
            if seat.state != "left"
        ),
        _in_hand(look, cell),
        where,
        odds.ASSUMPTIONS,
    ]
    rows[0].append(look.button("In words", "fitting", cell_to_text(cell)))
    return LookupResult(title, blocks, [picture], rows=rows, choices=[menu])


@_counting
def fitting_in_words(look: LookupContext) -> LookupResult:
    position, detail = look.table.position, look.address.detail
    fit = fitting_tiles(position, read_cell(detail))
    rows = [[look.button("The chances", "square", detail)]]
    tiles = odds.tile_list(look.tr, fit.elements(), position.rules)
    return LookupResult(
        capitalised(f"{odds.fitting(look.tr, fit.total())} that square"), tiles, rows=rows
    )


def _square_menu(look: LookupContext) -> Choices:
    position = look.table.position
    options = [
        look.option(
            f"Square {number} · {odds.fitting(look.tr, fitting_tiles(position, cell).total())}",
            "square",
            cell_to_text(cell),
            capitalised(describe_square(look.tr, position.board, cell)),
        )
        for number, cell in enumerate(spots_then_squares(position), 1)
    ]
    return Choices("Choose a square", options)


def _chance(tr: Locale, position: Position, seat: Seat, cell: Cell) -> str:
    chance = odds.percent(chance_to_draw(position, seat.seat, cell))
    return f"{who(tr, seat)}: **{chance}** in {counted(draws_left(position, seat.seat), 'draw')}"


def _in_hand(look: LookupContext, cell: Cell) -> str | None:
    cells = spots(look.table.position)
    if cell not in cells:
        return None
    name, spot = who(look.tr, look.table.current), cells.index(cell) + 1
    return look.tr("The tile that {name} holds fits: spot {spot}.", name=name, spot=spot)


def _wanted(tr: Locale, position: Position, seat: Seat) -> str | None:
    """The squares that a player's features lack, each with their chance of a tile for it."""
    numbers = {cell: number for number, cell in enumerate(spots_then_squares(position), 1)}
    said = []
    for held in holdings(position, seat.seat):
        gaps = [
            f"**{numbers[gap]}** ({odds.percent(chance_to_draw(position, seat.seat, gap))})"
            for gap in sorted(numbers.keys() & set(held.gaps), key=numbers.__getitem__)
        ]
        if gaps and not held.blocked:
            where = where_on_board(tr, position.board, held.cell)
            said.append(f"- {held.kind.title()}, {where}: {', '.join(gaps)}")
    heading = "The squares that you need, with your chance of drawing a tile for each:"
    return lines(heading, said) if said else None
