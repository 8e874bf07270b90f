"""Runs the bot, with discord.py pointed at the stand-in: `launcher HOST PORT AHEAD [PLANT]`.

Its system clock is AHEAD seconds fast, so that a restart can stand for a long time down.
"""

import socket
import sys
import time
from typing import Any


def confine(host: str, port: int) -> None:
    """Whatever address a library may hold, this process reaches the stand-in or nothing."""
    connect, look_up = socket.socket.connect, socket.getaddrinfo

    def check(address: Any) -> None:
        if tuple(address[:2]) != (host, port):
            raise PermissionError(f"{address} is not the stand-in")

    def checked_connect(self: socket.socket, address: Any) -> None:
        check(address)
        connect(self, address)

    def checked_look_up(*address: Any, **options: Any) -> Any:
        check(address)
        return look_up(*address, **options)

    socket.socket.connect = checked_connect  # type: ignore[method-assign, assignment]
    socket.getaddrinfo = checked_look_up


def point_at(host: str, port: int) -> None:
    import discord
    import yarl

    # Answers to interactions use the same base. The default gateway serves after a lost session.
    discord.http.Route.BASE = f"http://{host}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{host}:{port}/gateway")


def launch(host: str, port: str, ahead: str, plant: str | None = None) -> int:
    confine(host, int(port))
    real_time = time.time
    time.time = lambda: real_time() + int(ahead)
    point_at(host, int(port))

    from carcassonne_bot.cli import main

    if plant is not None:
        from benchmarks.stand_in.plants import PLANTS

        PLANTS[plant]()
    return main([])


if __name__ == "__main__":
    sys.exit(launch(*sys.argv[1:]))
