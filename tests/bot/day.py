"""A player with several games, who finds controls by their verbs."""

from simcord.results import ResponseMessage

from benchmarks.monkey.messages import BUTTON, controls
from tests.bot.club import game, lobby


async def waiting_game(sim, ada, opponent, guild=None, **options):
    """In a channel of its own, and it is Ada's turn."""
    guild = guild or sim.guild
    channel = guild.create_text_channel(opponent.lower())
    people = [ada, guild.add_member(sim.env.create_user(opponent))]
    match = await game(sim, people, channel=channel, **options)
    if (await match.up()).id != ada.id:
        await match.move()
    return match


async def use(sim, actor, message, *verbs):
    """The first control with one of these verbs, and its first option."""
    component, target = controls(message, *verbs)[0].component, ResponseMessage(sim.env, message)
    if component["type"] == BUTTON:
        return sim._answer(await actor.click(target, custom_id=component["custom_id"]))
    value = component["options"][0]["value"]
    return sim._answer(await actor.select(target, [value], custom_id=component["custom_id"]))


async def play(sim, actor, board):
    return await use(sim, actor, await use(sim, actor, board, "spot", "draft"), "confirm")


async def turns(match):
    return len((await match.table()).position.turns)


def direct_messages(sim, person):
    return sim.messages(person.user.dm_channel)


async def forfeit_game(sim, ada, opponent, timer="10h"):
    """Like `waiting_game`, but running out of time loses it."""
    channel = sim.guild.create_text_channel(opponent.lower())
    match = await lobby(sim, [ada, sim.person(opponent)], channel=channel, timer=timer)
    await match.change("pace", "When time", ["forfeit"])
    await match.begin()
    if await match.up() is not ada:
        await match.move()
    return match
