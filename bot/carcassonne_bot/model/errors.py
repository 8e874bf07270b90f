"""What can go wrong with stored data. The messages are for the host."""

from carcassonne_bot.model.ids import GameId


class StorageError(Exception):
    """The database could not be read or written. Nothing was changed."""


class DatabaseInUse(StorageError):
    pass


class CorruptGame(Exception):
    """One game cannot be read, or does not replay as it was played."""

    def __init__(self, game_id: GameId, reason: str) -> None:
        super().__init__(f"game {game_id}: {reason}")
        self.game_id = game_id
