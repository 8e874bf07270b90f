"""`carcassonne-bot` with no command: run the bot until it is told to stop."""

from __future__ import annotations

import argparse
import asyncio
import logging
import signal
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import discord

from carcassonne_bot.app import Bot
from carcassonne_bot.chat.core.access import invite_permissions
from carcassonne_bot.chat.core.host import Host
from carcassonne_bot.chat.core.request import NETWORK_ERRORS
from carcassonne_bot.cli import database_file, first_run, logins, logs, settings
from carcassonne_bot.cli.daily_backups import DailyBackups
from carcassonne_bot.cli.exits import CONFIGURATION, DONE, FAILED, Failure
from carcassonne_bot.model.errors import DatabaseInUse, StorageError
from carcassonne_bot.text.locale import ENGLISH

log = logging.getLogger(__name__)

_TOKEN_REFUSED = 4004  # the gateway's close code
_REJECTED = (
    f"Discord rejected the token in {settings.TOKEN}. Open your application's Bot page at "
    "https://discord.com/developers/applications, press Reset Token, and put the new token in "
    ".env, or in the environment if it is set there."
)
_UNTRUSTED = """\
Python could not verify Discord's certificate ({cause}).
  - On macOS with Python from python.org, run Install Certificates.command in Python's folder.
  - On Linux, install the ca-certificates package.
  - Behind a proxy that inspects traffic, set SSL_CERT_FILE in the environment to its certificate.
  - Check this machine's date and time."""


def run(_: argparse.Namespace) -> int:
    chosen = settings.load(needs_token=not first_run.at_terminal())
    if not chosen.token:
        chosen = replace(chosen, token=first_run.ask_for_token())
    logs.set_up(chosen.log_level, chosen.token)
    print(f"Database: {chosen.database}")
    database_file.check_for_loss(chosen.database)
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
    async with Bot(chosen.database, host=Host(chosen.privacy_url, chosen.contact)) as bot:
        if chosen.backups:
            backups = DailyBackups(chosen.database, chosen.backups, bot.manager.uptime.now)
            bot.add_job(backups.run_due)
        # A task of its own, so that a signal cancels the session and not the bot's shutdown.
        session = asyncio.create_task(_session(bot, chosen.token))
        _on_stop_signal(session.cancel)
        await session


async def _session(bot: Bot, token: str) -> None:
    database, now = bot.manager.database, bot.manager.uptime.now
    try:
        await database.open()
        async with database.reading() as tx:
            wait = await logins.seconds_to_wait(tx, now())
    except DatabaseInUse as error:
        raise Failure(FAILED, f"Cannot start: {error}. Stop that one first.") from error
    except StorageError as error:
        raise Failure(CONFIGURATION, f"Cannot start: {error}.") from error

    if wait:
        log.warning(
            "The bot keeps restarting. Waiting %s, so that Discord does not reset its token.",
            ENGLISH.duration(wait),
        )
        await asyncio.sleep(wait)
    with _explained_failures():
        await bot.login(token)
        print(f"Logged in as {bot.user}. Add it to a server with this link:\n{_invite_link(bot)}")
        _hint_at_privacy_settings(bot.services.host)
        async with database.transaction() as tx:
            await logins.record(tx, now())
        await bot.connect()


def _hint_at_privacy_settings(host: Host) -> None:
    if not host.privacy_url:
        print(f"Discord requires a privacy policy. Set {settings.PRIVACY_URL} to its address.")
    if not host.contact:
        print(f"Players need a way to ask you about their data. Set {settings.CONTACT}.")


@contextmanager
def _explained_failures() -> Iterator[None]:
    """Turn the errors of connecting into messages that tell the host what to do."""
    try:
        yield
    except discord.LoginFailure as error:
        raise Failure(CONFIGURATION, _REJECTED) from error
    except discord.ConnectionClosed as error:
        if error.code == _TOKEN_REFUSED:
            raise Failure(CONFIGURATION, _REJECTED) from error
        raise Failure(FAILED, f"Discord closed the connection (code {error.code}).") from error
    except discord.HTTPException as error:
        raise Failure(FAILED, _refusal(error)) from error
    except ssl.SSLCertVerificationError as error:
        raise Failure(FAILED, _UNTRUSTED.format(cause=error)) from error
    except (*NETWORK_ERRORS, discord.GatewayNotFound) as error:
        cause = str(error) or "no answer"
        raise Failure(
            FAILED, f"Cannot reach Discord ({cause}). Check the network, then start again."
        ) from error


def _refusal(error: discord.HTTPException) -> str:
    if not error.code:  # then the text is a web page, from Cloudflare or a proxy
        return f"Discord is not available from here (HTTP {error.status}). Try again later."
    return f"Discord refused to let the bot start: {error}"


def _invite_link(bot: Bot) -> str:
    return discord.utils.oauth_url(str(bot.application_id), permissions=invite_permissions())


def _on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    signals = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGBREAK"):  # Ctrl+Break on Windows
        signals.append(signal.SIGBREAK)
    for number in signals:
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
