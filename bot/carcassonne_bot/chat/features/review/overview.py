"""The first screen of a review: its progress, and then what it found."""

from collections.abc import Sequence

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.controls import Item, button, main_button, menu, option
from carcassonne_bot.chat.core.screen import Picture, Screen, lines
from carcassonne_bot.chat.features.review.buttons import ChooseMove, ShowMove, ShowReview
from carcassonne_bot.chat.features.review.reasons import reason_text
from carcassonne_bot.games.reviews import findings
from carcassonne_bot.games.reviews.findings import Performance
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import UserId
from carcassonne_bot.model.review import Review
from carcassonne_bot.text import names
from carcassonne_bot.text.formatting import facts, sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_engine.review import NOISE, TurnReview, is_tuned_for

_BAR_LENGTH = 12
_MOMENTS_IN_ALT_TEXT = 4


def progress(tr: Locale, table: Table, review: Review | None) -> str:
    done, total = len(review.turns) if review else 0, len(table.position.turns)
    filled = _BAR_LENGTH * done // total
    bar = "▰" * filled + "▱" * (_BAR_LENGTH - filled)
    stopped = review is not None and review.status == "stopped"
    return lines(
        tr("My analysis failed part of the way, so I am trying again.") if stopped else None,
        bar,
        tr("Moves analysed: {done} of {total}", done=done, total=total),
    )


def waiting_screen(tr: Locale, table: Table, status: str) -> Screen:
    text = lines(_title(tr), status, tr("You can step through the game meanwhile."))
    refresh = main_button(tr("Show the analysis"), ShowReview(GameRef(table.state.id)))
    return Screen(text, [[refresh, _step_button(tr, table)]])


def findings_screen(
    tr: Locale, table: Table, turns: Sequence[TurnReview], reader: UserId
) -> Screen:
    game, performances = GameRef(table.state.id), findings.performances(table, turns)
    best_line = None
    if (best := findings.best_move(table, turns)) is not None:
        best_line = tr(
            "⭐ Best move of the game: move {number}, by {player}",
            number=best + 1,
            player=names.who(tr, findings.mover(table, best)),
        )
    text = lines(
        _title(tr),
        (_performance(tr, each, turns) for each in performances),
        best_line,
        "-# " + _caveats(tr, table),
    )
    buttons = [_step_button(tr, table)]
    for each in performances:
        if each.seat.user_id == reader and each.costliest:
            worst = ShowMove(game, "better", each.costliest[0] + 1)
            buttons.insert(0, main_button(tr("My costliest move"), worst))
    return Screen(text, [buttons, key_moves_menu(tr, table, turns)], [_chart(tr, table, turns)])


def key_moves_menu(tr: Locale, table: Table, turns: Sequence[TurnReview]) -> list[Item]:
    """Each player's costliest moves, then the best move. Empty if there are none."""

    def label(turn: int, note: str) -> str:
        seat = findings.mover(table, turn)
        player = names.dotted(seat.colour, names.short_name(tr, seat))
        return facts(player, tr("Move {number}", number=turn + 1), note)

    options = []
    for performance in findings.performances(table, turns):
        for turn in performance.costliest:
            cost, mistake, _ = turns[turn].verdict
            why = mistake and reason_text(tr, mistake.reason)
            options.append(option(label(turn, _signed(-cost)), turn + 1, why))
    if (best := findings.best_move(table, turns)) is not None:
        options.append(option(label(best, "⭐"), best + 1))
    control = ChooseMove(GameRef(table.state.id), "better")
    return [menu(tr("Look at a key move"), control, options)] if options else []


def chances_text(tr: Locale, table: Table, chances: Sequence[float]) -> str:
    return "  ".join(
        names.dotted(seat.colour, tr.percent(chance))
        for seat, chance in zip(table.seats, chances, strict=True)
    )


def _title(tr: Locale) -> str:
    return "## " + tr.context("title", "Review")


def _step_button(tr: Locale, table: Table) -> Item:
    first = min(table.played.causes.count("borrowed") + 1, len(table.position.turns))
    return button(tr("Step through"), ShowMove(GameRef(table.state.id), "board", first))


def _performance(tr: Locale, performance: Performance, turns: Sequence[TurnReview]) -> str:
    seat, given_away, luck, costliest = performance
    if given_away is None:
        return facts(names.who(tr, seat), tr("no move of their own"))
    summary = facts(
        names.who(tr, seat),
        tr("gave away **{points}** a move", points=tr.decimal(given_away)),
        tr("luck **{points}**", points=_signed(luck)),
    )
    worst = tr.series(
        tr.noted(tr("move {number}", number=turn + 1), _signed(-turns[turn].verdict.cost))
        for turn in costliest
    )
    detail = tr("Costliest: {moves}", moves=worst) if worst else tr("No clear mistake.")
    return lines(summary, f"-# {detail}")


def _caveats(tr: Locale, table: Table) -> str:
    untuned = tr("My judgement is tuned for the standard game, so it is rougher with these rules.")
    return sentences(
        tr(
            "All figures are points. Luck is what a player's draws were worth, against average"
            " ones. I judge a move by what could be known then, and name no difference under"
            " {noise}.",
            noise=round(NOISE),
        ),
        None if is_tuned_for(table.setup.rules) else untuned,
    )


def _signed(points: float) -> str:
    whole = round(points)
    return f"{whole:+}".replace("-", "−") if whole else "0"


def _chart(tr: Locale, table: Table, turns: Sequence[TurnReview]) -> Picture:
    chances = findings.chances(table, turns)
    said = [tr("Chart of each player's chance of winning over the turns.")]
    steps = range(1, _MOMENTS_IN_ALT_TEXT + 1)
    for played in sorted({max(1, len(turns) * step // _MOMENTS_IN_ALT_TEXT) for step in steps}):
        each = tr.series(
            f"{names.short_name(tr, seat)} {tr.percent(chance)}"
            for seat, chance in zip(table.seats, chances[played], strict=True)
        )
        said.append(tr("After move {number}: {chances}.", number=played, chances=each))
    return Picture(
        "chances.png",
        sentences(*said),
        lambda draw: draw.chances(table.position, pictures.players(tr, table), chances),
    )
