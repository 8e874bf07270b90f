"""What the bot remembers about itself: single values, and the times it was down."""

import json
from typing import Any, Literal

from carcassonne_bot.store.database import Transaction

Name = Literal["heartbeat", "logins"]


async def get(tx: Transaction, name: Name) -> Any:
    text = await tx.value("SELECT value FROM facts WHERE name = ?", (name,))
    return None if text is None else json.loads(text)


async def put(tx: Transaction, name: Name, value: Any) -> None:
    await tx.run("REPLACE INTO facts (name, value) VALUES (?, ?)", (name, json.dumps(value)))


async def outages(tx: Transaction) -> list[tuple[int, int]]:
    rows = await tx.all("SELECT began_at, ended_at FROM outages ORDER BY began_at")
    return [(began_at, ended_at) for began_at, ended_at in rows]


async def set_outages(tx: Transaction, spans: list[tuple[int, int]]) -> None:
    await tx.run("DELETE FROM outages")
    await tx.run_many("REPLACE INTO outages (began_at, ended_at) VALUES (?, ?)", spans)
