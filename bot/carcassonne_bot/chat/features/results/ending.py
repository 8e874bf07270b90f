"""The messages that end a game. Each has one picture: Discord crops several into a mosaic."""

from __future__ import annotations

from collections.abc import Sequence

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.controls import button, main_button
from carcassonne_bot.chat.core.delivery import Delivery
from carcassonne_bot.chat.core.lookup_link import LookupKey, ShowLookup
from carcassonne_bot.chat.core.screen import LONGEST_TEXT, Screen, lines, text_length
from carcassonne_bot.chat.features.lobby import Rematch
from carcassonne_bot.chat.features.move import recent_moves
from carcassonne_bot.games import deliveries
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.results.standings import Standing, final_standings
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.model import notices
from carcassonne_bot.model.ids import MessageId, UserId
from carcassonne_bot.text import moves, names, positions, scoring
from carcassonne_bot.text.locale import Locale
from carcassonne_engine.insights import points_by_kind


async def post_ending(delivery: Delivery, notice: notices.Ending) -> Receipt:
    table = delivery.table
    if notice.part == "scoring":
        return await delivery.send(final_scoring(delivery.tr, table))
    if notice.part == "chart":
        return await delivery.send(chart(delivery.tr, table))
    message = await delivery.sender.send(
        ranking(delivery.tr, table, reminders.players_awake(table))
    )
    turns = len(table.position.turns)
    return delivery.receipt(
        message,
        effect=lambda t: deliveries.board_posted(
            t, MessageId(message.id), None, turns, pinged=False
        ),
    )


_ROOM_FOR_MOVES = 500


def final_scoring(tr: Locale, table: Table) -> Screen:
    position = table.position
    before = lines(
        recent_moves(tr, table, position, _ROOM_FOR_MOVES),
        moves.discards(tr, position.discarded, position.rules) if position.over else None,
        "## Final scoring",
    )
    text = lines(before, final_sums(tr, table))
    if text_length(text) > LONGEST_TEXT:
        text = lines(
            before, final_sums(tr, table, brief=True), "-# `/carcassonne log` has every sum."
        )
    return Screen(text, pictures=[pictures.farms(tr, table)] if position.rules.farmers else [])


def chart(tr: Locale, table: Table) -> Screen:
    return Screen("How the game went:", pictures=[pictures.chart(tr, table)])


def ranking(tr: Locale, table: Table, pings: Sequence[UserId]) -> Screen:
    standings = final_standings(table)
    winners = [s.seat for s in standings if s.place == 1 and s.seat.state == "seated"]
    verb = "wins" if len(winners) == 1 else "share the win"
    headline = (
        f"🏆 {names.everyone_of(tr, winners)} {verb}!" if winners else "Nobody is left to win."
    )
    by_kind = points_by_kind(table.position, final=True)
    ranks = [
        lines(
            _rank(tr, standing, pings),
            f"-# {scoring.by_kind(tr, by_kind[standing.seat.seat]) or 'no points'}",
        )
        for standing in standings
    ]
    buttons = [
        main_button("Rematch", Rematch(table.state.ref)),
        button("Replay", ShowLookup(table.state.ref, LookupKey("replay"))),
    ]
    return Screen(
        lines(f"## {headline}", ranks),
        [buttons],
        [pictures.board(tr, table, table.position)],
        pings=pings,
    )


def _rank(tr: Locale, standing: Standing, pings: Sequence[UserId]) -> str:
    place, seat, total = standing
    if seat.state != "seated":
        return f"**{tr.ordinal(place)}** {names.who(tr, seat)} · {total}, did not finish"
    return f"**{tr.ordinal(place)}** {names.addressed(tr, seat, pings)} · **{total}**"


def final_sums(tr: Locale, table: Table, *, brief: bool = False) -> list[str]:
    """A block for each seat, with what the end of the game paid it."""
    position, blocks = table.position, []
    in_play, in_all = (points_by_kind(position, final=final) for final in (False, True))
    for _, seat, total in final_standings(table):
        before = position.scores[seat.seat]
        heading = (
            f"{names.who(tr, seat)}: {before} in play + {total - before} at the end = **{total}**"
        )
        added = {kind: n - in_play[seat.seat][kind] for kind, n in in_all[seat.seat].items()}
        if brief:
            blocks.append(lines(heading, f"-# {scoring.by_kind(tr, added) or 'nothing added'}"))
        else:
            blocks.append(lines(heading, positions.final_lines(tr, position, table.seats, seat)))
    return blocks
