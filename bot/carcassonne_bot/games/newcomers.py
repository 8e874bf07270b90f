"""Who is new to the game, and which one-time tips they are still due."""

from typing import Literal, get_args

from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.store import tips

# These names are stored.
MoveTip = Literal["unclaimed", "gift", "last_meeple", "farmer", "ending", "passing"]
Tip = MoveTip | Literal["lessons"]
_TIPS: tuple[Tip, ...] = (*get_args(MoveTip), "lessons")

MOST_MOVES = 60  # someone with several slow games learns long before the first one ends


async def tips_due(manager: GameManager, user_id: UserId) -> set[Tip]:
    """None are due to someone who has finished a game, or made many moves."""
    async with manager.reading(brief=True) as unit:
        tx = unit.tx
        if await tips.has_result(tx, user_id) or await tips.count_moves(tx, user_id) > MOST_MOVES:
            return set()
        given = await tips.given(tx, user_id)
    return {tip for tip in _TIPS if tip not in given}


async def give_tip(manager: GameManager, user_id: UserId, tip: Tip) -> bool:
    """Remember it. False if another request has just given it."""
    async with manager.changing(brief=True) as unit:
        if tip in await tips.given(unit.tx, user_id):
            return False
        await tips.add(unit.tx, user_id, tip)
    return True
