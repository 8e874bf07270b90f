"""The panel of rules and pace: a lobby's, for its host, or a server's defaults, for moderators."""

from dataclasses import replace
from typing import Any

from carcassonne_bot.chat.controls import Control, one_of
from carcassonne_bot.chat.errors import BadControl
from carcassonne_bot.chat.request import Handler, Request
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens.setup_panel import pace_value, paces_on_offer, panel
from carcassonne_bot.chat.wording import setups as words
from carcassonne_bot.chat.wording.refusals import explain
from carcassonne_bot.games import defaults, lobbies
from carcassonne_bot.model import setups
from carcassonne_bot.model.game import GameRow
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.setups import Setup

_ON_PACE_PAGE = ("pace", "timeout", "allow")


async def open_panel(request: Request, control: Control) -> Screen:
    return panel(*await _subject(request, control), control.argument(0))


async def change(request: Request, control: Control) -> Screen:
    """A change that makes no sense leaves the menus as they were, with the reason."""
    game, before = await _subject(request, control)
    setting = control.argument(0)
    page = "pace" if setting in _ON_PACE_PAGE else "rules"
    after = _changed(before, setting, request)
    try:
        if game is None:
            await defaults.set_default_setup(request.manager, request.guild_id, after)
        else:
            await request.manager.change(game.id, lobbies.change_setup, request.user_id, after)
    except Refused as refusal:
        return panel(game, before, page, explain(refusal.reason))
    return panel(game, after, page)


async def _subject(request: Request, control: Control) -> tuple[GameRow | None, Setup]:
    if not control.game_id:
        request.require_moderator()
        return None, await defaults.default_setup(request.manager, request.guild_id)
    table = await request.manager.view(control.game_id)
    lobbies.require_host(table, request.user_id)
    return table.row, table.setup


def _changed(setup: Setup, setting: str, request: Request) -> Setup:
    match setting:
        case "preset":
            return setups.with_preset(setup, one_of(request.value, setups.PRESETS))
        case "sets":
            return replace(setup, rules=setups.with_expansions(setup.rules, request.values))
        case "house":
            return replace(setup, rules=setups.with_house_rules(setup.rules, request.values))
        case "farms":
            scoring = one_of(request.value, words.FARMS)
            return replace(setup, rules=replace(setup.rules, farm_scoring=scoring))
        case "pace":
            paces = {pace_value(pace): pace for pace in paces_on_offer(setup)}
            return setups.with_pace(setup, paces[one_of(request.value, paces)])
        case "timeout":
            return replace(setup, on_timeout=one_of(request.value, words.TIMEOUTS))
        case "allow":
            allowed: dict[str, Any] = {name: name in request.values for name in words.ALLOWANCES}
            return replace(setup, **allowed)
    raise BadControl


HANDLERS = {"setup": Handler(open_panel), "set": Handler(change)}
