"""Regenerate docs/images with `python -m tests.demo.make_readme_pictures`. Needs Chromium."""

import asyncio
import io
from pathlib import Path

from PIL import Image

from carcassonne_bot.chat.core.controls import MOST_OPTIONS
from carcassonne_bot.chat.core.pictures import players
from carcassonne_bot.chat.features.move.drafts import placements_at
from carcassonne_bot.chat.features.move.figure_text import labelled_actions
from carcassonne_bot.demo import browser
from carcassonne_bot.games import channels, turns
from carcassonne_bot.model.person import Member
from carcassonne_bot.text.locale import ENGLISH
from carcassonne_engine import Deploy
from carcassonne_engine.computer import choose_move
from carcassonne_engine.records import positions
from carcassonne_renderer import Renderer, spots
from tests.demo.screen import Screen

FOLDER = Path(__file__).parents[2] / "docs" / "images"
SEED = 4
EARLIEST_TURN = 30


def best_move(position):
    return choose_move(position, "hard", SEED)


def has_just_closed_a_city(position):
    turns_so_far = position.turns[EARLIEST_TURN:]
    return bool(turns_so_far) and [award.kind for award in turns_so_far[-1].awards] == ["city"]


def offers_a_full_close_up(position):
    """The spots fit one menu, and the best move can rotate, puts a meeple down and scores."""
    if not 1 < len(spots(position)) <= MOST_OPTIONS:
        return False
    placement, action = best_move(position)
    return (
        isinstance(action, Deploy)
        and len(placements_at(position, placement.cell)) > 1
        and bool(position.lay(placement).resolve(action).turn.awards)
    )


async def play_until(sim, game_id, reached):
    manager = sim.bot.manager
    while (table := await manager.view(game_id)).state.is_active and not reached(table.position):
        user = sim.env.backend.users[table.current.user_id]
        move = best_move(table.position)
        await manager.change(
            game_id, turns.play, Member(user.id, user.name), table.state.turn_seq, move
        )
        await sim.wait(8 * 60)  # far enough apart for each message to get its own heading
    return table


async def show_next(screen, sim, game_id, reached):
    table = await play_until(sim, game_id, reached)
    if not table.state.is_active:
        raise SystemExit("This game has no such turn to show. Choose another SEED.")
    await screen.page.reload()
    await screen.settle()
    return table.position


async def photograph(screen, name):
    """The newest message, with a palette to keep the file small."""
    await screen.page.mouse.move(0, 0)
    await screen.page.evaluate("document.activeElement.blur()")
    await screen.last.evaluate("message => message.style.paddingBlock = '12px'")
    shot = Image.open(io.BytesIO(await screen.last.screenshot())).convert("RGB")
    shot.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3).save(FOLDER / name, optimize=True)


async def main():
    FOLDER.mkdir(exist_ok=True)
    async with browser.opened(seed=SEED) as window, Screen.showing(window.url, scale=2) as screen:
        sim = window.sim
        await screen.press("Play both seats")
        game_id = await channels.active_game(sim.bot.manager, sim.channel.id)
        await show_next(screen, sim, game_id, has_just_closed_a_city)
        await photograph(screen, "turn.png")

        position = await show_next(screen, sim, game_id, offers_a_full_close_up)
        placement, action = best_move(position)
        await screen.choose("Choose a spot", spots(position).index(placement.cell))
        await screen.press(f"{placement.rotation}°")
        await screen.press(labelled_actions(ENGLISH, position.lay(placement))[action])
        await photograph(screen, "close-up.png")

        table = await play_until(sim, game_id, lambda position: position.over)
    (FOLDER / "replay.gif").write_bytes(
        Renderer().animation(positions(table.game), players(ENGLISH, table))
    )


if __name__ == "__main__":
    asyncio.run(main())
