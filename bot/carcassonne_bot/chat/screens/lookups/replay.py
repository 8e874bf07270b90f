"""A finished game again: as an animation, and as a record to keep."""

from carcassonne_bot.chat.controls import button
from carcassonne_bot.chat.screen import Download, Picture
from carcassonne_bot.chat.screens import pictures
from carcassonne_bot.chat.screens.lookups.look import Address, Look, Sheet
from carcassonne_bot.chat.wording import lookups as words
from carcassonne_bot.chat.wording.basics import counted
from carcassonne_bot.chat.wording.names import who
from carcassonne_bot.games.archive import record_file
from carcassonne_bot.games.standings import final_standings
from carcassonne_bot.model.ids import NO_GAME
from carcassonne_engine.records import positions


def replay(look: Look) -> Sheet:
    table = look.table
    rows = [[button("Other games", Address("replay").control(NO_GAME))]]
    if table.row.status != "finished":
        why = words.STILL_LIVE if table.row.live else words.NO_RESULT
        return Sheet("Replay", [why], rows=rows, worth_sharing=False)
    record = Download(f"carcassonne-{table.row.id}.json", record_file(table))
    animation = Picture(
        "replay.gif",
        words.replay_alt(table.position, table.seats),
        lambda draw: draw.animation(positions(table.game), pictures.players(table)),
        slow=True,
    )
    blocks = [
        " · ".join(f"{who(seat)} **{total}**" for _, seat, total in final_standings(table)),
        f"-# The file is the game's record: `carcassonne-bot replay {record.filename}` reads it.",
    ]
    title = f"Replay of {counted(len(table.position.turns), 'move')}"
    return Sheet(title, blocks, [animation], [record], rows)
