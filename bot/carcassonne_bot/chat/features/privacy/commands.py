"""A person's own data. Every control acts on whoever presses it."""

import asyncio

from discord import app_commands

from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.privacy import screens
from carcassonne_bot.chat.features.privacy.screens import EraseData, ExportData
from carcassonne_bot.games import personal_data


@app_commands.command(name="privacy", description="What is stored about you; export or erase it")
@answers
async def overview(request: Request) -> Screen:
    return screens.overview(request.tr, request.services.host)


async def export(request: Request, _: ExportData) -> Screen:
    request.charge("export")
    data = await personal_data.export(request.manager, request.user_id)
    return await asyncio.to_thread(
        screens.exported, request.tr, data, request.interaction.filesize_limit
    )


async def erase(request: Request, control: EraseData) -> Screen:
    if control.step == "ask":
        return screens.confirm_erasing(
            request.tr, await personal_data.count_active_games(request.manager, request.user_id)
        )
    await personal_data.erase(request.manager, request.user_id)
    return screens.ERASED
