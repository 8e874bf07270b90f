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
    wording: Callable[[Table, notices.Lasting], Screen]  # as a standing message shows it

    async def access(self, user_ids: Iterable[UserId]) -> dict[UserId, PlayerAccess]:
        place = self.table.row.place
        if await self.reach.is_locked(place):
            raise Obstructed("locked")
        return {user_id: await self.reach.player_access(place, user_id) for user_id in user_ids}

    async def send(
        self,
        screen: Screen,
        lasting: notices.Lasting | None = None,
        effect: Callable[[Table], None] | None = None,
    ) -> Receipt:
        return self.receipt(await self.post.send(screen), lasting, effect)

    async def send_to(self, user_id: UserId, screen: Screen) -> discord.Message:
        """By direct message if they want that and Discord allows it, or else in the channel."""
        if self.table.people[user_id].direct_messages:
            return await self.post.send_direct(user_id, screen) or await self.post.send(screen)
        return await self.post.send(screen)

    def receipt(
        self,
        message: discord.Message,
        lasting: notices.Lasting | None = None,
        effect: Callable[[Table], None] | None = None,
    ) -> Receipt:
        posted = None
        if lasting is not None and (screen := self.wording(self.table, lasting)).lasting:
            shown = standing.fingerprint(screen)
            posted = StandingMessage(
                ChannelId(message.channel.id), MessageId(message.id), lasting, shown
            )
        return Receipt(effect, posted, message.channel.id == self.table.row.channel_id)


async def deliver(delivery: Letter, notice: notices.ForGame) -> Receipt:
    table = delivery.table
    match notice:
        case notices.LobbyCard():
            return await post_card(delivery, notice)
        case notices.Invitation():
            return await post_invitation(delivery, notice)
        case notices.TurnBoard():
            return await post_turn(delivery, notice)
        case notices.Ending():
            return await post_ending(delivery, notice)
        case notices.Reminder():
            return await post_reminder(delivery, notice)
        case notices.TimeUp():
            return await post_time_up(delivery, notice)
        case notices.Alert():
            return await post_alert(delivery, notice)
        case notices.Ballot():
            return await post_ballot(delivery, notice)
        case notices.SeatOpened():
            return await post_open_seat(delivery, notice)
        case notices.Away() | notices.Paused() | notices.Parked():
            screen = standing.wording(table, notice)
            return await delivery.send(screen, notice) if screen.lasting else Receipt()
        case (
            notices.Left()
            | notices.VacantSeatForfeited()
            | notices.SeatTaken()
            | notices.CalledOff()
        ):
            return await delivery.send(events.seat_news(table, notice))
        case notices.Resumed() | notices.TakenBack() | notices.Abandoned():
            return await delivery.send(events.vote_news(table, notice))
        case notices.Moved() | notices.EndedByModerator():
            return await delivery.send(events.moderator_news(table, notice))
        case notices.AccessCheck():
            return await _check_access(delivery)
        case _:
            assert_never(notice)


async def post_card(delivery: Letter, notice: notices.LobbyCard) -> Receipt:
    table = delivery.table
    if table.row.status != "lobby" or table.row.posted.message_id is not None:
        return Receipt()
    awake = reminders.awake(table, notice.guests)
    message = await delivery.post.send(lobby.card(table, awake))

    def effect(table: Table) -> None:
        deliveries.card_posted(table, MessageId(message.id))
        lobbies.invite_later(table, set(notice.guests).difference(awake), "join")

    return delivery.receipt(message, notices.LobbyCard(), effect)


async def post_invitation(delivery: Letter, notice: notices.Invitation) -> Receipt:
    table = delivery.table
    guests = [guest for guest in notice.guests if guest in lobbies.awaited(table, notice.to)]
    awake = reminders.awake(table, guests)
    if guests and not awake and notice.deferred:
        raise Postponed(min(reachable_at(table.people[guest], table.now) for guest in guests))

    def effect(table: Table) -> None:
        lobbies.invite_later(table, set(guests).difference(awake), notice.to)

    if not awake:
        return Receipt(effect)
    screen = lobby.invitation(table, awake, notice.to, awake)
    return await delivery.send(screen, notices.Invitation((), notice.to), effect)


async def post_turn(delivery: Letter, notice: notices.TurnBoard) -> Receipt:
    table, (turn_seq, turns) = delivery.table, (notice.turn_seq, notice.turns)
    posted, ping = replace(notice, first_news=table.row.posted.announced_turns), False
    if table.is_turn(turn_seq):
        ping = reminders.board_pings(table)
        screen = turn.present_turn(table, ping=ping)
    elif table.row.posted.announced_turns < turns <= len(table.position.turns):
        screen = turn.past_turn(table, posted, with_picture=True)
    else:
        return Receipt()  # nothing to tell, or it has been taken back
    message = await delivery.post.send(screen)
    return delivery.receipt(
        message,
        posted,
        lambda table: deliveries.board_posted(
            table, MessageId(message.id), turn_seq, turns, pinged=ping
        ),
    )


