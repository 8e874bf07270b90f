"""What the bot says when it cannot do something, apart from the game manager's refusals."""

from collections.abc import Iterable
from typing import assert_never

from carcassonne_bot.model import refusals
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.model.place import Hold
from carcassonne_bot.text.formatting import listed
from carcassonne_bot.text.names import url

NO_GAME_HERE = (
    "There is no game in this channel. Begin one with `/carcassonne start`,"
    " or find yours with `/carcassonne games`."
)
NOT_A_MODERATOR = "That is for moderators: it takes the Manage Server permission."
MAY_NOT_POST = "You may not send messages here, so I can't post this for you."
NO_BOT_USER = (
    "My commands were added to this server without me, so I cannot post boards. A moderator can"
    " add me with this link: <{link}>"
)
NOT_IN_THREAD = "I am not in that private thread. Mention me in it, which adds me, and retry."
UNKNOWN_CHANNEL = (
    "I can't look into that channel. If it is an archived thread, run the command in it."
)
NOT_SHOWN = "Discord would not take my answer. What you did is saved; ask again to see it."
UNKNOWN_CONTROL = "I don't know that control. `/carcassonne board` shows the game as it stands."
UNKNOWN_COMMAND = "I could not read that command. Restart Discord to refresh its list, and retry."
WAS_FROZEN = "-# 🧊 The game was frozen after this message."
NOT_SAVED = (
    "I could not save that, so nothing has changed. Try again in a while; if it goes on, tell the"
    " bot's host that its database cannot be written."
)
DISCORD_FAILED = "Discord did not answer me, so nothing has changed. Try again in a while."
UNEXPECTED = "Something went wrong on my side. `/carcassonne board` shows the game as it stands."
NO_PICTURE = "-# The picture could not be drawn. It would show:"

HOLDS: dict[Hold, str] = {
    "forbidden": "I may not post in its channel, so its clock is stopped. It goes on once I can"
    " view the channel, send messages and attach files there.",
    "locked": "Its thread is locked, so its clock is stopped until the thread is not locked.",
    "unreachable": "Discord is not taking my messages just now, so its clock is stopped.",
    "rejected": "A fault of mine keeps me from posting its board, so its clock is stopped. Tell"
    " the bot's host. `/carcassonne move` still plays.",
    "gone": "Its channel is gone, so its clock is stopped. A moderator can move it with"
    " `/carcassonne-admin move`.",
    "frozen": "It is frozen. Ask the bot's host to run `carcassonne-bot verify`.",
}


def frozen(game_id: GameId) -> str:
    return (
        f"🧊 Game `{game_id}` is frozen: what is stored of it is damaged, or no longer replays"
        " as it was played. Nothing has been deleted. Ask the bot's host to run"
        " `carcassonne-bot verify`; a moderator can free the channel with"
        " `/carcassonne-admin end`."
    )


def held(hold: Hold) -> str:
    return f"⚠️ This game is on hold. {HOLDS[hold]}"


def illegal_move(reason: str) -> str:
    return f"{reason} Nothing was played; choose again."


def missing_permissions(names: Iterable[str]) -> str:
    titles = [f"**{name.replace('_', ' ').title().replace(' In ', ' in ')}**" for name in names]
    return f"To run a game there I need {listed(titles)}. Ask a moderator to allow that, and retry."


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
