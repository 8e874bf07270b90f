"""Reaching late positions quickly, and reading lookups as a player does."""

from carcassonne_bot.demo.simulation import find
from carcassonne_bot.games import turns
from carcassonne_bot.model.person import Member
from carcassonne_engine import Move
from tests.bot.club import has


def any_move(position, rng):
    """A snug placement, so that features complete, and a figure more often than not."""
    board = position.board
    placement = max(
        position.placements, key=lambda p: board.needs[p.cell].bit_count() + 3 * rng.random()
    )
    options = position.lay(placement).options
    return Move(placement, rng.choice(options) if options and rng.random() < 0.6 else None)


async def advance(match, moves=1000, choose=any_move):
    """Play on in one transaction, without a message for every move."""
    async with match.sim.bot.manager.changing() as unit:
        table = await unit.table(match.id)
        for _ in range(moves):
            if table.state.is_active:
                table.notices.clear()
                mover = Member(table.current.user_id, table.current.name)
                turns.play(table, mover, table.state.turn_seq, choose(table.position, match.rng))
    await match.sim.env.settle()
    return await match.table()


async def pick(sim, person, message, placeholder, label):
    """Choose the option whose label begins so."""
    options = find(message, placeholder)["options"]
    value = next(option["value"] for option in options if option["label"].startswith(label))
    return await sim.choose(person, message, placeholder, [value])


async def whole_text(sim, person, message):
    """Of this page and all that follow."""
    texts = [message.content]
    while has(message, "More ▸"):
        message = await sim.press(person, message, "More ▸")
        texts.append(message.content)
    return "\n".join(texts)
