"""The tiles that a game is played with, and their order."""

from __future__ import annotations

import random

from carcassonne_data import load_tiles
from carcassonne_engine.rules import Rules
from carcassonne_engine.rulesets.river import LAKE, SOURCE

START_TILE = "D"


def start_tile(rules: Rules) -> str:
    return SOURCE if "river" in rules.sets else START_TILE


def full_deck(rules: Rules) -> list[str]:
    """Every tile to be drawn: all but the start tile. With the river, both start tiles are out."""
    tiles = load_tiles().values()
    deck = [tile.id for tile in tiles if tile.set in rules.sets for _ in range(tile.count)]
    for tile_id in {START_TILE, start_tile(rules)}:
        deck.remove(tile_id)
    return deck


def draw_stage(tile_id: str) -> int:
    """Tiles of an earlier stage are all drawn first: the river, then its lake, then the rest."""
    if tile_id == LAKE:
        return 1
    return 0 if load_tiles()[tile_id].set == "river" else 2


def shuffled_deck(rules: Rules, rng: random.Random | None = None) -> tuple[str, ...]:
    """A deal from the system's secure generator, unless a seeded one is given."""
    deck = full_deck(rules)
    (rng or random.SystemRandom()).shuffle(deck)
    return tuple(sorted(deck, key=draw_stage))
