"""The outbox as its worker sees it, and what a delivery, or a failed one, does to a game."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from carcassonne_bot.games import turns
from carcassonne_bot.games.manager import GameManager, UnitOfWork
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import holds
from carcassonne_bot.model import notices
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.ids import (
    NO_GAME,
    ChannelId,
    GameId,
    GuildId,
    MessageId,
    ResultId,
    UserId,
)
from carcassonne_bot.model.outbox import Destination, Lane, OutboxRow, StandingMessage
from carcassonne_bot.model.place import Hold
from carcassonne_bot.store import games, outbox, standing

# A board that has waited this long belongs to the backlog of an outage.
BACKLOG_AGE = 2 * MINUTE
# The first and the longest wait before a retry. Discord bans an IP address for repeated failures.
_BACK_OFF: dict[Hold | None, tuple[int, int]] = {
    None: (2, 5 * MINUTE),
    "unreachable": (2, 5 * MINUTE),
    "forbidden": (MINUTE, 6 * HOUR),
    "locked": (MINUTE, 6 * HOUR),
    "rejected": (MINUTE, 6 * HOUR),
    "gone": (HOUR, DAY),
}
# When to stop retrying a message that no game is waiting for. An edit is retried for ever.
_GIVE_UP_AFTER = 14 * DAY


@dataclass(slots=True)
class Receipt:
    """The outcome of delivering one row of the outbox."""

    effect: Callable[[Table], None] | None = None  # applied to the game
    posted: StandingMessage | None = None  # to be kept up to date
    channel_works: bool = False


@dataclass(slots=True)
class RefreshOutcome:
    """The outcome of bringing standing messages up to date."""

    edited: list[StandingMessage] = field(default_factory=list)  # with their new fingerprints
    finished: list[StandingMessage] = field(default_factory=list)  # never to change again
    deleted: list[StandingMessage] = field(default_factory=list)
    uneditable: list[StandingMessage] = field(default_factory=list)  # for now
    try_again: bool = False  # the game's own channel is closed to the bot


async def due(
    manager: GameManager,
    limits: Mapping[int, int],
    busy_guilds: Collection[GuildId],
    busy_lanes: Collection[tuple[ChannelId, Lane]],
) -> tuple[list[OutboxRow], int | None]:
    """What can be sent now, up to a limit for each priority; and when the next retry is."""
    async with manager.reading(brief=True) as unit:
        rows = await outbox.due(unit.tx, unit.now, limits, busy_guilds, busy_lanes)
        return rows, await outbox.next_retry(unit.tx, unit.now)


async def table_for(manager: GameManager, game_id: GameId, row: OutboxRow) -> Table | None:
    """The game that a row is about, or None if a later row makes this one needless."""
    async with manager.reading(brief=True) as unit:
        later = [other for other in await outbox.waiting(unit.tx, game_id) if other.id > row.id]
        return None if _is_superseded(row, later, unit.now) else await unit.table(game_id)


async def queue_and_list_reminders(
    manager: GameManager, user_id: UserId
) -> list[tuple[OutboxRow, Table]]:
    """The reminders that wait to be sent to someone, in all their games."""
    async with manager.reading(brief=True) as unit:
        summaries = await unit.summaries(await games.active_of_user(unit.tx, user_id, up=True))
    game_ids = [
        table.state.id
        for table in summaries
        if table.state.status == "playing" and table.current.user_id == user_id
    ]
    # Saving queues a reminder that is due, though the timekeeper has not got to its game yet.
    tables = await manager.catch_up(game_ids)
    async with manager.reading(brief=True) as unit:
        return [
            (row, table)
            for table in tables
            for row in await outbox.waiting(unit.tx, table.state.id)
            if isinstance(row.notice, notices.Reminder) and table.is_turn(row.notice.turn_seq)
        ]


async def drop(
    manager: GameManager,
    row: OutboxRow,
    also: Callable[[UnitOfWork], Awaitable[None]] | None = None,
) -> None:
    """Remove a row without loading or changing its game."""
    async with manager.changing(brief=True) as unit:
        if also is not None:
            await also(unit)
        await outbox.remove(unit.tx, row)


async def record_delivery(manager: GameManager, row: OutboxRow, receipt: Receipt) -> None:
    """Remove a delivered row and update its game, in one transaction."""
    async with manager.changing(brief=True) as unit:
        await outbox.remove(unit.tx, row)
        if row.game_id is None:
            return
        table = await unit.table(row.game_id)
        if receipt.posted is not None:
            await standing.add(unit.tx, table.destination, receipt.posted)
        if table.state.channel_id != row.channel_id:
            return  # the game was moved meanwhile
        if receipt.channel_works and table.state.hold:
            # A check can be wrong. If a post is waiting, let its delivery end the hold.
            waiting = await outbox.waiting(unit.tx, row.game_id)
            if row.lane == "post" or all(other.lane != "post" for other in waiting):
                holds.release(table)
        if receipt.effect is not None:
            receipt.effect(table)


async def postpone(manager: GameManager, row: OutboxRow, until: int) -> None:
    async with manager.changing(brief=True) as unit:
        await outbox.retry_at(unit.tx, row, until)


async def record_failure(
    manager: GameManager,
    row: OutboxRow,
    hold: Hold | None = None,
    *,
    new_nonce: bool = False,
    awaits_event: bool = False,
) -> None:
    """Try again later. A post or a check that fails holds its game meanwhile.

    `awaits_event`: Discord will send an event when the trouble is over, so retry slowly.
    """
    async with manager.changing(brief=True) as unit:
        wait = _wait_before_retry(row, "forbidden" if awaits_event else hold)
        await outbox.retry_at(unit.tx, row, unit.now + wait)
        if new_nonce:
            await outbox.renew_nonce(unit.tx, row)
        game = await games.active_location(unit.tx, row.game_id or NO_GAME)
        if game and game.place.channel_id == row.channel_id and row.lane in ("post", "check"):
            if hold is not None and hold != game.hold:
                found_late = hold != "unreachable" and game.hold is None
                holds.hold(await unit.table(game.game_id), hold, found_late=found_late)
        elif hold == "gone" or (row.lane != "edit" and unit.now - row.created_at > _GIVE_UP_AFTER):
            await outbox.remove(unit.tx, row)


def _wait_before_retry(row: OutboxRow, hold: Hold | None) -> int:
    first, longest = _BACK_OFF[hold]
    doubled: int = first * 2 ** min(row.attempts, 20)
    return min(doubled, longest)


async def standing_messages(manager: GameManager, game_id: GameId) -> list[StandingMessage]:
    async with manager.reading(brief=True) as unit:
        return await standing.of_game(unit.tx, game_id)


async def result_cards(
    manager: GameManager, result_id: ResultId
) -> list[tuple[Destination, StandingMessage]]:
    async with manager.reading() as unit:
        return await standing.of_result(unit.tx, result_id)


async def record_refresh(manager: GameManager, row: OutboxRow, result: RefreshOutcome) -> None:
    async with manager.changing(brief=True) as unit:
        if result.try_again:
            await outbox.retry_at(unit.tx, row, unit.now + _wait_before_retry(row, "forbidden"))
        else:
            await outbox.remove(unit.tx, row)
        for message in result.edited:
            await standing.set_fingerprint(unit.tx, message, message.fingerprint)
        for message in (*result.finished, *result.deleted):
            await standing.forget(unit.tx, message.channel_id, [message.message_id])
        for message in (*result.uneditable, *result.deleted):
            # A board's edit can wait until the next post reopens an archived thread.
            # A lobby card or a ballot must be true now, so it is posted again, which reopens
            # the thread. The old one still stands, and is then edited to say that it is replaced.
            is_urgent = isinstance(message.notice, notices.LobbyCard | notices.Ballot)
            if is_urgent and row.game_id is not None:
                post_again(await unit.table(row.game_id), message.message_id)


def post_again(table: Table, message_id: MessageId) -> None:
    """Replace a lobby card or a ballot that is gone or can no longer be edited."""
    if table.state.status == "lobby" and table.state.posted.message_id == message_id:
        turns.repost(table)
    for vote in table.state.votes:
        if table.state.posted.ballots.get(vote.id) == message_id:
            del table.state.posted.ballots[vote.id]
            vote.pings = False
            table.tell(notices.Ballot(vote.id))


async def redraw(manager: GameManager, channel_id: ChannelId, message_id: MessageId) -> None:
    """Edit a game's standing message although nothing in it has changed."""
    async with manager.changing() as unit:
        if destination := await standing.mark_outdated(unit.tx, channel_id, message_id):
            await unit.queue(destination, notices.Refresh())


def card_posted(table: Table, message_id: MessageId) -> None:
    table.state.posted.message_id = message_id


def board_posted(
    table: Table, message_id: MessageId | None, turn_seq: int | None, turns: int, *, pinged: bool
) -> None:
    """If the board showed the present turn, its clock starts."""
    state = table.state
    state.posted.message_id = message_id
    state.posted.announced_turns = min(turns, len(table.position.turns))
    if turn_seq == state.turn_seq:
        state.clock.announced = True
        if pinged:
            state.pings.pinged = True


def vote_posted(table: Table, vote_id: str, message_id: MessageId) -> None:
    table.state.posted.ballots[vote_id] = message_id


def _is_superseded(row: OutboxRow, later: Sequence[OutboxRow], now: int) -> bool:
    newer = [other.notice for other in later]
    match row.notice:
        case notices.TurnBoard() if now - row.created_at > BACKLOG_AGE:
            return any(isinstance(other, notices.TurnBoard | notices.Ending) for other in newer)
        case notices.Reminder():
            return any(isinstance(other, notices.Reminder) for other in newer)
        case notices.Away() | notices.Paused() | notices.SeatOpened():
            return row.notice in newer
    return False
