"""A moderator takes a result out of the statistics and ratings."""

from collections.abc import Iterable

from discord import app_commands

from carcassonne_bot.chat.core import access, suggestion_labels
from carcassonne_bot.chat.core.controls import MOST_OPTIONS
from carcassonne_bot.chat.core.feature import answers, suggests
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.results import cards, placings
from carcassonne_bot.chat.features.results.cards import StrikeResult
from carcassonne_bot.games.results import reported_results
from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import ResultId
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.results import Result

_CANDIDATES = 2 * MOST_OPTIONS  # some may be in channels that the moderator cannot view


async def _results(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    request.require_moderator()
    found = await reported_results.search(request.manager, request.guild_id, typed, _CANDIDATES)
    visible = {where: await access.can_view(request, where) for where in {r.where for r in found}}
    return [
        (suggestion_labels.with_id(placings.label(request.tr, r), r.id), r.id)
        for r in found
        if visible[r.where]
    ]


@app_commands.command(name="strike", description="Remove a result, and work the ratings out again")
@app_commands.describe(result="Choose from the list; type names or scores to narrow it")
@app_commands.autocomplete(result=suggests(_results))
@answers
async def strike(request: Request, result: str) -> Screen:
    return cards.confirm_striking(
        request.tr, await _result(request, ResultId(suggestion_labels.id_in(result)))
    )


async def confirm(request: Request, control: StrikeResult) -> Screen:
    result = await _result(request, control.result_id)
    await reported_results.strike(request.manager, request.guild_id, result.id)
    return cards.STRUCK


async def _result(request: Request, result_id: ResultId) -> Result:
    request.require_moderator()
    result = await reported_results.require_counted(request.manager, request.guild_id, result_id)
    if not await access.can_view(request, result.where):
        raise Refused(refusals.UnknownResult())
    return result
