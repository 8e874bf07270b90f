"""What moderators can do to a server's games."""

from collections.abc import Iterable

import discord
from discord import app_commands

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import MOST_OPTIONS
from carcassonne_bot.chat.core.feature import answers, suggests, value_of
from carcassonne_bot.chat.core.request import Request, place_of
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features import lobby
from carcassonne_bot.chat.features.admin import screens
from carcassonne_bot.chat.features.admin.screens import EndGame
from carcassonne_bot.chat.features.lobby import setup_screen
from carcassonne_bot.games import channels, moderation
from carcassonne_bot.games.seating import defaults, seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.errors import CorruptGame
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import NOBODY, ChannelId, GameId, GuildId, UserId
from carcassonne_bot.model.place import Place
from carcassonne_bot.text import names
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale

NOT_A_GAME_CHANNEL = "Choose a text channel or thread of this server that you and I can both view."


def players_locked_out(tr: Locale, players: str) -> str:
    return f"{players} cannot view that channel, so the game stays here. Let them in, and retry."


_GAME_HELP = "Which game, if it is not the one in this channel"


async def _games(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    """Held games first: they are the ones that need a moderator."""
    request.require_moderator()
    found: list[tuple[str, str]] = []
    tables = await channels.games_in(request.manager, request.guild_id)
    for table in sorted(tables, key=lambda table: table.state.hold is None):
        label = screens.game_label(
            request.tr, table, access.channel_name(request, table.state.channel_id)
        )
        if typed.casefold() in label.casefold() and await access.can_view(
            request, table.state.place
        ):
            found.append((label, table.state.id))
        if len(found) == MOST_OPTIONS:
            break
    return found


@app_commands.command(name="defaults", description="The rules and pace that new games begin with")
@app_commands.describe(preset=lobby.PRESET_HELP, timer=lobby.TIMER_HELP, clock=lobby.CLOCK_HELP)
@app_commands.choices(preset=lobby.PRESETS)
@app_commands.autocomplete(timer=lobby.suggest_timer, clock=lobby.suggest_clock)
@answers
async def set_defaults(
    request: Request, preset: str | None = None, timer: str | None = None, clock: str | None = None
) -> Screen:
    request.require_moderator()
    before = await defaults.default_setup(request.manager, request.guild_id)
    setup = lobby.chosen_setup(request.tr, before, preset, timer, clock)
    if setup != before:
        await defaults.set_default_setup(request.manager, request.guild_id, setup)
    return setup_screen(request.tr, GameRef(), setup, "rules")


@app_commands.command(name="end", description="End a game, without a result")
@app_commands.describe(game=_GAME_HELP)
@app_commands.autocomplete(game=suggests(_games))
@answers
async def end(request: Request, game: str | None = None) -> Screen:
    game_id = await _game(request, game)
    return screens.confirm_ending(request.tr, game_id, await _if_readable(request, game_id))


@app_commands.command(name="open-seat", description="Let a substitute take a player's seat")
@app_commands.describe(player="Whose seat to open", game=_GAME_HELP)
@app_commands.autocomplete(game=suggests(_games))
@answers
async def open_seat(request: Request, player: discord.User, game: str | None = None) -> Screen:
    game_id = await _game(request, game)
    return screens.seat_opened(
        request.tr, await request.manager.change(game_id, seats.open_seat_of, UserId(player.id))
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
    await access.require_bot_can_post(request, place, granted)
    await _require_players_can_follow(request, game_id, place)
    return screens.moved(request.tr, await moderation.move_game(request.manager, game_id, place))


async def confirm_end(request: Request, control: EndGame) -> Screen:
    request.require_moderator()
    await moderation.end_game(request.manager, control.game.id)
    return screens.ended(request.tr, control.game.id, await _if_readable(request, control.game.id))


async def _if_readable(request: Request, game_id: GameId) -> Table | None:
    try:
        return await request.manager.view(game_id)
    except CorruptGame:
        return None


async def _require_players_can_follow(request: Request, game_id: GameId, place: Place) -> None:
    table, probe = await request.manager.view(game_id), request.probe
    left_behind = [
        seat
        for seat in table.people_seated
        if await probe.player_access(place, seat.user_id or NOBODY) == "locked_out"
    ]
    if left_behind:
        raise Declined(players_locked_out(request.tr, names.everyone_of(request.tr, left_behind)))


async def _game(request: Request, chosen: str | None) -> GameId:
    request.require_moderator()
    if chosen is None:
        return await request.game_here()
    game_id = GameId(value_of(chosen, await _games(request, chosen)))
    await access.require_can_view(request, game_id)
    return game_id


async def _destination(
    request: Request, channel: discord.TextChannel | discord.Thread
) -> tuple[Place, discord.Permissions]:
    place = place_of(GuildId(channel.guild.id), ChannelId(channel.id), channel)
    if not await access.can_view(request, place):
        raise Declined(NOT_A_GAME_CHANNEL)
    return place, channel.permissions_for(channel.guild.me)
