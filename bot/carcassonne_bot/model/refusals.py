"""Why the game manager will not do something. `chat` has the words for each reason."""

from typing import Any, Literal

Reason = Literal[
    # Finding a game
    "unknown_game",
    "not_started",
    "already_started",
    "game_over",
    "game_not_over",
    "not_a_player",
    # Lobbies
    "channel_taken",
    "server_full",
    "too_many_games",
    "table_full",
    "already_seated",
    "not_in_lobby",
    "colour_taken",
    "not_the_host",
    "rules_changed",
    "too_few_players",
    "not_agreed",
    "too_many_seated",
    "farm_rule_without_farmers",
    "timeout_without_timer",
    "no_computer_seated",
    "nobody_to_invite",
    "too_many_guests",
    "seats_held",
    "invite_only",
    "guests_awaited",
    # Turns
    "not_your_turn",
    "old_turn",
    "no_plans",
    "plan_on_own_turn",
    "no_tile_to_plan",
    # Seats
    "no_open_seat",
    "seat_not_open",
    "played_here_before",
    "no_such_player",
    # Pace
    "nudge_own_turn",
    "nobody_to_nudge",
    "nudge_while_stopped",
    "nudge_too_soon",
    "not_your_reminder",
    "not_stopped",
    "not_away",
    "quiet_needs_zone",
    # Votes
    "no_pauses",
    "no_takebacks",
    "already_paused",
    "skip_while_paused",
    "not_overdue",
    "not_overdue_enough",
    "seat_already_open",
    "nothing_to_take_back",
    "takeback_without_everyone",
    "not_a_voter",
    "vote_closed",
    # Results
    "listed_twice",
    "too_many_unconfirmed",
    "own_result",
    "not_listed",
    "unknown_result",
]


class Refusal(Exception):
    """Nothing was changed. `facts` are what the message needs."""

    def __init__(self, reason: Reason, **facts: Any) -> None:
        super().__init__(reason)
        self.reason: Reason = reason
        self.facts = facts
