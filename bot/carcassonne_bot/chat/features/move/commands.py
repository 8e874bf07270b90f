"""`/carcassonne move`: a typed move, and the suggestions for its options."""

from collections.abc import Iterable

from discord import app_commands

from carcassonne_bot.chat.core.feature import answers, suggests
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.move import handlers, parsing, repeats, screens
from carcassonne_bot.chat.features.move.drafts import Draft, placements_at
from carcassonne_bot.chat.features.move.figure_text import action_label
from carcassonne_bot.chat.features.move.own_turn import private_board
from carcassonne_bot.games import turns
from carcassonne_bot.games.table import Table
from carcassonne_bot.text import tiles
from carcassonne_bot.text.formatting import facts
from carcassonne_bot.text.parsing.normalising import normalised
from carcassonne_renderer import spots

Suggestions = Iterable[tuple[str, str]]  # each label, and its value


@suggests
async def suggest_spot(request: Request, typed: str) -> Suggestions:
    position = (await _own_turn(request)).position
    choices = (
        (facts(str(number), tiles.describe_square(request.tr, position.board, cell)), str(number))
        for number, cell in enumerate(spots(position), 1)
    )
    return _containing(normalised(typed).removeprefix("spot").strip(), choices)


@suggests
async def suggest_rotation(request: Request, typed: str) -> Suggestions:
    position = (await _own_turn(request)).position
    cell = parsing.parse_spot(request.tr, request.interaction.namespace.spot or "", position)
    choices = []
    for way in placements_at(position, cell):
        about = tiles.describe_tile(request.tr, position.tile or "", position.rules, way.rotation)
        choices.append((facts(f"{way.rotation}°", about), str(way.rotation)))
    return _containing(typed, choices)


@suggests
async def suggest_meeple(request: Request, typed: str) -> Suggestions:
    tr, given = request.tr, request.interaction.namespace
    position = (await _own_turn(request)).position
    ways = parsing.parse_placements(tr, position, given.spot or "", given.rotation)
    laid = position.lay(ways[0])
    # The places for a figure are known only once the rotation is.
    actions = [None, *laid.options] if len(ways) == 1 else [None]
    choices = ((action_label(tr, laid, each), parsing.keywords(laid, each)) for each in actions)
    return _containing(typed, choices)


@app_commands.command(
    name="move", description="Lay your tile: a whole move is played at once, a spot is shown first"
)
@app_commands.describe(
    spot="The number of a spot on the board",
    rotation="0, 90, 180 or 270: degrees clockwise from the tile as it is pictured",
    meeple="Where your meeple goes: city, road, monastery, farm, a letter, or none",
)
@app_commands.autocomplete(spot=suggest_spot, rotation=suggest_rotation, meeple=suggest_meeple)
@answers
async def move(
    request: Request,
    spot: str | None = None,
    rotation: str | None = None,
    meeple: str | None = None,
) -> Screen:
    tr, table = request.tr, await _own_turn(request)
    position = table.position
    if spot is None and len(spots(position)) > 1:
        if rotation is None and meeple is None:
            return private_board(tr, table)
        note = tr(
            "⚠️ Nothing was played: `rotation` and `meeple` need a `spot`. Type the move again with"
            " one, or choose a spot here and set them in the close-up."
        )
        return private_board(tr, table, note=note)
    spot = spot or "1"
    typed = parsing.parse_move(tr, position, table.seats, spot, rotation, meeple)
    draft = Draft("move", *typed.move)
    if not typed.complete:
        return screens.close_up(tr, table, position, draft, note=typed.problem)
    if repeats.is_repeat(tr, table, request.interaction.created_at, spot, rotation, meeple):
        note = tr(
            "⚠️ Your last move was played, and this is the same command again."
            " **You have a new tile**, so look before you confirm."
        )
        return screens.close_up(tr, table, position, draft, note=note)
    return await handlers.play(request, table, typed.move)


async def _own_turn(request: Request) -> Table:
    """The game in this channel. Refused unless it is the asker's turn."""
    table = await request.table_here()
    turns.require_mover(table, request.user_id)
    return table


def _containing(typed: str, choices: Suggestions) -> Suggestions:
    wanted = normalised(typed)
    return [
        (label, value) for label, value in choices if wanted in normalised(label) or wanted in value
    ]
