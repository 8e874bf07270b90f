"""Finding finished games among those that the asker can see."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from carcassonne_bot.chat.core import access, suggestion_labels
from carcassonne_bot.chat.core.controls import MOST_OPTIONS
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.features.lookups.replay_query import Query, parse_query
from carcassonne_bot.chat.features.results import ERASED_PLAYER
from carcassonne_bot.games.results import archive
from carcassonne_bot.model.ids import ChannelId, GameId, UserId
from carcassonne_bot.model.results import FinishedGame, FinishedSeat
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import cleaned
from carcassonne_bot.text.parsing.normalising import normalised

Id = TypeVar("Id", UserId, ChannelId)

_MOST_WORDS_LOOKED_UP = 4  # the longest; the others only narrow what these find


class Found(NamedTuple):
    id: GameId
    label: str


async def last_finished_here(request: Request) -> GameId | None:
    return await archive.last_in_channel(request.manager, request.guild_id, request.channel_id)


async def search(request: Request, typed: str = "") -> list[Found]:
    """The game with this id, or the newest whose date, channel and players fit what was typed."""
    games = await archive.with_id(
        request.manager, request.guild_id, GameId(suggestion_labels.id_in(typed))
    )
    if not games:
        query = parse_query(typed)
        games = await asyncio.to_thread(
            _matching, request, await _candidates(request, query), query
        )
    found = [Found(game.id, _label(request, game)) for game in await _in_sight(request, games)]
    found = [game for game in found if game.label == typed] or found
    uses = Counter(game.label for game in found)
    return [
        Found(game_id, label if uses[label] == 1 else suggestion_labels.with_id(label, game_id))
        for game_id, label in found
    ]


async def _candidates(request: Request, query: Query) -> list[FinishedGame]:
    """The newest games, and the newest of each date, person and channel that may be meant."""
    manager, guild_id = request.manager, request.guild_id
    users = [{user_id} for user_id in query.user_ids]
    channels = [query.channel_ids]
    words = {word for reading in query.readings for word in reading.words}
    if words:
        people = await asyncio.to_thread(_normalised, await archive.player_names(manager, guild_id))
        places = _normalised(_channel_names(request))
        for word in sorted(words, key=lambda word: (len(word), word))[-_MOST_WORDS_LOOKED_UP:]:
            users.append({user_id for user_id, name in people.items() if word in name})
            channels.append({channel_id for channel_id, name in places.items() if word in name})
    periods = set()
    if dates := [reading.date for reading in query.readings if reading.date]:
        first, last = await archive.span(manager, guild_id)
        years = range(_year(first), _year(last) + 1)
        periods = {period for date in dates for period in date.periods(years)}
    return await archive.candidates(manager, guild_id, periods, users, channels)


def _matching(request: Request, games: list[FinishedGame], query: Query) -> list[FinishedGame]:
    """Each private thread costs a request to check, so only the asker's own are searched."""
    return [
        game
        for game in games
        if not game.place.private
        or request.user_id in _holders(game)
        or game.place.channel_id == request.channel_id
        if _fits(request, game, query)
    ]


def _fits(request: Request, game: FinishedGame, query: Query) -> bool:
    if not query.user_ids <= _holders(game) | {seat.founder_id for seat in game.seats}:
        return False
    if not query.channel_ids <= {game.place.channel_id, game.place.parent_id}:
        return False
    parts = [_channel(request, game), *(_name(request.tr, each) for each in game.seats)]
    if not any(reading.date for reading in query.readings):
        parts.append(request.tr.day(game.ended_at))  # for a date that is still being typed
    text = " ".join(map(normalised, parts))
    return any(
        (date is None or date.holds(game.ended_at)) and all(word in text for word in words)
        for date, words in query.readings
    )


async def _in_sight(request: Request, games: list[FinishedGame]) -> list[FinishedGame]:
    """As many of the first as a menu holds."""
    visible: list[FinishedGame] = []
    while games and len(visible) < MOST_OPTIONS:
        wanted = MOST_OPTIONS - len(visible)
        batch, games = games[:wanted], games[wanted:]
        keys = [(game.place, request.user_id in _holders(game)) for game in batch]
        places = list(set(keys))
        checks = (access.can_view(request, place, plays_there=own) for place, own in places)
        in_sight = dict(zip(places, await asyncio.gather(*checks), strict=True))
        visible += [game for game, key in zip(batch, keys, strict=True) if in_sight[key]]
    return visible


def _holders(game: FinishedGame) -> set[UserId | None]:
    return {seat.user_id for seat in game.seats}


def _channel_names(request: Request) -> dict[ChannelId, str]:
    guild = request.interaction.guild
    return (
        {ChannelId(c.id): f"#{c.name}" for c in (*guild.channels, *guild.threads)} if guild else {}
    )


def _normalised(names: Mapping[Id, str]) -> dict[Id, str]:
    return {key: normalised(name) for key, name in names.items()}


def _year(moment: int) -> int:
    return datetime.fromtimestamp(moment, UTC).year


def _label(request: Request, game: FinishedGame) -> str:
    """Such as `3 Jan 2027 · #games · Ada, Bo`."""
    parts = (
        request.tr.day(game.ended_at),
        _channel(request, game),
        ", ".join(_name(request.tr, each) for each in game.seats),
    )
    return " · ".join(filter(None, parts))[: suggestion_labels.LONGEST_LABEL].strip()


def _channel(request: Request, game: FinishedGame) -> str:
    name = access.channel_name(request, game.place.channel_id)
    return f"#{cleaned(name)}" if name else ""


def _name(tr: Locale, seat: FinishedSeat) -> str:
    if seat.computer:
        return "Computer"
    if seat.user_id is None and not seat.name:
        return tr(ERASED_PLAYER)
    return cleaned(seat.name) or seat.colour.title()
