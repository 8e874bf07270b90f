"""The three parts of a typed move. Whatever autocomplete shows can be typed as it stands."""

import re
from collections.abc import Iterable
from typing import NamedTuple, get_args

from carcassonne_bot.chat.features.move import notes
from carcassonne_bot.chat.features.move.drafts import placements_at
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.illegal_moves import explain_illegal_move
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import echoed
from carcassonne_bot.text.parsing.normalising import normalised
from carcassonne_data import load_tiles
from carcassonne_engine import (
    Action,
    Cell,
    Deploy,
    Figure,
    IllegalMove,
    Laid,
    Move,
    Placement,
    Position,
    RecallAbbot,
    RecallFarmer,
    refusals,
)
from carcassonne_renderer import farmers, letters, spots


def unknown_spot(tr: Locale, typed: str, spots: int) -> str:
    choice = "only spot 1" if spots == 1 else f"spots 1 to {spots}"
    return f"There is no spot {echoed(typed)}. This tile fits {choice}, as numbered on the board."


def unknown_rotation(tr: Locale, typed: str) -> str:
    return (
        f"I can't read {echoed(typed)} as a rotation. Give 0, 90, 180 or 270: degrees clockwise"
        " from the tile as it is pictured."
    )


def rotation_does_not_fit(tr: Locale, reason: str, spot: int, rotations: Iterable[int]) -> str:
    fitting = tr.one_of(f"`{rotation}`" for rotation in rotations)
    return f"{reason} At spot {spot} it fits with rotation {fitting}."


def unknown_figure(tr: Locale, typed: str, labels: Iterable[str], why: str | None) -> str:
    choices = tr.one_of([*(f"`{label}`" for label in labels), "`none`"])
    return f"{echoed(typed)} is not on offer there. Choose {choices}." + (f"\n{why}" if why else "")


def ambiguous_figure(tr: Locale, typed: str, labels: Iterable[str]) -> str:
    choices = tr.one_of(f"`{label}`" for label in labels)
    return f"{echoed(typed)} could be {choices}. Give one, or leave `meeple` out to see them."


_NAMED_ROTATIONS = {"none": 0, "right": 90, "half": 180, "left": 270}
_NOTHING = frozenset({"none", "no", "no meeple", "nothing", "pass", "skip", "-"})
_FILLERS = frozenset({"meeple", "on", "in", "the", "my", "an", "put", "place", "take"})
_SYNONYMS = {
    "field": "farm",
    "farmer": "farm",
    "cloister": "monastery",
    "monk": "monastery",
    "knight": "city",
    "large": "big",
    "recall": "back",
}


class TypedMove(NamedTuple):
    move: Move
    complete: bool  # whether nothing is left to choose
    problem: str | None = None  # why the figure that was asked for is not in the move


def parse_move(
    tr: Locale,
    position: Position,
    seats: list[Seat],
    spot: str,
    rotation: str | None,
    meeple: str | None,
) -> TypedMove:
    """Where several rotations fit and none is given, the first that allows the figure."""
    ways = parse_placements(tr, position, spot, rotation)
    if meeple is None:
        return TypedMove(Move(ways[0]), rotation is not None and not position.lay(ways[0]).options)
    problems = []
    for way in ways:
        try:
            action = parse_figure(tr, meeple, position.lay(way), seats)
        except Declined as problem:
            problems.append(problem)
        else:
            return TypedMove(Move(way, action), complete=len(ways) == 1)
    if len(ways) == 1:
        raise problems[0]
    return TypedMove(Move(ways[0]), complete=False, problem=str(problems[0]))


def parse_placements(
    tr: Locale, position: Position, spot: str, rotation: str | None
) -> list[Placement]:
    """The one that was typed, or without a rotation all that fit the spot."""
    cell = parse_spot(tr, spot, position)
    if rotation is None:
        return placements_at(position, cell)
    return [parse_rotation(tr, rotation, position, cell)]


def parse_spot(tr: Locale, typed: str, position: Position) -> Cell:
    cells = spots(position)
    number = re.fullmatch(r"(?:spot)? ?#? ?([0-9]+)\.?", _before_detail(typed))
    if number is None or not 1 <= int(number[1]) <= len(cells):
        raise Declined(unknown_spot(tr, typed, len(cells)))
    return cells[int(number[1]) - 1]


