"""A player's statistics, and the leaderboard."""

from collections.abc import Iterator

from carcassonne_bot.chat.core.controls import Control, button
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features import results
from carcassonne_bot.games.results.ratings import ESTABLISHED_AFTER
from carcassonne_bot.games.results.statistics import Leaderboard, Stats
from carcassonne_bot.model.ids import NOBODY, UserId
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.results import Career, HeadToHead, Rank
from carcassonne_bot.text import names, scoring
from carcassonne_bot.text.formatting import counted
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import shared_by


class ShowLeaderboard(Control, verb="leaderboard"):
    page: int


class ShareStats(Control, verb="show_stats"):
    user_id: UserId
    rival_id: UserId  # or NOBODY


class ShareLeaderboard(Control, verb="show_leaderboard"):
    page: int


_SHOW = "Show everyone"
_HOW_TO_BEGIN = (
    "Play one with `/carcassonne start`, or add one from a real table with `/carcassonne record`."
)


def stats(tr: Locale, found: Stats, player: Member, rival: Member | None) -> Screen:
    who, rank = names.escaped(tr, player.name), found.rank
    if not found.career.games:
        return Screen(f"{who} has no finished game in this server yet. {_HOW_TO_BEGIN}")
    points = scoring.by_kind(tr, found.points)
    text = lines(
        f"## Stats of {who}",
        f"Rating: {results.rating(tr, rank)} · {tr.ordinal(rank.place)} here"
        if rank
        else "Not rated yet",
        _career(tr, found.career),
        f"Points: {points}" if points else None,
        _against(tr, found.head_to_head, rival) if found.head_to_head and rival else None,
    )
    show = ShareStats(player.user_id, rival.user_id if rival else NOBODY)
    return Screen(text, [[button(_SHOW, show)]])


def leaderboard(tr: Locale, board: Leaderboard) -> Screen:
    if not board.ranks:
        return Screen(f"No rated game has been finished in this server yet. {_HOW_TO_BEGIN}")
    provisional = any(rank.rated_games < ESTABLISHED_AFTER for rank in board.ranks)
    text = lines(
        f"## Leaderboard{f', page {board.page + 1} of {board.pages}' if board.pages > 1 else ''}",
        (_rank(tr, each) for each in board.ranks),
        f"-# {_rank(tr, board.own)}" if board.own and board.own not in board.ranks else None,
        f"-# {results.PROVISIONAL}" if provisional else None,
    )
    turns = [
        button(label, ShowLeaderboard(page))
        for label, page in (("◂ Back", board.page - 1), ("More ▸", board.page + 1))
        if 0 <= page < board.pages
    ]
    return Screen(text, [[*turns, button(_SHOW, ShareLeaderboard(board.page))]])


def public(tr: Locale, screen: Screen, sharer: str) -> Screen:
    return Screen(lines(shared_by(tr, sharer), screen.text))


def _rank(tr: Locale, rank: Rank) -> str:
    return (
        f"**{tr.ordinal(rank.place)}** {names.escaped(tr, rank.name)} · {results.rating(tr, rank)}"
    )


def _career(tr: Locale, career: Career) -> Iterator[str]:
    games = _aside(
        (career.real_table_games, "at a real table"), (career.unfinished, "not finished")
    )
    yield f"Games: **{career.games}**{games}"
    yield f"Wins: **{career.wins}**{_aside((career.shared_wins, 'shared'))}"
    if career.average is not None:
        yield f"Score: **{career.average:.1f}** on average, **{career.best}** at best"
    completed = [
        counted(number, *noun)
        for number, noun in ((career.cities, ("city", "cities")), (career.roads, ("road", "roads")))
        if number is not None
    ]
    if completed:
        yield f"Completed: {tr.all_of(completed)}"
    if career.largest_city is not None:
        yield f"Largest city: {counted(career.largest_city, 'tile')}"
    if career.reply_seconds is not None:
        yield f"Reply time: {tr.duration(career.reply_seconds)} on average"


def _aside(*counts: tuple[int, str]) -> str:
    said = ", ".join(f"{number} {what}" for number, what in counts if number)
    return f" ({said})" if said else ""


def _against(tr: Locale, meetings: HeadToHead, rival: Member) -> str:
    ahead, level, behind = meetings
    tally = f"ahead in **{ahead}**, level in **{level}**, behind in **{behind}**"
    return f"Against {names.escaped(tr, rival.name)}: {tally if any(meetings) else 'no game yet'}"
