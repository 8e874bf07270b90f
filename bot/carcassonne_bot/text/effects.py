"""What a move does, in a line or two. The swing, and knowing what is blocked, are aids."""

from collections.abc import Sequence

from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.effect_sentences import wording_for
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale, Phrase
from carcassonne_bot.text.move_sentences import sentence_for
from carcassonne_bot.text.names import dotted, everyone_of, who
from carcassonne_bot.text.tiles import MARK_NAMES
from carcassonne_engine import Deploy, Move, Outcome, Position, Turn
from carcassonne_engine.insights import Effect, Impact, completed_cities, impact_of

_CONTESTS = ("taken", "tied")
_GROWTH = ("joined", "grown", "widened")
_ENOUGH_SENTENCES = 2  # growth is told only while a preview has fewer
_TELLING_SWING = 4  # points


def preview_lines(
    tr: Locale, position: Position, move: Move, seats: Sequence[Seat], *, aids: bool
) -> list[str]:
    """For the mover. It is empty if the move does no more than put down or take back a figure."""
    outcome = position.lay(move.placement).resolve(move.action)
    turn, impact = outcome.turn, impact_of(outcome)
    effects = _known_effects(impact, aids=aids)

    def previewed(effect: Effect) -> str:
        return _sentence(tr, wording_for(effect, turn.seat).preview, effect, turn, seats)

    said = [previewed(effect) for effect in effects if effect.what not in _GROWTH]
    said += _other_gains(tr, turn)
    for effect in effects:
        if effect.what in ("joined", "grown") and len(said) < _ENOUGH_SENTENCES:
            said.append(previewed(effect))
    if not said and move.action is None:
        said.append(previewed(effects[0]) if effects else tr("This scores nothing."))
    swing = _preview_swing(tr, turn, impact, seats) if aids else None
    return [line for line in (sentences(*dict.fromkeys(said)), swing) if line]


def report_sentences(
    tr: Locale, turn: Turn, impact: Impact, seats: Sequence[Seat], *, aids: bool
) -> list[str]:
    """Each change of hands and each block, then the figure; failing those, the next best thing.

    What was completed may be left to the lines of points that follow.
    """
    effects = _known_effects(impact, aids=aids)
    told = [effect for effect in effects if effect.what in (*_CONTESTS, "blocked")]
    if turn.move.action is None and not told:
        told = effects[:1]
    said = [_sentence(tr, wording_for(e, turn.seat).report, e, turn, seats) for e in told]
    if turn.move.action is not None or not said:
        said.append(tr(sentence_for(turn).of_others, player=who(tr, seats[turn.seat])))
    return list(dict.fromkeys(said))


def report_swing(tr: Locale, turn: Turn, impact: Impact, seats: Sequence[Seat]) -> str:
    """Empty if there is none."""
    swing = _swing(tr, turn, impact, seats)
    if not _lead_is_news(impact):
        return sentences(swing)
    leader, *level = impact.leaders
    best, second = impact.totals[leader], _best_rival(impact, leader)
    if level:
        lead = tr("If it ended now, it would be a tie at {best}.", best=best)
    else:
        lead = tr(
            "If it ended now, {player} would lead {best}–{second}.",
            player=who(tr, seats[leader]),
            best=best,
            second=second,
        )
    return sentences(swing, lead)


def hint_reason(tr: Locale, position: Position, move: Move, seats: Sequence[Seat]) -> str:
    """The best thing that a move does for the mover, as a reason to play it."""
    outcome = position.lay(move.placement).resolve(move.action)
    turn, impact, mover = outcome.turn, impact_of(outcome), position.seat
    gain = impact.swing[mover]
    scored = sum(award.points for award in turn.awards if award.seat == mover)
    for effect in impact.effects:
        own = mover in effect.holders
        if effect.what == "taken" and own:
            return tr("Only the most meeples score, and you outnumber a rival.")
        if effect.what == "tied" and own and gain > 0:
            return tr("A tie pays everyone in it in full.")
    if scored:
        return tr.plural(
            "It scores {n} point now, and your figure comes back.",
            "It scores {n} points now, and your figure comes back.",
            scored,
        )
    for effect in impact.effects:
        if effect.what == "blocked" and mover not in effect.holders:
            rivals = everyone_of(tr, (seats[seat] for seat in effect.holders))
            return tr("It traps a figure of {rivals}.", rivals=rivals)
    if outcome.moves_again and not impact.last_tile:
        return tr("It earns you a second tile.")
    if isinstance(move.action, Deploy) and not impact.last_tile:
        return _reason_for_figure(tr, outcome, move.action)
    if gain > 0:
        return tr.plural(
            "It gains you {n} point by the end.", "It gains you {n} points by the end.", gain
        )
    if min(impact.swing) < 0 and gain == 0:
        return tr("It costs a rival points.")
    if gain == max(impact.swing) == 0:
        return tr("It gives your rivals no points.")
    return tr("It gains nothing now, but the other moves look worse in the long run.")


