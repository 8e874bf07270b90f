"""The referee: it finds the topic of a question, and rules on it for the game's setup."""

import re
from collections.abc import Sequence

from carcassonne_bot.chat.features.referee.search import QuestionIndex, words_of
from carcassonne_bot.games import turns, votes
from carcassonne_bot.games.results import ratings
from carcassonne_bot.games.seating import lobbies
from carcassonne_bot.games.timing import clocks, holidays, schedule
from carcassonne_bot.model import setups
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text.locale import Locale
from carcassonne_data.referee import Facts, Topic, load_handbook
from carcassonne_engine import SET_NAMES

FOLLOW_UPS = 2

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
    return load_handbook().topics.get(_KEYS_OF_OLD_IDS.get(name, name))


def listed(tr: Locale, setup: Setup) -> list[Topic]:
    """The topics of this game. The others are answered only when someone asks."""
    facts = facts_of(tr, setup)
    return [topic for topic in load_handbook().topics.values() if _hold(topic.needs, facts)]


def ask(tr: Locale, question: str, setup: Setup) -> list[Topic]:
    """The topic to rule on, then the next likeliest. Empty if the referee does not know."""
    if chosen := topic_named(tr, question) or _titled(question):
        return [chosen, *follow_ups(tr, chosen, (), setup)]
    ranked = _rank(question)
    if not ranked:
        return []
    return [ranked[0], *follow_ups(tr, ranked[0], ranked[1:], setup)]


def follow_ups(tr: Locale, topic: Topic, runners_up: Sequence[Topic], setup: Setup) -> list[Topic]:
    """What to offer under a ruling: what else may have been meant, or else what is related."""
    topics, ours = load_handbook().topics, listed(tr, setup)
    related = [topics[key] for key in topic.related]
    same_section = [other for other in ours if other.section == topic.section]
    offered = _unique([*runners_up, *related, *same_section])
    return [other for other in offered if other in ours and other != topic][:FOLLOW_UPS]


def suggest(tr: Locale, typed: str, setup: Setup) -> list[Topic]:
    """This game's topics for what has been typed so far, best first. All, if nothing matches."""
    ours, starts = listed(tr, setup), words_of(typed)
    ranked = [topic for topic in _rank(typed) if topic in ours]
    begun = [
        topic
        for topic in ours
        if all(any(word.startswith(start) for word in words_of(topic.title)) for start in starts)
    ]
    return _unique([*(topic for topic in ranked if topic in begun), *begun, *ranked]) or ours


def ruling(tr: Locale, topic: Topic, setup: Setup) -> str:
    facts = facts_of(tr, setup)
    said = [part.text for part in topic.paragraphs if _hold(part.when, facts)]
    return "\n\n".join(said).format_map(facts)


def facts_of(tr: Locale, setup: Setup) -> Facts:
    """What the handbook's conditions and placeholders can name."""
    rules, pace = setup.rules, _pace(setup)
    return {
        **rules.to_json(),
        **{name: name in rules.sets for name in SET_NAMES},
        "house_rules": bool(setups.house_rules_of(rules)) or rules.farm_scoring != "current",
        "aids": setup.aids,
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
        "most_games": lobbies.MOST_GAMES_PER_PERSON,
        "provisional_games": ratings.ESTABLISHED_AFTER,
    }


def _pace(setup: Setup) -> str:
    if setup.bank is not None:
        return "increment" if setup.increment else "bank"
    return "none" if setup.move_limit is None else "limit"


def _hold(conditions: Facts, facts: Facts) -> bool:
    return all(facts[name] == value for name, value in conditions.items())


def _titled(question: str) -> Topic | None:
    """Discord's clients sometimes submit the label of a suggestion instead of its value."""
    words = words_of(question)
    return next((t for t in load_handbook().topics.values() if words_of(t.title) == words), None)


def _unique(topics: Sequence[Topic]) -> list[Topic]:
    return list({topic.key: topic for topic in topics}.values())


def _rank(question: str) -> list[Topic]:
    return [load_handbook().topics[key] for key in _INDEX.rank(question)]


def _build_index() -> QuestionIndex:
    handbook = load_handbook()
    phrasings = {}
    for key, topic in handbook.topics.items():
        # A ruling's own sentences hold words that no stored question may have.
        sentences = [s for part in topic.paragraphs for s in re.split(r"(?<=[.。])\s*", part.text)]
        phrasings[key] = (topic.title, *topic.asked, *dict.fromkeys(filter(None, sentences)))
    return QuestionIndex(phrasings, handbook.language)


# Built as the bot starts, so that the first question is as quick as any other.
_INDEX = _build_index()
