"""Recording a game that was played at a real table, and confirming or disputing it."""

from collections.abc import Sequence

import discord
from discord import app_commands

from carcassonne_bot.chat.core import access, fingerprints
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.results import cards, placings
from carcassonne_bot.chat.features.results.cards import (
    AskToDispute,
    ConfirmResult,
    ConfirmSameResult,
    DisputeResult,
    RecordAnother,
)
from carcassonne_bot.chat.features.results.parsing import parse_counts
from carcassonne_bot.games.results import reported_results
from carcassonne_bot.games.results.reported_results import Lookalikes, Score
from carcassonne_bot.model.ids import MessageId, ResultId, UserId
from carcassonne_bot.model.person import Member
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale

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
    access.require_can_post(request)
    listed = _listed(
        request.tr,
        [player1, player2, player3, player4, player5],
        [score1, score2, score3, score4, score5],
    )
    return await _record(request, _scores(request.tr, listed, cities, roads))


async def record_another(request: Request, control: RecordAnother) -> Screen:
    """Record a second game with the players and totals of an earlier one."""
    request.pressed_message()
    access.require_can_post(request)
    earlier = await reported_results.find(request.manager, request.guild_id, control.earlier_id)
    if earlier is None:
        raise Declined(placings.EARLIER_RESULT_GONE)
    listed = []
    for placing in earlier.placings:
        if placing.user_id is None or placing.total is None:
            raise Declined(placings.EARLIER_RESULT_GONE)
        listed.append((Member(placing.user_id, placing.name), placing.total))
    scores = _scores(request.tr, sorted(listed), control.cities, control.roads)
    return await _record(request, scores, known_lookalikes=control.known_lookalikes)


async def _record(request: Request, scores: Sequence[Score], known_lookalikes: int = 0) -> Screen:
    request.charge("record")
    outcome = await reported_results.record(
        request.manager, request.place, request.member, scores, known_lookalikes=known_lookalikes
    )
    if isinstance(outcome, Lookalikes):
        return cards.lookalike_warning(request.tr, outcome.results, scores, request.user_id)
    result = outcome.result
    message_id = await request.tell_everyone(cards.result_card(request.tr, result, outcome.pings))
    shown = fingerprints.fingerprint(cards.result_card(request.tr, result))
    await reported_results.keep_card(request.manager, request.place, message_id, result.id, shown)
    return cards.RECORDED


async def confirm(request: Request, control: ConfirmResult) -> None:
    result_id = await _pressed_card(request, control)
    await reported_results.confirm(request.manager, request.guild_id, result_id, request.user_id)


async def confirm_same(request: Request, control: ConfirmSameResult) -> Screen:
    """From the warning that a game may have been recorded already."""
    result = await reported_results.confirm(
        request.manager, request.guild_id, control.result_id, request.user_id
    )
    return cards.CONFIRMED if result else cards.result_card(request.tr, None)


async def ask_to_dispute(request: Request, control: AskToDispute) -> Screen | None:
    result_id = await _pressed_card(request, control)
    result = await reported_results.find(request.manager, request.guild_id, result_id)
    if result is None or result.disputed:
        return None
    reported_results.require_party(result, request.user_id)
    return cards.confirm_disputing(request.tr, result)


async def dispute(request: Request, control: DisputeResult) -> Screen:
    request.pressed_message()
    manager, result_id = request.manager, control.result_id
    return cards.result_card(
        request.tr,
        await reported_results.dispute(manager, request.guild_id, result_id, request.user_id),
    )


async def _pressed_card(request: Request, control: ConfirmResult | AskToDispute) -> ResultId:
    """Return its result's id. A card that the bot did not know of is kept true from now on."""
    card, result_id = request.pressed_message(), control.result_id
    await reported_results.keep_card(request.manager, request.place, MessageId(card.id), result_id)
    return result_id


def _scores(
    tr: Locale, listed: Sequence[tuple[Member, int]], cities: str | None, roads: str | None
) -> list[Score]:
    completed = (
        parse_counts(tr, cities, "cities", len(listed)),
        parse_counts(tr, roads, "roads", len(listed)),
    )
    return [Score(*entry, *counts) for entry, *counts in zip(listed, *completed, strict=True)]


def _listed(
    tr: Locale, players: Sequence[Player | None], totals: Sequence[int | None]
) -> list[tuple[Member, int]]:
    listed = []
    for number, (player, total) in enumerate(zip(players, totals, strict=True), 1):
        if player is None and total is None:
            continue
        if player is None or total is None:
            raise Declined(placings.half_a_player(tr, number))
        if player.bot or not isinstance(player, discord.Member):
            raise Declined(placings.NOT_A_MEMBER)
        listed.append((Member(UserId(player.id), player.display_name), total))
    return listed
