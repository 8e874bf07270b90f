"""What is stored about someone, and their copy or its erasure."""

import gzip
import json
from typing import Any, Literal

from discord.utils import escape_markdown

from carcassonne_bot.chat.core.controls import Control, button, danger_button, link
from carcassonne_bot.chat.core.host import Host
from carcassonne_bot.chat.core.screen import Download, Screen, lines
from carcassonne_bot.chat.features.cancel import Cancel
from carcassonne_bot.games.personal_data import KEPT_AFTER_REMOVAL
from carcassonne_bot.text.formatting import counted
from carcassonne_bot.text.locale import ENGLISH, Locale


class ExportData(Control, verb="export"): ...


class EraseData(Control, verb="erase"):
    step: Literal["ask", "now"]


_FILENAME = "carcassonne-data.json"

_STORED = f"""\
## What I store about you
- Your Discord id, and the name you showed in each server where you played
- Your invitations, seats and moves, with their times
- Your results and ratings, also from games that others recorded at a real table
- Your settings: time zone, quiet hours, reminders, direct messages and days away

I do not read messages. One server never sees another's data. A server's data is erased \
{ENGLISH.duration(KEPT_AFTER_REMOVAL)} after I am removed from it.
-# Erased data can remain in the backups of this bot's host, until the host deletes them."""

ERASED = Screen("You are erased. If you play again, you begin as a newcomer.")


def overview(tr: Locale, host: Host) -> Screen:
    buttons = [
        button("Export my data", ExportData()),
        danger_button("Erase me", EraseData("ask")),
    ]
    if host.privacy_url:
        buttons.append(link("Privacy policy", host.privacy_url))
    return Screen(lines(_STORED, "", _whom_to_ask(tr, host)), [buttons])


def _whom_to_ask(tr: Locale, host: Host) -> str:
    if host.contact:
        return f"For questions about your data, contact my host: {escape_markdown(host.contact)}"
    if host.privacy_url:
        return "For questions about your data, see my host's privacy policy."
    return "For questions about your data, ask this server's moderators who hosts me."


def exported(tr: Locale, data: dict[str, Any], most_bytes: int) -> Screen:
    """Packed if it would be too large to upload."""
    file = Download(_FILENAME, _as_json(data).encode())
    if len(file.content) > most_bytes:
        file = Download(f"{_FILENAME}.gz", gzip.compress(file.content, compresslevel=6))
    text = "Here is what I store about you, from every server. Times are seconds since 1970, UTC."
    return Screen(text, downloads=[file])


def _as_json(data: dict[str, Any]) -> str:
    """Each entry of a list on a line of its own."""
    sections = []
    for name, value in data.items():
        if isinstance(value, list):
            text = "[" + ",".join(f"\n  {_entry_as_json(entry)}" for entry in value) + "\n ]"
        else:
            text = json.dumps(value, ensure_ascii=False)
        sections.append(f' "{name}": {text}')
    return "{\n" + ",\n".join(sections) + "\n}\n"


def _entry_as_json(entry: dict[str, Any]) -> str:
    if "seat_log" in entry:
        entry = entry | {"seat_log": json.loads(entry["seat_log"])}
    return json.dumps(entry, ensure_ascii=False)


def confirm_erasing(tr: Locale, live_games: int) -> Screen:
    text = lines(
        "**Erase you, in every server?** This cannot be undone.",
        f"- You leave {counted(live_games, 'live game')}, and rank last in any that has begun."
        if live_games
        else None,
        "- Your id, name, settings, stats and ratings go.",
        "- Other players keep their games and results, with your seat unnamed.",
        "- Messages that I have already posted stay in their channels.",
    )
    buttons = [
        danger_button("Erase me for good", EraseData("now")),
        button("Keep my data", Cancel()),
    ]
    return Screen(text, [buttons])
