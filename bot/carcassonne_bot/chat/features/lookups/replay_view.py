"""A finished game again: as an animation, and as a record to keep."""

from carcassonne_bot.chat.core import pictures
from carcassonne_bot.chat.core.controls import button
from carcassonne_bot.chat.core.lookup_link import LookupKey
from carcassonne_bot.chat.core.screen import Download, Picture
from carcassonne_bot.chat.features.lookups import sentences
from carcassonne_bot.chat.features.lookups.context import LookupContext, LookupResult
from carcassonne_bot.games.results.archive import record_file
from carcassonne_bot.games.results.standings import final_standings
from carcassonne_bot.model.ids import NO_GAME
from carcassonne_bot.text.formatting import counted
from carcassonne_bot.text.names import who
from carcassonne_engine.records import positions


def replay(look: LookupContext) -> LookupResult:
    table = look.table
    rows = [[button("Other games", LookupKey("replay").control(NO_GAME))]]
    if table.state.status != "finished":
        why = sentences.STILL_LIVE if table.state.is_active else sentences.NO_RESULT
        return LookupResult("Replay", [why], rows=rows, worth_sharing=False)
    record = Download(f"carcassonne-{table.state.id}.json", record_file(table))
    animation = Picture(
        "replay.gif",
        sentences.replay_alt(look.tr, table.position, table.seats),
        lambda draw: draw.animation(positions(table.game), pictures.players(look.tr, table)),
        slow=True,
    )
    blocks = [
        " · ".join(
            f"{who(look.tr, seat)} **{total}**" for _, seat, total in final_standings(table)
        ),
        f"-# The file is the game's record: `carcassonne-bot replay {record.filename}` reads it.",
    ]
    title = f"Replay of {counted(len(table.position.turns), 'move')}"
    return LookupResult(title, blocks, [animation], [record], rows)
