"""What moderators, and the tables that they act on, are told."""

from typing import assert_never

from carcassonne_bot.chat.core.controls import Control, button, danger_button
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.cancel import Cancel
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import notices
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import dated
from carcassonne_bot.text.locale import Locale


class EndGame(Control, verb="end"):
    game: GameRef


_LONGEST_PLAYERS = 45  # so that a label keeps the id that ends it


def confirm_ending(tr: Locale, game_id: GameId, table: Table | None) -> Screen:
    buttons = [
        danger_button("End it", EndGame(GameRef(game_id))),
        button("Keep it", Cancel()),
    ]
    question = "End this game for everyone? It gets no result, and cannot go on."
    return Screen(lines(question, _named(tr, game_id, table)), [buttons])


def ended(tr: Locale, game_id: GameId, table: Table | None) -> Screen:
    return Screen(lines("The game is ended, and its channel is free.", _named(tr, game_id, table)))


def seat_opened(tr: Locale, table: Table) -> Screen:
    text = "Their seat is open. Anyone can take it with `/carcassonne join`."
    return Screen(lines(text, _named(tr, table.state.id, table)))


def moved(tr: Locale, table: Table) -> Screen:
    return Screen(
        lines(
            f"The game goes on in {names.channel(table.state)}.", _named(tr, table.state.id, table)
        )
    )


def game_label(tr: Locale, table: Table, channel_name: str | None) -> str:
    """The id keeps labels apart: of two that are equal, phones pick the first."""
    players = ", ".join(names.plain_name(tr, each) for each in table.seats)[:_LONGEST_PLAYERS]
    where = f"#{names.cleaned(channel_name, 24)}" if channel_name else "Archived or deleted"
    return f"{where}: {players} · {tr.day(table.state.created_at)} · {table.state.id}"


def _named(tr: Locale, game_id: GameId, table: Table | None) -> str:
    """A frozen game cannot be read, and has only its id."""
    if table is None:
        return f"-# Game `{game_id}`, frozen"
    state, players = table.state, names.everyone_of(tr, table.seats)
    return (
        f"-# {players}, in {names.channel(state)} since {dated(state.created_at)} "
        f"(game `{game_id}`)"
    )


ModeratorNews = notices.Moved | notices.EndedByModerator


def moderator_news(tr: Locale, table: Table, notice: ModeratorNews) -> Screen:
    match notice:
        case notices.Moved():
            return Screen(f"A moderator has moved this game to {names.channel(table.state)}.")
        case notices.EndedByModerator():
            return Screen("A moderator has ended this game. It has no result.")
        case _:
            assert_never(notice)
