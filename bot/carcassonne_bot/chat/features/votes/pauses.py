"""A game that the table has paused, or that was parked because nobody moved."""

from typing import assert_never

from carcassonne_bot.chat.core.controls import Control, main_button
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.games import votes
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import schedule
from carcassonne_bot.model import notices
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale


class Resume(Control, verb="resume"):
    game: GameRef


async def resume(request: Request, control: Resume) -> Screen:
    table = await request.manager.change(control.game.id, votes.resume, request.user_id)
    channel = names.channel(table.state.channel_id)
    return Screen(request.tr("The game in {channel} is running again.", channel=channel))


def paused_notice(tr: Locale, table: Table, *, replaced: bool = False) -> Screen:
    if replaced or not (table.state.is_active and table.state.paused):
        return Screen("-# " + tr("⏸️ The game was paused for a while."))
    return _offer_to_resume(tr, table, tr("⏸️ The game is paused, and the clock with it."))


def parked_notice(
    tr: Locale, table: Table, notice: notices.Parked, *, replaced: bool = False
) -> Screen:
    if replaced or not (table.state.is_active and table.state.parked):
        return Screen("-# " + tr("💤 The game was parked for a while."))
    match notice.cause:
        case "overdue":
            why = tr(
                "💤 I have parked this game, as this turn is {time} overdue.",
                time=tr.duration(schedule.OVERDUE_BEFORE_PARKING),
            )
        case "unattended":
            why = tr("💤 I have parked this game, as nobody has moved for a whole round.")
        case _:
            assert_never(notice.cause)
    what_next = tr(
        "It waits, without pings. Any player can wake it here, or from `/carcassonne games`."
    )
    return _offer_to_resume(tr, table, sentences(why, what_next))


def _offer_to_resume(tr: Locale, table: Table, text: str) -> Screen:
    return Screen(text, [[main_button(tr("Resume"), Resume(table.state.ref))]], lasting=True)
