"""Menus for every rule and for the pace: of one lobby, or a server's defaults."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from carcassonne_bot.chat.core.controls import Item, button, menu, option
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.lobby.buttons import ChangeSetup, OpenSetup, Setting, SetupPage
from carcassonne_bot.model import setups
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.setups import Pace, Setup
from carcassonne_bot.text import setup_summary
from carcassonne_bot.text.locale import Locale

K = TypeVar("K", bound=str)


def setup_screen(
    tr: Locale, game: GameRef, setup: Setup, page: SetupPage, objection: str | None = None
) -> Screen:
    heading = "## Rules and pace" if game.id else "## Defaults for new games in this server"
    note = "Changes apply at once. Other players are asked to agree." if game.id else None
    text = lines(
        heading,
        setup_summary.rule_lines(tr, setup),
        setup_summary.pace_lines(tr, setup),
        f"⚠️ {objection}" if objection else note and f"-# {note}",
    )
    return Screen(
        text, _pace_rows(tr, game, setup) if page == "pace" else _rule_rows(tr, game, setup)
    )


def pace_value(pace: Pace) -> str:
    return "-".join(str(part or 0) for part in pace)


def paces_on_offer(setup: Setup) -> list[Pace]:
    common = [*setups.COMMON_LIMITS, *setups.COMMON_CLOCKS, Pace()]
    return list(dict.fromkeys([*common, setups.pace_of(setup)]))


def _rule_rows(tr: Locale, game: GameRef, setup: Setup) -> list[list[Item]]:
    rules = setup.rules
    return [
        _row(
            game, "preset", "Begin from a preset", setup_summary.PRESETS, [setups.preset_of(setup)]
        ),
        _row(
            game,
            "sets",
            "No expansions",
            setup_summary.EXPANSIONS,
            setups.expansions_of(rules),
            many=True,
        ),
        _row(
            game,
            "house",
            "No house rules",
            setup_summary.HOUSE_RULES,
            setups.house_rules_of(rules),
            many=True,
        ),
        _row(game, "farms", "How farms score", setup_summary.FARMS, [rules.farm_scoring])
        if rules.farmers
        else [],
        [button("Timer and options ▸", OpenSetup(game, "pace"))],
    ]


def _pace_rows(tr: Locale, game: GameRef, setup: Setup) -> list[list[Item]]:
    paces = [
        option(setup_summary.pace(tr, pace), pace_value(pace), chosen=pace == setups.pace_of(setup))
        for pace in paces_on_offer(setup)
    ]
    allowed = [name for name in setup_summary.ALLOWANCES if getattr(setup, name)]
    return [
        [menu("Timer", ChangeSetup(game, "pace"), paces)],
        _row(game, "timeout", "When time runs out", setup_summary.TIMEOUTS, [setup.on_timeout]),
        _row(
            game, "allow", "Nothing extra is allowed", setup_summary.ALLOWANCES, allowed, many=True
        ),
        [button("◂ Rules", OpenSetup(game, "rules"))],
    ]


def _row(
    game: GameRef,
    setting: Setting,
    placeholder: str,
    entries: Mapping[K, tuple[str, str]],
    chosen: Collection[str | None],
    *,
    many: bool = False,
) -> list[Item]:
    options = [
        option(name, key, about, chosen=key in chosen) for key, (name, about) in entries.items()
    ]
    return [menu(placeholder, ChangeSetup(game, setting), options, any_number=many)]
