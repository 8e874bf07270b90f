"""The lobby card, its invitations, and the answers to those who open or join a lobby."""

from collections.abc import Sequence
from typing import assert_never

from carcassonne_bot.chat.core import controls
from carcassonne_bot.chat.core.controls import Item, button, main_button, menu, option
from carcassonne_bot.chat.core.links import ShowSeason
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.lobby.buttons import (
    ChooseColour,
    ChooseComputer,
    InviteGuests,
    Join,
    LeaveLobby,
    OpenSetup,
    Rematch,
    SetFriendly,
    Start,
)
from carcassonne_bot.games.seating import lobbies, lobby_seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import InvitedTo
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names, setup_summary
from carcassonne_bot.text.formatting import facts, relative, sentences
from carcassonne_bot.text.locale import Locale, later
from carcassonne_data import COLOURS, Colour

_STARTS_WHEN_FULL = later("The game starts when every seat is taken.")
_GUESTS_AT_ONCE = 5


def lobby_card(tr: Locale, table: Table, pings: Sequence[UserId] = ()) -> Screen:
    state = table.state
    rules = setup_summary.our_rules(tr, table.setup)
    if state.started_at is not None:
        order = " → ".join(names.who(tr, seat) for seat in table.seats)
        turn_order = tr("Turn order: {players}", players=order)
        return Screen(lines("## " + tr("Carcassonne"), rules, "", turn_order))
    if state.status != "lobby":
        return Screen(tr("This lobby has closed. `/carcassonne start` opens a new one."))
    closes = tr("Closes {when}.", when=relative(state.lapses_at or 0))
    seats_taken = tr("Seats: {taken} of {most}.", taken=len(table.seats), most=state.capacity)
    if state.is_challenge:
        footer = closes
    elif state.seats_wanted is None:
        footer = sentences(seats_taken, closes)
    else:
        footer = sentences(seats_taken, tr(_STARTS_WHEN_FULL), closes)
    text = lines(
        "## " + _title(tr, table),
        _call_to_guests(tr, table, pings),
        rules,
        "",
        [_seat_line(tr, table, seat) for seat in table.seats],
        "-# " + footer,
    )
    rows = _challenge_controls(tr, table) if state.is_challenge else _controls(tr, table)
    pinged = [guest for guest in state.awaited_guests if guest in pings]
    return Screen(text, rows, pings=pinged, lasting=True)


def _title(tr: Locale, table: Table) -> str:
    if not table.state.is_challenge:
        return tr("Carcassonne: who is in?")
    if table.state.rematch_of:
        return tr("Carcassonne: a rematch")
    return tr("Carcassonne: a challenge")


def _call_to_guests(tr: Locale, table: Table, pings: Sequence[UserId]) -> str | None:
    guests = table.state.awaited_guests
    if not guests:
        return None
    named = tr.all_of(_guest(tr, table, guest, pings) for guest in guests)
    if table.state.is_challenge:
        return _challenge(tr, table, named, len(guests))
    return tr.plural(
        "{guests}, you are invited: press **Join**, or **Leave** to decline.",
        "{guests}, you are invited: press **Join**, or **Leave** to decline.",
        len(guests),
        guests=named,
    )


def _challenge(tr: Locale, table: Table, guests: str, count: int) -> str:
    return tr.plural(
        "{guests}, {host} challenges you to a game.",
        "{guests}, {host} challenges you to a game.",
        count,
        guests=guests,
        host=names.who(tr, lobby_seats.host(table)),
    )


def replaced_card(tr: Locale) -> Screen:
    return Screen("-# " + tr("This lobby has a newer card."))


def invitation(
    tr: Locale, table: Table, guests: Sequence[UserId], to: InvitedTo, pings: Sequence[UserId] = ()
) -> Screen:
    named = tr.all_of(_guest(tr, table, guest, pings) for guest in guests)
    match to:
        case "join" if table.state.is_challenge:
            text = _challenge(tr, table, named, len(guests))
        case "join":
            text = tr.plural(
                "{guests}, you are invited to a game of Carcassonne. Press **Join** on its card.",
                "{guests}, you are invited to a game of Carcassonne. Press **Join** on its card.",
                len(guests),
                guests=named,
            )
        case "agree":
            text = tr.plural(
                "{players}, the rules have changed. Read the card, and press **Agree** to stay in.",
                "{players}, the rules have changed. Read the card, and press **Agree** to stay in.",
                len(guests),
                players=named,
            )
        case "be_ready":
            text = tr.plural(
                "{players}, your live game is about to start."
                " Press **Agree** on its card to be in.",
                "{players}, your live game is about to start."
                " Press **Agree** on its card to be in.",
                len(guests),
                players=named,
            )
        case _:
            assert_never(to)
    return Screen(text, [[game_link(tr, table)]], pings=pings, lasting=True)


def game_link(tr: Locale, table: Table) -> Item:
    label = tr("Go to the card") if table.state.status == "lobby" else tr("Go to the game")
    return controls.link(label, names.url(table.state.link))


def next_game_button(tr: Locale, table: Table, rematch_label: str) -> Item:
    """For a game that has ended. A season arranges the next one itself."""
    if table.state.season_id is not None:
        return main_button(tr("My season"), ShowSeason(table.state.season_id))
    return main_button(rematch_label, Rematch(table.state.ref))


def way_there(tr: Locale, table: Table) -> Screen:
    """For someone who asks for a game that they already have."""
    text = tr("Your game is in {channel}.", channel=names.channel(table.state.channel_id))
    return Screen(text, [[game_link(tr, table)]])


