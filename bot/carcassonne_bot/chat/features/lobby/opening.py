"""The ways to open a game: the command, a challenge, a rematch, and buttons elsewhere."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import Control, one_of
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.questions import question_screen
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features import tips
from carcassonne_bot.chat.features.lobby import options, presses, screens, threads
from carcassonne_bot.chat.features.lobby.buttons import PlayComputer, Rematch
from carcassonne_bot.chat.features.lobby.explanations import BOT_INVITED
from carcassonne_bot.games import people
from carcassonne_bot.games.seating import defaults, lobbies, rematches
from carcassonne_bot.games.seating.lobbies import FixedSeats
from carcassonne_bot.model.ids import GameId, UserId
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text import names
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.parsing.readings import Ambiguous
from carcassonne_data import Colour
from carcassonne_engine.computer import LEVELS, Level

_IN_THREAD: dict[str, threads.InThread] = {"y": "always", "": "if_busy", "n": "never"}
_YES_OR_NO: dict[bool | None, Literal["y", "n", ""]] = {True: "y", None: "", False: "n"}
_SEATS = range(2, 7)
# Held from looking for a game's rematch until it is open, which may take a new thread.
_rematching = WeakValueDictionary[GameId, asyncio.Lock]()

User = discord.User | discord.Member


class StartOptions(Control, verb="new"):
    """The command's options, kept in a button while its pace is asked about. 0 or "" is none."""

    against: int
    players: int
    invite: int
    computer: str
    preset: str
    colour: str
    thread: Literal["y", "n", ""]
    friendly: int
    timer: str = ""
    clock: str = ""


@app_commands.command(name="start", description="Open a game in this channel")
@app_commands.describe(
    against="Someone to challenge; the game starts when they accept",
    players="How many seats; the game starts when they are taken",
    invite="Someone to invite; the card lets you invite more",
    computer="Add a computer player, to play at once",
    preset=options.PRESET_HELP,
    timer=options.TIMER_HELP,
    clock=options.CLOCK_HELP,
    colour="The colour of your meeples",
    thread="Play in a new thread; left out, only if this channel has a game",
    friendly="A friendly game: unrated, with hints for all",
)
@app_commands.choices(computer=options.LEVELS, preset=options.PRESETS, colour=options.COLOURS)
@app_commands.autocomplete(timer=options.suggest_timer, clock=options.suggest_clock)
@answers
async def start(
    request: Request,
    against: discord.User | None = None,
    players: app_commands.Range[int, 2, 6] | None = None,
    invite: discord.User | None = None,
    computer: str | None = None,
    preset: str | None = None,
    timer: str | None = None,
    clock: str | None = None,
    colour: str | None = None,
    thread: bool | None = None,
    friendly: bool = False,
) -> Screen:
    chosen = StartOptions(
        against.id if against else 0,
        players or 0,
        invite.id if invite else 0,
        computer or "",
        preset or "",
        colour or "",
        _YES_OR_NO[thread],
        int(friendly),
        timer or "",
        clock or "",
    )
    return await _start(request, chosen, against, invite)


async def start_with(request: Request, chosen: StartOptions) -> Screen:
    guild = request.interaction.guild
    if guild is None or (chosen.players and chosen.players not in _SEATS):
        raise BadControl
    against = await guild.fetch_member(chosen.against) if chosen.against else None
    invite = await guild.fetch_member(chosen.invite) if chosen.invite else None
    return await _start(request, chosen, against, invite)


async def _start(
    request: Request, chosen: StartOptions, against: User | None, invite: User | None
) -> Screen:
    tr, players = request.tr, chosen.players
    base = await defaults.default_setup(request.manager, request.guild_id)
    timer, clock = chosen.timer or None, chosen.clock or None

    def with_pace(value: str) -> StartOptions:
        new_timer, new_clock = options.with_reading(timer, value)
        return replace(chosen, timer=new_timer, clock=new_clock)

    try:
        setup = await options.chosen_setup(tr, base, chosen.preset or None, timer, clock)
    except Ambiguous as ambiguous:
        return question_screen(ambiguous, with_pace)
    setup = replace(setup, friendly=bool(chosen.friendly))
    invited = [await _opponent(request, against)] if against else []
    if invite is not None and invite not in (against, request.interaction.user):
        invited.append(_guest(request, invite))
    computers = [one_of(chosen.computer, LEVELS)] if chosen.computer else []
    named = 1 + len(invited) + len(computers)
    if players and players < named:
        raise Declined(tr("With you, that is {named} players. Raise `players`.", named=named))
    fixed = None
    if against or players:
        wanted = players or named
        fixed = FixedSeats(wanted, invite_only=against is not None and wanted == named)
    try:
        return await _open(
            request,
            setup,
            invited=invited,
            computers=computers,
            fixed=fixed,
            colour=options.colour_of(chosen.colour or None),
            thread=_IN_THREAD[chosen.thread],
        )
    except threads.NoThread as reason:
        advice = tr("Leave out `thread` to play right here.")
        raise Declined(sentences(str(reason), advice)) from None


