"""What is said about the figure in a move: its label, warnings, and why a place is not offered."""

from collections.abc import Sequence

from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import capitalised, facts, sentences
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_bot.text.names import who
from carcassonne_bot.text.tiles import claim_name, figure_name, where_on_tile
from carcassonne_data import Kind
from carcassonne_engine import Action, Deploy, Laid, RecallAbbot, RecallFarmer
from carcassonne_renderer import farmers, letters

_FIGURE_ON: dict[Kind, Phrase] = {
    "road": later("{figure} on road {letter}"),
    "city": later("{figure} on city {letter}"),
    "field": later("{figure} on farm {letter}"),
    "monastery": later("{figure} on monastery {letter}"),
    "garden": later("{figure} on garden {letter}"),
}
# Only a road, city or field can reach from a new tile to a figure that is already down.
_HELD: dict[Kind, Phrase] = {
    "road": later("The road is already held by {names}."),
    "city": later("The city is already held by {names}."),
    "field": later("The farm is already held by {names}."),
}
_ONE_OF_SEVERAL_HELD: dict[Kind, Phrase] = {
    "road": later("The road ({place}) is already held by {names}."),
    "city": later("The city ({place}) is already held by {names}."),
    "field": later("The farm ({place}) is already held by {names}."),
}


def action_label(tr: Locale, laid: Laid, action: Action | None) -> str:
    """For a button, a menu or a suggestion, such as `A · City, big meeple`."""
    match action:
        case None:
            return tr("No meeple")
        case Deploy(figure, segment):
            what = [capitalised(claim_name(tr, laid.feature_of(segment).kind))]
            if figure != "meeple":
                what.append(figure_name(tr, figure))
            return facts(letters(laid)[segment], tr.series(what))
        case RecallAbbot():
            return tr("Take the abbot back")
        case RecallFarmer(cell):
            return tr("Take farmer {number} back", number=farmers(laid.position).index(cell) + 1)


def labelled_actions(tr: Locale, laid: Laid) -> dict[Action, str]:
    return {action: action_label(tr, laid, action) for action in laid.options}


def action_summary(tr: Locale, laid: Laid, action: Action | None) -> str | None:
    """For the close-up's heading, such as `meeple on city A`."""
    match action:
        case None:
            return None
        case Deploy(figure, segment):
            phrase = _FIGURE_ON[laid.feature_of(segment).kind]
            return tr(phrase, figure=figure_name(tr, figure), letter=letters(laid)[segment])
        case RecallAbbot():
            return tr("take the abbot back")
        case RecallFarmer():
            return tr("take a farmer back")


def warnings(tr: Locale, laid: Laid, action: Action | None) -> list[str]:
    if not isinstance(action, Deploy) or not laid.position.tiles_left:
        return []
    feature = laid.feature_of(action.segment)
    said = []
    if feature.kind == "field" and action.figure != "pig":
        said.append(_farmer_warning(tr, laid))
    if action.figure == "meeple" and laid.in_hand("meeple") == 1 and not feature.complete:
        said.append(tr("⚠️ This is your last meeple."))
    return said


def _farmer_warning(tr: Locale, laid: Laid) -> str:
    if laid.position.rules.farmer_recall:
        return tr("⚠️ A farmer scores only at the end.")
    return tr("⚠️ A farmer never comes back.")


def already_claimed(tr: Locale, laid: Laid) -> str | None:
    """Briefly, why some parts of the tile have no letter. The picture shows who holds them."""
    if not laid.in_hand("meeple"):
        return "-# " + tr("You have no meeple in hand.")
    held = [laid.board.feature(each).kind for each in laid.features if laid.board.seats_on(each)]
    if any(isinstance(action, Deploy) for action in laid.options):
        held = [kind for kind in held if kind != "field"]  # most tiles touch a claimed farm
    kinds = tr.series(claim_name(tr, kind) for kind in dict.fromkeys(held))
    return "-# " + tr("Already claimed: {kinds}.", kinds=kinds) if held else None


def not_on_offer(tr: Locale, laid: Laid, seats: Sequence[Seat]) -> str | None:
    """Why a figure that was typed cannot go on some parts of the tile."""
    if not laid.in_hand("meeple"):
        return already_claimed(tr, laid)
    segments = laid.rotated_tile.segments
    reasons: dict[int, str] = {}  # by feature, since several segments may belong to one
    for segment, feature_id in zip(segments, laid.features, strict=True):
        holders = laid.board.seats_on(feature_id)
        if not holders or feature_id in reasons:
            continue
        you = tr.context("a feature is held by", "you")
        names = tr.all_of(
            you if seat == laid.position.seat else who(tr, seats[seat]) for seat in holders
        )
        same_kind = [other for other in segments if other.kind == segment.kind]
        phrases = _HELD if len(same_kind) == 1 else _ONE_OF_SEVERAL_HELD
        place = where_on_tile(tr, segment)
        reasons[feature_id] = tr(phrases[segment.kind], place=place, names=names)
    return f"-# {sentences(*reasons.values())}" if reasons else None
