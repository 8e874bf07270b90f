"""The referee: it finds the topic of a question, and rules on it for the game's setup.

The topics that it hands out have translated titles. A question may be in the reader's language or
in English. The first in a language builds its index, so `ask` and `suggest` belong in a thread.
"""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from carcassonne_bot.chat.features.referee.search import QuestionIndex
from carcassonne_bot.chat.features.referee.words import words_of
from carcassonne_bot.games import turns, votes
from carcassonne_bot.games.results import ratings
from carcassonne_bot.games.seating import dealing, lobbies
from carcassonne_bot.games.timing import clocks, holidays, schedule
from carcassonne_bot.model import setups
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text.locale import ENGLISH, Locale
from carcassonne_data.referee import Facts, Topic, load_handbook, load_phrasings
from carcassonne_engine import SET_NAMES

FOLLOW_UPS = 2
_TOPICS = load_handbook().topics
_INDEXES: dict[str, QuestionIndex] = {}
_building = threading.Lock()

# The first release put these titles in the ids of controls, which old messages still carry.
_KEYS_OF_OLD_IDS = {
    "What can I do in a turn?": "turn",
    "Where can a tile go?": "edges",
    "What happens to a tile that fits nowhere?": "discard",
    "Can I enter a city, road or farm that someone has claimed?": "joining",
    "How many meeples does each player have?": "meeple_count",
    "Which meeples come back, and when?": "meeple_return",
    "Can I claim something and score it in the same turn?": "same_turn",
    "How many tiles are there?": "tile_count",
    "Who goes first?": "first_player",
    "How many people can play?": "players",
    "When does the game end, and who wins?": "game_end",
    "Which house rules are we playing?": "house_rules",
    "How does The River work?": "river",
    "How do The Abbot and gardens work?": "abbot",
    "What does the big meeple do?": "big_meeple",
    "What does the builder do?": "builder",
    "How is everything scored?": "scoring",
    "Who scores when there is a tie?": "tie",
    "What ends a road, and what is it worth?": "road",
    "What is a city worth?": "city",
    "What is a two-tile city worth?": "small_city",
    "What does a pennant do?": "pennant",
    "What is a monastery worth?": "monastery",
    "What is a farm worth?": "farm",
    "Where does a field end?": "field",
    "What do unfinished features score at the end?": "unfinished",
    "How do the old and new editions differ?": "editions",
    "How do Inns & Cathedrals work?": "inns_cathedrals",
    "How do Traders & Builders and its goods work?": "goods",
    "What does the pig do?": "pig",
    "Can a move be taken back?": "takeback",
    "What happens when a player leaves?": "leaving",
}


def topic_named(tr: Locale, name: str) -> Topic | None:
    """By its key, or by the title that an old control carries."""
    key = _KEYS_OF_OLD_IDS.get(name, name)
    return _topic(tr, key) if key in _TOPICS else None


def listed(tr: Locale, setup: Setup) -> list[Topic]:
    """The topics of this game. The others are answered only when someone asks."""
    facts = facts_of(tr, setup)
    return [_topic(tr, key) for key, topic in _TOPICS.items() if _all_hold(topic.needs, facts)]


def ask(tr: Locale, question: str, setup: Setup) -> list[Topic]:
    """The topic to rule on, then the next likeliest. Empty if the referee does not know."""
    if chosen := topic_named(tr, question) or _with_title(tr, question):
        return [chosen, *follow_ups(tr, chosen, (), setup)]
    ranked = [_topic(tr, key) for key in _rank(tr, question)]
    if not ranked:
        return []
    return [ranked[0], *follow_ups(tr, ranked[0], ranked[1:], setup)]


def follow_ups(tr: Locale, topic: Topic, runners_up: Sequence[Topic], setup: Setup) -> list[Topic]:
    """What to offer under a ruling: what else may have been meant, or else what is related."""
    ours = {other.key: other for other in listed(tr, setup) if other.key != topic.key}
    same_section = [key for key, other in ours.items() if other.section == topic.section]
    keys = _unique([*(other.key for other in runners_up), *topic.related, *same_section])
    return [ours[key] for key in keys if key in ours][:FOLLOW_UPS]


def suggest(tr: Locale, typed: str, setup: Setup) -> list[Topic]:
    """This game's topics for what has been typed so far, best first. All, if nothing matches."""
    ours = {topic.key: topic for topic in listed(tr, setup)}
    by_search = [key for key in _rank(tr, typed) if key in ours]
    by_title = [key for key in ours if _has_words_starting(ours[key].title, words_of(typed))]
    by_both = [key for key in by_search if key in by_title]
    keys = _unique([*by_both, *by_title, *by_search]) or list(ours)
    return [ours[key] for key in keys]


