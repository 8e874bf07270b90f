"""What a day's moves in six games cost a player, in taps and in words to read.

The player opens `/carcassonne games` and makes the `normal` computer's moves through the real
controls, on simulated Discord. Each day has other decks.
"""

import argparse
import asyncio
import hashlib
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from simcord.actors import MemberActor
from simcord.backend.models import Message

from benchmarks.arguments import at_least
from benchmarks.monkey.bot import running
from benchmarks.targets import ZERO, or_less
from carcassonne_bot.chat.core.controls import ControlId
from carcassonne_bot.chat.features.move.drafts import Draft
from carcassonne_bot.demo import day
from carcassonne_bot.demo.simulation import Component, Simulation, components
from carcassonne_engine import Move
from carcassonne_engine.notation import action_to_text, cell_to_text

# What the same moves took when each was made in its game's thread, before the list had Play.
_WORDS_IN_THREADS = 61.2

TARGETS = {
    "taps_per_move": or_less(5),
    "channel_changes": ZERO,
    "words_per_move": or_less(_WORDS_IN_THREADS),
}

_BUTTON_TAPS = 1
_MENU_TAPS = 2
_COMMAND_TAPS = 3  # open the list of commands, choose it, send it
_CHANNEL_TAPS = 3


@dataclass
class Tally:
    """Taps and words by step. A step's words are those of the screen that it brings up."""

    taps: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    words_without_repeats: int = 0
    channel_changes: int = 0
    moves: list[str] = field(default_factory=list)
    screens: list[str] = field(default_factory=list)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--days", type=at_least(1), default=10)
    parser.add_argument("--show", action="store_true", help="print every text that was counted")


def run(arguments: argparse.Namespace) -> dict[str, object]:
    tally = Tally()
    for seed in range(arguments.days):
        asyncio.run(play_day(seed, tally))
    if arguments.show:
        print(*tally.screens, sep="\n\n", end="\n\n")
    moves = len(tally.moves)
    print(f"{'A move':<10}{'taps':>6}{'words':>7}")
    for step, taps in tally.taps.items():
        print(f"{step:<10}{taps / moves:>6.2f}{tally.words[step] / moves:>7.1f}")
    print()
    return {
        "moves": moves,
        "moves_digest": hashlib.sha256("\n".join(sorted(tally.moves)).encode()).hexdigest()[:8],
        "taps_per_move": round(tally.taps.total() / moves, 2),
        "channel_changes": tally.channel_changes,
        "words_per_move": round(tally.words.total() / moves, 1),
        "words_without_repeats": round(tally.words_without_repeats / moves, 1),
    }


def count_words(text: str) -> int:
    """Whatever stands between spaces and has a letter or digit, so a mention or link is one."""
    return sum(any(map(str.isalnum, word)) for word in text.split())


async def play_day(seed: int, tally: Tally) -> None:
    with TemporaryDirectory() as scratch:
        async with running(Path(scratch, "day.db"), str(seed), pictures=False) as sim:
            person, *opponents = map(sim.person, ("Player", *day.OPPONENTS))
            await sim.env.settle()
            waiting = set(await day.set_up(sim, person, opponents, random.Random(seed)))
            player = _Player(sim, person, tally)
            await player.list_games()
            while waiting:
                waiting.remove(await player.play_next_game())


class _Player:
    """Finds each control by its verb, on the screen that the last tap brought up."""

    def __init__(self, sim: Simulation, person: MemberActor, tally: Tally) -> None:
        self._sim = sim
        self._person = person
        self._tally = tally
        self._channel_id = sim.channel.id
        self._lines_in_view: list[str] = []

    async def list_games(self) -> None:
        self._see("command", _COMMAND_TAPS, await self._sim.command(self._person, "games"))

    async def play_next_game(self) -> str:
        """Return the game's id."""
        play = self._controls("play")[0]
        await self._press("play", play)
        game_id = _id_of(self._controls("spot", "draft")[0]).game.id
        position = (await self._sim.bot.manager.view(game_id)).position
        move = day.usual_move(position)
        await self._make(move)
        if (await self._sim.bot.manager.view(game_id)).position.turns[-1].move != move:
            raise RuntimeError(f"the bot did not play {move}")
        (x, y, rotation), action = move
        self._tally.moves.append(
            f"{position.tile} {cell_to_text((x, y))} {rotation} {action_to_text(action)}"
        )
        return game_id

    async def _make(self, move: Move) -> None:
        if self._controls("spot"):
            await self._choose("spot", cell_to_text(move.placement.cell))
        else:  # the tile fits only one spot
            await self._press("spot", self._controls("draft")[0])
        if self._drafted().placement != move.placement:
            drafts = self._controls("draft")
            turned = next(c for c in drafts if _move_of(c).placement == move.placement)
            await self._press("rotation", turned)
        if self._drafted() != move:
            figures = self._controls("figure")
            if "options" in figures[0]:  # too many for buttons
                await self._choose("figure", action_to_text(move.action))
            else:
                await self._press("figure", next(c for c in figures if _move_of(c) == move))
        await self._press("confirm", self._controls("confirm")[0])

    def _drafted(self) -> Move:
        return _move_of(self._controls("confirm")[0])

    def _controls(self, *verbs: str) -> list[Component]:
        controls = [c for c in components(self._screen) if "custom_id" in c]
        return [c for c in controls if _id_of(c).verb in verbs and not c.get("disabled")]

    async def _press(self, step: str, button: Component) -> None:
        self._see(step, _BUTTON_TAPS, await self._sim.use(self._person, self._screen, button))

    async def _choose(self, verb: str, value: str) -> None:
        menus = self._controls(verb)
        menu = next(m for m in menus if value in [option["value"] for option in m["options"]])
        answer = await self._sim.use(self._person, self._screen, menu, [value])
        self._see(verb, _MENU_TAPS, answer)

    def _see(self, step: str, taps: int, screen: Message | None) -> None:
        if screen is None:
            raise RuntimeError(f"the step {step!r} brought up no screen")
        tally, lines = self._tally, screen.content.splitlines()
        if screen.channel_id != self._channel_id:
            tally.channel_changes += 1
            taps += _CHANNEL_TAPS
        tally.taps[step] += taps
        tally.words[step] += count_words(screen.content)
        new_lines = [line for line in lines if line not in self._lines_in_view]
        tally.words_without_repeats += sum(map(count_words, new_lines))
        tally.screens.append(f"[{step}]\n{screen.content}")
        self._screen, self._channel_id, self._lines_in_view = screen, screen.channel_id, lines


def _id_of(control: Component) -> ControlId:
    return ControlId.parse(control["custom_id"])


def _move_of(control: Component) -> Move:
    return Draft.from_arguments(_id_of(control).arguments).move
