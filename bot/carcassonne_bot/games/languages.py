"""The stored languages of servers, games and people. Each is a locale such as `pt-BR`."""

from typing import NamedTuple

from carcassonne_bot.games.club import card
from carcassonne_bot.games.manager import GameManager, UnitOfWork
from carcassonne_bot.games.seasons import progress
from carcassonne_bot.games.seating import lobbies
from carcassonne_bot.games.table import Table
from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.notices import SeasonCard
from carcassonne_bot.model.outbox import OutboxRow
from carcassonne_bot.model.person import Person
from carcassonne_bot.store import games, guilds, seasons, settings


class Stored(NamedTuple):
    person: Person
    found_in_server: str | None


async def of_server(manager: GameManager, guild_id: GuildId) -> str:
    """For its new games, and for its posts that belong to no game."""
    async with manager.reading(brief=True) as unit:
        return await guilds.language(unit.tx, guild_id)


async def of_post(manager: GameManager, row: OutboxRow) -> str:
    """That of its game, if it has one, or else the server's."""
    async with manager.reading(brief=True) as unit:
        of_game = await games.language(unit.tx, row.game_id) if row.game_id else None
        return of_game or await guilds.language(unit.tx, row.guild_id)


async def set_for_server(manager: GameManager, guild_id: GuildId, language: str) -> None:
    async with manager.changing() as unit:
        await guilds.set_language(unit.tx, guild_id, language)
        await _reword_cards(unit, guild_id)


def set_for_game(table: Table, user_id: UserId, language: str) -> None:
    """It is no rule, so nobody is asked to agree again."""
    lobbies.require_host(table, user_id)
    table.state.language = language
    table.rename_thread()


async def stored(manager: GameManager, guild_id: GuildId, user_id: UserId) -> Stored:
    async with manager.reading(brief=True) as unit:
        person = await settings.load(unit.tx, user_id)
        return Stored(person, await guilds.found_language(unit.tx, guild_id))


async def note_server(manager: GameManager, guild_id: GuildId, language: str) -> None:
    async with manager.changing() as unit:
        await guilds.set_found_language(unit.tx, guild_id, language)
        await _reword_cards(unit, guild_id)


async def note_person(manager: GameManager, user_id: UserId, discord_locale: str) -> None:
    """Only for someone who has settings: nothing is stored about an onlooker."""
    async with manager.reading(brief=True) as unit:
        if not await settings.exist(unit.tx, user_id):
            return
    async with manager.changing(brief=True) as unit:
        await settings.set_discord_locale(unit.tx, user_id, discord_locale)


async def _reword_cards(unit: UnitOfWork, guild_id: GuildId) -> None:
    await card.outdate(unit, guild_id)
    for season_id in await seasons.active(unit.tx, guild_id):
        await unit.queue(progress.home(await progress.load(unit, season_id)), SeasonCard(season_id))
