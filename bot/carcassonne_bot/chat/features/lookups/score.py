"""The score and the farms: points so far, and what each figure stands to earn.

A game without aids shows only what anyone can see on the board.
"""

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.screen import Picture, lines, text_length
from carcassonne_bot.chat.features.lookups.answers import (
    PHONE_PAGE,
    Answer,
    heading,
    lookup_button,
    reader_first,
    shows_aids,
    small,
)
from carcassonne_bot.chat.features.results import final_sums
from carcassonne_bot.games.results.standings import final_standings
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import capitalised, facts, sentences
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_bot.text.names import DOTS, who
from carcassonne_bot.text.positions import farm_terms, goods_awards, leader_dots
from carcassonne_bot.text.scoring import by_kind, describe_term, terms_sum
from carcassonne_bot.text.tiles import claim_name, count_of_mark, describe_feature, where_on_board
from carcassonne_engine import Figure, Position
from carcassonne_engine.insights import Holding, holdings, points_by_kind, total_points
from carcassonne_renderer import marks

_DETAILS = "details"
_LONGEST_PAGE = 1700  # leaves room for the title, the footer and the name of whoever shares it
_SINGLE_FIGURES: dict[Figure, Phrase] = {
    "big_meeple": later("the big meeple"),
    "abbot": later("the abbot"),
    "builder": later("the builder"),
    "pig": later("the pig"),
}


def score(tr: Locale, table: Table, reader: Seat | None, detail: str = "") -> Answer:
    if table.state.status == "finished":
        return _final_score(tr, table)
    if detail == _DETAILS:
        return _detailed_score(tr, table, reader)
    if len(table.seats) == 2:
        page_length = _LONGEST_PAGE
        blocks = [
            lines(_score_line(tr, table, seat), _brief_figures(tr, table, seat))
            for seat in _ranked(table)
        ]
    else:  # there may be several pages, and the first has everyone's score
        page_length = PHONE_PAGE
        blocks = [lines([_score_line(tr, table, seat) for seat in _ranked(table)])]
        for seat in reader_first(table, reader):
            if figures := _brief_figures(tr, table, seat):
                blocks.append(lines(heading(who(tr, seat)), figures))
    details = lookup_button(tr("Details"), table.state.id, "score", _DETAILS)
    return Answer(
        tr("Score"), blocks, _picture(tr, table), rows=[[details]], page_length=page_length
    )


def farms(tr: Locale, table: Table, reader: Seat | None) -> Answer:
    if not table.position.rules.farmers:
        return Answer(tr("Farms"), [tr("This game is played without farmers.")])
    blocks = []
    for seat in reader_first(table, reader):
        fields = [held for held in holdings(table.position, seat.seat) if held.kind == "field"]
        if fields:
            owner = _farm_owner(tr, table, seat, sum(held.points for held in fields))
            blocks.append(lines(heading(owner), [_holding(tr, table, seat, f) for f in fields]))
    if not blocks:
        note = tr("Nobody has a farmer on the board.")
    elif shows_aids(table):
        note = small(tr("Stripes show who holds a field, and ticks the cities that pay."))
    else:
        note = small(
            tr("Stripes show who holds a field. This game has no aids, so no farm totals.")
        )
    return Answer(tr("Farms"), [*blocks, note], [pictures.farms(tr, table, marked=True)])


def in_hand(tr: Locale, position: Position, seat: Seat) -> str:
    figures = []
    for figure, by_seat in position.supply.items():
        if by_seat[seat.seat] and figure == "meeple":
            figures.append(tr.plural("{n} meeple", "{n} meeples", by_seat[seat.seat]))
        elif by_seat[seat.seat]:
            figures.append(tr(_SINGLE_FIGURES[figure]))
    return tr("In hand: {figures}", figures=tr.all_of(figures) or tr("no figure"))


def _picture(tr: Locale, table: Table) -> list[Picture]:
    return [pictures.figures(tr, table)] if table.position.board.occupied_features else []


def _ranked(table: Table) -> list[Seat]:
    points = table.position.totals() if shows_aids(table) else table.position.scores
    return sorted(table.seats, key=lambda seat: (seat.state == "left", -points[seat.seat]))


def _score_line(tr: Locale, table: Table, seat: Seat) -> str:
    scored, total = table.position.scores[seat.seat], table.position.totals()[seat.seat]
    points = f"**{scored}**"
    if shows_aids(table) and total != scored:
        points = tr("{points}, or **{total}** if it ended now", points=points, total=total)
    return _noting_absence(tr, seat, tr.labelled(who(tr, seat), points))


