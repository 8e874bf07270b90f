"""Posting a lobby's card and its invitations."""

from carcassonne_bot.chat.core.delivery import Delivery, Postponed
from carcassonne_bot.chat.features.lobby import screens
from carcassonne_bot.games import deliveries
from carcassonne_bot.games.deliveries import Receipt
from carcassonne_bot.games.seating import lobbies
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import reminders
from carcassonne_bot.games.timing.running_time import reachable_at
from carcassonne_bot.model import notices
from carcassonne_bot.model.ids import MessageId


async def post_card(delivery: Delivery, notice: notices.LobbyCard) -> Receipt:
    """The card pings the guests who are awake. The others get an invitation later."""
    table = delivery.table
    if table.state.status != "lobby" or table.state.posted.message_id is not None:
        return Receipt()
    awake = reminders.awake(table, notice.guests)
    message = await delivery.sender.send(screens.lobby_card(delivery.tr, table, awake))

    def effect(table: Table) -> None:
        deliveries.card_posted(table, MessageId(message.id))
        lobbies.invite_later(table, set(notice.guests).difference(awake), "join")

    return delivery.receipt(message, notices.LobbyCard(), effect)


async def post_invitation(delivery: Delivery, notice: notices.Invitation) -> Receipt:
    table = delivery.table
    guests = [guest for guest in notice.guests if guest in lobbies.yet_to_answer(table, notice.to)]
    awake = reminders.awake(table, guests)
    if guests and not awake and notice.deferred:
        raise Postponed(min(reachable_at(table.people[guest], table.now) for guest in guests))

    def effect(table: Table) -> None:
        lobbies.invite_later(table, set(guests).difference(awake), notice.to)

    if not awake:
        return Receipt(effect)
    screen = screens.invitation(delivery.tr, table, awake, notice.to, pings=awake)
    return await delivery.send(screen, notices.Invitation((), notice.to), effect)
