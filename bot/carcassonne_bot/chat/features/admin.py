"""What moderators can do to a server's games."""

from collections.abc import Iterable
from typing import assert_never

import discord
from discord import app_commands

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import MOST_OPTIONS, Control, button, danger_button
from carcassonne_bot.chat.core.feature import Feature, answers, on, suggests, value_of
from carcassonne_bot.chat.core.questions import question_screen
from carcassonne_bot.chat.core.request import Request, place_of
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.core.suggestion_labels import LONGEST_LABEL
from carcassonne_bot.chat.features import lobby
from carcassonne_bot.chat.features.cancel import Cancel
from carcassonne_bot.games import channels, moderation
from carcassonne_bot.games.seating import defaults, seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import notices
from carcassonne_bot.model.errors import CorruptGame
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import NOBODY, ChannelId, GameId, GuildId, UserId
from carcassonne_bot.model.place import Place
from carcassonne_bot.text import names
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import dated, facts, shortened
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.parsing.readings import Ambiguous

_GAME_HELP = "Which game, if it is not the one in this channel"
_LONGEST_CHANNEL_NAME = 30

ModeratorNews = notices.Moved | notices.EndedByModerator


class EndGame(Control, verb="end"):
    game: GameRef


class SetDefaults(Control, verb="set_defaults"):
    """The command's options, kept in a button while its pace is asked about."""

    preset: str
    timer: str
    clock: str