async def post_ending(delivery: Letter, notice: notices.Ending) -> Receipt:
    table = delivery.table
    if notice.part == "scoring":
        return await delivery.send(ending.final_scoring(table))
    if notice.part == "chart":
        return await delivery.send(ending.chart(table))
    message = await delivery.post.send(ending.ranking(table, reminders.players_awake(table)))
    turns = len(table.position.turns)
    return delivery.receipt(
        message,
        effect=lambda t: deliveries.board_posted(
            t, MessageId(message.id), None, turns, pinged=False
        ),
    )


async def post_reminder(delivery: Letter, notice: notices.Reminder) -> Receipt:
    table, turn_seq = delivery.table, notice.turn_seq
    if not table.is_turn(turn_seq) or table.current.user_id is None:
        return Receipt()
    user_id = table.current.user_id
    if not reminders.may_ping_now(table):
        return Receipt(lambda table: reminders.withheld(table, turn_seq))
    access = await delivery.access([user_id])
    if access[user_id] != "can_view":
        return Receipt(lambda table: holds.note_access(table, access, found_late=True))
    if notice.why != "nudge" and reminders.is_last_call(table):
        notice = replace(notice, why="last_call")
    warned, screen = reminders.is_warning(table), reminder_screens.reminder(table, notice)

    def effect(table: Table) -> None:
        holds.note_access(table, access, found_late=True)
        reminders.delivered(table, turn_seq, warned=warned)

    return delivery.receipt(await delivery.send_to(user_id, screen), notice, effect)


async def post_time_up(delivery: Letter, notice: notices.TimeUp) -> Receipt:
    table, turn_seq = delivery.table, notice.turn_seq
    if not timeouts.is_pending(table, turn_seq) or table.current.user_id is None:
        return Receipt(lambda table: timeouts.withdraw(table, turn_seq))
    access = await delivery.access([table.current.user_id])
    if access[table.current.user_id] != "can_view":
        return Receipt(lambda table: holds.note_access(table, access, found_late=True))
    if delivery.manager.uptime.now() - table.now > timeouts.PROMPT_SECONDS:
        return Receipt(lambda table: timeouts.warn_again(table, turn_seq))
    ping, began = reminders.may_ping_now(table), table.now
    return await delivery.send(
        reminder_screens.time_up(table, turn_seq, ping=ping),
        notice,
        lambda table: timeouts.announced(table, turn_seq, began, pinged=ping),
    )


async def post_alert(delivery: Letter, notice: notices.Alert) -> Receipt:
    table = delivery.table
    seat = table.seats_at(notice.seq)[notice.seat]
    is_outdated = notice.loss == "seat_opened" and (seat.state != "open" or not table.row.live)
    if seat.user_id is None or is_outdated:
        return Receipt()
    person = table.people[seat.user_id] = await personal.settings(delivery.manager, seat.user_id)
    if not reminders.awake(table, [seat.user_id]):
        raise Postponed(reachable_at(person, table.now))
    await delivery.send_to(seat.user_id, reminder_screens.alert(table, seat, notice.loss))
    return Receipt()


async def post_ballot(delivery: Letter, notice: notices.Ballot) -> Receipt:
    table, vote = delivery.table, delivery.table.vote(notice.id)
    if vote is None or vote.id in table.row.posted.ballots:
        return Receipt()
    awake = reminders.players_awake(table) if vote.pings else []
    message = await delivery.post.send(voting.ballot(table, vote, awake))
    return delivery.receipt(
        message,
        notice,
        lambda table: deliveries.vote_posted(table, notice.id, MessageId(message.id)),
    )


async def post_open_seat(delivery: Letter, notice: notices.SeatOpened) -> Receipt:
    """Its player is told: by this message, or by another once they are awake."""
    awake = reminders.awake(delivery.table, [delivery.table.seats[notice.seat].user_id])
    screen = events.open_seat_notice(delivery.table, notice, awake)
    if not screen.lasting:
        return Receipt()

    def effect(table: Table) -> None:
        if not awake:
            table.alert("seat_opened", table.seats[notice.seat])

    return await delivery.send(screen, notice, effect)


async def _check_access(delivery: Letter) -> Receipt:
    table = delivery.table
    seats = table.seats if table.row.status == "playing" else []
    access = await delivery.access(s.user_id for s in seats if s.user_id and s.state != "left")
    return Receipt(
        lambda table: holds.note_access(table, access, found_late=False), channel_works=True
    )
