"""The words for each refusal of the game manager: why, and what to do."""

from collections.abc import Callable

from carcassonne_bot.chat.wording.basics import relative
from carcassonne_bot.chat.wording.names import everyone_of, url, who
from carcassonne_bot.model.clock import Stop
from carcassonne_bot.model.refusals import Reason, Refusal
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


def explain(refusal: Refusal) -> str:
    words = WORDS[refusal.reason]
    return words if isinstance(words, str) else words(**refusal.facts)


def _not_your_turn(current: Seat, plans: bool) -> str:
    meanwhile = " Meanwhile, `/carcassonne plan` shows your next tile." if plans else ""
    return f"It is not your turn: {who(current)} is up.{meanwhile}"


WORDS: dict[Reason, str | Callable[..., str]] = {
    "unknown_game": "I can't find that game here. `/carcassonne games` lists yours.",
    "not_started": "This game has not started yet. Press **Join** or **Start** on its card.",
    "already_started": "This game has already started. `/carcassonne board` shows it.",
    "game_over": "That game is over. Begin another with `/carcassonne start`.",
    "game_not_over": "That game is still being played.",
    "not_a_player": "You are not playing in this game. You can watch it with `/carcassonne board`,"
    " or begin your own with `/carcassonne start thread:True`.",
    "channel_taken": "There is already a game in that channel. Use another channel or a thread:"
    " `/carcassonne start thread:True` opens one.",
    "server_full": lambda most: (
        f"This server has {most} games going, which is the most. Finish or end one first."
    ),
    "too_many_games": lambda most: (
        f"You are in {most} games, which is the most. Finish or leave one first."
    ),
    "table_full": lambda most: f"All {most} seats are taken, which is the most for these rules.",
    "already_seated": "You already have a seat in this game.",
    "not_in_lobby": "You have no seat in this game yet. Press **Join** first.",
    "colour_taken": lambda holder: f"{who(holder)} has {holder.colour}. Choose another colour.",
    "not_the_host": lambda host: f"Only the host, {who(host)}, can change that.",
    "rules_changed": "The rules have just changed. Read the card again, then press again.",
    "too_few_players": "It takes two. Invite someone, or add a computer player.",
    "not_agreed": lambda seats: f"{everyone_of(seats)} must press **Agree** on the card first.",
    "too_many_seated": lambda seated, most: (
        f"Those rules are for at most {most} players, and {seated} are seated."
    ),
    "farm_rule_without_farmers": "With no farmers there are no farms to score or farmers to take"
    " back. Keep the farmers, or first set the other farm rules back to standard.",
    "timeout_without_timer": "Time cannot run out without a timer. Choose one first.",
    "no_computer_seated": "No computer player is seated.",
    "nobody_to_invite": "They are seated or invited already.",
    "too_many_guests": lambda most: f"A lobby takes {most} guests at most, so I invited nobody.",
    "seats_held": "The free seats are held for people who were invited. `/carcassonne start"
    " thread:True` opens a game of your own.",
    "invite_only": "This rematch is waiting for its own players. One of them can invite you.",
    "guests_awaited": lambda host: (
        f"Someone who was invited has yet to answer. Only the host, {who(host)}, can start"
        " without them."
    ),
    "not_your_turn": _not_your_turn,
    "old_turn": lambda game: (
        f"That turn is over, so this changed nothing. [Go to the latest turn]({url(game)})."
    ),
    "no_plans": "This game is played without planning ahead.",
    "plan_on_own_turn": "It is your turn now. Choose a spot, or use `/carcassonne move`.",
    "no_tile_to_plan": "No tile is left for you, unless a builder changes the order.",
    "no_open_seat": "This game has started and has no open seat. You can watch it with"
    " `/carcassonne board`, or begin your own with `/carcassonne start thread:True`.",
    "seat_not_open": "That seat is no longer open.",
    "played_here_before": "You have had another seat in this game, so you cannot take this one.",
    "no_such_player": "That person has no seat in this game.",
    "nudge_own_turn": "It is your own turn. Choose a spot, or use `/carcassonne move`.",
    "nobody_to_nudge": "No person is holding the game up just now.",
    "nudge_while_stopped": lambda current, stop: f"I won't nudge {who(current)}: {_STOPS[stop]}.",
    "nudge_too_soon": lambda current, at: (
        f"{who(current)} has been reminded. You can nudge them {relative(at)}."
    ),
    "not_your_reminder": lambda current: f"Only {who(current)} can snooze this reminder.",
    "not_stopped": "That game is running already.",
    "not_away": "You are not away. To go, give a length or a date, such as `5 days` or `3 Jan`.",
    "quiet_needs_zone": "Quiet hours need your time zone. Give `timezone` too, such as `Berlin`.",
    "no_pauses": "This game is played without pauses.",
    "no_takebacks": "This game is played without takebacks.",
    "already_paused": "The game is paused already. Any player can resume it with"
    " `/carcassonne vote`.",
    "skip_while_paused": "The game is paused. Resume it before you vote to skip anyone.",
    "not_overdue": lambda current: (
        f"{who(current)} is not overdue yet. `/carcassonne timer` shows the clock."
    ),
    "not_overdue_enough": lambda current: (
        f"A seat can be opened once its player is 72 hours overdue, and {who(current)} is not."
        " `/carcassonne timer` shows the clock."
    ),
    "seat_already_open": "That seat is open already. Anyone can take it with `/carcassonne join`.",
    "nothing_to_take_back": "There is no move that can be taken back.",
    "takeback_without_everyone": "A takeback needs everyone, and one player's seat is open.",
    "not_a_voter": "You have no vote on this. If it is about you, make your move and it is off.",
    "vote_closed": "That vote is closed. `/carcassonne vote` calls a new one.",
    "listed_twice": "Someone is listed twice. Give each player once, with their final total.",
    "too_many_unconfirmed": lambda most: (
        f"{most} results of yours wait to be confirmed, which is the most. Have one confirmed"
        " first, or withdraw it with **Dispute**."
    ),
    "own_result": "You recorded this result, so another of its players must confirm it.",
    "not_listed": "Only the players of that game can confirm or dispute its result.",
    "unknown_result": "I can't find that result here. Choose one from the list as you type.",
}
