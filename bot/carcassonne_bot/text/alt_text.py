"""Alt text: what each picture shows, for those who cannot see it."""

from collections.abc import Sequence

from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import counted
from carcassonne_bot.text.names import plain_name
from carcassonne_bot.text.tiles import claim_name, describe_tile, where_on_tile
from carcassonne_engine import Laid, Position


def scores(seats: Sequence[Seat], points: Sequence[int]) -> str:
    return ", ".join(
        f"{plain_name(s)} ({s.colour}) {n}" for s, n in zip(seats, points, strict=True)
    )


def board(position: Position, seats: Sequence[Seat], spots: int = 0) -> str:
    said = f"The board, with {counted(len(position.board.cells), 'tile')}."
    for discard in position.discarded:
        said += f" Discarded: {describe_tile(discard, position.rules)}."
    if position.tile is None:
        return f"{said} Final scores: {scores(seats, position.totals())}."
    tile = describe_tile(position.tile, position.rules)
    numbered = f" It fits {counted(spots, 'numbered spot')}." if spots else ""
    return (
        f"{said} {plain_name(seats[position.seat])} has this tile: {tile}.{numbered}"
        f" Scores: {scores(seats, position.scores)}. {counted(position.tiles_left, 'tile')} left."
    )


def close_up(laid: Laid, spot: int, letters: dict[int, str]) -> str:
    tile = laid.rotated_tile
    said = describe_tile(laid.tile, laid.position.rules, laid.placement.rotation)
    places = ", ".join(
        f"{letter} {claim_name(tile.segments[index].kind)} ({where_on_tile(tile.segments[index])})"
        for index, letter in letters.items()
    )
    free = f"Places for a figure: {places}." if places else "No figure can go on it."
    return f"Close-up of the tile at spot {spot}: {said}. {free}"


def figures(position: Position) -> str:
    held = counted(len(position.board.occupied_features), "feature")
    return f"The board, with figures on {held}. Each has the letter of its line in the score."


def farms(position: Position, seats: Sequence[Seat], *, totals: bool) -> str:
    said = "The board with each farm striped in the colours of those who hold it."
    if not totals:
        return said
    awards = [award for award in position.final_awards() if award.kind == "field"]
    points = [sum(award.points for award in awards if award.seat == s.seat) for s in seats]
    return f"{said} Points from farms: {scores(seats, points)}."


def chart(position: Position, seats: Sequence[Seat]) -> str:
    turns = counted(len(position.turns), "turn")
    return f"Chart of the scores over {turns}, ending at {scores(seats, position.totals())}."


def own_farmers(count: int) -> str:
    return f"The board with your {counted(count, 'farmer')} numbered, from the top down."