def _reason_for_figure(tr: Locale, outcome: Outcome, action: Deploy) -> str:
    board, feature_id = outcome.board, outcome.laid.features[action.segment]
    feature = board.feature(feature_id)
    if action.figure == "builder":
        return tr("With the builder there, adding to it earns you a second tile.")
    if action.figure == "pig":
        return tr("The pig makes each city of your farm pay more.")
    if feature.kind == "field":
        return tr.plural(
            "A farm pays for completed cities. This one touches {n} city, {done} completed.",
            "A farm pays for completed cities. This one touches {n} cities, {done} completed.",
            len(board.cities_beside(feature_id)),
            done=completed_cities(board, feature_id),
        )
    return tr.plural(
        "Your figure starts earning, with {n} square to fill before it comes back.",
        "Your figure starts earning, with {n} squares to fill before it comes back.",
        len(feature.gaps),
    )


def _known_effects(impact: Impact, *, aids: bool) -> list[Effect]:
    return [effect for effect in impact.effects if aids or effect.what != "blocked"]


def _sentence(tr: Locale, phrase: Phrase, effect: Effect, turn: Turn, seats: Sequence[Seat]) -> str:
    awards = [award for award in turn.awards if award.feature == effect.feature]
    return tr(
        phrase,
        player=who(tr, seats[turn.seat]),
        holders=everyone_of(tr, (seats[seat] for seat in effect.holders)),
        rivals=everyone_of(tr, (seats[seat] for seat in effect.holders if seat != turn.seat)),
        losers=everyone_of(tr, (seats[seat] for seat in effect.losers)),
        points=tr.series(f"{who(tr, seats[a.seat])} **+{a.points}**" for a in awards),
    )


def _other_gains(tr: Locale, turn: Turn) -> list[str]:
    said = [
        tr("Your abbot scores **+{points}**.", points=award.points)
        for award in turn.awards
        if award.cause == "recalled"
    ]
    if turn.goods:
        goods = tr.all_of(tr(MARK_NAMES[kind]) for kind in turn.goods)
        said.append(tr("Takes goods: {goods}.", goods=goods))
    return said


def _preview_swing(tr: Locale, turn: Turn, impact: Impact, seats: Sequence[Seat]) -> str:
    swing = _swing(tr, turn, impact, seats)
    if not _lead_is_news(impact):
        return sentences(swing)
    own, rival = impact.totals[turn.seat], _best_rival(impact, turn.seat)
    if own > rival:
        lead = tr("If it ended now you would lead {own}–{rival}.", own=own, rival=rival)
    elif own < rival:
        lead = tr("If it ended now you would trail {own}–{rival}.", own=own, rival=rival)
    else:
        lead = tr("If it ended now you would tie {own}–{rival}.", own=own, rival=rival)
    return sentences(swing, lead)


def _swing(tr: Locale, turn: Turn, impact: Impact, seats: Sequence[Seat]) -> str | None:
    """The mover's change comes first. None if it would only repeat the points just scored."""
    scored = [sum(a.points for a in turn.awards if a.seat == seat.seat) for seat in seats]
    if list(impact.swing) == scored or not any(impact.swing):
        return None
    changes = [
        dotted(seat.colour, f"{change:+}".replace("-", "−"))
        for seat in sorted(seats, key=lambda seat: seat.seat != turn.seat)
        if (change := impact.swing[seat.seat])
    ]
    return tr("Projected: {changes}.", changes=tr.series(changes))


def _lead_is_news(impact: Impact) -> bool:
    """Early on, the lead changes with nearly every tile, so a small swing does not count."""
    if impact.last_tile:
        return False
    if any(effect.what in _CONTESTS for effect in impact.effects):
        return True
    return impact.changes_lead and max(impact.swing) - min(impact.swing) >= _TELLING_SWING


def _best_rival(impact: Impact, seat: int) -> int:
    return max(impact.totals[other] for other in impact.playing if other != seat)
