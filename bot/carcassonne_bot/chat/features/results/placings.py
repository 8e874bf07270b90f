"""Results and ratings in words."""

from carcassonne_bot.games.results.ratings import ESTABLISHED_AFTER
from carcassonne_bot.model.results import Placing, Rank, Result
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import counted
from carcassonne_bot.text.locale import Locale, later

ERASED_PLAYER = later("Erased player")
NOT_A_MEMBER = "Every player must be a member of this server, and a person rather than a bot."
AGAINST_ONESELF = "Choose someone else for `against`: it compares two players."
EARLIER_RESULT_GONE = (
    "The earlier result has changed or is gone, and I kept no other copy of your scores."
    " Run `/carcassonne record` again."
)
PROVISIONAL = f"A rating is provisional until its player has {ESTABLISHED_AFTER} rated games."


def half_a_player(tr: Locale, number: int) -> str:
    return f"Give both `player{number}` and `score{number}`, or neither."


def rating(tr: Locale, rank: Rank) -> str:
    """Such as `**1240** · 3 games, provisional`."""
    provisional = ", provisional" if rank.rated_games < ESTABLISHED_AFTER else ""
    return f"**{rank.rating}** · {counted(rank.rated_games, 'game')}{provisional}"


def placing(tr: Locale, placing: Placing) -> str:
    """Such as `**1st** Ada · **87** · 4 cities · 2 roads`."""
    who = names.escaped(tr, _name(tr, placing))
    parts = [who, "did not finish" if placing.total is None else f"**{placing.total}**"]
    if placing.cities is not None:
        parts.append(counted(placing.cities, "city", "cities"))
    if placing.roads is not None:
        parts.append(counted(placing.roads, "road"))
    return f"**{tr.ordinal(placing.place)}** {' · '.join(parts)}"


def label(tr: Locale, result: Result) -> str:
    """For a list to choose from, such as `3 Jan 2027: Ada 87, Bo 80`."""
    players = ", ".join(
        f"{names.cleaned(_name(tr, p), 16) or tr(names.UNNAMED)}"
        f" {'left' if p.total is None else p.total}"
        for p in result.placings
    )
    return f"{'Disputed, ' if result.disputed else ''}{tr.day(result.at)}: {players}"


def _name(tr: Locale, placing: Placing) -> str:
    return tr(ERASED_PLAYER) if placing.user_id is None else placing.name
