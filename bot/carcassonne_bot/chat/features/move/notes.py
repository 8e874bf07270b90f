"""What the close-up says about a move."""

from collections.abc import Sequence

from carcassonne_bot.model.seat import PlanDropped, Seat
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who
from carcassonne_bot.text.tiles import claim_name, figure_name, where_on_tile
from carcassonne_engine import Action, Deploy, Laid, RecallAbbot, RecallFarmer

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


def action_label(tr: Locale, laid: Laid, letters: dict[int, str], action: Action | None) -> str:
    match action:
        case Deploy(figure, segment):
            kind = laid.feature_of(segment).kind
            place = f"{letters[segment]} · {claim_name(tr, kind).title()}"
            return place if figure == "meeple" else f"{place}, {figure_name(tr, figure)}"
        case RecallAbbot():
            return "Take the abbot back"
        case RecallFarmer():
            return "Take a farmer back"
    return "No meeple"


def choice(tr: Locale, laid: Laid, letters: dict[int, str], action: Action | None) -> str:
    """Such as `meeple on city A`."""
    if not isinstance(action, Deploy):
        return action_label(tr, laid, letters, action).lower()
    kind = laid.feature_of(action.segment).kind
    return f"{figure_name(tr, action.figure)} on {claim_name(tr, kind)} {letters[action.segment]}"


def warnings(tr: Locale, laid: Laid, action: Action | None) -> list[str]:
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


def not_on_offer(tr: Locale, laid: Laid, seats: Sequence[Seat]) -> str | None:
    """Why some parts of the tile have no letter."""
    board, mover, reasons = laid.board, laid.position.seat, dict[int, str]()
    tile = laid.rotated_tile
    for segment, feature_id in zip(tile.segments, laid.features, strict=True):
        if holders := board.seats_on(feature_id):
            names = tr.all_of("you" if seat == mover else who(tr, seats[seat]) for seat in holders)
            alone = sum(other.kind == segment.kind for other in tile.segments) == 1
            which = claim_name(tr, segment.kind) + (
                "" if alone else f" ({where_on_tile(tr, segment)})"
            )
            reasons.setdefault(feature_id, f"The {which} is already held by {names}.")
    said = list(reasons.values())
    if not laid.in_hand("meeple"):
        said.append("You have no meeple in hand.")
    return f"-# {' '.join(said)}" if said else None


SPOT_COMES_FIRST = (
    "⚠️ Nothing was played: `rotation` and `meeple` need a `spot`. Type the move again with one, or"
    " choose a spot here and set them in the close-up."
)
SENT_TWICE = (
    "⚠️ Your last move was played, and this is the same command again. **You have a new tile**,"
    " so look before you confirm."
)
NO_HINTS = "Hints are only for unrated games with aids on, such as one against the computer."
