"""How to play, on one screen."""

from discord import app_commands

from carcassonne_bot.chat.core.controls import Control
from carcassonne_bot.chat.core.feature import Feature, answers, on
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Rules


class ShowHelp(Control, verb="help"): ...


_HELP = """\
## Carcassonne in a minute
Take turns to lay a tile so that its edges match, and put a meeple on it if you like. \
Most points when the tiles run out wins.

**Your move** (I ping you; nothing counts until you confirm)
1. Find a numbered spot on the board, and choose it in the menu.
2. In the close-up, **Rotate** if the tile fits several ways.
3. Choose a lettered place for a meeple, or none. It must be a {places} that nobody holds.
4. **Confirm**.

**Points** go to whoever has most meeples there. Then the meeples come back.
• Road: 1 a tile, when both ends close
• City: 2 a tile and pennant, when walled in
• Monastery: 9, when surrounded
At the end, unfinished ones score 1 a tile and pennant.{farms}
-# × marks a square that no tile left can fill. {more}"""


def first_move(tr: Locale, rules: Rules | None) -> Screen:
    """For the rules of the game at hand, if there is one."""
    more = "This game has more rules: `/carcassonne rules`."
    if rules is None or rules == Rules():
        rules, more = Rules(), "New game: `/carcassonne start`."
    each = rules.farm_city_points
    stay = "stay" if rules.farmer_recall else "never come back"
    farms = f" Farmers {stay}, and their farm then scores {each} for each completed city beside it."
    if not rules.farmers:
        return Screen(_HELP.format(places="road, city or monastery", farms="", more=more))
    return Screen(_HELP.format(places="road, city, monastery or farm", farms=farms, more=more))


@app_commands.command(name="help", description="How to play, on one screen")
@answers
async def show_help(request: Request) -> Screen:
    return await _help(request)


async def press_help(request: Request, _: ShowHelp) -> Screen:
    return await _help(request)


async def _help(request: Request) -> Screen:
    table = await request.table_if_any()
    return first_move(request.tr, table.setup.rules if table else None)


FEATURE = Feature(commands=[show_help], handlers=[on(ShowHelp, press_help)])
