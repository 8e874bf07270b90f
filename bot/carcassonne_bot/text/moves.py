"""What a player did, or is about to do."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from carcassonne_bot.model.log import ActionCause
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import capitalised, counted, listed
from carcassonne_bot.text.illegal_moves import FIGURE_NAMES
from carcassonne_bot.text.names import DOTS, everyone_of, who
from carcassonne_bot.text.scoring import award_sum
from carcassonne_bot.text.tiles import claim_name, describe_tile
from carcassonne_data import load_tiles
from carcassonne_engine import Action, Award, Deploy, RecallAbbot, RecallFarmer, Rules, Turn
from carcassonne_engine.insights import News

_CAUSES: dict[ActionCause, str] = {
    "plan": ", as planned",
    "timeout": " (time ran out, so I chose a cautious move)",
    "vote": " (skipped by vote, so I chose a cautious move)",
}


def describe_move(tile: str, action: Action | None) -> str:
    """Such as `laid a tile and put a meeple on a road`."""
    match action:
        case Deploy(figure, segment):
            kind = load_tiles()[tile].segments[segment].kind
            name = "farmer" if (figure, kind) == ("meeple", "field") else FIGURE_NAMES[figure]
            article = "a" if figure == "meeple" else "the"
            return (
                f"laid a tile and put {article} {name} {'on' if kind == 'road' else 'in'} a {kind}"
            )
        case RecallAbbot():
            return "laid a tile and took the abbot back"
        case RecallFarmer():
            return "laid a tile and took a farmer back"
    return "laid a tile"


def turn_report(turn: Turn, cause: ActionCause, seats: Sequence[Seat]) -> list[str]:
    """What was done, then a line for each thing that it scored."""
    move = describe_move(turn.tile, turn.move.action)
    said = f"{who(seats[turn.seat])} {move}{_CAUSES.get(cause, '')}."
    return [said, *turn_points(turn, seats)]


def turn_points(turn: Turn, seats: Sequence[Seat]) -> list[str]:
    points = list(award_lines(turn.awards, seats))
    if turn.goods:
        points.append(f"• {who(seats[turn.seat])} takes goods: {listed(turn.goods)}")
    return points


def award_lines(awards: Sequence[Award], seats: Sequence[Seat]) -> Iterator[str]:
    """Players who tie on a feature share its line."""
    for _, group in groupby(awards, lambda award: (award.feature, award.terms)):
        first, *tied = shared = list(group)
        scorers = everyone_of(seats[award.seat] for award in shared)
        line = f"• {scorers} **+{first.points}**{' each' if tied else ''} · {award_sum(first)}"
        most = max(first.strengths)
        losers = [DOTS[seats[s].colour] for s, n in enumerate(first.strengths) if 0 < n < most]
        outnumbered = losers and first.kind != "goods"
        yield f"{line} ({''.join(losers)} outnumbered)" if outnumbered else line


def discards(tiles: Sequence[str], rules: Rules) -> list[str]:
    return [f"🗑️ A tile fitted nowhere and was discarded: {describe_tile(t, rules)}." for t in tiles]


def news_line(news: News, seats: Sequence[Seat]) -> str:
    """Such as `Your city was completed: +8`."""
    yours = f"your {claim_name(news.kind)}"
    rivals = everyone_of(seats[seat] for seat in news.rivals)
    match news.what:
        case "completed" if news.points:
            said = f"{yours} was completed for {counted(news.points, 'point')}"
        case "completed":
            said = f"{yours} was completed, but you were outnumbered"
        case "joined":
            said = f"{rivals} joined {yours}; you lead" if rivals else f"{yours} joined another"
        case "tied":
            said = f"{yours} is now tied, with {rivals} on it"
        case "outnumbered":
            said = f"you are outnumbered in {yours}, by {rivals}"
        case "blocked":
            said = f"{yours} is blocked: no tile left can complete it"
    return f"{capitalised(said)}."
