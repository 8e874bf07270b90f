"""The referee's rulings, and the words by which people ask for them."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

Facts = Mapping[str, object]  # about a game, such as whether it has farmers


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    when: Facts  # it is said only where all of these hold


@dataclass(frozen=True, slots=True)
class Topic:
    key: str  # never changes, since it travels in the ids of controls
    title: str
    section: str
    needs: Facts  # it is listed only where all of these hold
    related: tuple[str, ...]  # the keys of what people ask next
    asked: tuple[str, ...]  # other ways to put the question
    paragraphs: tuple[Paragraph, ...]


@dataclass(frozen=True, slots=True)
class Language:
    """All that the search knows about the language of the questions."""

    synonyms: Mapping[str, str]  # each word, and the word that it stands for
    filler: frozenset[str]  # words that say little about the subject
    endings: tuple[str, ...]  # a word means the same without one of these
    ngram_length: int


@dataclass(frozen=True, slots=True)
class Handbook:
    topics: Mapping[str, Topic]  # by key
    language: Language


@cache
def load_handbook() -> Handbook:
    rulings, phrasings = _read("referee.toml"), _read("referee_phrasings.toml")
    topics = {
        key: Topic(
            key=key,
            title=topic["title"],
            section=topic["section"],
            needs=topic.get("needs", {}),
            related=tuple(topic["related"]),
            asked=tuple(phrasings["asked"][key].splitlines()),
            paragraphs=tuple(Paragraph(p["text"], p.get("when", {})) for p in topic["say"]),
        )
        for key, topic in rulings["topics"].items()
    }
    language = Language(
        synonyms={
            other: word
            for word, others in phrasings["synonyms"].items()
            for other in (word, *others.split(", "))
        },
        filler=frozenset(phrasings["filler"].split()),
        endings=tuple(phrasings["endings"]),
        ngram_length=phrasings["ngram_length"],
    )
    return Handbook(topics, language)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))
