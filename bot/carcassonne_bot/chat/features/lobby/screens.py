"""The lobby card, and what goes with it."""

from collections.abc import Sequence

from carcassonne_bot.chat.core import controls
from carcassonne_bot.chat.core.controls import Item, button, main_button, menu, option
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.lobby.buttons import (
    ChooseColour,
    ChooseComputer,
    InviteGuests,
    Join,
    LeaveLobby,
    OpenSetup,
    Start,
)
from carcassonne_bot.games.seating import lobbies
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import setups
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import InvitedTo
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names, setup_summary
from carcassonne_bot.text.formatting import relative
from carcassonne_bot.text.locale import Locale
from carcassonne_data import COLOURS

WELCOME = "🌙 Set quiet hours in `/carcassonne settings`, and my pings and your clock rest too."


REPLACED_CARD = Screen("-# This lobby has a newer card.")


def lobby_card(tr: Locale, table: Table, pings: Sequence[UserId] = ()) -> Screen:
    state = table.state
    if state.started_at is not None:
        order = " → ".join(names.who(tr, each) for each in table.seats)
        return Screen(
            lines(
                "## Carcassonne",
                setup_summary.our_rules(tr, table.setup),
                "",
                f"Turn order: {order}",
            )
        )
    if state.status != "lobby":
        return Screen("This lobby has closed. `/carcassonne start` opens a new one.")
    guests = [_guest(tr, table, guest, pings) for guest in lobbies.awaited_guests(table)]
    starter = "Only the host can start without the guests." if guests else "Any player can start."
    text = lines(
        "## Carcassonne: who is in?",
        f"{tr.all_of(guests)}, you are invited: press **Join**, or **Leave** to decline."
        if guests
        else None,
        setup_summary.our_rules(tr, table.setup),
        "",
        f"**Seats** ({len(table.seats)} of {setups.most_seats(table.setup)})",
        [_seat_line(tr, table, seat) for seat in table.seats],
        f"-# {starter} The order is random. Closes {relative(state.lapses_at or 0)}.",
    )
    pinged = [guest for guest in lobbies.awaited_guests(table) if guest in pings]
    return Screen(text, _controls(tr, table), pings=pinged, lasting=True)


def invitation(
    tr: Locale, table: Table, guests: Sequence[UserId], to: InvitedTo, pings: Sequence[UserId] = ()
) -> Screen:
    ask = {
        "join": "you are invited to a game of Carcassonne. Press **Join** on its card.",
        "agree": "the rules have changed. Read the card, and press **Agree** to stay in.",
        "be_ready": "your live game is about to start. Press **Agree** on its card to be in.",
    }[to]
    card_link = controls.link("Go to the card", names.url(table.state.link))
    named = tr.all_of(_guest(tr, table, guest, pings) for guest in guests)
    return Screen(f"{named}, {ask}", [[card_link]], pings=pings, lasting=True)


def standing_invitation(tr: Locale, table: Table, to: InvitedTo, *, replaced: bool) -> Screen:
    guests = lobbies.awaited(table, to)
    if guests and not replaced:
        return invitation(tr, table, guests, to)
    if to == "join":
        return Screen("-# People were invited to a game of Carcassonne.")
    return Screen("-# The players were asked to agree.")


def opened(tr: Locale, table: Table, *, elsewhere: bool, newcomer: bool) -> Screen:
    where = f" in {names.channel(table.state)}" if elsewhere else ""
    ready = "Press **Start** on its card" + (
        " to play." if len(table.seats) > 1 else " once a friend has joined, or add a computer."
    )
    return Screen(lines(f"Your lobby is open{where}. {ready}", WELCOME if newcomer else None))


def joined(tr: Locale, table: Table, user_id: UserId, *, newcomer: bool) -> Screen:
    seat = table.state.seat_of(user_id)
    colour = f", as {names.DOTS[seat.colour]} {seat.colour}" if seat else ""
    return Screen(lines(f"You are in{colour}.", WELCOME if newcomer else None))


def thread_name(tr: Locale, host_name: str) -> str:
    name = names.cleaned(host_name)
    return f"Carcassonne with {name}" if name else "Carcassonne"


def _guest(tr: Locale, table: Table, user_id: UserId, pings: Sequence[UserId]) -> str:
    """A mention only where it pings: otherwise phones may show it as an unknown user."""
    if user_id in pings:
        return names.mention(user_id)
    if seat := table.state.seat_of(user_id):
        return names.who(tr, seat)
    return names.escaped(tr, table.state.guest_names.get(user_id, "")) or "A guest"


def _seat_line(tr: Locale, table: Table, seat: Seat) -> str:
    host = " · host" if seat.user_id == table.state.host_id else ""
    return f"{names.who(tr, seat)}{host}{'' if seat.agreed else ' · has yet to agree'}"


def _controls(tr: Locale, table: Table) -> list[list[Item]]:
    state = table.state
    buttons = [
        main_button("Join", Join(state.ref, state.revision)),
        button("Leave", LeaveLobby(state.ref)),
        (main_button if len(table.seats) > 1 else button)(
            "Start", Start(state.ref, state.revision)
        ),
        button("Rules", OpenSetup(state.ref, "rules")),
    ]
    if not all(seat.agreed for seat in table.seats):
        buttons.insert(0, main_button("Agree", Join(state.ref, state.revision, "agree")))
    taken = {seat.colour for seat in table.seats if not seat.computer}
    colours = [
        option(f"{names.DOTS[colour]} {colour.title()}", colour)
        for colour in COLOURS
        if colour not in taken
    ]
    computers = [
        option(f"Computer, {key}", key, about) for key, about in setup_summary.LEVELS.items()
    ]
    if any(seat.computer for seat in table.seats):
        computers.append(option("Remove a computer player", "remove"))
    return [
        buttons,
        [menu("Change my colour", ChooseColour(state.ref), colours)] if colours else [],
        [controls.people_menu("Invite people", InviteGuests(state.ref), 5)],
        [menu("Add a computer player", ChooseComputer(state.ref), computers)],
    ]
