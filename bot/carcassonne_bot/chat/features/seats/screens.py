"""What is said and offered when someone leaves a game, or a seat is open."""

from collections.abc import Sequence
from typing import Literal, assert_never

from carcassonne_bot.chat.core.controls import (
    Control,
    button,
    danger_button,
    main_button,
    menu,
    option,
)
from carcassonne_bot.chat.core.delivery import Delivery
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.cancel import Cancel
from carcassonne_bot.chat.features.lobby import next_game_button
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.seating import seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.games.turns import AUTO_MOVES_BEFORE_OPENING
from carcassonne_bot.model import notices, refusals
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.notices import SeatOpenCause
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names, setup_summary
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale


class LeaveGame(Control, verb="leave"):
    game: GameRef
    how: Literal["now", "offer"]


class AskToLeave(Control, verb="ask_leave"):
    game: GameRef


class ChooseGameToLeave(Control, verb="leave_which"): ...


class TakeSeat(Control, verb="sit"):
    game: GameRef
    seat: int


class OfferToComputer(Control, verb="seat_computer"):
    game: GameRef
    seat: int


class GiveToComputer(Control, verb="seat_level"):
    game: GameRef
    seat: int


SeatNews = notices.Left | notices.VacantSeatForfeited | notices.SeatTaken | notices.CalledOff


def confirm_leaving(tr: Locale, table: Table, seat: Seat) -> Screen:
    outcomes = {
        "called_off": tr("Not everyone has moved yet, so it is called off, with no result."),
        "ending": tr("The game ends, your figures stay on the board, and you rank last."),
        "playing_on": tr("The others play on, your figures stay on the board, and you rank last."),
    }
    text = sentences(tr("Leave this game?"), outcomes[seats.outcome_of_leaving(table, seat)])
    if table.state.in_season:
        text = sentences(text, tr("In the season, it counts as a loss."))
    buttons = [danger_button(tr("Leave"), LeaveGame(table.state.ref, "now"))]
    if seats.can_offer(table, seat):
        text = sentences(text, tr("Or offer your seat, so that a substitute can play on."))
        buttons.append(danger_button(tr("Offer my seat"), LeaveGame(table.state.ref, "offer")))
    return Screen(text, [[*buttons, button(tr("Stay"), Cancel())]])


def choose_seat(tr: Locale, table: Table, offered: Sequence[Seat]) -> Screen:
    buttons = []
    for seat in offered:
        points = tr.plural("{n} point", "{n} points", table.position.scores[seat.seat])
        label = names.dotted(seat.colour, points)
        buttons.append(button(label, TakeSeat(table.state.ref, seat.seat)))
    return Screen(tr("Which open seat do you take?"), [buttons[:3], buttons[3:]])


def choose_level(tr: Locale, table: Table, seat: int) -> Screen:
    levels = [
        option(label.name, level, label.description)
        for level, label in setup_summary.levels(tr).items()
    ]
    level_menu = menu(tr("Choose a level"), GiveToComputer(table.state.ref, seat), levels)
    return Screen(tr("How well should the computer play?"), [[level_menu]])


async def post_open_seat(delivery: Delivery, notice: notices.SeatOpened) -> Receipt:
    """It pings the seat's player. One who is asleep gets an alert later instead."""
    awake = reminders.awake(delivery.table, [delivery.table.seats[notice.seat].user_id])
    screen = open_seat_notice(delivery.tr, delivery.table, notice, awake)
    if not screen.lasting:  # the seat is no longer open
        return Receipt()

    def effect(table: Table) -> None:
        if not awake:
            table.alert("seat_opened", table.seats[notice.seat])

    return await delivery.send(screen, notice, effect)


def open_seat_notice(
    tr: Locale,
    table: Table,
    notice: notices.SeatOpened,
    pings: Sequence[UserId] = (),
    *,
    replaced: bool = False,
) -> Screen:
    seat = table.seats[notice.seat]
    if replaced or not table.state.is_active or seat.state not in ("open", "vacant"):
        dot = names.DOTS[seat.colour]
        return Screen("-# " + tr("🪑 The {dot} seat was on offer for a while.", dot=dot))
    cause = notice.cause
    if seat.state == "vacant" and cause != "left_server":
        cause = "player"  # whatever opened the seat, its player has since given it up
    why = _why_open(tr, cause, names.addressed(tr, seat, pings))
    offer = tr.plural(
        "Anyone can take the seat, with its {n} point and its figures.",
        "Anyone can take the seat, with its {n} points and its figures.",
        table.position.scores[seat.seat],
    )
    text = sentences("🪑", why, offer)
    if seat.state == "open":
        text = sentences(text, tr("Until then, they get it back with `/carcassonne join`."))
    buttons = [
        main_button(tr("Take the seat"), TakeSeat(table.state.ref, seat.seat)),
        button(tr("Give it to the computer"), OfferToComputer(table.state.ref, seat.seat)),
    ]
    return Screen(text, [buttons], pings=pings, lasting=True)


def _why_open(tr: Locale, cause: SeatOpenCause, player: str) -> str:
    match cause:
        case "player":
            return tr("{player} has left and offers their seat.", player=player)
        case "left_server":
            return tr("{player} is no longer in this server.", player=player)
        case "timeout":
            return tr.plural(
                "{player} has missed {n} turn.",
                "{player} has missed {n} turns in a row.",
                AUTO_MOVES_BEFORE_OPENING,
                player=player,
            )
        case "vote":
            return tr(
                "{player} could not be waited for, and the table has opened their seat.",
                player=player,
            )
        case "moderator":
            return tr("{player} has had their seat opened by a moderator.", player=player)
        case _:
            assert_never(cause)


def seat_news(tr: Locale, table: Table, notice: SeatNews) -> Screen:
    player = names.who(tr, table.seats[notice.seat])
    buttons = []
    if isinstance(notice, notices.CalledOff):
        buttons.append(next_game_button(tr, table, tr("Start again")))
    match notice:
        case notices.Left(withdrawn=True):
            text = tr("{player} is out of the season, and loses this game.", player=player)
        case notices.CalledOff(withdrawn=True):
            text = tr(
                "{player} is out of the season, so this game is called off, unrated.", player=player
            )
        case notices.Left():
            text = tr(
                "{player} has left the game. Their figures stay, and they rank last.", player=player
            )
        case notices.VacantSeatForfeited():
            text = tr(
                "{player} ran out of time and forfeits. Their figures stay on the board.",
                player=player,
            )
        case notices.SeatTaken():
            text = tr("{player} has taken the open seat.", player=player)
        case notices.CalledOff():
            text = tr(
                "{player} left before everyone had moved, so this game is called off, unrated.",
                player=player,
            )
        case _:
            assert_never(notice)
    return Screen(text, [buttons])


def explain_seat_refusal(tr: Locale, refusal: refusals.SeatRefusal) -> str:
    match refusal:
        case refusals.NoOpenSeat():
            return tr(
                "This game has started and has no open seat. You can watch it with"
                " `/carcassonne board`, or begin your own with `/carcassonne start`."
            )
        case refusals.SeatNotOpen():
            return tr("That seat is no longer open.")
        case refusals.SeatAlreadyOpen():
            return tr("That seat is open already. Anyone can take it with `/carcassonne join`.")
        case refusals.PlayedHereBefore():
            return tr("You have had another seat in this game, so you cannot take this one.")
        case refusals.NoSuchPlayer():
            return tr("That person has no seat in this game.")
        case _:
            assert_never(refusal)
