"""The words for each refusal of the game manager: why, and what to do."""

from typing import assert_never

from carcassonne_bot.chat.wording.basics import relative
from carcassonne_bot.chat.wording.names import everyone_of, url, who
from carcassonne_bot.model import refusals
from carcassonne_bot.model.clock import Stop
from carcassonne_bot.model.seat import Seat

_STOPS: dict[Stop, str] = {
    "paused": "the game is paused",
    "parked": "the game is parked",
    "away": "they are away",
    "quiet": "these are their quiet hours",
    "locked_out": "they cannot view this channel",
    "held": "I cannot post in this channel",
    "unannounced": "their turn is only just being posted",
}


def explain(refusal: refusals.Refusal) -> str:
    if isinstance(refusal, refusals.GameRefusal):
        return explain_game_refusal(refusal)
    if isinstance(refusal, refusals.LobbyRefusal):
        return explain_lobby_refusal(refusal)
    if isinstance(refusal, refusals.MoveRefusal):
        return explain_move_refusal(refusal)
    if isinstance(refusal, refusals.SeatRefusal):
        return explain_seat_refusal(refusal)
    if isinstance(refusal, refusals.ReminderRefusal):
        return explain_reminder_refusal(refusal)
    if isinstance(refusal, refusals.SettingsRefusal):
        return explain_settings_refusal(refusal)
    if isinstance(refusal, refusals.VoteRefusal):
        return explain_vote_refusal(refusal)
    if isinstance(refusal, refusals.ResultRefusal):
        return explain_result_refusal(refusal)
    assert_never(refusal)


def _not_your_turn(current: Seat, plans: bool) -> str:
    meanwhile = " Meanwhile, `/carcassonne plan` shows your next tile." if plans else ""
    return f"It is not your turn: {who(current)} is up.{meanwhile}"


def explain_game_refusal(refusal: refusals.GameRefusal) -> str:
    match refusal:
        case refusals.UnknownGame():
            return "I can't find that game here. `/carcassonne games` lists yours."
        case refusals.NotStarted():
            return "This game has not started yet. Press **Join** or **Start** on its card."
        case refusals.AlreadyStarted():
            return "This game has already started. `/carcassonne board` shows it."
        case refusals.GameOver():
            return "That game is over. Begin another with `/carcassonne start`."
        case refusals.GameNotOver():
            return "That game is still being played."
        case refusals.NotAPlayer():
            return (
                "You are not playing in this game. You can watch it with `/carcassonne board`,"
                " or begin your own with `/carcassonne start thread:True`."
            )
        case refusals.OldTurn(latest):
            return (
                f"That turn is over, so this changed nothing. [Go to the latest"
                f" turn]({url(latest)})."
            )
        case _:
            assert_never(refusal)


def explain_lobby_refusal(refusal: refusals.LobbyRefusal) -> str:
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
            return f"{who(holder)} has {holder.colour}. Choose another colour."
        case refusals.NotTheHost(host):
            return f"Only the host, {who(host)}, can change that."
        case refusals.RulesChanged():
            return "The rules have just changed. Read the card again, then press again."
        case refusals.TooFewPlayers():
            return "It takes two. Invite someone, or add a computer player."
        case refusals.NotAgreed(seats):
            return f"{everyone_of(seats)} must press **Agree** on the card first."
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
                f"Someone who was invited has yet to answer. Only the host, {who(host)}, can start"
                " without them."
            )
        case _:
            assert_never(refusal)


def explain_move_refusal(refusal: refusals.MoveRefusal) -> str:
    match refusal:
        case refusals.NotYourTurn(current, plans):
            return _not_your_turn(current, plans)
        case refusals.NoPlans():
            return "This game is played without planning ahead."
        case refusals.PlanOnOwnTurn():
            return "It is your turn now. Choose a spot, or use `/carcassonne move`."
        case refusals.NoTileToPlan():
            return "No tile is left for you, unless a builder changes the order."
        case _:
            assert_never(refusal)


