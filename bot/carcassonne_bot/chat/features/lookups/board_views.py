"""Pictures of the board: all of it, a ninth of it, and its farms."""

from typing import get_args

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.controls import Item, main_button, one_of
from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.core.screen import Picture, lines
from carcassonne_bot.chat.features.lookups import sentences
from carcassonne_bot.chat.features.lookups.context import LookupContext, LookupResult
from carcassonne_bot.chat.features.move import ShowSpots
from carcassonne_bot.text import positions
from carcassonne_bot.text.formatting import capitalised
from carcassonne_bot.text.names import who
from carcassonne_engine.insights import holdings
from carcassonne_renderer import Part

_PARTS: tuple[Part, ...] = get_args(Part)


def board(look: LookupContext) -> LookupResult:
    table, position = look.table, look.table.position
    playing = table.state.status == "playing"
    picture = (
        pictures.with_spots(look.tr, table, position)
        if playing
        else pictures.board(look.tr, table, position)
    )
    buttons = [look.button("Zoom in", "zoom"), look.button("In words", "words")]
    if position.rules.farmers:
        buttons.insert(0, look.button("Farms", "farms"))
    if playing and look.reader is table.current:
        buttons.insert(0, main_button("Make your move", ShowSpots(table.state.ref, "move")))
    key = sentences.board_key(look.tr, spots=playing, dead=bool(pictures.dead(table, position)))
    return LookupResult(
        "The board", [sentences.state_of_play(look.tr, table), key], [picture], rows=[buttons]
    )


def zoom(look: LookupContext) -> LookupResult:
    table, position = look.table, look.table.position
    part = one_of(look.address.detail or "centre", _PARTS)
    picture = Picture(
        "part.png",
        sentences.part_alt(look.tr, position, table.seats, sentences.NINTHS[part]),
        lambda draw: draw.region(
            position, pictures.players(look.tr, table), part, dead=pictures.dead(table, position)
        ),
    )

    def step(to: Part) -> Item:
        label = capitalised(sentences.NINTHS[to])
        if to == part:
            return main_button(label, LookupKey("zoom", to).control(look.game_id))
        return look.button(label, "zoom", to)

    rows = [[step(to) for to in _PARTS[first : first + 3]] for first in (0, 3, 6)]
    title = f"The {sentences.NINTHS[part]} of the board"
    return LookupResult(title, [sentences.state_of_play(look.tr, table)], [picture], rows=rows)


def farms(look: LookupContext) -> LookupResult:
    table, position = look.table, look.table.position
    if not position.rules.farmers:
        return LookupResult("Farms", ["This game is played without farmers."])
    held = {
        seat.seat: [each for each in holdings(position, seat.seat) if each.kind == "field"]
        for seat in table.seats
    }
    blocks = [
        lines(
            positions.farm_total(look.tr, seat, held[seat.seat], position)
            if look.aids
            else f"### {who(look.tr, seat)}",
            [
                positions.farm(look.tr, position, table.seats, seat, f, aids=look.aids)
                for f in held[seat.seat]
            ],
        )
        for seat in look.readers_first()
        if held[seat.seat]
    ]
    key = sentences.FARM_KEY if look.aids else sentences.NO_FARM_TOTALS
    said = [*blocks, key] if blocks else ["Nobody has a farmer on the board."]
    return LookupResult("Farms", said, [pictures.farms(look.tr, table, marked=True)])
