"""Find me a game: the queue, and starting the games that it can make."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from carcassonne_bot.games.club import arranged, card, matching
from carcassonne_bot.games.manager import GameManager, UnitOfWork
from carcassonne_bot.games.results.ratings import FIRST_RATING
from carcassonne_bot.games.seating import dealing, lobbies
from carcassonne_bot.model import refusals, setups
from carcassonne_bot.model.club import QueueEntry
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.model.ids import ChannelId, GameId, GuildId, UserId
from carcassonne_bot.model.notices import ArrangedGame, QueueLapsed
from carcassonne_bot.model.outbox import Destination
from carcassonne_bot.model.person import Member, Person
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.store import games, guilds, queue, ratings, settings

log = logging.getLogger(__name__)

MOST_WAITING = 200  # in a server
_RECENT = 14 * DAY  # how long an opponent does not count as new
_RETRY_SECONDS = 5 * MINUTE


class Patience(NamedTuple):
    look_every: int
    anyone_after: int
    lapses_after: int


def patience(setup: Setup) -> Patience:
    """Someone who wants a live game is there now, and soon will not be."""
    if setups.is_realtime(setup):
        return Patience(20, 2 * MINUTE, lobbies.REALTIME_AGREEMENT)
    return Patience(HOUR, 12 * HOUR, 7 * DAY)


async def waiting_in(manager: GameManager, guild_id: GuildId) -> list[QueueEntry]:
    async with manager.reading() as unit:
        return await queue.of_guild(unit.tx, guild_id)


async def ready_in(manager: GameManager, guild_id: GuildId) -> list[QueueEntry]:
    """Those who wait, without those who are away."""
    async with manager.reading() as unit:
        entries = await queue.of_guild(unit.tx, guild_id)
        people = await settings.load_all(unit.tx, [entry.member.user_id for entry in entries])
    return [e for e in entries if not is_held(e, people[e.member.user_id], unit.now)]


def is_held(entry: QueueEntry, owner: Person, now: int) -> bool:
    return owner.away_until > now and not setups.is_realtime(entry.setup)


async def join(
    manager: GameManager, member: Member, venue: Place, setup: Setup, players: int
) -> list[Member]:
    """Replaces their entry, if they have one. Return the players of a game that was found."""
    setups.check(setup, players)
    guild_id = venue.guild_id
    async with manager.changing() as unit:
        await dealing.require_room(unit, guild_id, member.user_id)
        await queue.remove(unit.tx, guild_id, member.user_id)
        if len(await queue.of_guild(unit.tx, guild_id)) >= MOST_WAITING:
            raise Refused(refusals.QueueFull(MOST_WAITING))
        await guilds.remember(unit.tx, guild_id)
        await queue.forget_lapse(unit.tx, guild_id, member.user_id)
        lapses_at = unit.now + patience(setup).lapses_after
        entry = QueueEntry(member, venue, setup, players, unit.now, lapses_at, unit.now)
        await queue.save(unit.tx, [entry])
        found = await _look(unit, guild_id)
        unit.wake("queue")
    return next((table for table in found if member in table), [])


async def withdraw(manager: GameManager, guild_id: GuildId, user_id: UserId) -> bool:
    """Whether they were still waiting."""
    async with manager.changing() as unit:
        await card.outdate(unit, guild_id)
        return await queue.remove(unit.tx, guild_id, user_id)


async def channel_deleted(
    manager: GameManager, guild_id: GuildId, channel_id: ChannelId, tell_in: ChannelId | None
) -> None:
    """End the waits for a game there. Call after the club has moved those that it can."""
    async with manager.changing() as unit:
        for entry in await queue.of_guild(unit.tx, guild_id):
            if entry.venue.channel_id == channel_id:
                await _lapse(unit, entry, tell_in)


def is_too_late(game: ArrangedGame, waited: int, *, was_refused: bool) -> bool:
    """For a game that was found, but has no thread yet. It waits as long as its players would."""
    if game.label:
        return False  # its season decides
    setup = Setup.from_json(game.setup)
    # The players of a slow game are still there after the bot has been down.
    return waited > patience(setup).lapses_after and (was_refused or setups.is_realtime(setup))


async def give_up(unit: UnitOfWork, game_id: GameId) -> None:
    """Cancel a game that was found but has not started, and tell its players."""
    if cancelled := await arranged.cancel(unit, game_id):
        venue, game = cancelled
        await unit.queue(venue, *(QueueLapsed([user_id]) for user_id, _ in game.players))


async def give_up_games_of(unit: UnitOfWork, user_id: UserId) -> None:
    for game_id in await arranged.of_user(unit, user_id):
        await give_up(unit, game_id)


async def run_due(manager: GameManager) -> int | None:
    """Look at each queue that is due. Return when the next one is."""
    while manager.uptime.online:
        async with manager.reading() as unit:
            due = await queue.next_look(unit.tx)
        if due is None:
            return None
        guild_id, look_at = due
        if look_at > unit.now:
            return look_at
        try:
            async with manager.changing() as unit:
                await _look(unit, guild_id)
        except StorageError:
            raise
        except Exception:  # it must not hold up the other servers
            log.exception("guild=%s: looking at its queue failed", guild_id)
            async with manager.changing() as unit:
                await queue.set_next_look(unit.tx, guild_id, unit.now + _RETRY_SECONDS)
    return None


async def _look(unit: UnitOfWork, guild_id: GuildId) -> list[list[Member]]:
    """Drop what has lapsed, and start every game that can be made."""
    entries = await queue.of_guild(unit.tx, guild_id)
    people = await settings.load_all(unit.tx, [entry.member.user_id for entry in entries])
    alike: defaultdict[tuple[Place, Setup, int], list[QueueEntry]] = defaultdict(list)
    lapsed = []
    for entry in entries:
        person, times = people[entry.member.user_id], patience(entry.setup)
        entry.look_at = unit.now + times.look_every
        if is_held(entry, person, unit.now):
            entry.lapses_at = person.away_until + times.lapses_after
        elif entry.lapses_at <= unit.now:
            lapsed.append(entry)
        elif await dealing.can_join(unit, person.user_id):
            alike[entry.venue, entry.setup, entry.players].append(entry)
    await queue.save(unit.tx, entries)
    for entry in lapsed:
        await _lapse(unit, entry, entry.venue.channel_id)
    await card.outdate(unit, guild_id)  # also for those who have gone away, or come back
    return [table for group in alike.values() for table in await _start_games(unit, group, people)]


async def _start_games(
    unit: UnitOfWork, alike: Sequence[QueueEntry], people: dict[UserId, Person]
) -> list[list[Member]]:
    wish, started = alike[0], list[list[Member]]()
    if len(alike) < wish.players:
        return started
    entries = {entry.member.user_id: entry for entry in alike}
    candidates = [await _candidate(unit, entries[each], people[each]) for each in entries]
    room = await dealing.room_in_server(unit, wish.venue.guild_id)
    for table in islice(matching.tables(candidates, wish.players), room):
        order = matching.seat_order([candidate.awake for candidate in table], unit.rng)
        seated = [entries[table[index].user_id] for index in order]
        for entry in seated:
            await queue.remove(unit.tx, entry.venue.guild_id, entry.member.user_id)
        started.append([entry.member for entry in seated])
        await arranged.arrange(unit, wish.venue, wish.setup, started[-1])
    return started


async def _candidate(unit: UnitOfWork, entry: QueueEntry, person: Person) -> matching.Candidate:
    guild_id, user_id = entry.venue.guild_id, person.user_id
    rating = await ratings.rating_of(unit.tx, guild_id, user_id)
    return matching.Candidate(
        user_id,
        FIRST_RATING if rating is None else rating,
        matching.waking_hours(person.quiet_hours, unit.now),
        await games.opponents_since(unit.tx, guild_id, user_id, unit.now - _RECENT),
        min((unit.now - entry.since) / patience(entry.setup).anyone_after, 1),
    )


async def _lapse(unit: UnitOfWork, entry: QueueEntry, tell_in: ChannelId | None) -> None:
    guild_id, user_id = entry.venue.guild_id, entry.member.user_id
    await queue.remove(unit.tx, guild_id, user_id)
    if tell_in is not None:
        await unit.queue(Destination(None, guild_id, tell_in), QueueLapsed([user_id]))
