"""Calling votes and casting them."""

from discord import app_commands

from carcassonne_bot.chat.core.controls import one_of
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.votes import screens
from carcassonne_bot.chat.features.votes.screens import CastVote, ProposeVote, Resume
from carcassonne_bot.games import votes
from carcassonne_bot.model.ids import GameId


async def resume(request: Request, control: Resume) -> Screen:
    table = await request.manager.change(control.game.id, votes.resume, request.user_id)
    return screens.resumed(request.tr, table)


_MOTIONS = [
    app_commands.Choice(name=name, value=str(k)) for k, (name, _) in screens.MOTIONS.items()
]


@app_commands.command(name="vote", description="Ask the table to pause, skip, take back or abandon")
@app_commands.describe(on="What the table should decide; leave it out to see the choices")
@app_commands.choices(on=_MOTIONS)
@answers
async def call_vote(request: Request, on: str | None = None) -> Screen:
    table = await request.table_here()
    if on is None:
        table.player(request.user_id)
        return screens.motions(request.tr, table)
    return await _propose(request, table.state.id, on)


async def choose_motion(request: Request, control: ProposeVote) -> Screen:
    return await _propose(request, control.game.id, control.motion)


async def cast(request: Request, control: CastVote) -> None:
    vote_id, in_favour = control.vote_id, control.choice == "yes"
    await request.manager.change(
        control.game.id, votes.cast, request.user_id, vote_id, in_favour=in_favour
    )


async def _propose(request: Request, game_id: GameId, motion: str) -> Screen:
    kind = one_of(motion, screens.MOTIONS)
    table = await request.manager.change(game_id, votes.propose, request.user_id, kind)
    return screens.called(request.tr, table, kind)
