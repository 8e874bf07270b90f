"""What moderators can do to a server's games."""

from collections.abc import Iterable

import discord
from discord import app_commands

from carcassonne_bot.chat import access
from carcassonne_bot.chat.commands import options
from carcassonne_bot.chat.control_types import EndGame
from carcassonne_bot.chat.controls import MOST_OPTIONS
from carcassonne_bot.chat.errors import Declined
from carcassonne_bot.chat.request import (
    Commands,
    Request,
    answers,
    on,
    place_of,
    suggests,
    value_of,
)
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens import seats as screens
from carcassonne_bot.chat.screens.setup_panel import panel
from carcassonne_bot.chat.wording import names, problems
from carcassonne_bot.games import defaults, places, seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.errors import CorruptGame
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import NOBODY, ChannelId, GameId, GuildId, UserId
from carcassonne_bot.model.place import Place

_GAME_HELP = "Which game, if it is not the one in this channel"


async def _games(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    """Held games first: they are the ones that need a moderator."""
    request.require_moderator()
    found: list[tuple[str, str]] = []
    tables = await places.games_in(request.manager, request.guild_id)
    for table in sorted(tables, key=lambda table: table.row.hold is None):
        label = screens.game_label(table, access.channel_name(request, table.row.channel_id))
        if typed.casefold() in label.casefold() and await access.can_view(request, table.row.place):
            found.append((label, table.row.id))
        if len(found) == MOST_OPTIONS:
            break
    return found


@app_commands.command(name="defaults", description="The rules and pace that new games begin with")
@app_commands.describe(
    preset=options.PRESET_HELP, timer=options.TIMER_HELP, clock=options.CLOCK_HELP
)
@app_commands.choices(preset=options.PRESETS)
@app_commands.autocomplete(timer=options.suggest_timer, clock=options.suggest_clock)
@answers
async def set_defaults(
    request: Request, preset: str | None = None, timer: str | None = None, clock: str | None = None
) -> Screen:
    request.require_moderator()
    before = await defaults.default_setup(request.manager, request.guild_id)
    setup = options.chosen_setup(before, preset, timer, clock)
    if setup != before:
        await defaults.set_default_setup(request.manager, request.guild_id, setup)
    return panel(GameRef(), setup, "rules")


@app_commands.command(name="end", description="End a game, without a result")
@app_commands.describe(game=_GAME_HELP)
@app_commands.autocomplete(game=suggests(_games))
@answers
async def end(request: Request, game: str | None = None) -> Screen:
    game_id = await _game(request, game)
    return screens.confirm_ending(game_id, await _if_readable(request, game_id))


@app_commands.command(name="open-seat", description="Let a substitute take a player's seat")
@app_commands.describe(player="Whose seat to open", game=_GAME_HELP)
@app_commands.autocomplete(game=suggests(_games))
@answers
async def open_seat(request: Request, player: discord.User, game: str | None = None) -> Screen:
    game_id = await _game(request, game)
    return screens.seat_opened(
        await request.manager.change(game_id, seats.open_seat_of, UserId(player.id))
    )


@app_commands.command(name="move", description="Move a game to another channel or thread")
@app_commands.describe(to="Where it goes on; this channel if you leave it out", game=_GAME_HELP)
@app_commands.autocomplete(game=suggests(_games))
@answers
async def move(
    request: Request,
    to: discord.TextChannel | discord.Thread | None = None,
    game: str | None = None,
) -> Screen:
    game_id = await _game(request, game)
    place, granted = request.place, request.interaction.app_permissions
    if to is not None:
        place, granted = await _destination(request, to)
    await access.require_room(request, place, granted)
    await _require_players_can_follow(request, game_id, place)
    return screens.moved(await places.move_game(request.manager, game_id, place))


async def confirm_end(request: Request, control: EndGame) -> Screen:
    request.require_moderator()
    await places.end_game(request.manager, control.game.id)
    return screens.ended(control.game.id, await _if_readable(request, control.game.id))


async def _if_readable(request: Request, game_id: GameId) -> Table | None:
    try:
        return await request.manager.view(game_id)
    except CorruptGame:
        return None


async def _require_players_can_follow(request: Request, game_id: GameId, place: Place) -> None:
    table, reach = await request.manager.view(game_id), request.reach
    left_behind = [
        seat
        for seat in table.people_seated
        if await reach.player_access(place, seat.user_id or NOBODY) == "locked_out"
    ]
    if left_behind:
        raise Declined(problems.players_locked_out(names.everyone_of(left_behind)))


async def _game(request: Request, chosen: str | None) -> GameId:
    request.require_moderator()
    if chosen is None:
        return await request.game_here()
    game_id = GameId(value_of(chosen, await _games(request, chosen)))
    await access.require_sight(request, game_id)
    return game_id


async def _destination(
    request: Request, channel: discord.TextChannel | discord.Thread
) -> tuple[Place, discord.Permissions]:
    place = place_of(GuildId(channel.guild.id), ChannelId(channel.id), channel)
    if not await access.can_view(request, place):
        raise Declined(problems.NOT_A_GAME_CHANNEL)
    return place, channel.permissions_for(channel.guild.me)


COMMANDS: Commands = (set_defaults, end, open_seat, move)
HANDLERS = [on(EndGame, confirm_end)]