def explain_seat_refusal(refusal: refusals.SeatRefusal) -> str:
    match refusal:
        case refusals.NoOpenSeat():
            return (
                "This game has started and has no open seat. You can watch it with"
                " `/carcassonne board`, or begin your own with `/carcassonne start thread:True`."
            )
        case refusals.SeatNotOpen():
            return "That seat is no longer open."
        case refusals.SeatAlreadyOpen():
            return "That seat is open already. Anyone can take it with `/carcassonne join`."
        case refusals.PlayedHereBefore():
            return "You have had another seat in this game, so you cannot take this one."
        case refusals.NoSuchPlayer():
            return "That person has no seat in this game."
        case _:
            assert_never(refusal)


def explain_reminder_refusal(refusal: refusals.ReminderRefusal) -> str:
    match refusal:
        case refusals.NudgeOwnTurn():
            return "It is your own turn. Choose a spot, or use `/carcassonne move`."
        case refusals.NobodyToNudge():
            return "No person is holding the game up just now."
        case refusals.NudgeWhileStopped(current, stop):
            return f"I won't nudge {who(current)}: {_STOPS[stop]}."
        case refusals.NudgeTooSoon(current, at):
            return f"{who(current)} has been reminded. You can nudge them {relative(at)}."
        case refusals.NotYourReminder(current):
            return f"Only {who(current)} can snooze this reminder."
        case _:
            assert_never(refusal)


def explain_settings_refusal(refusal: refusals.SettingsRefusal) -> str:
    match refusal:
        case refusals.NotAway():
            return "You are not away. To go, give a length or a date, such as `5 days` or `3 Jan`."
        case refusals.QuietNeedsZone():
            return "Quiet hours need your time zone. Give `timezone` too, such as `Berlin`."
        case _:
            assert_never(refusal)


def explain_vote_refusal(refusal: refusals.VoteRefusal) -> str:
    match refusal:
        case refusals.NoPauses():
            return "This game is played without pauses."
        case refusals.NoTakebacks():
            return "This game is played without takebacks."
        case refusals.AlreadyPaused():
            return "The game is paused already. Any player can resume it with `/carcassonne vote`."
        case refusals.NotStopped():
            return "That game is running already."
        case refusals.SkipWhilePaused():
            return "The game is paused. Resume it before you vote to skip anyone."
        case refusals.NotOverdue(current):
            return f"{who(current)} is not overdue yet. `/carcassonne timer` shows the clock."
        case refusals.NotOverdueEnough(current):
            return (
                "A seat can be opened once its player is 72 hours overdue, and"
                f" {who(current)} is not."
                " `/carcassonne timer` shows the clock."
            )
        case refusals.NothingToTakeBack():
            return "There is no move that can be taken back."
        case refusals.TakebackWithoutEveryone():
            return "A takeback needs everyone, and one player's seat is open."
        case refusals.NotAVoter():
            return "You have no vote on this. If it is about you, make your move and it is off."
        case refusals.VoteClosed():
            return "That vote is closed. `/carcassonne vote` calls a new one."
        case _:
            assert_never(refusal)


def explain_result_refusal(refusal: refusals.ResultRefusal) -> str:
    match refusal:
        case refusals.ListedTwice():
            return "Someone is listed twice. Give each player once, with their final total."
        case refusals.TooManyUnconfirmed(most):
            return (
                f"{most} results of yours wait to be confirmed, which is the most. Have one"
                " confirmed"
                " first, or withdraw it with **Dispute**."
            )
        case refusals.OwnResult():
            return "You recorded this result, so another of its players must confirm it."
        case refusals.NotListed():
            return "Only the players of that game can confirm or dispute its result."
        case refusals.UnknownResult():
            return "I can't find that result here. Choose one from the list as you type."
        case _:
            assert_never(refusal)