def parse_rotation(tr: Locale, typed: str, position: Position, cell: Cell) -> Placement:
    """A rotation that looks the same as a listed one is that one."""
    text = _before_detail(typed)
    number = re.fullmatch(r"(-?[0-9]+) ?(?:°|deg|degrees)?", text)
    degrees = int(number[1]) if number else _NAMED_ROTATIONS.get(text)
    if degrees is None or degrees % 90:
        raise Declined(unknown_rotation(tr, typed))
    placement = Placement(*cell, degrees % 360)
    try:
        tile = position.lay(placement).tile
    except IllegalMove as refusal:
        spot = spots(position).index(cell) + 1
        fitting = [way.rotation for way in placements_at(position, cell)]
        reason = explain_illegal_move(tr, refusal)
        raise Declined(rotation_does_not_fit(tr, reason, spot, fitting)) from None
    return placement._replace(rotation=degrees % (90 * len(load_tiles()[tile].rotations)))


def parse_figure(tr: Locale, typed: str, laid: Laid, seats: list[Seat]) -> Action | None:
    """By letter, by kind, or both; with the figure's name unless it is a plain meeple."""
    if normalised(typed) in _NOTHING:
        return None
    labels, wanted, said = labelled_actions(tr, laid), _words(typed), normalised(typed).split()
    if "take" in said and ("farmer" in said or "abbot" in said):
        wanted.add("back")
    fitting = [action for action, label in labels.items() if wanted and wanted <= _words(label)]
    # Nobody means the big meeple or the abbot, or to take a figure back, without saying so.
    matches = [action for action in fitting if _is_named(action, wanted)]
    if not matches and "meeple" not in said:
        matches = [action for action in fitting if _is_on_a_garden(laid, action)]
    if matches and "take" in said and "back" not in wanted:  # to claim a farm, or to leave one?
        matches += [action for action in fitting if isinstance(action, RecallFarmer)]
    if not matches:
        why = _why_not(tr, laid, wanted) or notes.not_on_offer(tr, laid, seats)
        raise Declined(unknown_figure(tr, typed, labels.values(), why))
    if len({_target(laid, action) for action in matches}) > 1:
        raise Declined(ambiguous_figure(tr, typed, (labels[action] for action in matches)))
    return matches[0]


def labelled_actions(tr: Locale, laid: Laid) -> dict[Action, str]:
    lettered, cells = letters(laid), farmers(laid.position)
    return {
        action: f"Take farmer {cells.index(action.cell) + 1} back"
        if isinstance(action, RecallFarmer)
        else notes.action_label(tr, laid, lettered, action)
        for action in laid.options
    }


def _why_not(tr: Locale, laid: Laid, wanted: set[str]) -> str | None:
    """What the rules say against a figure of an expansion that was asked for."""
    figure = next((f for f in get_args(Figure) if f.removesuffix("_meeple") in wanted), None)
    if figure is None:
        return None
    refusal: IllegalMove = refusals.ActionNotOffered(Deploy(figure, 0))
    if figure not in laid.position.supply:
        refusal = refusals.NoSuchFigure(figure)
    elif "back" in wanted:
        refusal = refusals.ActionNotOffered(RecallAbbot())
    elif not laid.in_hand(figure):
        refusal = refusals.NoFigureLeft(figure)
    elif figure == "big_meeple":
        return None  # it goes wherever a meeple does
    return explain_illegal_move(tr, refusal)


def _before_detail(typed: str) -> str:
    return normalised(typed.partition("·")[0])


def _words(text: str) -> set[str]:
    without_article = re.sub(r"\ba (?=[a-z])", "", normalised(text))  # any other A is a letter
    found = re.findall(r"[a-z]+|[0-9]+", without_article)
    return {_SYNONYMS.get(word, word) for word in found} - _FILLERS


def _is_named(action: Action, wanted: set[str]) -> bool:
    if not isinstance(action, Deploy):
        return "back" in wanted
    return action.figure == "meeple" or action.figure.removesuffix("_meeple") in wanted


def _is_on_a_garden(laid: Laid, action: Action) -> bool:
    """Only the abbot can go there, so it need not be named."""
    if not isinstance(action, Deploy):
        return False
    return laid.feature_of(action.segment).kind == "garden"


def _target(laid: Laid, action: Action) -> object:
    """Two segments of one feature are the same choice."""
    return (action.figure, laid.features[action.segment]) if isinstance(action, Deploy) else action
