"""What players are called. A display name is someone's own text, and must stay text."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence

from carcassonne_bot.model.ids import ChannelId, UserId
from carcassonne_bot.model.place import MessageLink
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.formatting import shortened
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_data import Colour
from carcassonne_engine.computer import Level

DOTS: dict[Colour, str] = {
    "red": "🔴",
    "blue": "🔵",
    "yellow": "🟡",
    "black": "⚫",
    "white": "⚪",
    "pink": "🌸",
}
COLOUR_NAMES: dict[Colour, Phrase] = {
    # Translators: Each colour also stands for its player, as in "held by Red".
    "red": later("Red"),
    "blue": later("Blue"),
    "yellow": later("Yellow"),
    "black": later("Black"),
    "white": later("White"),
    "pink": later("Pink"),
}
COMPUTER_NAMES: dict[Level, Phrase] = {
    "easy": later("Easy computer"),
    "casual": later("Casual computer"),
    "normal": later("Normal computer"),
    "hard": later("Hard computer"),
    "expert": later("Expert computer"),
}
UNNAMED = later("Unnamed player")
_LONGEST_NAME = 32
_LONGEST_IN_LIST = 16
_MOST_IN_GAME_NAME = 2
_LONGEST_ECHO = 40
_STACKED_MARKS = 2  # enough for any script; more would tower over the lines around
_JOINERS = "\u200c\u200d"
_MARKS = ("Mn", "Me")
# Unicode counts these as letters or symbols, but they show as nothing: the Hangul fillers, the
# empty Braille cell, the object replacement character and the null notehead.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159]")
_MARKUP = re.compile(r"[\\*_~|`<>\[\]:#]")
_DOT_IN_ADDRESS = re.compile(r"(?<=\S)\.(?=[^\W\d]{2})")  # as in discord.gg


def cleaned(text: str, longest: int = _LONGEST_NAME) -> str:
    """One line, without the invisible characters that would reorder or hide the text after it.

    Empty if nothing of it would show.
    """
    kept, marks = [], 0
    for character in " ".join(_BLANKS.sub(" ", text).split()):
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs") and character not in _JOINERS:
            continue
        if category in _MARKS:
            marks += 1
            if marks > _STACKED_MARKS:
                continue
        elif character not in _JOINERS:
            marks = 0
        kept.append(character)
    line = "".join(kept).strip()[:longest]
    return line if any(map(_shows, line)) else ""


def escaped(tr: Locale, name: str, longest: int = _LONGEST_NAME) -> str:
    """Safe in a message: no formatting, mention, timestamp, link or change of direction.

    Never blank.
    """
    return _as_text(cleaned(name, longest)) or tr(UNNAMED)


def echoed(tr: Locale, typed: str) -> str:
    """What someone typed, quoted back to them."""
    return tr.context("quotation marks", "“{text}”", text=_as_text(cleaned(typed, _LONGEST_ECHO)))


def _shows(character: str) -> bool:
    return unicodedata.category(character) not in (*_MARKS, "Cf", "Zs")


def _as_text(line: str) -> str:
    safe = _MARKUP.sub(r"\\\g<0>", line).replace("@", "@\u200b")
    safe = _DOT_IN_ADDRESS.sub(".\u200b", safe)
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in line)
    return f"\u2068{safe}\u2069" if right_to_left else safe


def plain_name(tr: Locale, seat: Seat) -> str:
    """For pictures, labels and alt text, where nothing is markup."""
    if seat.computer:
        return tr(COMPUTER_NAMES[seat.computer])
    return cleaned(seat.name) or tr(COLOUR_NAMES[seat.colour])


def dotted(colour: Colour, text: object) -> str:
    """After its colour's dot, from which a narrow screen cannot part it."""
    return f"{DOTS[colour]}\N{NO-BREAK SPACE}{text}"


def who(tr: Locale, seat: Seat) -> str:
    return dotted(seat.colour, escaped(tr, plain_name(tr, seat)))


def everyone_of(tr: Locale, seats: Iterable[Seat]) -> str:
    return tr.all_of(who(tr, seat) for seat in seats)


def short_name(tr: Locale, seat: Seat) -> str:
    """For a list of games. Not yet escaped. A computer's name may end with its level."""
    name = plain_name(tr, seat)
    return name if seat.computer else shortened(name, _LONGEST_IN_LIST)


def short_list(tr: Locale, players: Sequence[str], most: int) -> str:
    """Such as `Ada, Bo and 3 others`, which has three items."""
    if len(players) <= most:
        return tr.all_of(players)
    named = players[: most - 1]
    return tr.all_of([*named, tr.plural("{n} other", "{n} others", len(players) - len(named))])


def game_name(tr: Locale, seats: Sequence[Seat], own: Seat) -> str:
    """What one of its players knows a game by, such as `vs Bo and Cy`. Not yet escaped."""
    others = [short_name(tr, seat) for seat in seats if seat.seat != own.seat]
    if not others:
        return tr("New game")
    return tr("vs {players}", players=short_list(tr, others, _MOST_IN_GAME_NAME))


def game_title(tr: Locale, seats: Sequence[Seat], own: Seat) -> str:
    return f"**{_as_text(game_name(tr, seats, own))}**"


def mention(user_id: UserId) -> str:
    return f"<@{user_id}>"


def addressed(tr: Locale, seat: Seat, pings: Container[UserId]) -> str:
    """A mention only where it pings: otherwise phones may show it as an unknown user."""
    if seat.user_id is not None and seat.user_id in pings:
        return dotted(seat.colour, mention(seat.user_id))
    return who(tr, seat)


def channel(channel_id: ChannelId) -> str:
    return f"<#{channel_id}>"


def url(link: MessageLink) -> str:
    address = f"https://discord.com/channels/{link.place.guild_id}/{link.place.channel_id}"
    return address if link.message_id is None else f"{address}/{link.message_id}"


def shared_by(tr: Locale, name: str) -> str:
    return tr("**{name}** asked, and shows the table my answer:", name=escaped(tr, name))
