"""Take chance, threads and processes out of the bot, so that a seed always gives the same run."""

import asyncio
import random
import secrets
import sqlite3
from functools import partial

import aiosqlite
import pytest
from simcord import Env

from carcassonne_bot.games.workers.search import Searcher


def make_repeatable(patch: pytest.MonkeyPatch, seed: str) -> None:
    ids, connect = random.Random(seed), sqlite3.connect

    def connect_for_any_thread(*args, **kwargs):
        return connect(*args, **kwargs | {"check_same_thread": False})

    patch.setattr(secrets, "token_hex", lambda size: ids.randbytes(size).hex())
    patch.setattr(sqlite3, "connect", connect_for_any_thread)
    patch.setattr(aiosqlite.Connection, "_execute", _execute_now)
    patch.setattr(asyncio, "to_thread", _call_now)
    patch.setattr(Searcher, "_run", _search_now)


def settle_without_sleeping(env: Env) -> None:
    """simcord sleeps between looks at the bot, in case a thread is at work. None is."""
    env._settle_internal = partial(env._settle_internal, idle=1e-9)
    env.settle_timeout = 40


async def _execute_now(connection, function, *args, **kwargs):
    return function(*args, **kwargs)


async def _call_now(function, /, *args, **kwargs):
    await asyncio.sleep(0)  # other tasks get a turn, as they would beside a thread
    return function(*args, **kwargs)


async def _search_now(searcher, choose, /, *args):
    return await _call_now(choose, *args)
