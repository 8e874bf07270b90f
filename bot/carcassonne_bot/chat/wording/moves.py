"""What a player did, or is about to do."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from carcassonne_bot.chat.wording.basics import capitalised, counted, listed
from carcassonne_bot.chat.wording.names import DOTS, everyone_of, who
from carcassonne_bot.chat.wording.rulings import FIGURE_NAMES
from carcassonne_bot.chat.wording.scoring import award_sum
from carcassonne_bot.chat.wording.tiles import claim_name, describe_tile, where_on_tile
from carcassonne_bot.model.log import Cause
from carcassonne_bot.model.seat import PlanDropped, Seat
from carcassonne_data import load_tiles
from carcassonne_engine import Action, Award, Deploy, Laid, RecallAbbot, RecallFarmer, Rules, Turn
from carcassonne_engine.insights import News

HINT = "💡 I would play this."
HINT_FAILED = "I could not work out a hint just now. Press **Hint** to try again."
MOVED_ON = "📌 The game has moved on, so that press queued nothing. This is the board now."
OWN_TURN_NOW = "📌 That turn is over, and **it is your turn now**. That press played nothing."
DRAFT_LOST = "The move that you were planning no longer fits."
OTHER_PLAN = "That button was for an earlier plan, so I cancelled nothing."
PLAN_OUTDATED = "📌 Your queued move will not be played: the tile or the board near it has changed."
PLAN_NOT_PLAYED = "📌 Your queued move was not played. The close-up says why."
PLAN_DROPPED: dict[PlanDropped, str] = {
    "other_tile": "Your queued move was not played: another tile reached you.",
    "illegal": "Your queued move was not played: it is no longer legal.",
    "board_changed": "Your queued move was not played: something changed beside it or in what"
    " it joins.",
    "takeback": "Your queued move was not played: a move was taken back.",
}
_CAUSES: dict[Cause, str] = {
    "plan": ", as planned",
    "timeout": " (time ran out, so I chose a cautious move)",
    "vote": " (skipped by vote, so I chose a cautious move)",
}


def deed(tile: str, action: Action | None) -> str:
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


def turn_report(turn: Turn, cause: Cause, seats: Sequence[Seat]) -> list[str]:
    """What was done, then a line for each thing that it scored."""
    said = f"{who(seats[turn.seat])} {deed(turn.tile, turn.move.action)}{_CAUSES.get(cause, '')}."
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


def action_label(laid: Laid, letters: dict[int, str], action: Action | None) -> str:
    match action:
        case Deploy(figure, segment):
            kind = laid.feature_of(segment).kind
            place = f"{letters[segment]} · {claim_name(kind).title()}"
            return place if figure == "meeple" else f"{place}, {FIGURE_NAMES[figure]}"
        case RecallAbbot():
            return "Take the abbot back"
        case RecallFarmer():
            return "Take a farmer back"
    return "No meeple"


def choice(laid: Laid, letters: dict[int, str], action: Action | None) -> str:
    """Such as `meeple on city A`."""
    if not isinstance(action, Deploy):
        return action_label(laid, letters, action).lower()
    kind = laid.feature_of(action.segment).kind
    return f"{FIGURE_NAMES[action.figure]} on {claim_name(kind)} {letters[action.segment]}"


def warnings(laid: Laid, action: Action | None) -> list[str]:
    if not isinstance(action, Deploy) or not laid.position.tiles_left:
        return []
    feature, rules, said = (
        laid.feature_of(action.segment),
        laid.position.rules,
        [],
    )
    if feature.kind == "field" and action.figure != "pig":
        comes_back = "comes back only if you spend a turn's figure on it"
        fate = comes_back if rules.farmer_recall else "never comes back"
        said.append(f"⚠️ A farmer {fate}, and scores only at the end of the game.")
    if action.figure == "meeple" and laid.in_hand("meeple") == 1 and not feature.complete:
        said.append("⚠️ This is your last meeple.")
    return said


def not_on_offer(laid: Laid, seats: Sequence[Seat]) -> str | None:
    """Why some parts of the tile have no letter."""
    board, mover, reasons = laid.board, laid.position.seat, dict[int, str]()
    tile = laid.rotated_tile
    for segment, feature_id in zip(tile.segments, laid.features, strict=True):
        if holders := board.seats_on(feature_id):
            names = listed("you" if seat == mover else who(seats[seat]) for seat in holders)
            alone = sum(other.kind == segment.kind for other in tile.segments) == 1
            which = claim_name(segment.kind) + ("" if alone else f" ({where_on_tile(segment)})")
            reasons.setdefault(feature_id, f"The {which} is already held by {names}.")
    said = list(reasons.values())
    if not laid.in_hand("meeple"):
        said.append("You have no meeple in hand.")
    return f"-# {' '.join(said)}" if said else None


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