def standing_invitation(tr: Locale, table: Table, to: InvitedTo, *, replaced: bool) -> Screen:
    """An invitation that was posted earlier, as it should read now."""
    guests = lobbies.yet_to_answer(table, to)
    if guests and not replaced:
        return invitation(tr, table, guests, to)
    if to == "join":
        return Screen("-# " + tr("People were invited to a game of Carcassonne."))
    return Screen("-# " + tr("The players were asked to agree."))


def opened(
    tr: Locale, table: Table, *, elsewhere: bool, newcomer: bool, made_way: bool = False
) -> Screen:
    """`made_way`: it is in a thread that nobody asked for."""
    state = table.state
    if state.status != "lobby" or state.is_challenge:
        where = tr("Your game is in {channel}.", channel=names.channel(state.channel_id))
    elif elsewhere:
        where = tr("Your lobby is open in {channel}.", channel=names.channel(state.channel_id))
    else:
        where = tr("Your lobby is open.")
    if made_way:
        where = sentences(tr("This channel has a game, so I opened a thread."), where)
    return Screen(
        lines(sentences(where, next_step(tr, table)), quiet_hours_tip(tr) if newcomer else None)
    )


def next_step(tr: Locale, table: Table) -> str:
    if table.state.status != "lobby":
        return tr("Play has started.")
    if table.state.is_challenge:
        return tr("Play starts when your challenge is accepted. **Decline** withdraws it.")
    if table.state.seats_wanted is not None:
        return tr(_STARTS_WHEN_FULL)
    if len(table.seats) > 1:
        return tr("Press **Start** on its card to play.")
    return tr("Press **Start** on its card once a friend has joined, or add a computer.")


def joined(tr: Locale, table: Table, user_id: UserId, *, newcomer: bool) -> Screen:
    text = tr("You are in.")
    if seat := table.state.seat_of(user_id):
        text = sentences(text, tr("Your colour: {colour}.", colour=_colour(tr, seat.colour)))
    return Screen(lines(text, quiet_hours_tip(tr) if newcomer else None))


def quiet_hours_tip(tr: Locale) -> str:
    return tr(
        "🌙 Set quiet hours in `/carcassonne settings`, and my pings and your clock rest too."
    )


def _colour(tr: Locale, colour: Colour) -> str:
    return names.dotted(colour, tr(names.COLOUR_NAMES[colour]))


def _guest(tr: Locale, table: Table, user_id: UserId, pings: Sequence[UserId]) -> str:
    """A mention only where it pings: otherwise phones may show it as an unknown user."""
    if user_id in pings:
        return names.mention(user_id)
    if seat := table.state.seat_of(user_id):
        return names.who(tr, seat)
    return names.escaped(tr, table.state.guest_names.get(user_id, ""))


def _seat_line(tr: Locale, table: Table, seat: Seat) -> str:
    return facts(
        names.who(tr, seat),
        tr.context("of a lobby", "host") if seat.user_id == table.state.host_id else None,
        None if seat.agreed else tr("has yet to agree"),
    )


def _rule_buttons(tr: Locale, table: Table) -> list[Item]:
    game = table.state.ref
    rules = button(tr("Rules"), OpenSetup(game, "rules"))
    if any(seat.computer for seat in table.seats):  # unrated either way
        return [rules]
    if table.setup.friendly:
        return [rules, button(tr("Make it rated"), SetFriendly(game, "off"))]
    return [rules, button(tr("Make it friendly"), SetFriendly(game, "on"))]


def _seat_buttons(tr: Locale, table: Table, join: str, leave: str) -> list[Item]:
    game, revision = table.state.ref, table.state.revision
    buttons = [main_button(join, Join(game, revision)), button(leave, LeaveLobby(game))]
    if not all(seat.agreed for seat in table.seats):
        buttons.insert(0, main_button(tr("Agree"), Join(game, revision, "agree")))
    if table.state.seats_wanted is None:
        start_button = main_button if len(table.seats) > 1 else button
        buttons.append(start_button(tr("Start"), Start(game, revision)))
    elif 1 < len(table.seats) < table.state.seats_wanted:
        buttons.append(button(tr("Start now"), Start(game, revision)))
    return buttons


def _challenge_controls(tr: Locale, table: Table) -> list[list[Item]]:
    accept, decline = tr.context("a challenge", "Accept"), tr.context("a challenge", "Decline")
    return [_seat_buttons(tr, table, accept, decline), _rule_buttons(tr, table)]


def _controls(tr: Locale, table: Table) -> list[list[Item]]:
    game = table.state.ref
    taken = {seat.colour for seat in table.seats if not seat.computer}
    colours = [option(_colour(tr, colour), colour) for colour in COLOURS if colour not in taken]
    computers = [
        option(tr(names.COMPUTER_NAMES[level]), level, label.description)
        for level, label in setup_summary.levels(tr).items()
    ]
    if any(seat.computer for seat in table.seats):
        computers.append(option(tr("Remove a computer player"), "remove"))
    return [
        _seat_buttons(tr, table, tr("Join"), tr("Leave")),
        _rule_buttons(tr, table),
        [menu(tr("Change my colour"), ChooseColour(game), colours)] if colours else [],
        [controls.people_menu(tr("Invite people"), InviteGuests(game), _GUESTS_AT_ONCE)],
        [menu(tr("Add a computer player"), ChooseComputer(game), computers)],
    ]
