"""The rules and the clock in force, and the referee's answers.

With `NO_GAME` for a game's id, the setup is the server's default.
"""

from collections.abc import Sequence

from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.core.screen import lines
from carcassonne_bot.chat.features import referee, reminders
from carcassonne_bot.chat.features.lookups.answers import (
    Answer,
    Menu,
    heading,
    lookup_button,
    lookup_option,
    small,
)
from carcassonne_bot.chat.features.lookups.no_game import not_started
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text import setup_summary
from carcassonne_bot.text.locale import Locale, later
from carcassonne_data.referee import Topic, load_handbook

_SECTIONS = {
    "play": later("Ask the referee about tiles and meeples"),
    "scoring": later("Ask the referee about scoring"),
    "bot": later("Ask the referee about playing here"),
}


def rules(tr: Locale, setup: Setup, game_id: GameId) -> Answer:
    scoring = referee.ruling(tr, load_handbook().topics["scoring"], setup)
    blocks = [
        lines(setup_summary.rule_lines(tr, setup), setup_summary.pace_lines(tr, setup)),
        small(tr("Everything else follows the official rules.")),
        lines(heading(tr("Scoring")), [f"- {line}" for line in scoring.splitlines() if line]),
    ]
    title = tr("Our rules for this game") if game_id else tr("Rules for new games in this server")
    return Answer(title, blocks, menus=_question_menus(tr, setup, game_id))


def ruling_key(topics: Sequence[Topic]) -> LookupKey:
    """Leads to the ruling on the first topic, with buttons for the others."""
    return LookupKey("ruling", "+".join(topic.key for topic in topics))


def ruling(tr: Locale, setup: Setup, game_id: GameId, topic_keys: str) -> Answer:
    topic, *others = (referee.topic_named(tr, key) for key in topic_keys.split("+"))
    if topic is None:
        advice = tr(
            "I have no ruling on that, and would rather not guess. Ask in other words, or choose"
            " one of the questions below."
        )
        menus = _question_menus(tr, setup, game_id)
        return Answer(tr("I don't know"), [advice], menus=menus, shareable=False)
    if game_id:
        note = tr("By the rules of this game.")
    else:
        note = tr("By the rules of new games in this server.")
    offered = referee.follow_ups(tr, topic, [other for other in others if other], setup)
    return Answer(
        topic.title,
        [referee.ruling(tr, topic, setup), small(note)],
        rows=[[lookup_button(other.title, game_id, "ruling", other.key) for other in offered]],
        menus=_question_menus(tr, setup, game_id, first=topic.section),
    )


def timer(tr: Locale, table: Table) -> Answer:
    if table.state.status == "playing":
        screen = reminders.timer_screen(tr, table)
        return Answer(tr("Timer"), [screen.text], rows=screen.rows)
    state = tr("The game is over, so no clock runs.") if table.history else not_started(tr, table)
    return Answer(tr("Timer"), [lines(setup_summary.pace_lines(tr, table.setup)), state])


def _question_menus(tr: Locale, setup: Setup, game_id: GameId, first: str = "play") -> list[Menu]:
    """One for each section. They do not all fit under a ruling, so its section comes first."""
    topics, menus = referee.listed(tr, setup), []
    for section in sorted(_SECTIONS, key=lambda section: section != first):
        options = [
            lookup_option(topic.title, game_id, "ruling", topic.key)
            for topic in topics
            if topic.section == section
        ]
        menus.append(Menu(tr(_SECTIONS[section]), options))
    return menus
