"""Why a change to a lobby is refused, and what to do."""

from typing import assert_never

from carcassonne_bot.model import refusals
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import everyone_of, who


def explain_lobby_refusal(tr: Locale, refusal: refusals.LobbyRefusal) -> str:
    match refusal:
        case refusals.ChannelTaken():
            return (
                "There is already a game in that channel. Use another channel or a thread:"
                " `/carcassonne start thread:True` opens one."
            )
        case refusals.ServerFull(most):
            return (
                f"This server has {most} games going, which is the most. Finish or end one first."
            )
        case refusals.TooManyGames(most):
            return f"You are in {most} games, which is the most. Finish or leave one first."
        case refusals.TableFull(most):
            return f"All {most} seats are taken, which is the most for these rules."
        case refusals.AlreadySeated():
            return "You already have a seat in this game."
        case refusals.NotInLobby():
            return "You have no seat in this game yet. Press **Join** first."
        case refusals.ColourTaken(holder):
            return f"{who(tr, holder)} has {holder.colour}. Choose another colour."
        case refusals.NotTheHost(host):
            return f"Only the host, {who(tr, host)}, can change that."
        case refusals.RulesChanged():
            return "The rules have just changed. Read the card again, then press again."
        case refusals.TooFewPlayers():
            return "It takes two. Invite someone, or add a computer player."
        case refusals.NotAgreed(seats):
            return f"{everyone_of(tr, seats)} must press **Agree** on the card first."
        case refusals.TooManySeated(seated, most):
            return f"Those rules are for at most {most} players, and {seated} are seated."
        case refusals.FarmRuleWithoutFarmers():
            return (
                "With no farmers there are no farms to score or farmers to take"
                " back. Keep the farmers, or first set the other farm rules back to standard."
            )
        case refusals.TimeoutWithoutTimer():
            return "Time cannot run out without a timer. Choose one first."
        case refusals.NoComputerSeated():
            return "No computer player is seated."
        case refusals.NobodyToInvite():
            return "They are seated or invited already."
        case refusals.TooManyGuests(most):
            return f"A lobby takes {most} guests at most, so I invited nobody."
        case refusals.SeatsHeld():
            return (
                "The free seats are held for people who were invited. `/carcassonne start"
                " thread:True` opens a game of your own."
            )
        case refusals.InviteOnly():
            return "This rematch is waiting for its own players. One of them can invite you."
        case refusals.GuestsAwaited(host):
            return (
                f"Someone who was invited has yet to answer. Only the host,"
                f" {who(tr, host)}, can start"
                " without them."
            )
        case _:
            assert_never(refusal)
