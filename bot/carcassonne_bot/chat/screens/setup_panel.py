"""Menus for every rule and for the pace: of one lobby, or a server's defaults."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from carcassonne_bot.chat.control_types import ChangeSetup, OpenSetup, Setting, SetupPage
from carcassonne_bot.chat.controls import Item, button, menu, option
from carcassonne_bot.chat.screen import Screen, lines
from carcassonne_bot.chat.wording import setups as words
from carcassonne_bot.model import setups
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.setups import Pace, Setup

K = TypeVar("K", bound=str)


def panel(game: GameRef, setup: Setup, page: SetupPage, objection: str | None = None) -> Screen:
    heading = "## Rules and pace" if game.id else "## Defaults for new games in this server"
    note = "Changes apply at once. Other players are asked to agree." if game.id else None
    text = lines(
        heading,
        words.rule_lines(setup),
        words.pace_lines(setup),
        f"⚠️ {objection}" if objection else note and f"-# {note}",
    )
    return Screen(text, _pace_rows(game, setup) if page == "pace" else _rule_rows(game, setup))


def pace_value(pace: Pace) -> str:
    return "-".join(str(part or 0) for part in pace)


def paces_on_offer(setup: Setup) -> list[Pace]:
    common = [*setups.COMMON_LIMITS, *setups.COMMON_CLOCKS, Pace()]
    return list(dict.fromkeys([*common, setups.pace_of(setup)]))


def _rule_rows(game: GameRef, setup: Setup) -> list[list[Item]]:
    rules = setup.rules
    return [
        _row(game, "preset", "Begin from a preset", words.PRESETS, [setups.preset_of(setup)]),
        _row(
            game, "sets", "No expansions", words.EXPANSIONS, setups.expansions_of(rules), many=True
        ),
        _row(
            game,
            "house",
            "No house rules",
            words.HOUSE_RULES,
            setups.house_rules_of(rules),
            many=True,
        ),
        _row(game, "farms", "How farms score", words.FARMS, [rules.farm_scoring])
        if rules.farmers
        else [],
        [button("Timer and options ▸", OpenSetup(game, "pace"))],
    ]


def _pace_rows(game: GameRef, setup: Setup) -> list[list[Item]]:
    paces = [
        option(words.pace(pace), pace_value(pace), chosen=pace == setups.pace_of(setup))
        for pace in paces_on_offer(setup)
    ]
    allowed = [name for name in words.ALLOWANCES if getattr(setup, name)]
    return [
        [menu("Timer", ChangeSetup(game, "pace"), paces)],
        _row(game, "timeout", "When time runs out", words.TIMEOUTS, [setup.on_timeout]),
        _row(game, "allow", "Nothing extra is allowed", words.ALLOWANCES, allowed, many=True),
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