async def _suggest_games(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    """Games on hold come first: they are the ones that need a moderator."""
    request.require_moderator()
    found: list[tuple[str, str]] = []
    tables = await channels.games_in(request.manager, request.guild_id)
    for table in sorted(tables, key=lambda table: table.state.hold is None):
        label = _game_label(request.tr, table, access.channel_name(request, table.state.channel_id))
        matches = typed.casefold() in label.casefold()
        if matches and await access.can_view(request, table.state.place):
            found.append((label, table.state.id))
        if len(found) == MOST_OPTIONS:
            break
    return found


def _game_label(tr: Locale, table: Table, channel_name: str | None) -> str:
    """The id makes each label unique. Of two equal labels, phones always pick the first."""
    where = f"#{channel_name}" if channel_name else tr("Archived or deleted")
    players = tr.series(names.plain_name(tr, seat) for seat in table.seats)
    ending = " · " + facts(tr.day(table.state.created_at), table.state.id)
    beginning = tr.labelled(names.cleaned(where, _LONGEST_CHANNEL_NAME), players)
    return shortened(beginning, LONGEST_LABEL - len(ending)) + ending


@app_commands.command(name="defaults", description="The rules and pace that new games begin with")
@app_commands.describe(preset=lobby.PRESET_HELP, timer=lobby.TIMER_HELP, clock=lobby.CLOCK_HELP)
@app_commands.choices(preset=lobby.PRESETS)
@app_commands.autocomplete(timer=lobby.suggest_timer, clock=lobby.suggest_clock)
@answers
async def set_defaults(
    request: Request, preset: str | None = None, timer: str | None = None, clock: str | None = None
) -> Screen:
    return await choose_defaults(request, SetDefaults(preset or "", timer or "", clock or ""))


async def choose_defaults(request: Request, chosen: SetDefaults) -> Screen:
    request.require_moderator()
    before = await defaults.default_setup(request.manager, request.guild_id)
    preset, timer, clock = chosen.preset or None, chosen.timer or None, chosen.clock or None
    try:
        setup = await lobby.chosen_setup(request.tr, before, preset, timer, clock)
    except Ambiguous as ambiguous:
        return question_screen(
            ambiguous, lambda value: SetDefaults(chosen.preset, *lobby.with_reading(timer, value))
        )
    if setup != before:
        await defaults.set_default_setup(request.manager, request.guild_id, setup)
    return lobby.setup_screen(request.tr, GameRef(), setup, "rules")


@app_commands.command(name="end", description="End a game, without a result")
@app_commands.describe(game=_GAME_HELP)
@app_commands.autocomplete(game=suggests(_suggest_games))
@answers
async def end(request: Request, game: str | None = None) -> Screen:
    game_id = await _chosen_game(request, game)
    tr = request.tr
    question = tr("End this game for everyone? It gets no result, and cannot go on.")
    buttons = [
        danger_button(tr("End it"), EndGame(GameRef(game_id))),
        button(tr.context("a game", "Keep it"), Cancel()),
    ]
    return Screen(lines(question, await _which_game(request, game_id)), [buttons])


async def confirm_end(request: Request, control: EndGame) -> Screen:
    request.require_moderator()
    await moderation.end_game(request.manager, control.game.id)
    text = request.tr("The game is ended, and its channel is free.")
    return Screen(lines(text, await _which_game(request, control.game.id)))


@app_commands.command(name="open-seat", description="Let a substitute take a player's seat")
@app_commands.describe(player="Whose seat to open", game=_GAME_HELP)
@app_commands.autocomplete(game=suggests(_suggest_games))
@answers
async def open_seat(request: Request, player: discord.User, game: str | None = None) -> Screen:
    game_id = await _chosen_game(request, game)
    await request.manager.change(game_id, seats.open_seat_of, UserId(player.id))
    text = request.tr("Their seat is open. Anyone can take it with `/carcassonne join`.")
    return Screen(lines(text, await _which_game(request, game_id)))


@app_commands.command(name="move", description="Move a game to another channel or thread")
@app_commands.describe(to="Where it goes on; this channel if you leave it out", game=_GAME_HELP)
@app_commands.autocomplete(game=suggests(_suggest_games))
@answers
async def move(
    request: Request,
    to: discord.TextChannel | discord.Thread | None = None,
    game: str | None = None,
) -> Screen:
    game_id = await _chosen_game(request, game)
    place, granted = request.place, request.interaction.app_permissions
    if to is not None:
        place, granted = await _destination(request, to)
    await access.require_bot_can_post(request, place, granted)
    await _require_players_can_follow(request, game_id, place)
    table = await moderation.move_game(request.manager, game_id, place)
    text = request.tr(
        "The game goes on in {channel}.", channel=names.channel(table.state.channel_id)
    )
    return Screen(lines(text, await _which_game(request, game_id)))


def moderator_news(tr: Locale, table: Table, notice: ModeratorNews) -> Screen:
    match notice:
        case notices.Moved():
            channel = names.channel(table.state.channel_id)
            return Screen(tr("A moderator has moved this game to {channel}.", channel=channel))
        case notices.EndedByModerator():
            return Screen(tr("A moderator has ended this game. It has no result."))
        case _:
            assert_never(notice)


async def _chosen_game(request: Request, chosen: str | None) -> GameId:
    """Refuses anyone but a moderator who can view it."""
    request.require_moderator()
    if chosen is None:
        return await request.game_here()
    game_id = GameId(value_of(chosen, await _suggest_games(request, chosen)))
    await access.require_can_view(request, game_id)
    return game_id


async def _which_game(request: Request, game_id: GameId) -> str:
    """The small print under an answer."""
    tr = request.tr
    try:
        table = await request.manager.view(game_id)
    except CorruptGame:
        return "-# " + tr("Game `{game}`, frozen", game=game_id)
    return "-# " + tr(
        "{players}, in {channel} since {date} (game `{game}`)",
        players=names.everyone_of(tr, table.seats),
        channel=names.channel(table.state.channel_id),
        date=dated(table.state.created_at),
        game=game_id,
    )


async def _destination(
    request: Request, channel: discord.TextChannel | discord.Thread
) -> tuple[Place, discord.Permissions]:
    """Its place, and what the bot may do there."""
    tr = request.tr
    place = place_of(GuildId(channel.guild.id), ChannelId(channel.id), channel)
    if not await access.can_view(request, place):
        raise Declined(
            tr("Choose a text channel or thread of this server that you and I can both view.")
        )
    return place, channel.permissions_for(channel.guild.me)


async def _require_players_can_follow(request: Request, game_id: GameId, place: Place) -> None:
    tr = request.tr
    table = await request.manager.view(game_id)
    locked_out = [
        seat
        for seat in table.people_seated
        if await request.probe.player_access(place, seat.user_id or NOBODY) == "locked_out"
    ]
    if locked_out:
        problem = tr.plural(
            "{players} cannot view that channel, so the game stays here. Let them in, and retry.",
            "{players} cannot view that channel, so the game stays here. Let them in, and retry.",
            len(locked_out),
            players=names.everyone_of(tr, locked_out),
        )
        raise Declined(problem)


FEATURE = Feature(
    admin_commands=[set_defaults, end, open_seat, move],
    handlers=[on(EndGame, confirm_end), on(SetDefaults, choose_defaults)],
)
