"""`carcassonne-bot` with no command: run the bot until it is told to stop."""

from __future__ import annotations

import argparse
import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from carcassonne_bot.app import Bot
from carcassonne_bot.chat.core.access import invite_link
from carcassonne_bot.chat.core.host import Host
from carcassonne_bot.cli import (
    alerts,
    connecting,
    database_file,
    first_run,
    logins,
    logs,
    settings,
    signals,
)
from carcassonne_bot.cli.daily_backups import DailyBackups
from carcassonne_bot.cli.exits import CONFIGURATION, DONE, FAILED, Failure
from carcassonne_bot.cli.tuning import trim_memory, tune_interpreter
from carcassonne_bot.cli.watchdog import Watchdog
from carcassonne_bot.model.errors import DatabaseInUse, StorageError
from carcassonne_bot.text.locale import ENGLISH

log = logging.getLogger(__name__)


def run(_: argparse.Namespace) -> int:
    chosen = settings.load(needs_token=not first_run.at_terminal())
    if not chosen.token:
        chosen = replace(chosen, token=first_run.ask_for_token())
    logs.set_up(chosen.log_level, chosen.token)
    print(f"Database: {chosen.database}")
    database_file.check_for_loss(chosen.database)
    tune_interpreter()
    try:
        with suppress(asyncio.CancelledError):
            asyncio.run(_serve(chosen))
    except (Failure, StorageError):
        raise
    except Exception:
        # Through the log, which hides tokens. Python's own traceback would show them.
        log.exception("The bot stopped because of a bug.")
        return FAILED
    log.info("Stopped.")
    return DONE


async def _serve(chosen: settings.Settings) -> None:
    while True:
        try:
            return await _serve_once(chosen)
        except discord.gateway.ReconnectWebSocket:
            # discord.py gives up when a socket closes in the middle of reconnecting.
            log.warning("The connection to Discord broke while reconnecting. Starting afresh.")


async def _serve_once(chosen: settings.Settings) -> None:
    bot = Bot(chosen.database, host=Host(chosen.privacy_url, chosen.contact))
    async with Watchdog(bot).watching(), bot:
        bot.add_job(lambda: trim_memory(bot.manager.uptime.now))
        backups = None
        if chosen.backups:
            backups = DailyBackups(chosen.database, chosen.backups, bot.manager.uptime.now)
            bot.add_job(backups.run_due)
        if chosen.alerts:
            bot.add_job(alerts.OwnerAlerts(bot, backups).run_due)
        # A task of its own, so that a signal cancels the session and not the bot's shutdown.
        session = asyncio.create_task(_session(bot, chosen))
        signals.on_stop(session.cancel)
        await session


async def _session(bot: Bot, chosen: settings.Settings) -> None:
    database, now = bot.manager.database, bot.manager.uptime.now
    try:
        await database.open()
        async with database.reading() as tx:
            wait = await logins.seconds_to_wait(tx, now())
    except DatabaseInUse as error:
        raise Failure(FAILED, f"Cannot start: {error}. Stop that one first.") from error
    except StorageError as error:
        if chosen.alerts:
            await alerts.tell_cannot_start(chosen.token, chosen.database, str(error), now())
        raise Failure(CONFIGURATION, f"Cannot start: {error}.") from error

    if wait:
        log.warning(
            "The bot keeps restarting. Waiting %s, so that Discord does not reset its token.",
            ENGLISH.duration(wait),
        )
        await asyncio.sleep(wait)
    with connecting.explained_failures():
        await bot.login(chosen.token)
        link = invite_link(bot.application_id or 0)
        print(f"Logged in as {bot.user}. Add it to a server with this link:\n{link}")
        print("To check the set-up, run this in another terminal: carcassonne-bot doctor")
        _hint_at_privacy_settings(bot.services.host)
        async with database.transaction() as tx:
            await logins.record(tx, now())
        await bot.connect()


def _hint_at_privacy_settings(host: Host) -> None:
    if not host.privacy_url:
        print(f"Discord requires a privacy policy. Set {settings.PRIVACY_URL} to its address.")
    if not host.contact:
        print(f"Players need a way to ask you about their data. Set {settings.CONTACT}.")