def _brief_figures(tr: Locale, table: Table, seat: Seat) -> list[str]:
    """A short line for each of a player's features, in the order of its letters."""
    position, letters = table.position, marks(table.position)
    in_order = list(letters)
    said = []
    for held in sorted(holdings(position, seat.seat), key=lambda h: in_order.index(h.feature)):
        name = f"{capitalised(claim_name(tr, held.kind))} {letters[held.feature]}"
        if shows_aids(table) and held.kind == "field":
            name = tr.labelled(name, _farm_worth(tr, position, held)[0])
        elif shows_aids(table):
            name = tr.labelled(name, _feature_worth(tr, table, held)[0])
        said.append(f"• {facts(name, _brief_contest(tr, table, seat, held))}")
    if goods := _goods(tr, table, seat):
        said.append(f"• {goods.splitlines()[0]}")
    return said


def _brief_contest(tr: Locale, table: Table, seat: Seat, held: Holding) -> str | None:
    holders = table.position.majority_on(held.feature)
    players = "".join(DOTS[table.seats[other].colour] for other in holders if other != seat.seat)
    if seat.seat not in holders:
        return tr("outnumbered by {players}", players=players)
    return tr("shared with {players}", players=players) if players else None


def _detailed_score(tr: Locale, table: Table, reader: Seat | None) -> Answer:
    position = table.position
    turns = tr.plural("{n} turn played", "{n} turns played", len(position.turns))
    tiles = tr.plural("{n} tile left", "{n} tiles left", position.tiles_left)
    overview = lines(tr.stopped(tr.series([turns, tiles])), _standings(tr, table))
    if not shows_aids(table):
        note = tr("This game is played without aids: no projections until it is over.")
        overview = lines(overview, small(note))
    blocks = [overview, *(_figures(tr, table, seat) for seat in reader_first(table, reader))]
    # Pages grow if that keeps everyone's standing on the first one.
    page_length = min(max(PHONE_PAGE, text_length(overview)), _LONGEST_PAGE)
    return Answer(tr("Score in detail"), blocks, _picture(tr, table), page_length=page_length)


def _final_score(tr: Locale, table: Table) -> Answer:
    points = points_by_kind(table.position, final=True)
    ranks = [
        lines(
            _noting_absence(
                tr, seat, tr.labelled(f"**{tr.ordinal(place)}** {who(tr, seat)}", f"**{total}**")
            ),
            small(by_kind(tr, points[seat.seat]) or tr("no points")),
        )
        for place, seat, total in final_standings(table)
    ]
    first, *rest = final_sums(tr, table)
    blocks = [*ranks, lines(heading(tr("Final scoring")), first), *rest]
    return Answer(tr("Final score"), blocks, [pictures.chart(tr, table)])


def _standings(tr: Locale, table: Table) -> list[str]:
    position, aids = table.position, shows_aids(table)
    so_far, at_the_end = points_by_kind(position, final=False), points_by_kind(position, final=True)
    said = []
    for seat in _ranked(table):
        scored, projected = so_far[seat.seat], at_the_end[seat.seat]
        sums = []
        if any(scored.values()):
            sums.append(tr("Scored: {points}", points=by_kind(tr, scored)))
        if aids:
            to_come = {kind: projected[kind] - scored[kind] for kind in projected}
            if any(to_come.values()):
                sums.append(tr("The end would add: {points}", points=by_kind(tr, to_come)))
        said.append(_score_line(tr, table, seat))
        said.append(small(sentences(*map(tr.stopped, sums), in_hand(tr, position, seat))))
    return said


def _noting_absence(tr: Locale, seat: Seat, line: str) -> str:
    if seat.state == "seated":
        return line
    why = tr("left the game") if seat.state == "left" else tr("seat open")
    return tr.noted(line, why)


def _figures(tr: Locale, table: Table, seat: Seat) -> str:
    farms_last = sorted(holdings(table.position, seat.seat), key=lambda held: held.kind == "field")
    return lines(
        heading(who(tr, seat)),
        [_holding(tr, table, seat, held) for held in farms_last] or tr("No figure on the board."),
        _goods(tr, table, seat),
    )


def _goods(tr: Locale, table: Table, seat: Seat) -> str | None:
    counts = {kind: by_seat[seat.seat] for kind, by_seat in table.position.goods.items()}
    held = tr.all_of(count_of_mark(tr, kind, n) for kind, n in counts.items() if n)
    if not held:
        return None
    awards = goods_awards(table.position, seat)
    if not awards or not shows_aids(table):
        return tr("Goods: {goods}", goods=held)
    sums = " + ".join(
        tr("{points} for {most_goods}", points=a.points, most_goods=describe_term(tr, a.terms[0]))
        for a in awards
    )
    points = sum(award.points for award in awards)
    return lines(tr("Goods: **{points}** now", points=points), small(facts(held, sums)))


