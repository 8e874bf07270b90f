"""Nothing notifies a person in their quiet hours, unless they are playing in real time."""

from benchmarks.discord_rules import LoudPost
from benchmarks.monkey.quiet import is_quiet, quiet_hours
from benchmarks.monkey.world import World


def check_sleep(world: World, posts: list[LoudPost]) -> None:
    for post in posts:
        world.report.counts["pings"] += len(post.pinged)
        readers = [p.id for p in world.everyone if world.can_view(p.id, post.channel_id)]
        for user_id in post.pinged or readers:
            asleep = is_quiet(quiet_hours(world.tables.people.get(user_id)), post.at)
            if asleep and not _plays_in_real_time(world, user_id, post):
                kind = "ping_in_quiet_hours" if post.pinged else "push_in_quiet_hours"
                world.report.fault(kind, f"{world.backend.users[user_id].name}: {post.text!r}")


def _plays_in_real_time(world: World, user_id: int, post: LoudPost) -> bool:
    game = world.tables.game(world.posted_for.get(post.message_id, ""))
    if game is None or not game.realtime:
        return False
    return any(user_id in (seat.user_id, seat.vacated_by) for seat in game.seats)
