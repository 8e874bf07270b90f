"""The score: so far, if the game ended now, and what each figure stands to earn."""

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.screen import lines, text_length
from carcassonne_bot.chat.features.lookups import sentences
from carcassonne_bot.chat.features.lookups.context import ONE_SCREEN, LookupContext, LookupResult
from carcassonne_bot.chat.features.results import final_sums
from carcassonne_bot.games.results.standings import final_standings
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import positions, scoring
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who
from carcassonne_engine.insights import holdings, points_by_kind

_FULL_PAGE = 1800  # leaves room for the title and the name of whoever shares it


def score(look: LookupContext) -> LookupResult:
    if look.table.state.status == "finished":
        return _result(look.tr, look.table)
    overview = lines(
        positions.progress(look.tr, look.table.position),
        _standings(look),
        None if look.aids else sentences.NO_PROJECTIONS,
    )
    blocks = [overview, *(_figures(look, seat) for seat in look.readers_first())]
    # However many play, everyone is on the first page.
    room = min(max(ONE_SCREEN, text_length(overview)), _FULL_PAGE)
    picture = (
        [pictures.figures(look.tr, look.table)]
        if look.table.position.board.occupied_features
        else []
    )
    return LookupResult("Score", blocks, picture, room=room)


def _standings(look: LookupContext) -> list[str]:
    position = look.table.position
    so_far, in_all = (points_by_kind(position, final=final) for final in (False, True))
    ranked_by = position.totals() if look.aids else position.scores
    blocks = []
    for seat in sorted(look.table.seats, key=lambda s: (s.state == "left", -ranked_by[s.seat])):
        scored, total = so_far[seat.seat], in_all[seat.seat]
        to_come = {kind: total[kind] - scored[kind] for kind in total} if look.aids else None
        blocks.append(positions.standing(look.tr, position, seat, scored, to_come))
    return blocks


def _figures(look: LookupContext, seat: Seat) -> str:
    position, seats = look.table.position, look.table.seats
    held = sorted(holdings(position, seat.seat), key=lambda each: each.kind == "field")
    return lines(
        f"### {who(look.tr, seat)}",
        [
            positions.holding(
                look.tr,
                position,
                seats,
                seat,
                each,
                aids=look.aids,
                live=look.table.state.is_active,
            )
            for each in held
        ],
        None if held else "No figure on the board.",
        positions.goods(look.tr, position, seat.seat, aids=look.aids),
    )


def _result(tr: Locale, table: Table) -> LookupResult:
    by_kind = points_by_kind(table.position, final=True)
    ranks = [
        lines(
            f"**{tr.ordinal(place)}** {who(tr, seat)}: **{total}**{positions.absence(tr, seat)}",
            f"-# {scoring.by_kind(tr, by_kind[seat.seat]) or 'no points'}",
        )
        for place, seat, total in final_standings(table)
    ]
    first, *rest = final_sums(tr, table)
    blocks = [*ranks, lines("### Final scoring", first), *rest]
    return LookupResult("Final score", blocks, [pictures.chart(tr, table)])