def _holding(tr: Locale, table: Table, seat: Seat, held: Holding) -> str:
    """Such as `City A, top left: 3 now, 8 if completed`, and a line with the sums."""
    position, contest = table.position, _contest(tr, table, seat, held)
    letter = marks(position)[held.feature]  # the picture shows it too
    where = where_on_board(tr, position.board, held.cell)
    name = tr.series([f"{capitalised(claim_name(tr, held.kind))} {letter}", where])
    if not shows_aids(table):
        if held.kind == "field":
            return facts(name, contest)
        return facts(tr.labelled(name, describe_feature(tr, position.board, held.feature)), contest)
    if held.kind == "field":
        worth, sums = _farm_worth(tr, position, held)
    else:
        worth, sums = _feature_worth(tr, table, held)
    return lines(facts(tr.labelled(name, worth), contest), small(sums))


def _feature_worth(tr: Locale, table: Table, held: Holding) -> tuple[str, str]:
    """The points of a road, city, monastery or garden, and how they come about."""
    points, if_completed = held.points, total_points(held.if_completed)
    if held.awards:
        sums = terms_sum(tr, held.awards[0].terms)
    else:
        sums = describe_feature(tr, table.position.board, held.feature)
    if not table.state.is_active:
        return f"**{points}**", sums
    if not held.awards:
        prize = tr("blocked") if held.blocked else tr("{points} if completed", points=if_completed)
        return "**0**", facts(sums, prize)
    if held.blocked:
        worth = tr("**{points}** now, blocked", points=points)
        return worth, facts(sums, tr("the tiles left cannot complete it"))
    worth = tr("**{points}** now, {more} if completed", points=points, more=if_completed)
    to_fill = tr.plural(
        "{n} square to fill, then {sum}",
        "{n} squares to fill, then {sum}",
        len(held.gaps),
        sum=terms_sum(tr, held.if_completed),
    )
    return worth, facts(sums, to_fill)


def _farm_worth(tr: Locale, position: Position, held: Holding) -> tuple[str, str]:
    """The points of a farm, and how they come about."""
    board, terms = position.board, farm_terms(held)
    complete = [board.feature(city).complete for city in board.cities_beside(held.feature)]
    unpaid = complete.count(True) - sum(term.number for term in terms)
    unfinished = complete.count(False)
    sums = [terms_sum(tr, terms)] if terms else []
    if unpaid > 0 and position.rules.farm_scoring == "current":
        sums.append(
            tr.plural(
                "{n} completed city paying others", "{n} completed cities paying others", unpaid
            )
        )
    elif unpaid > 0:
        sums.append(
            tr.plural(
                "{n} completed city paid elsewhere", "{n} completed cities paid elsewhere", unpaid
            )
        )
    if unfinished and not position.over:
        sums.append(
            tr.plural("{n} city still unfinished", "{n} cities still unfinished", unfinished)
        )
    worth = f"**{held.points}**" if position.over else tr("**{points}** now", points=held.points)
    return worth, facts(*sums) or tr("No completed city beside it")


def _farm_owner(tr: Locale, table: Table, seat: Seat, points: int) -> str:
    name = who(tr, seat)
    if not shows_aids(table):
        return name
    if table.position.over:
        return tr.plural("{name}: {n} point", "{name}: {n} points", points, name=name)
    return tr.plural(
        "{name}: {n} point if it ended now", "{name}: {n} points if it ended now", points, name=name
    )


def _contest(tr: Locale, table: Table, seat: Seat, held: Holding) -> str | None:
    """Such as `shared with 🔵`; nothing for a feature that is held alone."""
    rivals = tuple(0 if other == seat.seat else n for other, n in enumerate(held.strengths))
    own, best = held.strengths[seat.seat], max(rivals)
    if not best:
        return None
    players = leader_dots(table.seats, rivals)
    if own == best:
        return tr("shared with {players}", players=players)
    if own > best:
        return tr.plural(
            "leads {players} by {n} meeple to {fewer}",
            "leads {players} by {n} meeples to {fewer}",
            own,
            players=players,
            fewer=best,
        )
    return tr.plural(
        "outnumbered by {players}, {n} meeple to {fewer}",
        "outnumbered by {players}, {n} meeples to {fewer}",
        best,
        players=players,
        fewer=own,
    )
