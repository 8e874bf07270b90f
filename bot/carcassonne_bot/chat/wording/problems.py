"""What the bot says when it cannot do something, apart from the game manager's refusals."""

from collections.abc import Iterable

from carcassonne_bot.chat.wording.basics import listed
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.model.place import Hold

NO_GAME_HERE = (
    "There is no game in this channel. Begin one with `/carcassonne start`,"
    " or find yours with `/carcassonne games`."
)
NOT_A_MODERATOR = "That is for moderators: it takes the Manage Server permission."
MAY_NOT_POST = "You may not send messages here, so I can't post this for you."
NO_AIDS = "This game is played without aids, so there are no projections, tile counts or odds."
NO_HINTS = "Hints are only for unrated games with aids on, such as one against the computer."
TIMER_AND_CLOCK = (
    "Give `timer` (a limit for each move) or `clock` (a bank for the whole game), not both."
)
NO_THREAD_HERE = (
    "I can open a thread only in a text channel. Leave out `thread` to play right here."
)
NO_MORE_THREADS = "Discord would not open a thread here. Leave out `thread` to play in the channel."
NOT_A_GAME_CHANNEL = "Choose a text channel or thread of this server that you and I can both view."
NO_BOT_USER = (
    "My commands were added to this server without me, so I cannot post boards. A moderator can"
    " add me with this link: <{link}>"
)
NOT_IN_THREAD = "I am not in that private thread. Mention me in it, which adds me, and retry."
UNKNOWN_CHANNEL = (
    "I can't look into that channel. If it is an archived thread, run the command in it."
)
NOT_SHOWN = "Discord would not take my answer. What you did is saved; ask again to see it."
BOT_INVITED = "Other bots cannot play. To play against me, use the `computer` option."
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


def players_locked_out(players: str) -> str:
    return f"{players} cannot view that channel, so the game stays here. Let them in, and retry."


def held(hold: Hold) -> str:
    return f"⚠️ This game is on hold. {HOLDS[hold]}"


def illegal_move(reason: str) -> str:
    return f"{reason} Nothing was played; choose again."


def missing_permissions(names: Iterable[str]) -> str:
    titles = [f"**{name.replace('_', ' ').title().replace(' In ', ' in ')}**" for name in names]
    return f"To run a game there I need {listed(titles)}. Ask a moderator to allow that, and retry."
