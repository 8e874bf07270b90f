"""The rules and the clock in force, and the referee's answers."""

from collections.abc import Sequence

from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.core.screen import lines
from carcassonne_bot.chat.features import referee, reminders
from carcassonne_bot.chat.features.lookups import sentences
from carcassonne_bot.chat.features.lookups.context import Choices, LookupContext, LookupResult
from carcassonne_bot.text import setup_summary
from carcassonne_data.referee import Topic, load_handbook

_MENUS = {
    "play": "Ask the referee about tiles and meeples",
    "scoring": "Ask the referee about scoring",
    "bot": "Ask the referee about playing here",
}


def rules(look: LookupContext) -> LookupResult:
    setup = look.setup
    scoring = referee.ruling(look.tr, load_handbook().topics["scoring"], setup)
    blocks = [
        lines(setup_summary.rule_lines(look.tr, setup), setup_summary.pace_lines(look.tr, setup)),
        "-# Everything else follows the official rules.",
        lines("### Scoring", [f"- {line}" for line in scoring.splitlines() if line]),
    ]
    title = "Our rules for this game" if look.game else "Rules for new games in this server"
    return LookupResult(title, blocks, choices=_questions(look))


def ruling_address(topics: Sequence[Topic]) -> LookupKey:
    """Of the ruling on the first topic, with buttons for the others."""
    return LookupKey("ruling", "+".join(topic.key for topic in topics))


def ruling(look: LookupContext) -> LookupResult:
    topic, *others = (referee.topic_named(look.tr, each) for each in look.address.detail.split("+"))
    if topic is None:
        return LookupResult(
            "I don't know",
            [sentences.UNKNOWN_QUESTION],
            choices=_questions(look),
            worth_sharing=False,
        )
    offered = referee.follow_ups(look.tr, topic, [other for other in others if other], look.setup)
    whose = "-# By the rules of this game."
    if look.game is None:
        whose = "-# By the rules of new games in this server."
    return LookupResult(
        topic.title,
        [referee.ruling(look.tr, topic, look.setup), whose],
        rows=[[look.button(other.title, "ruling", other.key) for other in offered]],
        choices=_questions(look, first=topic.section),
    )


def timer(look: LookupContext) -> LookupResult:
    table = look.table
    if table.state.status == "playing":
        screen = reminders.timer_screen(look.tr, table)
        return LookupResult("Timer", [screen.text], rows=screen.rows)
    state = (
        "The game is over, so no clock runs."
        if table.history
        else sentences.not_begun(look.tr, table)
    )
    return LookupResult("Timer", [lines(setup_summary.pace_lines(look.tr, table.setup)), state])


def _questions(look: LookupContext, first: str = "play") -> list[Choices]:
    """A menu for each section. Under a ruling not all of them fit, so its own comes first."""
    topics = referee.listed(look.tr, look.setup)
    return [
        Choices(
            _MENUS[section],
            [look.option(t.title, "ruling", t.key) for t in topics if t.section == section],
        )
        for section in sorted(_MENUS, key=lambda section: section != first)
    ]
