"""Counts, lists, lengths of time and timestamps."""

from collections.abc import Iterable
from datetime import UTC, datetime

from carcassonne_bot.model.durations import DAY, HOUR, MINUTE

SIDE_NAMES = ("top", "right", "bottom", "left")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{'th' if 10 < number % 100 < 14 else endings.get(number % 10, 'th')}"


def format_duration(seconds: int) -> str:
    """In its two largest units, such as `3 days 4 hours`. Up to two days are told in hours."""
    units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")]
    if seconds < 2 * DAY:
        del units[0]
    while len(units) > 1 and seconds < units[0][0]:
        del units[0]
    parts: list[str] = []
    for size, name in units[:2]:
        number, seconds = divmod(seconds, size)
        if number or not parts:
            parts.append(counted(number, name))
    return " ".join(parts)


def relative(moment: int) -> str:
    """Discord shows `in 3 hours`, and keeps it up to date."""
    return f"<t:{moment}:R>"


def dated(moment: int) -> str:
    """Discord shows the date and time in the reader's own zone."""
    return f"<t:{moment}:f>"


def calendar_day(moment: int) -> str:
    """Such as `3 Jan 2027`, in UTC: for labels, where Discord shows no timestamp."""
    day = datetime.fromtimestamp(moment, UTC)
    return f"{day.day} {day:%b %Y}"
