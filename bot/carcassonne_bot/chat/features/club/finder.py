"""Find me a game: saying what one would like to play, and waiting for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from carcassonne_bot.chat.core.club_delivery import ClubDelivery
from carcassonne_bot.chat.core.controls import (
    Control,
    Item,
    button,
    integer,
    main_button,
    menu,
    one_of,
    option,
)
from carcassonne_bot.chat.core.delivery import Postponed
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.links import my_games_button
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features import lobby
from carcassonne_bot.chat.features.club.venue import NewTable, venue_for
from carcassonne_bot.games import people
from carcassonne_bot.games.club import finder
from carcassonne_bot.games.seating import defaults
from carcassonne_bot.games.timing.running_time import reachable_at
from carcassonne_bot.model import notices, refusals, setups
from carcassonne_bot.model.club import QueueEntry
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.setups import Pace, Preset, Setup
from carcassonne_bot.text import names, setup_summary
from carcassonne_bot.text.formatting import relative, sentences
from carcassonne_bot.text.locale import Locale

# Few, since only people who choose the same one can meet.
_MOVE_LIMITS = (DAY, 3 * DAY, 12 * HOUR, 2 * MINUTE)
_USUAL = "usual"  # the server's default
_MOST_WISHES_SHOWN = 4


class Wish(NamedTuple):
    """What someone would like to play. None stands for the server's default."""

    preset: Preset | None = None
    move_limit: int | None = None
    players: int = 2

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> Wish:
        if len(arguments) != len(cls._fields):
            raise BadControl
        preset, limit, players = arguments
        return Wish(
            None if preset == _USUAL else one_of(preset, setups.PRESETS),
            None if limit == _USUAL else integer(one_of(limit, map(str, _MOVE_LIMITS))),
            integer(one_of(players, "23456")),
        )

    def to_arguments(self) -> Sequence[str]:
        return [str(part or _USUAL) for part in self]

    def setup(self, usual: Setup) -> Setup:
        """A preset for two players has a pace of its own."""
        setup = setups.with_preset(usual, self.preset) if self.preset else usual
        if self.move_limit is None or setup.two_players:
            return setup
        return setups.with_pace(setup, Pace(self.move_limit))


class OpenFinder(Control, verb="finder"): ...


class ChangeWish(Control, verb="wish"):
    part: Literal["preset", "move_limit", "players"]
    wish: Wish


class JoinQueue(Control, verb="queue"):
    wish: Wish


class LeaveQueue(Control, verb="unqueue"): ...


async def open_finder(request: Request, _: OpenFinder) -> Screen:
    """It begins on what others are waiting for, since that makes a game soonest."""
    if own := await _own_entry(request):
        return await _waiting_screen(request, own)
    others = await _others(request, await venue_for(request))
    usual = await defaults.default_setup(request.manager, request.guild_id)
    slow = (entry for entry in others if not setups.is_realtime(entry.setup))
    wish = next(filter(None, (_wish_of(entry, usual) for entry in slow)), Wish())
    return await _wish_screen(request, wish)


async def change_wish(request: Request, control: ChangeWish) -> Screen:
    arguments = list(control.wish.to_arguments())
    arguments[Wish._fields.index(control.part)] = request.value
    return await _wish_screen(request, Wish.from_arguments(arguments))


async def join_queue(request: Request, control: JoinQueue) -> Screen:
    tr, manager, venue = request.tr, request.manager, await venue_for(request)
    setup = control.wish.setup(await defaults.default_setup(manager, request.guild_id))
    request.charge("thread")
    players = await finder.join(manager, request.member, venue, setup, control.wish.players)
    tip = lobby.quiet_hours_tip(tr) if await people.welcome(manager, request.user_id) else None
    if own := await _own_entry(request):
        waiting = await _waiting_screen(request, own)
        return replace(waiting, text=lines(waiting.text, tip))
    others = [names.escaped(tr, name) for user_id, name in players if user_id != request.user_id]
    text = tr(
        "🎲 You have a game with {players}. Its thread is opening in {channel}.",
        players=tr.all_of(others),
        channel=names.channel(venue.channel_id),
    )
    return Screen(lines(text, tip), [[my_games_button(tr)]])


async def leave_queue(request: Request, _: LeaveQueue) -> Screen:
    tr = request.tr
    if await finder.withdraw(request.manager, request.guild_id, request.user_id):
        return Screen(tr("You are no longer waiting for a game."), [[_find_again(tr)]])
    text = tr("You were no longer waiting: your game was found, or the wait ran out.")
    return Screen(text, [[my_games_button(tr), _find_again(tr)]])


async def post_lapse(delivery: ClubDelivery, notice: notices.QueueLapsed) -> None:
    tr, manager, (user_id,) = delivery.tr, delivery.manager, notice.guests
    now = manager.uptime.now()
    if (awake_at := reachable_at(await people.settings(manager, user_id), now)) > now:
        raise Postponed(awake_at)
    text = tr(
        "{player}, I could not start a game for you, and have stopped looking.",
        player=names.mention(user_id),
    )
    await delivery.sender.send(Screen(text, [[_find_again(tr)]], pings=[user_id]))


