"""The controls by which a spot is chosen."""

from carcassonne_bot.chat import controls
from carcassonne_bot.chat.controls import Control, Item, main_button, option
from carcassonne_bot.chat.drafts import Draft, Mode, cell_code, placements_at
from carcassonne_bot.chat.wording import tiles
from carcassonne_bot.chat.wording.basics import capitalised
from carcassonne_bot.games.table import Table
from carcassonne_engine import Position
from carcassonne_renderer import spots


def spot_rows(table: Table, position: Position, mode: Mode) -> list[list[Item]]:
    cells, board = spots(position), position.board
    if len(cells) == 1:
        draft = Draft.at(mode, position, cells[0])
        return [[main_button("Place it at spot 1", draft.control("draft", table.row))]]
    options = []
    for number, cell in enumerate(cells, 1):
        about, ways = tiles.describe_square(board, cell), len(placements_at(position, cell))
        about += f" · {ways} rotations" if ways > 1 else ""
        options.append(option(f"Spot {number}", cell_code(cell), capitalised(about)))
    control = Control.of("spot", table.row, mode)
    return controls.long_menu("Choose a spot", "Choose a spot: {first} to {last}", control, options)
