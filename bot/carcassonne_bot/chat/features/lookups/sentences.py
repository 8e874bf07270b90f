"""What lookups say around their answers."""

from collections.abc import Sequence

from carcassonne_bot.chat.core import clock_status, problems
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameState
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import alt_text, names
from carcassonne_bot.text.formatting import counted, relative
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.tiles import claim_name, figure_name, where_on_board
from carcassonne_engine import Position
from carcassonne_renderer import Part, spots

NO_AIDS = "This game is played without aids, so there are no projections, tile counts or odds."

NO_PROJECTIONS = "-# This game is played without aids: no projections until it is over."
NO_FARM_TOTALS = "-# Stripes show who holds a field. This game has no aids, so no farm totals."
FARM_KEY = "-# Stripes show who holds a field, and ticks the cities that pay."
SHARE_ELSEWHERE = "A game can be shown to the table only in its own channel."
NOTHING_TO_SHARE = "There is nothing to show the table there."
UNKNOWN_QUESTION = (
    "I have no ruling on that, and would rather not guess. Ask in other words, or choose one of"
    " the questions below."
)
STILL_LIVE = "This game is still being played. Its replay is ready as soon as it ends."
NO_RESULT = "This game was abandoned, so it has no replay. `/carcassonne log` has its moves."
NOTHING_FINISHED = "I have no finished game to show you yet. Begin one with `/carcassonne start`."
OLDER_GAMES = "-# For older ones, type a player or a date in `/carcassonne replay game:`."

NINTHS: dict[Part, str] = {
    "north-west": "top left",
    "north": "top",
    "north-east": "top right",
    "west": "left",
    "centre": "middle",
    "east": "right",
    "south-west": "bottom left",
    "south": "bottom",
    "south-east": "bottom right",
}


def which_game(tr: Locale, state: GameState, *, in_its_channel: bool) -> str | None:
    """Nothing for the game that is going on here."""
    game = "This game" if in_its_channel else f"This game, in {names.channel(state)},"
    if state.ended_at is not None:
        how = "ended" if state.status == "finished" else "was abandoned"
        return f"-# {game} {how} {relative(state.ended_at)}."
    return None if in_its_channel else f"-# The game in {names.channel(state)}"


def choose_a_game(tr: Locale, *, own: bool, last: bool) -> str:
    if own:
        return f"Choose one of yours{', or the last one played here' if last else ''}."
    offer = "Look at the last one played here, or begin a new" if last else "Begin"
    return f"You are in no game in this server. {offer} one with `/carcassonne start`."


def not_begun(tr: Locale, table: Table) -> str:
    if not table.state.is_active:
        return "This lobby closed before play began. Open another with `/carcassonne start`."
    return (
        f"This game has not started. Seated so far:"
        f" {names.everyone_of(tr, table.seats) or 'nobody'}."
        f"\nPress **Join** or **Start** on its card: {names.url(table.state.link)}"
    )


def state_of_play(tr: Locale, table: Table) -> str:
    position = table.position
    laid = f"{counted(len(position.board.cells), 'tile')} on the board"
    if not table.state.is_active:
        return f"The game is over, with {laid}."
    due = clock_status.due(tr, table)
    up = f"{names.who(tr, table.current)} is up{f', {due}' if due else ''}."
    said = f"{up} {laid}, {position.tiles_left or 'none'} left to draw."
    stopped = (
        problems.held(tr, table.state.hold)
        if table.state.hold
        else clock_status.why_stopped(tr, table)
    )
    return f"{said}\n{stopped}" if stopped else said


def board_key(tr: Locale, *, spots: bool, dead: bool) -> str:
    keys = [
        *["Numbers: where the tile fits."] * spots,
        "Corners: each player's last tile.",
        *["Crosses: squares that no tile left can fill."] * dead,
    ]
    return f"-# {' '.join(keys)}"


def part_alt(tr: Locale, position: Position, seats: Sequence[Seat], ninth: str) -> str:
    board = position.board
    numbers = [
        str(number)
        for number, cell in enumerate(spots(position), 1)
        if where_on_board(tr, board, cell) == ninth
    ]
    figures = [
        f"{seats[piece.seat].colour} {figure_name(tr, piece.figure)}"
        f" ({claim_name(tr, board.feature(board.feature_under(piece)).kind)})"
        for piece in board.all_pieces()
        if where_on_board(tr, board, piece.cell) == ninth
    ]
    return (
        f"The {ninth} of the board, closer. Spots there: {tr.all_of(numbers) or 'none'}."
        f" Figures there: {tr.all_of(figures) or 'none'}."
    )


def replay_alt(tr: Locale, position: Position, seats: Sequence[Seat]) -> str:
    return (
        f"Animation of the board growing over {counted(len(position.turns), 'move')}."
        f" Final scores: {alt_text.scores(tr, seats, position.totals())}."
    )


def no_such_game(tr: Locale, typed: str) -> str:
    return (
        f"I can't find a finished game for {names.echoed(typed)}. Try a player, a channel or a"
        " date, such as `3 Jan`; or leave `game` out."
    )