def explain_queue_refusal(tr: Locale, refusal: refusals.QueueFull) -> str:
    return tr(
        "{most} people are waiting here already, which is my limit. Open a table instead.",
        most=refusal.most,
    )


async def _wish_screen(request: Request, wish: Wish) -> Screen:
    tr = request.tr
    usual = await defaults.default_setup(request.manager, request.guild_id)
    setup = wish.setup(usual)
    wish = wish._replace(players=min(wish.players, setups.most_seats(setup)))
    others = await _others(request, await venue_for(request))
    wanted = Counter(setup_summary.in_brief(tr, entry.setup, entry.players) for entry in others)
    text = lines(
        "## " + tr("Find me a game"),
        _beyond_the_menus(tr, setup),
        tr("It starts as soon as I find you opponents."),
        (
            "-# "
            + tr.plural("{n} is waiting for: {game}", "{n} are waiting for: {game}", n, game=game)
            for game, n in wanted.most_common(_MOST_WISHES_SHOWN)
        ),
    )
    menus = [_preset_menu(tr, wish, usual)]
    if not setup.two_players:
        menus += [_pace_menu(tr, wish, usual), _players_menu(tr, wish, setup)]
    find = main_button(tr("Find it"), JoinQueue(wish))
    return Screen(text, [*([each] for each in menus), [find]])


def _beyond_the_menus(tr: Locale, setup: Setup) -> list[str]:
    """The rules and the pace, unless the menus say all there is to say."""
    is_plain = setup == setups.with_pace(Setup(), setups.pace_of(setup))
    if is_plain and not setups.is_realtime(setup):
        return []
    return setup_summary.our_rules(tr, setup)


def _preset_menu(tr: Locale, wish: Wish, usual: Setup) -> Item:
    chosen, usual_preset = wish.preset or _USUAL, setups.preset_of(usual)
    labels: dict[str, setup_summary.Label] = {}
    if usual_preset is None:
        labels[_USUAL] = setup_summary.Label(tr("Our own rules"), "")
    for preset, label in setup_summary.presets(tr).items():
        labels[_USUAL if preset == usual_preset else preset] = label
    options = [
        option(name, value, description or None, chosen=value == chosen)
        for value, (name, description) in labels.items()
    ]
    return menu(tr("Rules"), ChangeWish("preset", wish), options)


def _pace_menu(tr: Locale, wish: Wish, usual: Setup) -> Item:
    usual_pace = setups.pace_of(wish._replace(move_limit=None).setup(usual))
    paces = {_USUAL: usual_pace} | {
        str(limit): Pace(limit) for limit in _MOVE_LIMITS if Pace(limit) != usual_pace
    }
    chosen = setups.pace_of(wish.setup(usual))
    options = [
        option(setup_summary.pace(tr, pace), value, chosen=pace == chosen)
        for value, pace in paces.items()
    ]
    return menu(tr("Pace"), ChangeWish("move_limit", wish), options)


def _players_menu(tr: Locale, wish: Wish, setup: Setup) -> Item:
    options = [
        option(tr.plural("{n} player", "{n} players", n), n, chosen=n == wish.players)
        for n in range(2, setups.most_seats(setup) + 1)
    ]
    return menu(tr("Players"), ChangeWish("players", wish), options)


async def _waiting_screen(request: Request, entry: QueueEntry) -> Screen:
    tr, held = request.tr, None
    person = await people.settings(request.manager, request.user_id)
    if finder.is_held(entry, person, request.manager.uptime.now()):
        held = tr("You are away, so I will not start one until you are back.")
    text = lines(
        "## " + tr("I am looking for your game"),
        setup_summary.in_brief(tr, entry.setup, entry.players),
        sentences(
            held or tr("I will ping you when it starts."),
            tr("If I find none, I stop looking {when}.", when=relative(entry.lapses_at)),
        ),
    )
    buttons = [
        main_button(tr("Play the computer meanwhile"), NewTable("easy")),
        button(tr("Stop looking"), LeaveQueue()),
    ]
    return Screen(text, [buttons])


def _find_again(tr: Locale) -> Item:
    return button(tr("Find me a game"), OpenFinder())


def _wish_of(entry: QueueEntry, usual: Setup) -> Wish | None:
    """None if the server's default has changed since."""
    wishes = (
        Wish(preset, limit, entry.players)
        for preset in (None, *setups.PRESETS)
        for limit in (None, *_MOVE_LIMITS)
    )
    return next((wish for wish in wishes if wish.setup(usual) == entry.setup), None)


async def _own_entry(request: Request) -> QueueEntry | None:
    entries = await finder.waiting_in(request.manager, request.guild_id)
    return next((entry for entry in entries if entry.member.user_id == request.user_id), None)


async def _others(request: Request, venue: Place) -> list[QueueEntry]:
    entries = await finder.ready_in(request.manager, request.guild_id)
    return [e for e in entries if e.venue == venue and e.member.user_id != request.user_id]
