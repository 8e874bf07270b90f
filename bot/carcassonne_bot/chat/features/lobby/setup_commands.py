"""The panel of rules and pace: a lobby's, for its host, or a server's defaults, for moderators."""

from dataclasses import replace
from typing import Any

from carcassonne_bot.chat.core.controls import one_of
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.lobby.buttons import ChangeSetup, OpenSetup, Setting, SetupPage
from carcassonne_bot.chat.features.lobby.setup_panel import pace_value, paces_on_offer, setup_screen
from carcassonne_bot.games.seating import defaults, lobbies
from carcassonne_bot.model import setups
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text import setup_summary

_ON_PACE_PAGE = ("pace", "timeout", "allow")


async def open_panel(request: Request, control: OpenSetup) -> Screen:
    return setup_screen(request.tr, *await _subject(request, control), control.page)


async def change(request: Request, control: ChangeSetup) -> Screen:
    """A change that makes no sense leaves the menus as they were, with the reason."""
    game, before = await _subject(request, control)
    setting = control.setting
    page: SetupPage = "pace" if setting in _ON_PACE_PAGE else "rules"
    after = _changed(before, setting, request)
    try:
        if not game.id:
            await defaults.set_default_setup(request.manager, request.guild_id, after)
        else:
            await request.manager.change(game.id, lobbies.change_setup, request.user_id, after)
    except Refused as refusal:
        return setup_screen(
            request.tr, game, before, page, request.services.explain(request.tr, refusal.reason)
        )
    return setup_screen(request.tr, game, after, page)


async def _subject(request: Request, control: OpenSetup | ChangeSetup) -> tuple[GameRef, Setup]:
    if not control.game.id:
        request.require_moderator()
        return GameRef(), await defaults.default_setup(request.manager, request.guild_id)
    table = await request.manager.view(control.game.id)
    lobbies.require_host(table, request.user_id)
    return table.state.ref, table.setup


def _changed(setup: Setup, setting: Setting, request: Request) -> Setup:
    match setting:
        case "preset":
            return setups.with_preset(setup, one_of(request.value, setups.PRESETS))
        case "sets":
            return replace(setup, rules=setups.with_expansions(setup.rules, request.values))
        case "house":
            return replace(setup, rules=setups.with_house_rules(setup.rules, request.values))
        case "farms":
            scoring = one_of(request.value, setup_summary.FARMS)
            return replace(setup, rules=replace(setup.rules, farm_scoring=scoring))
        case "pace":
            paces = {pace_value(pace): pace for pace in paces_on_offer(setup)}
            return setups.with_pace(setup, paces[one_of(request.value, paces)])
        case "timeout":
            return replace(setup, on_timeout=one_of(request.value, setup_summary.TIMEOUTS))
        case "allow":
            allowed: dict[str, Any] = {
                name: name in request.values for name in setup_summary.ALLOWANCES
            }
            return replace(setup, **allowed)
