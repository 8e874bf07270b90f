"""How often the referee rules on the question that was asked, and how fast."""

import argparse
import sys
import time
import tomllib
from pathlib import Path
from typing import NamedTuple

from benchmarks.targets import or_more, under
from carcassonne_bot.chat.features.referee import rulings
from carcassonne_bot.model import setups
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.text.locale import ENGLISH, Locale, catalogue_for

QUESTIONS = Path(__file__).with_name("referee_questions.toml")
TARGETS = {"first": or_more(0.85), "on_screen": or_more(0.95), "slowest_ms": under(50)}


class Question(NamedTuple):
    text: str
    right: frozenset[str]  # the keys of the rulings that answer it
    setup: Setup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", metavar="CODE", help="ask in this language, such as de")
    parser.add_argument("--questions", type=Path, metavar="FILE", help="another set of questions")


def run(arguments: argparse.Namespace) -> dict[str, float]:
    """Times are CPU time. The index is built beforehand."""
    tr, path = ENGLISH, QUESTIONS
    if arguments.language not in (None, "en"):
        code = catalogue_for(arguments.language)
        if code is None:
            sys.exit(f"There is no catalogue for {arguments.language}.")
        tr, path = Locale.load(code), QUESTIONS.with_suffix(f".{code}.toml")
    questions = read_questions(arguments.questions or path)
    for language in (ENGLISH, tr):
        rulings.index_for(language)
    answers, seconds = [], []
    for question in questions:
        began = time.process_time()
        topics = rulings.ask(tr, question.text, question.setup)
        if topics:
            rulings.ruling(tr, topics[0], question.setup)
        seconds.append(time.process_time() - began)
        answers.append([topic.key for topic in topics])

    first = on_screen = 0
    for question, shown in zip(questions, answers, strict=True):
        on_screen += not question.right.isdisjoint(shown)
        if shown and shown[0] in question.right:
            first += 1
        else:
            print(f"Not first: {question.text} -> {', '.join(shown) or 'no ruling'}")
    return {
        "questions": len(questions),
        "first": round(first / len(questions), 3),
        "on_screen": round(on_screen / len(questions), 3),
        "slowest_ms": round(max(seconds) * 1000, 1),
    }


def read_questions(path: Path) -> list[Question]:
    try:
        entries = tomllib.loads(path.read_text(encoding="utf-8")).get("questions")
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot read {path}: {error}")
    if not entries:
        sys.exit(f"{path} has no questions.")
    questions = []
    for number, entry in enumerate(entries, 1):
        preset = entry.get("preset", "standard")
        if not entry.get("ask") or not isinstance(entry.get("right"), list):
            sys.exit(f"Question {number} of {path} needs `ask`, and a list of keys in `right`.")
        if unknown := [key for key in entry["right"] if rulings.topic_named(ENGLISH, key) is None]:
            sys.exit(f"Question {number} of {path} names rulings that do not exist: {unknown}")
        if preset not in setups.PRESETS:
            sys.exit(f"Question {number} of {path} names an unknown preset: {preset}")
        setup = setups.with_preset(Setup(), preset)
        questions.append(Question(entry["ask"], frozenset(entry["right"]), setup))
    return questions
