"""The rules and the clock in force, and the referee's answers."""

from collections.abc import Sequence

from carcassonne_bot.chat.screen import lines
from carcassonne_bot.chat.screens import pace
from carcassonne_bot.chat.screens.lookups.look import Address, Choices, Look, Sheet
from carcassonne_bot.chat.wording import lookups as words
from carcassonne_bot.chat.wording import referee, setups
from carcassonne_data.referee import Topic, load_handbook

_MENUS = {
    "play": "Ask the referee about tiles and meeples",
    "scoring": "Ask the referee about scoring",
    "bot": "Ask the referee about playing here",
}


def rules(look: Look) -> Sheet:
    setup = look.setup
    scoring = referee.ruling(load_handbook().topics["scoring"], setup)
    blocks = [
        lines(setups.rule_lines(setup), setups.pace_lines(setup)),
        "-# Everything else follows the official rules.",
        lines("### Scoring", [f"- {line}" for line in scoring.splitlines() if line]),
    ]
    title = "Our rules for this game" if look.game else "Rules for new games in this server"
    return Sheet(title, blocks, choices=_questions(look))


def ruling_address(topics: Sequence[Topic]) -> Address:
    """Of the ruling on the first topic, with buttons for the others."""
    return Address("ruling", "+".join(topic.key for topic in topics))


def ruling(look: Look) -> Sheet:
    topic, *others = map(referee.topic_named, look.address.detail.split("+"))
    if topic is None:
        return Sheet(
            "I don't know", [words.UNKNOWN_QUESTION], choices=_questions(look), worth_sharing=False
        )
    offered = referee.follow_ups(topic, [other for other in others if other], look.setup)
    whose = "-# By the rules of this game."
    if look.game is None:
        whose = "-# By the rules of new games in this server."
    return Sheet(
        topic.title,
        [referee.ruling(topic, look.setup), whose],
        rows=[[look.button(other.title, "ruling", other.key) for other in offered]],
        choices=_questions(look, first=topic.section),
    )


def timer(look: Look) -> Sheet:
    table = look.table
    if table.row.status == "playing":
        screen = pace.timer(table)
        return Sheet("Timer", [screen.text], rows=screen.rows)
    state = "The game is over, so no clock runs." if table.history else words.not_begun(table)
    return Sheet("Timer", [lines(setups.pace_lines(table.setup)), state])


def _questions(look: Look, first: str = "play") -> list[Choices]:
    """A menu for each section. Under a ruling not all of them fit, so its own comes first."""
    topics = referee.listed(look.setup)
    return [
        Choices(
            _MENUS[section],
            [look.option(t.title, "ruling", t.key) for t in topics if t.section == section],
        )
        for section in sorted(_MENUS, key=lambda section: section != first)
    ]
