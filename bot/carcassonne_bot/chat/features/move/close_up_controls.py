"""The three rows under a close-up: where the tile goes, which figure, and Confirm."""

from carcassonne_bot.chat.core.controls import Item, button, main_button, menu, option
from carcassonne_bot.chat.features.move.buttons import (
    ChooseFigure,
    ConfirmMove,
    ShowDraft,
    ShowFarmers,
    ShowHint,
    ShowSpots,
)
from carcassonne_bot.chat.features.move.drafts import Draft, placements_at
from carcassonne_bot.chat.features.move.figure_text import action_label
from carcassonne_bot.games import recaps
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.text import tiles
from carcassonne_bot.text.formatting import capitalised, facts
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Deploy, Laid, Position, RecallAbbot, RecallFarmer
from carcassonne_engine.notation import action_to_text
from carcassonne_renderer import spots


def close_up_rows(tr: Locale, table: Table, laid: Laid, draft: Draft) -> list[list[Item]]:
    game = table.state.ref
    return [
        _placement_row(tr, game, laid.position, draft),
        _figure_row(tr, game, laid, draft),
        _confirm_row(tr, table, laid, draft),
    ]


def _placement_row(tr: Locale, game: GameRef, position: Position, draft: Draft) -> list[Item]:
    row = []
    ways = placements_at(position, draft.placement.cell)
    if len(ways) > 1:
        turned = ways[(ways.index(draft.placement) + 1) % len(ways)]
        action = draft.action if draft.action in position.lay(turned).options else None
        row.append(button(tr("↻ Rotate"), ShowDraft(game, Draft(draft.mode, turned, action))))
    cells = spots(position)
    if len(cells) == 1:
        return row

    def step_to(index: int) -> ShowDraft:
        return ShowDraft(game, Draft.at(draft.mode, position, cells[index]))

    here = cells.index(draft.placement.cell)
    previous, following = (here - 1) % len(cells), (here + 1) % len(cells)
    if previous != following:
        row.append(button(f"◂ {previous + 1}", step_to(previous)))
    row.append(button(f"{following + 1} ▸", step_to(following)))
    row.append(button(tr("All spots"), ShowSpots(game, draft.mode)))
    return row


def _figure_row(tr: Locale, game: GameRef, laid: Laid, draft: Draft) -> list[Item]:
    deploys = [action for action in laid.options if isinstance(action, Deploy)]
    # After a farmer is chosen to come back, "No meeple" is the way to undo that.
    if not deploys and not isinstance(draft.action, RecallFarmer):
        return []
    options = [
        option(
            action_label(tr, laid, deploy),
            action_to_text(deploy),
            _describe_place(tr, laid, deploy),
            chosen=deploy == draft.action,
        )
        for deploy in sorted(deploys, key=lambda deploy: deploy.segment)
    ]
    options.append(option(action_label(tr, laid, None), action_to_text(None)))
    return [menu(tr("Put down a meeple?"), ChooseFigure(game, draft), options)]


def _describe_place(tr: Locale, laid: Laid, deploy: Deploy) -> str:
    """Such as `Top · 2 tiles, complete: +4 now`."""
    feature_id = laid.features[deploy.segment]
    where = tiles.where_on_tile(tr, laid.rotated_tile.segments[deploy.segment])
    about = capitalised(facts(where, tiles.describe_feature(tr, laid.board, feature_id)))
    awards = laid.resolve(deploy).turn.awards
    points = sum(award.points for award in awards if award.feature == feature_id)
    return tr("{feature}: +{points} now", feature=about, points=points) if points else about


def _confirm_row(tr: Locale, table: Table, laid: Laid, draft: Draft) -> list[Item]:
    game = table.state.ref
    row = [main_button(_confirm_label(tr, laid, draft), ConfirmMove(game, draft))]
    if RecallAbbot() in laid.options:
        row.append(_abbot_button(tr, game, laid, draft))
    if any(isinstance(action, RecallFarmer) for action in laid.options):
        row.append(button(tr("Take a farmer back"), ShowFarmers(game, draft)))
    if draft.mode == "move" and recaps.allows_hints(table):
        row.append(button(tr("Hint"), ShowHint(game)))
    return row


def _confirm_label(tr: Locale, laid: Laid, draft: Draft) -> str:
    could_deploy = any(isinstance(action, Deploy) for action in laid.options)
    passes = could_deploy and draft.action is None
    if draft.mode == "plan":
        return tr("Queue this move, no meeple") if passes else tr("Queue this move")
    return tr("Confirm, no meeple") if passes else tr("Confirm")


def _abbot_button(tr: Locale, game: GameRef, laid: Laid, draft: Draft) -> Item:
    if isinstance(draft.action, RecallAbbot):
        return button(tr("Leave the abbot"), ShowDraft(game, draft._replace(action=None)))
    awards = laid.resolve(RecallAbbot()).turn.awards
    points = sum(award.points for award in awards if award.cause == "recalled")
    label = tr("Take the abbot back: +{points}", points=points)
    return button(label, ShowDraft(game, draft._replace(action=RecallAbbot())))
