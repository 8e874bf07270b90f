"""Telling Discord which commands the bot has."""

import hashlib
import json
from typing import Any

from discord import app_commands

from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.store import facts


async def sync_commands(tree: app_commands.CommandTree[Any], manager: GameManager) -> None:
    """Only when they have changed: Discord limits how often commands can be created."""
    shape = [tree.client.application_id, *(c.to_dict(tree) for c in tree.get_commands())]
    digest = hashlib.sha256(json.dumps(shape, sort_keys=True).encode()).hexdigest()
    async with manager.database.reading() as tx:
        if await facts.get(tx, "commands") == digest:
            return
    await tree.sync()
    async with manager.database.transaction() as tx:
        await facts.put(tx, "commands", digest)
