"""The command that shows the rules in force, or puts a question to the referee."""

from collections.abc import Iterable

from discord import app_commands

from carcassonne_bot.chat.commands import looking
from carcassonne_bot.chat.request import Commands, Handler, Request, answers, suggests
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens.lookups.look import Address
from carcassonne_bot.chat.wording import referee
from carcassonne_engine import Rules


@suggests
async def suggest_question(_: Request, typed: str) -> Iterable[tuple[str, str]]:
    return [(question, question) for question in referee.suggest(typed)]


@app_commands.command(name="rules", description="Our rules and scoring, or the referee's answer")
@app_commands.describe(question="Choose a question, or ask in your own words")
@app_commands.autocomplete(question=suggest_question)
@answers
async def rules(request: Request, question: str | None = None) -> Screen:
    if question is None:
        return await looking.show_here(request, Address("rules"))
    topic = referee.answer(question, Rules())  # the rules change an answer, never its topic
    return await looking.show_here(request, Address("ruling", topic.title if topic else ""))


COMMANDS: Commands = (rules,)
HANDLERS: dict[str, Handler] = {}
