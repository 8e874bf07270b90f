"""The controls under a close-up: the rotations, the figures, and Confirm."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from discord import ButtonStyle

from carcassonne_bot.chat.core.controls import Control, Item, button, main_button, menu, option
from carcassonne_bot.chat.features.move.drafts import Mode, placements_at
from carcassonne_bot.chat.features.move.figure_text import action_label
from carcassonne_bot.text import tiles
from carcassonne_bot.text.formatting import capitalised, facts
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Action, Deploy, Laid, Move, RecallAbbot, RecallFarmer
from carcassonne_engine.notation import action_to_text

_BUTTONS_IN_A_ROW = 5
_MOST_FIGURE_BUTTONS = 9  # two rows, with No meeple


class CloseUpControls(NamedTuple):
    """Each function is given a move, and returns the control that leads to it.

    Their ids must differ for the same move. Where there are too many figures for buttons,
    `figure` is put on a menu with the present move: `chosen_action` reads either.
    """

    rotate: Callable[[Move], Control]
    figure: Callable[[Move], Control]
    confirm: Callable[[Move], Control]
    beside_confirm: Sequence[Item] = ()
    last_row: Sequence[Item] = ()


def close_up_rows(
    tr: Locale, laid: Laid, action: Action | None, controls: CloseUpControls, mode: Mode
) -> list[list[Item]]:
    confirm = controls.confirm(Move(laid.placement, action))
    confirm_row = [main_button(_confirm_label(tr, laid, action, mode), confirm)]
    if RecallAbbot() in laid.options:
        confirm_row.append(_abbot_button(tr, laid, action, controls))
    return [
        _rotation_row(laid, action, controls),
        *_figure_rows(tr, laid, action, controls),
        [*confirm_row, *controls.beside_confirm],
        list(controls.last_row),
    ]


def _rotation_row(laid: Laid, action: Action | None, controls: CloseUpControls) -> list[Item]:
    ways = placements_at(laid.position, laid.placement.cell)
    if len(ways) == 1:
        return []
    row = []
    for way in ways:
        kept = action if action in laid.position.lay(way).options else None
        control = controls.rotate(Move(way, kept))
        row.append(_choice(f"{way.rotation}°", control, chosen=way == laid.placement))
    return row


def _figure_rows(
    tr: Locale, laid: Laid, action: Action | None, controls: CloseUpControls
) -> list[list[Item]]:
    deploys = [offered for offered in laid.options if isinstance(offered, Deploy)]
    deploys.sort(key=lambda deploy: deploy.segment)
    if len(deploys) > _MOST_FIGURE_BUTTONS:
        control = controls.figure(Move(laid.placement, action))
        return [[_figure_menu(tr, laid, deploys, action, control)]]
    choices: list[Action | None] = [*deploys]
    if isinstance(action, Deploy | RecallFarmer):
        choices.append(None)
    buttons = [
        _choice(
            action_label(tr, laid, choice),
            controls.figure(Move(laid.placement, choice)),
            chosen=choice == action,
        )
        for choice in choices
    ]
    if len(buttons) <= _BUTTONS_IN_A_ROW:
        return [buttons]
    half = ceil(len(buttons) / 2)
    return [buttons[:half], buttons[half:]]


def _choice(label: str, control: Control, *, chosen: bool) -> Item:
    return button(label, control, ButtonStyle.primary if chosen else ButtonStyle.secondary)


def _figure_menu(
    tr: Locale, laid: Laid, deploys: Sequence[Deploy], action: Action | None, control: Control
) -> Item:
    options = [
        option(
            action_label(tr, laid, deploy),
            action_to_text(deploy),
            _describe_place(tr, laid, deploy),
            chosen=deploy == action,
        )
        for deploy in deploys
    ]
    options.append(option(action_label(tr, laid, None), action_to_text(None)))
    return menu(tr("Put down a meeple?"), control, options)


def _describe_place(tr: Locale, laid: Laid, deploy: Deploy) -> str:
    """Such as `Top · 2 tiles, complete: +4 now`."""
    feature_id = laid.features[deploy.segment]
    where = tiles.where_on_tile(tr, laid.rotated_tile.segments[deploy.segment])
    about = capitalised(facts(where, tiles.describe_feature(tr, laid.board, feature_id)))
    awards = laid.resolve(deploy).turn.awards
    points = sum(award.points for award in awards if award.feature == feature_id)
    return tr("{feature}: +{points} now", feature=about, points=points) if points else about


def _confirm_label(tr: Locale, laid: Laid, action: Action | None, mode: Mode) -> str:
    passes = action is None and any(isinstance(offered, Deploy) for offered in laid.options)
    if mode == "plan":
        return tr("Queue this move, no meeple") if passes else tr("Queue this move")
    return tr("Confirm, no meeple") if passes else tr("Confirm")


def _abbot_button(tr: Locale, laid: Laid, action: Action | None, controls: CloseUpControls) -> Item:
    if isinstance(action, RecallAbbot):
        return button(tr("Leave the abbot"), controls.figure(Move(laid.placement)))
    awards = laid.resolve(RecallAbbot()).turn.awards
    points = sum(award.points for award in awards if award.cause == "recalled")
    label = tr("Take the abbot back: +{points}", points=points)
    return button(label, controls.figure(Move(laid.placement, RecallAbbot())))
