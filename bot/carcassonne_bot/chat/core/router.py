"""Every press of a button or menu, and every form, arrives here, whenever its message was sent."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, cast

import discord

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import ControlId
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.feature import Handler
from carcassonne_bot.chat.core.request import Reply, Request, Response
from carcassonne_bot.model.game import GameRef


async def route(interaction: discord.Interaction, handlers: Mapping[str, Handler]) -> None:
    request = Request(interaction)
    try:
        control_id = ControlId.parse(str(cast(Any, interaction.data or {}).get("custom_id")))
    except BadControl:
        control_id = ControlId("", GameRef(), ())
    handler = handlers.get(control_id.verb)

    async def respond() -> Response:
        if handler is None or not (request.guild_id or handler.in_direct_messages):
            raise BadControl
        if control_id.game.id:
            await access.require_can_view(request, control_id.game.id)
        return await handler.run(request, handler.control.read(control_id))

    await request.answer(_reply(interaction, handler), respond)


def _reply(interaction: discord.Interaction, handler: Handler | None) -> Reply:
    if handler is None or handler.aside:
        return "aside"
    if handler.opens_form:
        return "form"
    pressed = interaction.message
    return "replace" if pressed is not None and pressed.flags.ephemeral else "new"
