"""The rare things that can be done in a game, behind one button of the turn message."""

from carcassonne_bot.chat.core.controls import Item, button, main_button
from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.core.links import PlayGame, ShowMore, Snooze, my_games_button
from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.help import ShowHelp
from carcassonne_bot.chat.features.inbox import game_state
from carcassonne_bot.chat.features.reminders import Nudge
from carcassonne_bot.chat.features.seats import AskToLeave
from carcassonne_bot.chat.features.votes import ShowMotions
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import facts
from carcassonne_bot.text.locale import Locale


async def show_more(request: Request, control: ShowMore) -> Screen:
    tr, table = request.tr, await request.manager.view(control.game.id)
    table.require_playing()
    state, own = table.state, table.state.seat_of(request.user_id)
    for_anyone = [
        button(tr("Timer"), LookupKey("timer").control(state.id)),
        button(tr("Log"), LookupKey("log").control(state.id)),
        button(tr("Rules"), LookupKey("rules").control(state.id)),
        button(tr("Help"), ShowHelp(state.ref)),
    ]
    if own is None:
        return Screen(tr("You are watching this game."), [for_anyone])
    rare = [
        button(tr("Call a vote"), ShowMotions(state.ref)),
        button(tr("Leave the game"), AskToLeave(state.ref)),
    ]
    rows = [_for_this_turn(tr, table, own), for_anyone, rare]
    title = names.game_title(tr, table.seats, own)
    return Screen(facts(title, game_state(tr, table, request.user_id)), rows)


def _for_this_turn(tr: Locale, table: Table, own: Seat) -> list[Item]:
    game, buttons = table.state.ref, []
    if own is table.current:
        # Play opens a new menu of spots. Discord will not resend a choice made in the old one.
        buttons.append(main_button(tr.context("button", "Play"), PlayGame(game)))
        buttons.append(button(tr("Snooze"), Snooze(game)))
    elif table.current.user_id is not None:
        name = names.short_name(tr, table.current)
        buttons.append(button(tr("Nudge {name}", name=name), Nudge(game)))
    return [*buttons, my_games_button(tr)]


FEATURE = Feature(handlers=[on(ShowMore, show_more)], in_direct_messages=True)
