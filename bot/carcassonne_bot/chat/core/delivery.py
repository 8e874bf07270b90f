"""What a feature is given to post one notice of one game."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import discord

from carcassonne_bot.chat.core import fingerprints
from carcassonne_bot.chat.core.access_probe import AccessProbe
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.core.sender import ChannelSender
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing.holds import PlayerAccess
from carcassonne_bot.model import notices
from carcassonne_bot.model.ids import ChannelId, MessageId, UserId
from carcassonne_bot.model.outbox import OutboxRow, StandingMessage
from carcassonne_bot.model.person import Person
from carcassonne_bot.model.place import Hold
from carcassonne_bot.text.languages import Languages
from carcassonne_bot.text.locale import Locale


@dataclass(eq=False)
class Obstructed(Exception):
    """The bot knows that a post would be refused, or that the players could not answer it."""

    hold: Hold


@dataclass(eq=False)
class Postponed(Exception):
    until: int


@dataclass(frozen=True, slots=True)
class Delivery:
    """One notice of one game, on its way."""

    tr: Locale  # the game's language
    languages: Languages
    manager: GameManager
    probe: AccessProbe
    sender: ChannelSender
    row: OutboxRow
    table: Table
    wording: Callable[[Locale, Table, notices.StandingNotice], Screen]  # of a standing message

    async def access(self, user_ids: Iterable[UserId]) -> dict[UserId, PlayerAccess]:
        place = self.table.state.place
        if await self.probe.is_locked(place):
            raise Obstructed("locked")
        return {user_id: await self.probe.player_access(place, user_id) for user_id in user_ids}

    async def send(
        self,
        screen: Screen,
        lasting: notices.StandingNotice | None = None,
        effect: Callable[[Table], None] | None = None,
    ) -> Receipt:
        return self.receipt(await self.sender.send(screen), lasting, effect)

    async def tr_of(self, person: Person) -> Locale:
        """For a direct message: their last known language, or else the game's."""
        return await self.languages.get(person.last_language or self.table.state.language)

    async def send_to(self, user_id: UserId, word: Callable[[Locale], Screen]) -> discord.Message:
        """By direct message if they want that and Discord allows it, or else in the channel."""
        person = self.table.people[user_id]
        if person.direct_messages:
            tr = await self.tr_of(person)
            if message := await self.sender.send_direct(tr, user_id, word(tr)):
                return message
        return await self.sender.send(word(self.tr))

    def receipt(
        self,
        message: discord.Message,
        lasting: notices.StandingNotice | None = None,
        effect: Callable[[Table], None] | None = None,
    ) -> Receipt:
        posted = None
        if lasting is not None and (screen := self.wording(self.tr, self.table, lasting)).lasting:
            # Without a fingerprint, the next refresh edits it or posts it again.
            shown = "" if self.sender.left_outdated else fingerprints.fingerprint(screen)
            posted = StandingMessage(
                ChannelId(message.channel.id), MessageId(message.id), lasting, shown
            )
        return Receipt(effect, posted, message.channel.id == self.table.state.channel_id)
