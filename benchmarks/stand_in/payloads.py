"""The JSON in which Discord describes things, with the fields that discord.py needs."""

from collections.abc import Iterable

from benchmarks.stand_in.world import Json, Message, Press, Thread

BOT_ID = 1 << 50

_PERMISSIONS = "309237763072"  # what the invitation asks for
_LONG_AGO = "2026-01-01T00:00:00+00:00"
_EPHEMERAL = 64
_BUTTON, _MENU = 2, 3


def name_of(user_id: int) -> str:
    return f"Player {user_id % 100_000}"


def user(user_id: int) -> Json:
    return {
        "id": str(user_id),
        "username": name_of(user_id),
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id: int) -> Json:
    return {"user": user(user_id), "roles": [], "flags": 0, "joined_at": _LONG_AGO}


def application() -> Json:
    return {
        "id": str(BOT_ID),
        "name": "Carcassonne",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(BOT_ID + 1),
        "verify_key": "",
        "flags": 0,
    }


def ready(session_id: str, gateway_url: str, guild_ids: Iterable[int]) -> Json:
    return {
        "user": user(BOT_ID),
        "application": application(),
        "session_id": session_id,
        "resume_gateway_url": gateway_url,
        "shard": [0, 1],
        "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
    }


def guild(guild_id: int, threads: Iterable[Thread]) -> Json:
    """It has one channel, which shares its id. Archived threads are left out."""
    return {
        "id": str(guild_id),
        "name": "Club",
        "unavailable": False,
        "member_count": 100,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": _PERMISSIONS}],
        "members": [member(BOT_ID)],
        "channels": [channel(guild_id)],
        "threads": [thread(active) for active in threads if not active.archived],
    }


def channel(guild_id: int) -> Json:
    return {
        "id": str(guild_id),
        "guild_id": str(guild_id),
        "type": 0,
        "name": "games",
        "position": 0,
        "permission_overwrites": [],
    }


def command(sent: Json, command_id: int) -> Json:
    return sent | {"id": str(command_id), "application_id": str(BOT_ID), "version": "1"}


def thread(shown: Thread) -> Json:
    return {
        "id": str(shown.id),
        "type": 11,
        "guild_id": str(shown.guild_id),
        "parent_id": str(shown.guild_id),
        "owner_id": str(BOT_ID),
        "name": "Carcassonne",
        "message_count": len(shown.posts),
        "member_count": 2,
        "thread_metadata": {
            "archived": shown.archived,
            "locked": shown.locked,
            "auto_archive_duration": 10080,
            "archive_timestamp": _LONG_AGO,
        },
    }


def message(shown: Message, place: Thread) -> Json:
    stored = {"size": 1, "url": "", "proxy_url": ""}
    return {
        "id": str(shown.id),
        "type": 0,
        "channel_id": str(place.id),
        "guild_id": str(place.guild_id),
        "author": user(BOT_ID),
        "content": shown.content,
        "components": shown.components,
        "attachments": [attachment | stored for attachment in shown.attachments],
        "mentions": [user(user_id) for user_id in shown.pings],
        "flags": _EPHEMERAL if shown.private else 0,
        "timestamp": _LONG_AGO,
    }


def interaction(press: Press) -> Json:
    return {
        "id": str(press.id),
        "token": str(press.id),
        "type": 3,
        "version": 1,
        "application_id": str(BOT_ID),
        "attachment_size_limit": 10 << 20,
        "app_permissions": _PERMISSIONS,
        "guild_id": str(press.thread.guild_id),
        "channel": thread(press.thread),
        "member": member(press.user_id) | {"permissions": _PERMISSIONS},
        "message": message(press.message, press.thread),
        "data": {
            "custom_id": press.custom_id,
            "component_type": _MENU if press.values else _BUTTON,
            "values": press.values,
        },
    }