async def challenge(request: Request, user: discord.User) -> Screen:
    invited = [await _opponent(request, user)]
    setup = await defaults.default_setup(request.manager, request.guild_id)
    return await _open(request, setup, invited=invited, fixed=FixedSeats(2, invite_only=True))


async def new_table(request: Request, venue: Place, computer: Level | None = None) -> Screen:
    """With the server's defaults, in a new thread. Against a computer it starts at once."""
    setup = await defaults.default_setup(request.manager, request.guild_id)
    if computer is None:
        return await _open(request, setup, thread=venue)
    return await _open(request, setup, computers=[computer], fixed=FixedSeats(2), thread=venue)


async def play_computer(request: Request, control: PlayComputer) -> Screen:
    """It starts at once. The button ends the lessons, so they are not offered again."""
    setup = await defaults.default_setup(request.manager, request.guild_id)
    opened = await _open(request, setup, computers=[control.level], fixed=FixedSeats(2))
    return replace(opened, rows=[])


async def rematch(request: Request, control: Rematch) -> Screen:
    """The first press challenges the others, and theirs accept."""
    async with _rematching.setdefault(control.game.id, asyncio.Lock()):
        return await _rematch(request, control.game.id)


async def _rematch(request: Request, game_id: GameId) -> Screen:
    ended = await request.manager.view(game_id)
    own = rematches.own_seat(ended, request.user_id)
    if table := await rematches.under_way(request.manager, ended, request.user_id):
        await access.require_can_view(request, table.state.id)
        if table.state.revision > 0:  # the rules have changed, so they must read its card
            return screens.way_there(request.tr, table)
        return await presses.join_from_elsewhere(request, table, revision=0)
    guests = rematches.guests(ended, request.user_id)
    invited = [guest for guest in guests if await _can_see_channel(request, guest)]
    opened = await _open(
        request,
        ended.setup,
        invited=invited,
        computers=rematches.computers(ended),
        fixed=rematches.fixed_seats(ended, request.user_id, invited),
        colour=own.colour,
    )
    left_out = [_cannot_see(request, guest) for guest in guests if guest not in invited]
    return replace(opened, text=lines(left_out, opened.text))


async def _open(
    request: Request,
    setup: Setup,
    *,
    invited: Sequence[Member] = (),
    computers: Sequence[Level] = (),
    fixed: FixedSeats | None = None,
    colour: Colour | None = None,
    thread: threads.InThread = "if_busy",
) -> Screen:
    tr, manager = request.tr, request.manager
    await lobbies.check_opening(manager, request.guild_id, request.user_id, setup, fixed)
    request.charge("invitation", len(invited))
    players = [member.name for member in (request.member, *invited)]
    public = (await request.in_public()).tr
    players += [public(names.COMPUTER_NAMES[level]) for level in computers]
    place, thread_name = await threads.place_for(request, players, thread)
    table = await lobbies.open_lobby(
        manager,
        place,
        request.member,
        setup,
        colour=colour,
        invited=invited,
        computers=computers,
        fixed=fixed,
        thread_name=thread_name,
    )
    elsewhere = thread_name is not None
    opened = screens.opened(
        tr,
        table,
        elsewhere=elsewhere,
        made_way=elsewhere and thread == "if_busy",
        newcomer=await people.welcome(manager, request.user_id),
    )
    return replace(opened, rows=[await tips.offer_of_lessons(request)])


def _guest(request: Request, user: User) -> Member:
    if user.bot:
        raise Declined(request.tr(BOT_INVITED))
    return Member(UserId(user.id), user.display_name)


async def _opponent(request: Request, user: User) -> Member:
    if user.id == request.user_id:
        raise Declined(
            request.tr(
                "You cannot challenge yourself. To play alone, use `/carcassonne start` with"
                " the `computer` option."
            )
        )
    guest = _guest(request, user)
    if not await _can_see_channel(request, guest):
        raise Declined(_cannot_see(request, guest))
    return guest


async def _can_see_channel(request: Request, guest: Member) -> bool:
    return await request.probe.player_access(request.place, guest.user_id) == "can_view"


def _cannot_see(request: Request, guest: Member) -> str:
    return request.tr(
        "{name} cannot see this channel, so I cannot challenge them here.",
        name=names.escaped(request.tr, guest.name),
    )
