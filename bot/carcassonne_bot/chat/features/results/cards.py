"""The public card of a game recorded at a real table, and striking a result."""

from collections.abc import Sequence

from carcassonne_bot.chat.core.controls import Control, Item, button, danger_button, main_button
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features.cancel import Cancel
from carcassonne_bot.chat.features.results import placings
from carcassonne_bot.games.results import reported_results
from carcassonne_bot.games.results.reported_results import Score
from carcassonne_bot.model.ids import ResultId, UserId
from carcassonne_bot.model.results import Result
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import dated, relative
from carcassonne_bot.text.locale import Locale


class ConfirmResult(Control, verb="confirm_result"):
    result_id: ResultId


class AskToDispute(Control, verb="dispute_result"):
    result_id: ResultId


class DisputeResult(Control, verb="dispute_for_sure"):
    result_id: ResultId


class ConfirmSameResult(Control, verb="confirm_same"):
    result_id: ResultId


class RecordAnother(Control, verb="record_another"):
    earlier_id: ResultId
    known_lookalikes: int
    cities: str
    roads: str


class StrikeResult(Control, verb="strike"):
    result_id: ResultId


RECORDED = Screen(
    "Recorded. It counts once another of its players presses **Confirm** on its card."
)
CONFIRMED = Screen("✅ Confirmed. The game counts once in the stats and the leaderboard.")
STRUCK = Screen("The result is struck, and the ratings have been worked out again without it.")
_GONE = Screen(
    "This result does not count: it lapsed, or was disputed or struck."
    " `/carcassonne record` enters it again."
)


def result_card(tr: Locale, result: Result | None, pings: Sequence[UserId] = ()) -> Screen:
    """None stands for a result that is gone. Only those in `pings` are mentioned."""
    if result is None:
        return _GONE
    title = "📝 **A game at a real table**"
    if result.recorder_name:
        title = (
            f"📝 **A game at a real table**, recorded by {names.escaped(tr, result.recorder_name)}"
        )
    waiting = not (result.counts or result.disputed)
    pinged = [
        user_id for user_id in reported_results.witnesses(result) if waiting and user_id in pings
    ]
    text = lines(
        title, (placings.placing(tr, each) for each in result.placings), _state(tr, result, pinged)
    )
    return Screen(text, [_buttons(tr, result)], pings=pinged, lasting=True)


def _state(tr: Locale, result: Result, pings: Sequence[UserId]) -> str:
    if result.counts and result.disputed:
        return (
            "⚠️ Confirmed, then disputed. It counts unless a moderator removes it with"
            " `/carcassonne-admin strike`."
        )
    if result.counts:
        return "✅ Confirmed. It counts in the stats and the leaderboard."
    if result.disputed:
        return "Disputed, so it does not count. `/carcassonne record` enters the right scores."
    stored = {placing.user_id: placing.name for placing in result.placings}
    witnesses = [
        names.mention(user_id) if user_id in pings else names.escaped(tr, stored[user_id])
        for user_id in reported_results.witnesses(result)
    ]
    if not witnesses:
        return "It does not count: nobody is left who could confirm it."
    lapses = relative(reported_results.lapses_at(result.at))
    return f"It counts once {tr.one_of(witnesses)} confirms it. Otherwise it lapses {lapses}."


def _buttons(tr: Locale, result: Result) -> list[Item]:
    confirm = main_button("Confirm", ConfirmResult(result.id))
    dispute = button("Dispute", AskToDispute(result.id))
    witnesses = reported_results.witnesses(result)
    if result.disputed or not (witnesses or result.recorded_by):
        return []
    return [confirm, dispute] if witnesses and not result.counts else [dispute]


def lookalike_warning(
    tr: Locale, lookalikes: Sequence[Result], scores: Sequence[Score], recorder_id: UserId
) -> Screen:
    """The control for another game takes its players and totals from the earlier result."""
    confirmable = [
        r for r in lookalikes if not r.counts and recorder_id in reported_results.witnesses(r)
    ]
    earlier = (confirmable or lookalikes)[0]
    by_user = sorted(scores, key=lambda score: score.player.user_id)
    again = RecordAnother(
        earlier.id,
        len(lookalikes),
        ",".join("?" if score.cities is None else str(score.cities) for score in by_user),
        ",".join("?" if score.roads is None else str(score.roads) for score in by_user),
    )
    if confirmable:
        advice = "If it is the same game, confirm that result, and it counts once."
        same = main_button("Same game: confirm it", ConfirmSameResult(earlier.id))
    else:
        advice = "That result is waiting for another of its players to confirm it."
        if earlier.counts:
            advice = "That result counts already."
        same = main_button("Same game", Cancel())
    text = lines(
        f"Not recorded yet: the same players and scores were recorded {relative(earlier.at)}.",
        (placings.placing(tr, each) for each in earlier.placings),
        advice,
    )
    return Screen(text, [[same, button("It was another game", again)]])


def confirm_disputing(tr: Locale, result: Result) -> Screen:
    effect = "It is dropped for good, and never counts."
    if result.counts:
        effect = "It is marked as disputed for good, and counts unless a moderator strikes it."
    buttons = [
        danger_button("Dispute it", DisputeResult(result.id)),
        button("Leave it", Cancel()),
    ]
    text = lines(
        "Dispute this result?", (placings.placing(tr, each) for each in result.placings), effect
    )
    return Screen(text, [buttons])


def confirm_striking(tr: Locale, result: Result) -> Screen:
    text = lines(
        f"Strike this result of {dated(result.at)}?",
        [placings.placing(tr, placing) for placing in result.placings],
        "It leaves the stats for good, and the ratings are worked out again without it.",
    )
    buttons = [
        danger_button("Strike it", StrikeResult(result.id)),
        button("Keep it", Cancel()),
    ]
    return Screen(text, [buttons])
