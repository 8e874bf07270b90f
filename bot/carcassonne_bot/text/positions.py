"""A player's points, and what their figures stand to earn. Without aids, only what is in sight."""

from collections.abc import Mapping, Sequence

from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import counted
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import DOTS, who
from carcassonne_bot.text.scoring import award_sum, by_kind, terms_sum
from carcassonne_bot.text.tiles import claim_name, describe_feature, figure_name, where_on_board
from carcassonne_engine import AwardKind, Position, Term
from carcassonne_engine.insights import Holding, holdings, majority, total_points
from carcassonne_renderer import marks

Points = Mapping[AwardKind, int]


def standing(
    tr: Locale, position: Position, seat: Seat, scored: Points, to_come: Points | None
) -> str:
    points, sums = sum(scored.values()), [f"Scored: {by_kind(tr, scored)}"] * any(scored.values())
    said = f"{who(tr, seat)}: **{points}**"
    if to_come is not None:
        said += f", or **{points + sum(to_come.values())}** if it ended now"
        sums += [f"The end would add: {by_kind(tr, to_come)}"] * any(to_come.values())
    return f"{said}{absence(tr, seat)}\n-# {'. '.join([*sums, in_hand(tr, position, seat.seat)])}"


def progress(tr: Locale, position: Position) -> str:
    played, left = counted(len(position.turns), "turn"), counted(position.tiles_left, "tile")
    return f"{played} played, {left} left."


def absence(tr: Locale, seat: Seat) -> str:
    return {"seated": "", "left": " (left the game)"}.get(seat.state, " (seat open)")


def in_hand(tr: Locale, position: Position, seat: int) -> str:
    figures = [
        counted(number, "meeple") if figure == "meeple" else f"the {figure_name(tr, figure)}"
        for figure, by_seat in position.supply.items()
        if (number := by_seat[seat])
    ]
    return f"In hand: {tr.all_of(figures) or 'no figure'}"


def goods(tr: Locale, position: Position, seat: int, *, aids: bool) -> str | None:
    held = [f"{by_seat[seat]} {kind}" for kind, by_seat in position.goods.items() if by_seat[seat]]
    if not held:
        return None
    leads = [a for a in position.final_awards() if (a.seat, a.kind) == (seat, "goods")]
    if not (aids and leads):
        return f"Goods: {tr.all_of(held)}"
    sums = " + ".join(f"{award.points} for most {award.terms[0].unit}" for award in leads)
    return f"Goods: **{sum(a.points for a in leads)}** now\n-# {tr.all_of(held)} · {sums}"


def final_lines(tr: Locale, position: Position, seats: Sequence[Seat], seat: Seat) -> list[str]:
    """Every feature with a figure of the seat's, also those that paid it nothing; then goods."""
    said, all_held = [], holdings(position, seat.seat)
    paying = {city for held in all_held for award in held.awards for city in award.cities}
    for held in sorted(all_held, key=lambda held: -held.points):
        name = "farm" if held.kind == "field" else f"unfinished {held.kind}"
        place = f"• {name}, {where_on_board(tr, position.board, held.cell)}"
        by_city = held.kind == "field" and position.rules.farm_scoring == "first_edition"
        if held.awards:
            terms = _added_up(held) if by_city else held.awards[0].terms
            said.append(f"{place}: {terms_sum(tr, terms)}")
        elif by_city and paying.intersection(position.board.cities_beside(held.feature)):
            said.append(f"{place}: its cities are counted with another farm = 0")
        elif by_city:
            said.append(f"{place}: no completed city with most farmers around it = 0")
        else:
            leaders = "".join(DOTS[seats[leader].colour] for leader in majority(held.strengths))
            said.append(f"{place}: outnumbered by {leaders} = 0")
    most_goods = (a for a in position.final_awards() if (a.seat, a.kind) == (seat.seat, "goods"))
    return [*said, *(f"• {award_sum(tr, award)}" for award in most_goods)]


