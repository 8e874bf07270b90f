"""Works through the outbox: servers in turn, a channel's posts in order, each at least once."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord

from carcassonne_bot.chat.core import problems
from carcassonne_bot.chat.core.access_probe import AccessProbe
from carcassonne_bot.chat.core.club_delivery import ClubDelivery
from carcassonne_bot.chat.core.delivery import Delivery, Obstructed, Postponed
from carcassonne_bot.chat.core.request import NETWORK_ERRORS, Services
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.core.sender import ChannelSender
from carcassonne_bot.chat.outbox import dispatch, refresh, standing
from carcassonne_bot.games import deliveries, languages
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.workers.loop import SleepWrapper
from carcassonne_bot.model import notices
from carcassonne_bot.model.errors import CorruptGame, StorageError
from carcassonne_bot.model.ids import NO_GAME, ChannelId
from carcassonne_bot.model.outbox import Lane, OutboxRow, Priority
from carcassonne_bot.model.place import Hold

log = logging.getLogger(__name__)

T = TypeVar("T")

# How many rows are in flight at most, so that a turn never queues behind a wave of lesser ones.
_AT_ONCE: dict[int, int] = {
    Priority.TURN: 32,
    Priority.REMINDER: 4,
    Priority.UPKEEP: 16,
    Priority.RENAME: 2,
}
_AT_ONCE_FOR_A_SERVER = 8
_ATTEMPTS_AT_A_BUG = 3
_SECONDS_TO_FINISH = 5
_SECONDS_BETWEEN_SAVES = 30

_GONE = (10003, 10004)
_STALE_NONCE = 10008  # the message that it first named has been deleted
_AUTOMOD = (200000, 200001)
_LOCKED = (160005, 50083)
_UPLOADS_RESTRICTED = 400001

# Saves what came of an attempt.
Verdict = Callable[[], Awaitable[None]]


class OutboxWorker:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        probe: AccessProbe,
        idle: SleepWrapper,
    ):
        self._client = client
        self._builder = services.builder
        self._manager = services.manager
        self._languages = services.languages
        self._probe = probe
        self._idle = idle
        self._in_flight: dict[tuple[ChannelId, Lane], tuple[OutboxRow, asyncio.Task[None]]] = {}

    async def run_due(self) -> int | None:
        """Start every delivery that there is room for. Return when the next retry is due."""
        # Taken before the query: a delivery that ends during it leaves a row already sent.
        busy = {key: row for key, (row, _) in self._in_flight.items()}
        by_server = Counter(row.guild_id for row in busy.values() if row.lane == "post")
        by_priority = Counter(row.priority for row in busy.values())
        full = [guild_id for guild_id, n in by_server.items() if n >= _AT_ONCE_FOR_A_SERVER]
        room = {p: most - by_priority[p] for p, most in _AT_ONCE.items() if by_priority[p] < most}
        rows, next_retry = await deliveries.due(self._manager, room, full, busy)
        for row in rows:
            key, is_post = (row.channel_id, row.lane), row.lane == "post"
            if key in busy or (is_post and by_server[row.guild_id] >= _AT_ONCE_FOR_A_SERVER):
                self._manager.alarms["outbox"].ring()  # the next query looks past it
                continue
            busy[key] = row
            by_server[row.guild_id] += is_post
            self._in_flight[key] = row, asyncio.create_task(self._serve(row))
        return next_retry

    def tasks(self) -> list[asyncio.Task[None]]:
        return [task for _, task in self._in_flight.values() if not task.done()]

    async def finish(self) -> None:
        if tasks := self.tasks():
            await asyncio.wait(tasks, timeout=_SECONDS_TO_FINISH)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _serve(self, row: OutboxRow) -> None:
        try:
            await self._save(row, await self._attempt(row))
        finally:
            del self._in_flight[row.channel_id, row.lane]
            self._manager.alarms["outbox"].ring()

    async def _attempt(self, row: OutboxRow) -> Verdict:
        manager, what = self._manager, type(row.notice).__name__
        where = f"game={row.game_id}" if row.game_id else f"channel={row.channel_id}"
        fail = partial(deliveries.record_failure, manager, row)
        give_up: Verdict = partial(deliveries.record_delivery, manager, row, deliveries.Receipt())
        if isinstance(
            row.notice,
            notices.TurnBoard | notices.LobbyCard | notices.TimeUp | notices.ArrangedGame,
        ):
            give_up = partial(fail, "rejected")  # a game cannot go on without these
        elif row.lane == "edit":
            give_up = partial(deliveries.drop, manager, row)
        try:
            tr = await self._languages.get(await languages.of_post(manager, row))
            return await self._deliver(row, ChannelSender(tr, self._client, self._builder, row))
        except Obstructed as obstructed:
            return partial(fail, obstructed.hold, awaits_event=True)
        except Postponed as postponed:
            return partial(deliveries.postpone, manager, row, postponed.until)
        except discord.HTTPException as error:
            log.warning("%s: Discord refused a %s: %s", where, what, error)
            if error.code == _STALE_NONCE:
                return partial(fail, new_nonce=True)
            return give_up if _is_rejection(error) else partial(fail, _hold_for(error))
        except NETWORK_ERRORS as error:
            log.warning("%s: a %s has to wait: %r", where, what, error)
            return partial(fail, "unreachable")
        except StorageError as error:
            log.error("%s: the database failed: %s", where, error)
            return fail
        except CorruptGame:
            return partial(deliveries.drop, manager, row)
        except Exception:
            log.exception("%s: a %s could not be worded", where, what)
            return fail if row.attempts < _ATTEMPTS_AT_A_BUG else give_up

    async def _deliver(self, row: OutboxRow, sender: ChannelSender) -> Verdict:
        manager, notice, game_id = self._manager, row.notice, row.game_id or NO_GAME
        if isinstance(notice, notices.ClubNotice):
            return await self._deliver_to_club(row, sender, notice)
        match notice:
            case notices.Unreadable() | notices.ClosedBallot():
                log.error("game=%s: a damaged row of the outbox is dropped", game_id)
                return partial(deliveries.record_delivery, manager, row, deliveries.Receipt())
            case notices.Frozen():  # there is no game to word it from
                await sender.send(Screen(problems.frozen(sender.tr, game_id)))
                return partial(deliveries.drop, manager, row)
            case notices.Refresh():
                return partial(
                    deliveries.record_refresh, manager, row, await self._refresh(row, sender)
                )
            case notices.ResultCard():
                cards = await refresh.wanted_of_result(sender.tr, manager, notice.result_id)
                result = await refresh.apply(sender, row.channel_id, cards)
                return partial(deliveries.record_refresh, manager, row, result)
        table = await deliveries.table_for(manager, game_id, row)
        if table is None:
            return partial(deliveries.drop, manager, row)
        if table.state.channel_id == row.channel_id:
            await self._require_way_in(table)
        elif not isinstance(notice, notices.Moved):
            return partial(deliveries.drop, manager, row)
        # Word it without the hold, which a successful post ends. This copy is never saved.
        table.state.hold = None
        delivery = Delivery(
            sender.tr, self._languages, manager, self._probe, sender, row, table, standing.wording
        )
        attempt = partial(dispatch.deliver, delivery, notice)
        return partial(
            deliveries.record_delivery, manager, row, await _or_plainly(attempt, sender, table)
        )

    async def _deliver_to_club(
        self, row: OutboxRow, sender: ChannelSender, notice: notices.ClubNotice
    ) -> Verdict:
        delivery = ClubDelivery(sender.tr, self._manager, self._probe, sender, row)
        if self._client.get_guild(row.guild_id) is None:  # who can see what is not known yet
            raise Obstructed("unreachable")
        if obstacle := self._probe.obstacle(delivery.place):
            raise Obstructed(obstacle)
        to_save = await _or_plainly(partial(dispatch.deliver_to_club, delivery, notice), sender)
        return partial(deliveries.drop, self._manager, row, to_save)

    async def _require_way_in(self, table: Table) -> None:
        """No request is made that is known to be refused."""
        place = table.state.place
        if obstacle := self._probe.obstacle(place):
            raise Obstructed(obstacle)
        # A bot that may manage threads can post in a locked one, where the players cannot play.
        if table.state.hold == "locked" and await self._probe.is_locked(place):
            raise Obstructed("locked")

    async def _refresh(self, row: OutboxRow, sender: ChannelSender) -> deliveries.RefreshOutcome:
        game_id = row.game_id or NO_GAME
        messages = await deliveries.standing_messages(self._manager, game_id)
        if not messages:
            return deliveries.RefreshOutcome()
        try:
            table = await self._manager.view(game_id)
        except CorruptGame:
            frozen = [(message, Screen(sender.tr(problems.WAS_FROZEN))) for message in messages]
            return await refresh.apply(sender, row.channel_id, frozen)
        home = table.state.channel_id
        obstacle = self._probe.obstacle(table.state.place, editing=True)
        if table.state.hold == "gone":
            obstacle = "gone"
        if obstacle:  # direct messages can still be edited
            messages = [message for message in messages if message.channel_id != home]

        async def edit() -> deliveries.RefreshOutcome:
            wanted = await refresh.wanted(self._languages, self._manager, table, messages)
            return await refresh.apply(sender, home, wanted)

        result = await _or_plainly(edit, sender, table)
        result.try_again = obstacle not in (None, "gone")
        return result

    async def _save(self, row: OutboxRow, verdict: Verdict) -> None:
        """Stay in flight until this is saved, or a full disk would have the row sent on and on."""
        while True:
            try:
                return await verdict()
            except CorruptGame:
                verdict = partial(deliveries.drop, self._manager, row)
                continue
            except StorageError as error:
                log.error("game=%s: the database failed: %s", row.game_id, error)
            except Exception:
                log.exception("game=%s: a delivery could not be noted", row.game_id)
                verdict = partial(deliveries.record_failure, self._manager, row)
            await self._idle(asyncio.sleep(_SECONDS_BETWEEN_SAVES))


async def _or_plainly(
    attempt: Callable[[], Awaitable[T]], sender: ChannelSender, table: Table | None = None
) -> T:
    """If Discord objects to the message itself, say it again without names, then pictures."""
    try:
        return await attempt()
    except discord.HTTPException as error:
        if not _is_rejection(error):
            raise
        log.warning("game=%s: a message goes out plainly: %s", table and table.state.id, error)
        if table is not None:
            table.forget_names()
        sender.with_names, sender.with_pictures = False, error.code in _AUTOMOD
        return await attempt()


def _is_rejection(error: discord.HTTPException) -> bool:
    is_malformed = error.status in (400, 413) and _hold_for(error) == "unreachable"
    return is_malformed or error.code in _AUTOMOD


def _hold_for(error: discord.HTTPException) -> Hold:
    if error.code in _GONE:
        return "gone"
    if error.code in _LOCKED:
        return "locked"
    # Cloudflare's refusals carry no code of Discord's.
    is_refusal = error.status in (401, 403) and error.code
    return "forbidden" if is_refusal or error.code == _UPLOADS_RESTRICTED else "unreachable"
