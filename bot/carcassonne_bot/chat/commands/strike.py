"""A moderator takes a result out of the statistics and ratings."""

from collections.abc import Iterable

from discord import app_commands

from carcassonne_bot.chat import access, labels
from carcassonne_bot.chat.control_types import StrikeResult
from carcassonne_bot.chat.controls import MOST_OPTIONS
from carcassonne_bot.chat.request import Commands, Request, answers, on, suggests
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens import scoresheets as screens
from carcassonne_bot.chat.wording import results as words
from carcassonne_bot.games import scoresheets
from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import ResultId
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.results import Result

_CANDIDATES = 2 * MOST_OPTIONS  # some may be in channels that the moderator cannot view


async def _results(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    request.require_moderator()
    found = await scoresheets.search(request.manager, request.guild_id, typed, _CANDIDATES)
    visible = {where: await access.can_view(request, where) for where in {r.where for r in found}}
    return [(labels.with_id(words.label(r), r.id), r.id) for r in found if visible[r.where]]


@app_commands.command(name="strike", description="Remove a result, and work the ratings out again")
@app_commands.describe(result="Choose from the list; type names or scores to narrow it")
@app_commands.autocomplete(result=suggests(_results))
@answers
async def strike(request: Request, result: str) -> Screen:
    return screens.confirm_striking(await _result(request, ResultId(labels.id_in(result))))


async def confirm(request: Request, control: StrikeResult) -> Screen:
    result = await _result(request, control.result_id)
    await scoresheets.strike(request.manager, request.guild_id, result.id)
    return screens.STRUCK


async def _result(request: Request, result_id: ResultId) -> Result:
    request.require_moderator()
    result = await scoresheets.counted(request.manager, request.guild_id, result_id)
    if not await access.can_view(request, result.where):
        raise Refused(refusals.UnknownResult())
    return result


COMMANDS: Commands = (strike,)
HANDLERS = [on(StrikeResult, confirm)]
