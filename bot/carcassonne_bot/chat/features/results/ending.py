"""The messages that end a game. Each has one picture: Discord crops several into a mosaic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.controls import button
from carcassonne_bot.chat.core.delivery import Delivery
from carcassonne_bot.chat.core.lookup_link import LookupKey, ShowLookup
from carcassonne_bot.chat.core.screen import LONGEST_TEXT, Screen, lines, text_length
from carcassonne_bot.chat.features.lobby import next_game_button
from carcassonne_bot.chat.features.move import recent_moves
from carcassonne_bot.chat.features.review import review_button
from carcassonne_bot.games import deliveries
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.results import statistics
from carcassonne_bot.games.results.standings import Standing, final_standings, loser_of_tie
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.model import notices
from carcassonne_bot.model.ids import MessageId, UserId
from carcassonne_bot.model.results import RatingChange
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text import moves, names, positions, scoring
from carcassonne_bot.text.formatting import facts
from carcassonne_bot.text.locale import Locale
from carcassonne_engine.insights import points_by_kind

_ROOM_FOR_MOVES = 500

RatingChanges = Mapping[UserId, RatingChange]


async def post_ending(delivery: Delivery, notice: notices.Ending) -> Receipt:
    tr, table = delivery.tr, delivery.table
    if notice.part != "ranking" and _never_got_going(table):
        return Receipt()
    if notice.part == "scoring":
        return await delivery.send(_final_scoring(tr, table))
    if notice.part == "chart":
        chart = Screen(tr("How the game went:"), pictures=[pictures.chart(tr, table)])
        return await delivery.send(chart)
    changes = await statistics.rating_changes(delivery.manager, table.state.id)
    ranking = _ranking(tr, table, changes, reminders.players_awake(table))
    message = await delivery.sender.send(ranking)
    turns = len(table.position.turns)
    return delivery.receipt(
        message,
        effect=lambda t: deliveries.board_posted(
            t, MessageId(message.id), None, turns, pinged=False
        ),
    )


def _never_got_going(table: Table) -> bool:
    """It was lost before everyone had moved, so there is nothing to add up or to chart."""
    turns = len(table.position.turns)
    all_told = table.state.posted.announced_turns == turns
    someone_left = any(seat.state == "left" for seat in table.seats)
    return someone_left and turns < len(table.seats) and all_told


def _final_scoring(tr: Locale, table: Table) -> Screen:
    position = table.position
    last_moves = [
        *recent_moves(tr, table, position, _ROOM_FOR_MOVES),
        *(moves.discards(tr, position.discarded, position.rules) if position.over else []),
    ]
    heading = "## " + tr("Final scoring")
    text = lines(last_moves, heading, final_sums(tr, table))
    if text_length(text) > LONGEST_TEXT:
        see_log = "-# " + tr("`/carcassonne log` has every sum.")
        brief = lines(heading, final_sums(tr, table, brief=True), see_log)
        text = lines(last_moves, brief)
        if text_length(text) > LONGEST_TEXT:
            text = brief
    return Screen(text, pictures=[pictures.farms(tr, table)] if position.rules.farmers else [])


def final_sums(tr: Locale, table: Table, *, brief: bool = False) -> list[str]:
    """A block for each seat, with the points that it scored at the end of the game."""
    position = table.position
    in_play = points_by_kind(position, final=False)
    in_all = points_by_kind(position, final=True)
    blocks = []
    for _, seat, total in final_standings(table):
        heading = tr(
            "{player}: {in_play} in play + {at_the_end} at the end = **{total}**",
            player=names.who(tr, seat),
            in_play=position.scores[seat.seat],
            at_the_end=total - position.scores[seat.seat],
            total=total,
        )
        if brief:
            added = {kind: n - in_play[seat.seat][kind] for kind, n in in_all[seat.seat].items()}
            summary = scoring.by_kind(tr, added) or tr("nothing added")
            blocks.append(lines(heading, f"-# {summary}"))
        else:
            blocks.append(lines(heading, positions.final_lines(tr, position, table.seats, seat)))
    return blocks


def ranking_text(
    tr: Locale, table: Table, changes: RatingChanges, pings: Sequence[UserId] = ()
) -> str:
    standings = final_standings(table)
    winners = [seat for place, seat, _ in standings if place == 1 and seat.state == "seated"]
    points = points_by_kind(table.position, final=True)
    rows = []
    for standing in standings:
        rows.append(_standing_line(tr, standing, changes, pings))
        if summary := scoring.by_kind(tr, points[standing.seat.seat]):
            rows.append(f"-# {summary}")
    return lines(f"## {_headline(tr, winners)}", _tie_note(tr, table), rows)


def _ranking(tr: Locale, table: Table, changes: RatingChanges, pings: Sequence[UserId]) -> Screen:
    buttons = [next_game_button(tr, table, tr("Rematch"))]
    if table.position.turns:
        buttons.append(review_button(tr, table.state.id))
        buttons.append(button(tr("Replay"), ShowLookup(table.state.ref, LookupKey("replay"))))
    return Screen(
        ranking_text(tr, table, changes, pings),
        [buttons],
        [pictures.board(tr, table, table.position)],
        pings=pings,
    )


def _headline(tr: Locale, winners: Sequence[Seat]) -> str:
    if not winners:
        return tr("Nobody is left to win.")
    if len(winners) == 1:
        return tr("🏆 {player} wins!", player=names.who(tr, winners[0]))
    return tr("🏆 {players} share the win!", players=names.everyone_of(tr, winners))


def _tie_note(tr: Locale, table: Table) -> str | None:
    loser = loser_of_tie(table)
    if loser is None:
        return None
    return tr(
        "The scores are level, and {player} loses by having started.", player=names.who(tr, loser)
    )


def _standing_line(
    tr: Locale, standing: Standing, changes: RatingChanges, pings: Sequence[UserId]
) -> str:
    place, seat, total = standing
    if seat.state == "seated":
        player, score = names.addressed(tr, seat, pings), f"**{total}**"
    else:
        player, score = names.who(tr, seat), tr("{total}, did not finish", total=total)
    rating = None
    if seat.user_id is not None and seat.user_id in changes:
        before, after = changes[seat.user_id]
        rating = tr("rating {rating} ({change})", rating=after, change=f"{after - before:+}")
    return facts(f"**{tr.ordinal(place)}** {player}", score, rating)
