"""The command that shows the rules in force, or puts a question to the referee."""

import asyncio
from collections.abc import Iterable

from discord import app_commands

from carcassonne_bot.chat.commands import looking
from carcassonne_bot.chat.request import Commands, Handler, Request, answers, suggests
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens.lookups.look import Address
from carcassonne_bot.chat.screens.lookups.rules import ruling_address
from carcassonne_bot.chat.wording import referee
from carcassonne_bot.games import defaults
from carcassonne_bot.model.setups import Setup


@suggests
async def suggest_question(request: Request, typed: str) -> Iterable[tuple[str, str]]:
    topics = await asyncio.to_thread(referee.suggest, typed, await _setup_here(request))
    return [(topic.title, topic.key) for topic in topics]


@app_commands.command(name="rules", description="Our rules and scoring, or the referee's answer")
@app_commands.describe(question="Choose a question, or ask in your own words")
@app_commands.autocomplete(question=suggest_question)
@answers
async def rules(request: Request, question: str | None = None) -> Screen:
    if question is None:
        return await looking.show_here(request, Address("rules"))
    topics = await asyncio.to_thread(referee.ask, question, await _setup_here(request))
    return await looking.show_here(request, ruling_address(topics))


async def _setup_here(request: Request) -> Setup:
    if table := await request.table_if_any():
        return table.setup
    return await defaults.default_setup(request.manager, request.guild_id)


COMMANDS: Commands = (rules,)
HANDLERS: list[Handler] = []
