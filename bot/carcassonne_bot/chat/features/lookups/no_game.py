"""What a lookup answers where no game is being played: in a lobby, or in an idle channel."""

from collections.abc import Sequence

from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.core.screen import lines
from carcassonne_bot.chat.features.inbox import game_state
from carcassonne_bot.chat.features.lookups.answers import Answer, Menu, lookup_button, lookup_option
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import GameId, UserId
from carcassonne_bot.text import names
from carcassonne_bot.text.locale import Locale


def not_started(tr: Locale, table: Table) -> str:
    if not table.state.is_active:
        return tr("This lobby closed before play began. Open another with `/carcassonne start`.")
    seated = names.everyone_of(tr, table.seats) or tr("nobody")
    return lines(
        tr("This game has not started. Seated so far: {names}.", names=seated),
        tr("Press **Join** or **Start** on its card: {link}", link=names.url(table.state.link)),
    )


def choose_game(
    tr: Locale, key: LookupKey, asker: UserId, own_games: Sequence[Table], last_here: GameId | None
) -> Answer:
    if own_games and last_here:
        advice = tr("Choose one of yours, or the last one played here.")
    elif own_games:
        advice = tr("Choose one of yours.")
    elif last_here:
        advice = tr(
            "You are in no game in this server. Look at the last one played here, or begin a new"
            " one with `/carcassonne start`."
        )
    else:
        advice = tr("You are in no game in this server. Begin one with `/carcassonne start`.")
    games = [
        f"**{number}.** {names.url(table.state.link)} {game_state(tr, table, asker)}"
        for number, table in enumerate(own_games, 1)
    ]
    buttons = []
    if last_here:
        buttons.append(lookup_button(tr("Last game here"), last_here, key.view, key.detail))
    title, menu = tr("No game is being played here"), games_menu(tr, key, own_games)
    return Answer(title, [advice, *games], rows=[buttons], menus=[menu], shareable=False)


def games_menu(tr: Locale, key: LookupKey, own_games: Sequence[Table]) -> Menu:
    """Leads to the same lookup in one of the asker's games."""
    options = []
    for number, table in enumerate(own_games, 1):
        label = tr("Game {number}", number=number)
        players = tr.series(names.plain_name(tr, seat) for seat in table.seats)
        options.append(lookup_option(label, table.state.id, key.view, key.detail, players))
    return Menu(tr("Choose one of your games"), options)