def ruling(tr: Locale, topic: Topic, setup: Setup) -> str:
    facts = facts_of(tr, setup)
    said = [tr(part.text, **facts) for part in topic.paragraphs if _all_hold(part.when, facts)]
    return "\n\n".join(said)


def translatable_texts() -> Iterator[tuple[str, list[str]]]:
    """For the catalogues: each topic's key, then the English of its title and its paragraphs."""
    for key, topic in _TOPICS.items():
        yield key, [topic.title, *(part.text for part in topic.paragraphs)]


def facts_of(tr: Locale, setup: Setup) -> Facts:
    """What the handbook's conditions and placeholders can name."""
    rules, pace = setup.rules, _pace(setup)
    return {
        **rules.to_json(),
        "starter_loses_tie": rules.starter_loses_tie,
        **{name: name in rules.sets for name in SET_NAMES},
        "house_rules": bool(setups.house_rules_of(rules)) or rules.farm_scoring != "current",
        "aids": setup.aids,
        "friendly": setup.friendly,
        "plans": setup.plans,
        "away": setups.allows_away(setup),
        "pauses": setup.pauses,
        "takebacks": setup.takebacks,
        "two_players": setup.two_players,
        "pace": pace,
        "timed": pace != "none",
        "realtime": setups.is_realtime(setup),
        "on_timeout": setup.on_timeout,
        "move_limit": tr.duration(setup.move_limit or 0),
        "bank": tr.duration(setup.bank or 0),
        "increment": tr.duration(setup.increment),
        "away_days": tr.duration(holidays.ALLOWANCE),
        "untimed_patience": tr.duration(clocks.UNTIMED_PATIENCE),
        "vote_lifetime": tr.duration(votes.LIFETIME),
        "overdue_before_opening": tr.duration(votes.OVERDUE_BEFORE_OPENING),
        "overdue_before_parking": tr.duration(schedule.OVERDUE_BEFORE_PARKING),
        "lobby_lifetime": tr.duration(lobbies.LIFETIME),
        "missed_turns": turns.AUTO_MOVES_BEFORE_OPENING,
        "most_games": dealing.MOST_GAMES_PER_PERSON,
        "provisional_games": ratings.ESTABLISHED_AFTER,
    }


def _pace(setup: Setup) -> str:
    if setup.bank is not None:
        return "increment" if setup.increment else "bank"
    return "none" if setup.move_limit is None else "limit"


def _all_hold(conditions: Facts, facts: Facts) -> bool:
    return all(facts[name] == value for name, value in conditions.items())


def _topic(tr: Locale, key: str) -> Topic:
    return replace(_TOPICS[key], title=tr(_TOPICS[key].title))


def _with_title(tr: Locale, question: str) -> Topic | None:
    """Discord's clients sometimes submit the label of a suggestion instead of its value."""
    words = words_of(question)
    for key, topic in _TOPICS.items():
        if words in (words_of(topic.title), words_of(tr(topic.title))):
            return _topic(tr, key)
    return None


def _has_words_starting(title: str, starts: Iterable[str]) -> bool:
    words = words_of(title)
    return all(any(word.startswith(start) for word in words) for start in starts)


def _unique(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _rank(tr: Locale, question: str) -> list[str]:
    """In whichever language knows more of the words: the reader's own, or English."""
    indexes = index_for(tr), index_for(ENGLISH)
    return max(indexes, key=lambda index: index.known_share(question)).rank(question)


def index_for(tr: Locale) -> QuestionIndex:
    """Built at a language's first question: it takes 6 MB and a tenth of a second."""
    if tr.code not in _INDEXES:
        with _building:
            if tr.code not in _INDEXES:
                _INDEXES[tr.code] = _build_index(tr)
    return _INDEXES[tr.code]


def _build_index(tr: Locale) -> QuestionIndex:
    code = "en" if tr.code == ENGLISH.code else tr.code
    stored, facts = load_phrasings(code), facts_of(tr, Setup())
    phrasings = {}
    for key, topic in _TOPICS.items():
        # A ruling's own sentences count as phrasings, since they add words that questions lack.
        sentences = [
            sentence
            for part in topic.paragraphs
            for sentence in re.split(r"(?<=[.。])\s*", tr(part.text, **dict.fromkeys(facts, "")))
            if sentence
        ]
        phrasings[key] = (tr(topic.title), *stored.asked.get(key, ()), *_unique(sentences))
    return QuestionIndex(phrasings, stored.language)
