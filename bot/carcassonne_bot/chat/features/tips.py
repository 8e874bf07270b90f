"""One-time tips for newcomers, each at the moment when it applies."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from carcassonne_bot.chat.core.controls import Item, button
from carcassonne_bot.chat.core.links import StartLearning
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.games import newcomers
from carcassonne_bot.games.newcomers import MoveTip, Tip
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.text.locale import Phrase, later
from carcassonne_engine import Deploy, Turn

log = logging.getLogger(__name__)

T = TypeVar("T", bound=Tip)

_PASSES = 3  # turns in a row without a figure
_SPARE_MEEPLES = 3  # with fewer, saving them is sensible
_LAST_ROUNDS = 3
_TIPS: dict[MoveTip, Phrase] = {
    "unclaimed": later(
        "You completed something that nobody held. Next time, put a meeple on it: it scores at"
        " once and comes straight back."
    ),
    "gift": later(
        "Points go to whoever has most meeples there, not to whoever lays the last tile."
    ),
    "last_meeple": later(
        "That was your last meeple. To get one back, complete the road, city or monastery that it"
        " is on."
    ),
    "farmer": later(
        "Your farmer scores when the game ends, for the completed cities that its field touches."
        " Roads and walls divide fields."
    ),
    "ending": later(
        "The game is nearly over. Meeples in hand score nothing, so put them down: unfinished"
        " things score too."
    ),
    "passing": later(
        "Only meeples score, and yours are waiting. Before you confirm, choose a lettered place"
        " for one."
    ),
}


async def tip_after_move(request: Request, table: Table, turn: Turn) -> str | None:
    """For the player who has just played `turn`. `table` is the game after it."""
    if not table.state.is_active:
        return None
    tip = await _give_first(request, lambda: _tips_that_apply(table, turn))
    return f"💡 {request.tr(_TIPS[tip])}" if tip else None


async def offer_of_lessons(request: Request) -> list[Item]:
    """A row for someone who has just taken a seat. It is empty but for a newcomer's first."""
    lessons: list[Tip] = ["lessons"]
    if not await _give_first(request, lambda: lessons):
        return []
    return [button(request.tr("New to Carcassonne? Learn by playing"), StartLearning())]


async def _give_first(request: Request, find_tips: Callable[[], Iterable[T]]) -> T | None:
    """The first of these that the person is due. `find_tips` is called only for a newcomer."""
    manager, user_id = request.manager, request.user_id
    try:
        due = await newcomers.tips_due(manager, user_id)
        for tip in find_tips() if due else ():
            if tip in due and await newcomers.give_tip(manager, user_id, tip):
                return tip
    except StorageError as error:
        # What the person asked for is saved, so this must not be told as a failure.
        log.warning("A tip was left out: %s", error)
    return None


def _tips_that_apply(table: Table, turn: Turn) -> Iterator[MoveTip]:
    """Those whose moment is least likely to come again are first."""
    # Others' queued moves may have followed the turn already.
    before = table.position_after(table.position.turns.index(turn))
    laid, action = before.lay(turn.move.placement), turn.move.action
    in_hand = laid.resolve(action).supply["meeple"][turn.seat]
    places = [
        laid.feature_of(option.segment)
        for option in laid.options
        if isinstance(option, Deploy) and option.figure == "meeple"
    ]
    if action is None and any(place.complete and place.kind != "field" for place in places):
        yield "unclaimed"
    if turn.awards and all(award.seat != turn.seat for award in turn.awards):
        yield "gift"
    if isinstance(action, Deploy) and action.figure in ("meeple", "big_meeple"):
        if not in_hand and action.figure == "meeple":
            yield "last_meeple"
        if laid.feature_of(action.segment).kind == "field":
            yield "farmer"
    if action is None and places:
        if before.players <= before.tiles_left <= _LAST_ROUNDS * before.players:
            yield "ending"
        earlier = [each.move.action for each in before.turns if each.seat == turn.seat]
        if in_hand >= _SPARE_MEEPLES and earlier[1 - _PASSES :] == [None] * (_PASSES - 1):
            yield "passing"
