"""Leaving a game, open seats, and what moderators are told."""

from collections.abc import Sequence

from carcassonne_bot.chat.control_types import Cancel, EndGame, GiveToComputer, LeaveGame, TakeSeat
from carcassonne_bot.chat.controls import button, danger_button, menu, option
from carcassonne_bot.chat.screen import Screen, lines
from carcassonne_bot.chat.wording import names
from carcassonne_bot.chat.wording import setups as setup_words
from carcassonne_bot.chat.wording.basics import calendar_day, dated
from carcassonne_bot.games import seats as seat_rules
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.model.seat import Seat

LEFT_LOBBY = Screen("You have left the lobby.")
LEFT = Screen("You have left the game.")
STAYED = Screen("Nothing has changed.")
_LEAVING = {
    "called_off": "Not everyone has moved yet, so it is called off, with no result.",
    "ending": "The game ends, your figures stay on the board, and you rank last.",
    "playing_on": "The others play on, your figures stay on the board, and you rank last.",
}
_LONGEST_PLAYERS = 45  # so that a label keeps the id that ends it


def confirm_leaving(table: Table, seat: Seat) -> Screen:
    text = f"Leave this game? {_LEAVING[seat_rules.leaving_brings(table, seat)]}"
    buttons = [danger_button("Leave", LeaveGame(table.row.ref, "now"))]
    if seat_rules.can_offer(table, seat):
        text += " Or offer your seat, so that a substitute can play on."
        buttons.append(danger_button("Offer my seat", LeaveGame(table.row.ref, "offer")))
    return Screen(text, [[*buttons, button("Stay", Cancel())]])


def choose_seat(table: Table, seats: Sequence[Seat]) -> Screen:
    buttons = [
        button(
            f"{names.DOTS[seat.colour]} {table.position.scores[seat.seat]} points",
            TakeSeat(table.row.ref, seat.seat),
        )
        for seat in seats
    ]
    return Screen("Which open seat do you take?", [buttons[:3], buttons[3:]])


def choose_level(table: Table, seat: int) -> Screen:
    levels = [option(key.title(), key, about) for key, about in setup_words.LEVELS.items()]
    control = GiveToComputer(table.row.ref, seat)
    return Screen("How well should the computer play?", [[menu("Choose a level", control, levels)]])


def given_to_computer(seat: Seat) -> Screen:
    return Screen(f"{names.who(seat)} has the seat.")


def confirm_ending(game_id: GameId, table: Table | None) -> Screen:
    buttons = [
        danger_button("End it", EndGame(GameRef(game_id))),
        button("Keep it", Cancel()),
    ]
    question = "End this game for everyone? It gets no result, and cannot go on."
    return Screen(lines(question, _named(game_id, table)), [buttons])


def ended(game_id: GameId, table: Table | None) -> Screen:
    return Screen(lines("The game is ended, and its channel is free.", _named(game_id, table)))


def seat_opened(table: Table) -> Screen:
    text = "Their seat is open. Anyone can take it with `/carcassonne join`."
    return Screen(lines(text, _named(table.row.id, table)))


def moved(table: Table) -> Screen:
    return Screen(
        lines(f"The game goes on in {names.channel(table.row)}.", _named(table.row.id, table))
    )


def game_label(table: Table, channel_name: str | None) -> str:
    """The id keeps labels apart: of two that are equal, phones pick the first."""
    players = ", ".join(map(names.plain_name, table.seats))[:_LONGEST_PLAYERS]
    where = f"#{names.cleaned(channel_name, 24)}" if channel_name else "Archived or deleted"
    return f"{where}: {players} · {calendar_day(table.row.created_at)} · {table.row.id}"


def _named(game_id: GameId, table: Table | None) -> str:
    """A frozen game cannot be read, and has only its id."""
    if table is None:
        return f"-# Game `{game_id}`, frozen"
    row, players = table.row, names.everyone_of(table.seats)
    return f"-# {players}, in {names.channel(row)} since {dated(row.created_at)} (game `{game_id}`)"
