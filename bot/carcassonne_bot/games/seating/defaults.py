"""The rules and pace that new games in a server start from."""

from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.model import setups
from carcassonne_bot.model.ids import GuildId
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.store import guilds


async def default_setup(manager: GameManager, guild_id: GuildId) -> Setup:
    async with manager.reading() as unit:
        return await guilds.default_setup(unit.tx, guild_id)


async def set_default_setup(manager: GameManager, guild_id: GuildId, setup: Setup) -> None:
    setups.check(setup)
    async with manager.changing() as unit:
        await guilds.set_default_setup(unit.tx, guild_id, setup)