def holding(
    tr: Locale,
    position: Position,
    seats: Sequence[Seat],
    seat: Seat,
    held: Holding,
    *,
    aids: bool,
    live: bool,
) -> str:
    """Such as `City A, top left: 3 now, 8 if completed`, and a line with the sums."""
    if held.kind == "field":
        return farm(tr, position, seats, seat, held, aids=aids)
    name = holding_name(tr, position, held)
    contest, facts = (
        _contest(tr, held, seats, seat),
        describe_feature(tr, position.board, held.feature),
    )
    if not aids:
        return f"{name}: {facts}{contest}"
    if not held.awards:
        if not live:
            return f"{name}: **0**{contest}\n-# {facts}"
        prize = "blocked" if held.blocked else f"{total_points(held.if_completed)} if completed"
        return f"{name}: **0**{contest}\n-# {facts} · {prize}"
    worth, sums = f"**{held.points}** now", [terms_sum(tr, held.awards[0].terms)]
    if not live:
        worth = f"**{held.points}**"
    elif held.blocked:
        worth += ", blocked"
        sums.append("the tiles left cannot complete it")
    else:
        worth += f", {total_points(held.if_completed)} if completed"
        completed = terms_sum(tr, held.if_completed)
        sums.append(f"{counted(len(held.gaps), 'square')} to fill, then {completed}")
    return f"{name}: {worth}{contest}\n-# {' · '.join(sums)}"


def farm(
    tr: Locale, position: Position, seats: Sequence[Seat], seat: Seat, held: Holding, *, aids: bool
) -> str:
    board = position.board
    name, contest = holding_name(tr, position, held), _contest(tr, held, seats, seat)
    if not aids:
        return name + contest
    cities = [board.feature(city).complete for city in board.cities_beside(held.feature)]
    terms = _added_up(held)
    sums = [terms_sum(tr, terms)] if terms else []
    unpaid = sum(cities) - sum(term.number for term in terms)
    if unpaid > 0:
        counted_elsewhere = position.rules.farm_scoring != "current"
        why = "paid elsewhere" if counted_elsewhere else "paying others"
        sums.append(f"{counted(unpaid, 'completed city', 'completed cities')} {why}")
    if not all(cities) and not position.over:
        sums.append(f"{counted(cities.count(False), 'city', 'cities')} still unfinished")
    worth = f"**{held.points}**{'' if position.over else ' now'}"
    return f"{name}: {worth}{contest}\n-# {' · '.join(sums) or 'No completed city beside it'}"


def holding_name(tr: Locale, position: Position, held: Holding) -> str:
    """Such as `Farm C, middle`. The pictures of the score and of the farms show the letter."""
    where = where_on_board(tr, position.board, held.cell)
    return f"{claim_name(tr, held.kind).title()} {marks(position)[held.feature]}, {where}"


def farm_total(tr: Locale, seat: Seat, farms: Sequence[Holding], position: Position) -> str:
    points = counted(sum(held.points for held in farms), "point")
    return f"### {who(tr, seat)}: {points}{'' if position.over else ' if it ended now'}"


def _added_up(held: Holding) -> tuple[Term, ...]:
    """A first-edition farm has an award for each city; those at one rate make one term."""
    terms = [term for award in held.awards for term in award.terms if term.number]
    rates = {term.each: term.modifier for term in terms}
    return tuple(
        Term(sum(term.number for term in terms if term.each == each), "city", each, modifier)
        for each, modifier in rates.items()
    )


def _contest(tr: Locale, held: Holding, seats: Sequence[Seat], seat: Seat) -> str:
    """Such as ` · outnumbered by 🔵, 2 to 1`; nothing for a feature that is held alone."""
    strengths, own = held.strengths, held.strengths[seat.seat]
    rivals = tuple(0 if other == seat.seat else n for other, n in enumerate(strengths))
    if not any(rivals):
        return ""
    dots, best = "".join(DOTS[seats[other].colour] for other in majority(rivals)), max(rivals)
    if own == best:
        return f" · shared with {dots}"
    if own > best:
        return f" · leads {dots} by {own} meeples to {best}"
    return f" · outnumbered by {dots}, {best} meeples to {own}"
