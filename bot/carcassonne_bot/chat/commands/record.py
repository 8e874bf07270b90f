"""Recording a game that was played at a real table, and confirming or disputing it."""

import logging
from collections.abc import Sequence

import discord
from discord import app_commands

from carcassonne_bot.chat import access
from carcassonne_bot.chat.controls import Control, integer
from carcassonne_bot.chat.errors import BadControl, Declined
from carcassonne_bot.chat.parsing.counts import parse_counts
from carcassonne_bot.chat.request import NETWORK_ERRORS, Commands, Handler, Request, answers
from carcassonne_bot.chat.screen import Screen
from carcassonne_bot.chat.screens import scoresheets as screens
from carcassonne_bot.chat.wording import results as words
from carcassonne_bot.games import scoresheets
from carcassonne_bot.games.scoresheets import Lookalikes, Score
from carcassonne_bot.games.table import Member

log = logging.getLogger(__name__)

Player = discord.Member | discord.User
Total = app_commands.Range[int, 0, 999]


@app_commands.command(name="record", description="Add a game that was played at a real table")
@app_commands.describe(
    **{f"player{n}": f"Player {n}; the order does not matter" for n in range(1, 6)},
    **{f"score{n}": f"The final total of player{n}" for n in range(1, 6)},
    cities="Each player's completed cities, in the same order, such as 4 2 3",
    roads="Each player's completed roads, in the same order, such as 1 5 0",
)
@answers
async def record(
    request: Request,
    player1: Player,
    score1: Total,
    player2: Player,
    score2: Total,
    player3: Player | None = None,
    score3: Total | None = None,
    player4: Player | None = None,
    score4: Total | None = None,
    player5: Player | None = None,
    score5: Total | None = None,
    cities: str | None = None,
    roads: str | None = None,
) -> Screen:
    access.require_voice(request)
    listed = _listed(
        [player1, player2, player3, player4, player5], [score1, score2, score3, score4, score5]
    )
    return await _record(request, _scores(listed, cities, roads))


async def record_another(request: Request, control: Control) -> Screen:
    """Record a second game with the players and totals of an earlier one."""
    _pressed_message(request, control)
    access.require_voice(request)
    earlier = await scoresheets.standing(request.manager, request.guild_id, control.argument(0))
    if earlier is None:
        raise Declined(words.EARLIER_RESULT_GONE)
    listed = []
    for placing in earlier.placings:
        if placing.user_id is None or placing.total is None:
            raise Declined(words.EARLIER_RESULT_GONE)
        listed.append((Member(placing.user_id, placing.name), placing.total))
    scores = _scores(sorted(listed), control.argument(2), control.argument(3))
    return await _record(request, scores, known_lookalikes=integer(control.argument(1)))


async def _record(request: Request, scores: Sequence[Score], known_lookalikes: int = 0) -> Screen:
    request.charge("record")
    outcome = await scoresheets.record(
        request.manager, request.place, request.member, scores, known_lookalikes=known_lookalikes
    )
    if isinstance(outcome, Lookalikes):
        return screens.lookalike_warning(outcome.results, scores, request.user_id)
    request.tell_everyone_afterwards(screens.card(outcome.result, outcome.pings))
    return screens.RECORDED


async def confirm(request: Request, control: Control) -> None:
    result = await scoresheets.confirm(
        request.manager, request.guild_id, control.argument(0), request.user_id
    )
    await request.rewrite_pressed(screens.card(result))


async def confirm_same(request: Request, control: Control) -> Screen:
    """From the warning that a game may have been recorded already."""
    result = await scoresheets.confirm(
        request.manager, request.guild_id, control.argument(0), request.user_id
    )
    return screens.CONFIRMED if result else screens.card(None)


async def ask_to_dispute(request: Request, control: Control) -> Screen | None:
    result = await scoresheets.standing(request.manager, request.guild_id, control.argument(0))
    if result is None or result.disputed:
        await request.rewrite_pressed(screens.card(result))
        return None
    scoresheets.require_party(result, request.user_id)
    return screens.confirm_disputing(result, _pressed_message(request, control).id)


async def dispute(request: Request, control: Control) -> Screen:
    _pressed_message(request, control)
    card_id = integer(control.argument(1))
    result = await scoresheets.dispute(
        request.manager, request.guild_id, control.argument(0), request.user_id
    )
    card = screens.card(result)
    await _rewrite_card(request, card_id, card)
    return card


def _pressed_message(request: Request, control: Control) -> discord.Message:
    """Refuse a control that the message does not have: it could name any result or message."""
    message = request.interaction.message
    items = discord.ui.View.from_message(message).children if message else []
    if message is None or all(getattr(item, "custom_id", None) != control.id for item in items):
        raise BadControl
    return message


async def _rewrite_card(request: Request, card_id: int, card: Screen) -> None:
    content, _, view, mentions = await request.services.painter.message(card)
    channel = request.interaction.client.get_partial_messageable(request.channel_id)
    try:
        await channel.get_partial_message(card_id).edit(
            content=content, view=view, allowed_mentions=mentions
        )
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        log.warning("A result's card could not be edited: %s", error)


def _scores(
    listed: Sequence[tuple[Member, int]], cities: str | None, roads: str | None
) -> list[Score]:
    completed = (
        parse_counts(cities, "cities", len(listed)),
        parse_counts(roads, "roads", len(listed)),
    )
    return [Score(*entry, *counts) for entry, *counts in zip(listed, *completed, strict=True)]


def _listed(
    players: Sequence[Player | None], totals: Sequence[int | None]
) -> list[tuple[Member, int]]:
    listed = []
    for number, (player, total) in enumerate(zip(players, totals, strict=True), 1):
        if player is None and total is None:
            continue
        if player is None or total is None:
            raise Declined(words.half_a_player(number))
        if player.bot or not isinstance(player, discord.Member):
            raise Declined(words.NOT_A_MEMBER)
        listed.append((Member(player.id, player.display_name), total))
    return listed


COMMANDS: Commands = (record,)
HANDLERS = {
    "confirm_result": Handler(confirm, "aside"),
    "dispute_result": Handler(ask_to_dispute, "aside"),
    "dispute_for_sure": Handler(dispute),
    "confirm_same": Handler(confirm_same),
    "record_another": Handler(record_another),
}
