"""How to play, on one screen."""

from discord import app_commands

from carcassonne_bot.chat.core.controls import Control
from carcassonne_bot.chat.core.feature import Feature, answers, on
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Rules


class ShowHelp(Control, verb="help"): ...


@app_commands.command(name="help", description="How to play, on one screen")
@answers
async def show_help(request: Request) -> Screen:
    return await _help(request)


async def press_help(request: Request, _: ShowHelp) -> Screen:
    return await _help(request)


async def _help(request: Request) -> Screen:
    """For the rules of the game in this channel, if there is one."""
    tr, table = request.tr, await request.table_if_any()
    rules = table.setup.rules if table else Rules()
    if rules == Rules():
        more = tr("New game: `/carcassonne start`.")
    else:
        more = tr("This game has more rules: `/carcassonne rules`.")
    text = lines(
        "## " + tr("Carcassonne in a minute"),
        tr(
            "Take turns to lay a tile so that its edges match, and put a meeple on it if you like."
            " Most points when the tiles run out wins."
        ),
        "",
        tr("**Your move** (I ping you; nothing counts until you confirm)"),
        [f"{number}. {step}" for number, step in enumerate(_steps(tr, rules), 1)],
        "",
        tr("**Points** go to whoever has most meeples there. Then the meeples come back."),
        "• " + tr("Road: 1 a tile, when both ends close"),
        "• " + tr("City: 2 a tile and pennant, when walled in"),
        "• " + tr("Monastery: 9, when surrounded"),
        sentences(tr("At the end, unfinished ones score 1 a tile and pennant."), _farms(tr, rules)),
        "-# " + sentences(tr("× marks a square that no tile left can fill."), more),
    )
    return Screen(text)


def _steps(tr: Locale, rules: Rules) -> list[str]:
    if rules.farmers:
        places = tr("It must be a road, city, monastery or farm that nobody holds.")
    else:
        places = tr("It must be a road, city or monastery that nobody holds.")
    return [
        tr("Find a numbered spot on the board, and choose it in the menu."),
        tr("In the close-up, press a rotation if the tile fits several ways."),
        sentences(tr("Choose a lettered place for a meeple, or none."), places),
        tr("**Confirm**."),
    ]


def _farms(tr: Locale, rules: Rules) -> str | None:
    if not rules.farmers:
        return None
    if rules.farmer_recall:
        return tr(
            "Farmers stay, and their farm then scores {points} for each completed city beside it.",
            points=rules.farm_city_points,
        )
    return tr(
        "Farmers never come back, and their farm then scores {points} for each completed city"
        " beside it.",
        points=rules.farm_city_points,
    )


FEATURE = Feature(
    commands=[show_help],
    handlers=[on(ShowHelp, press_help)],
    in_direct_messages=True,
)
