"""How each kind of notice is posted. It is worded now, from the game as it stands now."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import assert_never

import discord

from carcassonne_bot.chat.delivery import standing
from carcassonne_bot.chat.delivery.post import Post
from carcassonne_bot.chat.reach import Reach
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens import ending, events, lobby, turn, voting
from carcassonne_bot.chat.screens import reminders as reminder_screens
from carcassonne_bot.games import deliveries, holds, lobbies, personal, reminders, timeouts
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.holds import PlayerAccess
from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.running_time import reachable_at
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import notices
from carcassonne_bot.model.ids import ChannelId, MessageId, UserId
from carcassonne_bot.model.outbox import StandingMessage
from carcassonne_bot.model.place import Hold


@dataclass(eq=False)
class Obstructed(Exception):
    """The bot knows that a post would be refused, or that the players could not answer it."""

    hold: Hold


@dataclass(eq=False)
class Postponed(Exception):
    until: int


@dataclass(frozen=True, slots=True)
class Letter:
    """One notice of one game, on its way."""

    manager: GameManager
    reach: Reach
    post: Post
    table: Table

    async def deliver(self, notice: notices.ForGame) -> Receipt:
        match notice:
            case notices.LobbyCard():
                return await self._lobby_card(notice)
            case notices.Invitation():
                return await self._invitation(notice)
            case notices.TurnBoard():
                return await self._turn(notice)
            case notices.Ending():
                return await self._ending(notice)
            case notices.Reminder():
                return await self._reminder(notice)
            case notices.TimeUp():
                return await self._time_up(notice)
            case notices.Alert():
                return await self._alert(notice)
            case notices.Ballot():
                return await self._ballot(notice)
            case notices.SeatOpened():
                return await self._seat_opened(notice)
            case notices.Away() | notices.Paused() | notices.Parked():
                screen = events.news(self.table, notice)
                return await self._send(screen, notice) if screen else Receipt()
            case notices.SeatEvent() | notices.Abandoned() | notices.Moved():
                screen = events.history(self.table, notice)
                return await self._send(screen) if screen else Receipt()
            case notices.AccessCheck():
                return await self._check()
            case _:
                assert_never(notice)

    async def _lobby_card(self, notice: notices.LobbyCard) -> Receipt:
        table = self.table
        if table.row.status != "lobby" or table.row.posted.message_id is not None:
            return Receipt()
        awake = reminders.awake(table, notice.guests)
        message = await self.post.send(lobby.card(table, awake))

        def effect(table: Table) -> None:
            deliveries.card_posted(table, MessageId(message.id))
            lobbies.invite_later(table, set(notice.guests).difference(awake), "join")

        return self._receipt(message, notices.LobbyCard(), effect)

    async def _invitation(self, notice: notices.Invitation) -> Receipt:
        table = self.table
        guests = [guest for guest in notice.guests if guest in lobbies.awaited(table, notice.to)]
        awake = reminders.awake(table, guests)
        if guests and not awake and notice.deferred:
            raise Postponed(min(reachable_at(table.people[guest], table.now) for guest in guests))

        def effect(table: Table) -> None:
            lobbies.invite_later(table, set(guests).difference(awake), notice.to)

        if not awake:
            return Receipt(effect)
        screen = lobby.invitation(table, awake, notice.to, awake)
        return await self._send(screen, notices.Invitation((), notice.to), effect)

    async def _turn(self, notice: notices.TurnBoard) -> Receipt:
        table, (turn_seq, turns) = self.table, (notice.turn_seq, notice.turns)
        posted, ping = replace(notice, first_news=table.row.posted.announced_turns), False
        if table.is_turn(turn_seq):
            ping = reminders.board_pings(table)
            screen = turn.present_turn(table, ping=ping)
        elif table.row.posted.announced_turns < turns <= len(table.position.turns):
            screen = turn.past_turn(table, posted, with_picture=True)
        else:
            return Receipt()  # nothing to tell, or it has been taken back
        message = await self.post.send(screen)
        return self._receipt(
            message,
            posted,
            lambda table: deliveries.board_posted(
                table, MessageId(message.id), turn_seq, turns, pinged=ping
            ),
        )

    async def _ending(self, notice: notices.Ending) -> Receipt:
        table = self.table
        if notice.part == "scoring":
            return await self._send(ending.final_scoring(table))
        if notice.part == "chart":
            return await self._send(ending.chart(table))
        message = await self.post.send(ending.ranking(table, reminders.players_awake(table)))
        turns = len(table.position.turns)
        return self._receipt(
            message,
            effect=lambda t: deliveries.board_posted(
                t, MessageId(message.id), None, turns, pinged=False
            ),
        )

    async def _reminder(self, notice: notices.Reminder) -> Receipt:
        table, turn_seq = self.table, notice.turn_seq
        if not table.is_turn(turn_seq) or table.current.user_id is None:
            return Receipt()
        user_id = table.current.user_id
        if not reminders.may_ping_now(table):
            return Receipt(lambda table: reminders.withheld(table, turn_seq))
        access = await self._access([user_id])
        if access[user_id] != "can_view":
            return Receipt(lambda table: holds.note_access(table, access, found_late=True))
        if notice.why != "nudge" and reminders.is_last_call(table):
            notice = replace(notice, why="last_call")
        warned, screen = reminders.is_warning(table), reminder_screens.reminder(table, notice)

        def effect(table: Table) -> None:
            holds.note_access(table, access, found_late=True)
            reminders.delivered(table, turn_seq, warned=warned)

        return self._receipt(await self._send_to(user_id, screen), notice, effect)

    async def _time_up(self, notice: notices.TimeUp) -> Receipt:
        table, turn_seq = self.table, notice.turn_seq
        if not timeouts.is_pending(table, turn_seq) or table.current.user_id is None:
            return Receipt(lambda table: timeouts.withdraw(table, turn_seq))
        access = await self._access([table.current.user_id])
        if access[table.current.user_id] != "can_view":
            return Receipt(lambda table: holds.note_access(table, access, found_late=True))
        if self.manager.uptime.now() - table.now > timeouts.PROMPT_SECONDS:
            return Receipt(lambda table: timeouts.warn_again(table, turn_seq))
        ping, began = reminders.may_ping_now(table), table.now
        return await self._send(
            reminder_screens.time_up(table, turn_seq, ping=ping),
            notice,
            lambda table: timeouts.announced(table, turn_seq, began, pinged=ping),
        )

    async def _alert(self, notice: notices.Alert) -> Receipt:
        table = self.table
        seat = table.seats_at(notice.seq)[notice.seat]
        is_outdated = notice.loss == "seat_opened" and (seat.state != "open" or not table.row.live)
        if seat.user_id is None or is_outdated:
            return Receipt()
        person = table.people[seat.user_id] = await personal.settings(self.manager, seat.user_id)
        if not reminders.awake(table, [seat.user_id]):
            raise Postponed(reachable_at(person, table.now))
        await self._send_to(seat.user_id, reminder_screens.alert(table, seat, notice.loss))
        return Receipt()

    async def _ballot(self, notice: notices.Ballot) -> Receipt:
        table, vote = self.table, self.table.vote(notice.id)
        if vote is None or vote.id in table.row.posted.ballots:
            return Receipt()
        awake = reminders.players_awake(table) if vote.pings else []
        message = await self.post.send(voting.ballot(table, vote, awake))
        return self._receipt(
            message,
            notice,
            lambda table: deliveries.vote_posted(table, notice.id, MessageId(message.id)),
        )

    async def _seat_opened(self, notice: notices.SeatOpened) -> Receipt:
        """Its player is told: by this message, or by another once they are awake."""
        awake = reminders.awake(self.table, [self.table.seats[notice.seat].user_id])
        screen = events.seat_opened(self.table, notice, awake)
        if screen is None:
            return Receipt()

        def effect(table: Table) -> None:
            if not awake:
                table.alert("seat_opened", table.seats[notice.seat])

        return await self._send(screen, notice, effect)

    async def _check(self) -> Receipt:
        table = self.table
        seats = table.seats if table.row.status == "playing" else []
        access = await self._access(s.user_id for s in seats if s.user_id and s.state != "left")
        return Receipt(
            lambda table: holds.note_access(table, access, found_late=False), channel_works=True
        )

    async def _access(self, user_ids: Iterable[UserId]) -> dict[UserId, PlayerAccess]:
        place = self.table.row.place
        if await self.reach.is_locked(place):
            raise Obstructed("locked")
        return {user_id: await self.reach.player_access(place, user_id) for user_id in user_ids}

    async def _send(
        self,
        screen: Screen,
        lasting: notices.Lasting | None = None,
        effect: Callable[[Table], None] | None = None,
    ) -> Receipt:
        return self._receipt(await self.post.send(screen), lasting, effect)

    async def _send_to(self, user_id: UserId, screen: Screen) -> discord.Message:
        """By direct message if they want that and Discord allows it, or else in the channel."""
        if self.table.people[user_id].direct_messages:
            return await self.post.send_direct(user_id, screen) or await self.post.send(screen)
        return await self.post.send(screen)

    def _receipt(
        self,
        message: discord.Message,
        lasting: notices.Lasting | None = None,
        effect: Callable[[Table], None] | None = None,
    ) -> Receipt:
        posted = None
        if lasting is not None and (screen := standing.wording(self.table, lasting)).lasting:
            shown = standing.fingerprint(screen)
            posted = StandingMessage(
                ChannelId(message.channel.id), MessageId(message.id), lasting, shown
            )
        return Receipt(effect, posted, message.channel.id == self.table.row.channel_id)
