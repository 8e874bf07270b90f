"""Watching the bot's attempts to post in channels."""

POSTS = "/channels/*/messages"


def count_posts(sim):
    """How many messages the bot has tried to post, whether or not Discord took them."""
    return sum(r.method == "POST" and r.path.endswith("/messages") for r in sim.env.http_requests)
