"""Beginning a game, and the limits on how many there can be."""

import random
import secrets
from collections.abc import Sequence

from carcassonne_bot.games import turns
from carcassonne_bot.games.history import History
from carcassonne_bot.games.manager import UnitOfWork
from carcassonne_bot.games.seating import lobby_seats, seats
from carcassonne_bot.games.table import Table
from carcassonne_bot.model import refusals, setups
from carcassonne_bot.model.game import GameState
from carcassonne_bot.model.ids import GameId, GuildId, UserId
from carcassonne_bot.model.person import Member
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.store import arranged, games, guilds
from carcassonne_engine import Game, shuffled_deck

MOST_GAMES_PER_SERVER = 500
MOST_GAMES_PER_PERSON = 50


def new_game_id() -> GameId:
    return GameId(secrets.token_hex(6))


async def add_game(unit: UnitOfWork, state: GameState, *newcomers: UserId) -> Table:
    """Store a new game. Change the returned table from here on: that is the one that is saved."""
    await guilds.remember(unit.tx, state.guild_id)
    await games.add(unit.tx, state)
    return await unit.table(state.id, *newcomers)


def deal(table: Table, rng: random.Random) -> None:
    """Begin the game, with the seats in their present order."""
    lay_out(table, shuffled_deck(table.setup.rules, rng))
    turns.begin(table)
    table.rename_thread()


def lay_out(table: Table, deck: tuple[str, ...]) -> None:
    """Everything but beginning the first turn."""
    state = table.state
    for number, seat in enumerate(state.seats):
        seat.seat = number
        seat.founder_id, seat.founder_name = seat.user_id, seat.name
        seats.reset_allowances(table, seat)
    state.status, state.started_at = "playing", table.now
    state.lapses_at = None
    state.invited, state.guest_names, state.turn_order = [], {}, []
    state.rated = not (table.setup.friendly or any(seat.computer for seat in state.seats))
    state.deck = deck
    table.history = History(Game.new(table.setup.rules, len(state.seats), state.deck))


async def start_game(
    unit: UnitOfWork,
    game_id: GameId,
    place: Place,
    setup: Setup,
    players: Sequence[Member],
    rng: random.Random,
) -> Table:
    """A game with no lobby and no host, in this seat order. The caller asks `has_room` first."""
    setups.check(setup, len(players))
    state = GameState(game_id, place, setup, None, unit.now)
    table = await add_game(unit, state, *(player.user_id for player in players))
    for player in players:
        lobby_seats.add(table, player.user_id, player.name)
    await games.save(unit.tx, table.state, [])  # so that `has_room` counts it in this transaction
    deal(table, rng)
    return table


async def has_room(unit: UnitOfWork, guild_id: GuildId, user_id: UserId) -> bool:
    """Whether both this server and this person can have one more game."""
    return await room_in_server(unit, guild_id) > 0 and await can_join(unit, user_id)


async def require_room(unit: UnitOfWork, guild_id: GuildId, user_id: UserId) -> None:
    if not await room_in_server(unit, guild_id):
        raise Refused(refusals.ServerFull(MOST_GAMES_PER_SERVER))
    await require_room_to_join(unit, user_id)


async def require_room_to_join(unit: UnitOfWork, user_id: UserId) -> None:
    if not await can_join(unit, user_id):
        raise Refused(refusals.TooManyGames(MOST_GAMES_PER_PERSON))


async def room_in_server(unit: UnitOfWork, guild_id: GuildId) -> int:
    """How many more games it can have. Games that wait for their threads count too."""
    active = await games.active_in_guild(unit.tx, guild_id)
    return max(MOST_GAMES_PER_SERVER - len(active) - await arranged.count_in(unit.tx, guild_id), 0)


async def can_join(unit: UnitOfWork, user_id: UserId) -> bool:
    active = await games.active_of_user(unit.tx, user_id)
    return len(active) + len(await arranged.of_user(unit.tx, user_id)) < MOST_GAMES_PER_PERSON
