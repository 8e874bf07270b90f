"""The commands that the bot gave Discord, and values for their options."""

from collections.abc import Iterator

from simcord.actors import MemberActor

from benchmarks.monkey.steps import Steps
from benchmarks.monkey.world import World

_SUBCOMMAND, _GROUP, _TEXT, _INTEGER, _BOOLEAN, _USER, _CHANNEL = range(1, 8)

# By the name of the option. A text option that is not here gets any of these.
SENSIBLE = {
    "timer": ["24h", "24h", "2m", "10 min", "1h", "4h", "13h", "2 days", "14d", "off"],
    "clock": ["3d+12h", "15m", "1m", "2h", "10m+20s", "6h+1h"],
    "spot": ["1", "2", "3", "40"],
    "rotation": ["0", "90", "180", "270"],
    "meeple": ["none", "city", "road", "farm", "monastery", "A"],
    "square": ["1", "2", "7"],
    "question": ["farms", "who wins a tie?"],
    "timezone": ["berlin", "new york", "UTC+2", "UTC-9:30", "Lord Howe", "tokyo"],
    "quiet_hours": ["23-8", "11pm to 7:30am", "0-12", "12-0", "2-3", "9-17", "off"],
    "reminders": ["12h", "1h", "7d", "default", "off"],
    "until": ["3h", "10h", "2 days", "30 days", "tomorrow", "back", "back"],
    "cities": ["4 2", "0 0"],
    "roads": ["1 5", "1 2 3"],
}
_ANY_SENSIBLE = [value for values in SENSIBLE.values() for value in values]
_NONSENSE = [
    *(" ", "0", "-1", "1.5", "1e9", "²", "٣", "NaN", "%", "'", "a:b:c", "\u200b", "\u202eabc"),
    *("31 Feb", "9999-12-31", "24-24", "UTC+99", "0m", "1m+", "@everyone **bold** <@&1>"),
    *("9" * 4400, "9" * 400 + "d", "x" * 6000, "😀" * 500),
]


def commands(world: World) -> dict[str, list[dict]]:
    """The options of each command, by its full name."""
    tree = world.sim.bot.tree
    roots = [command.to_dict(tree) for command in tree.get_commands()]
    return dict(leaf for root in roots for leaf in _leaves(root["name"], root))


def _leaves(name: str, node: dict) -> Iterator[tuple[str, list[dict]]]:
    options = node.get("options", [])
    children = [option for option in options if option["type"] in (_SUBCOMMAND, _GROUP)]
    if not children:
        yield name, options
    for child in children:
        yield from _leaves(f"{name} {child['name']}", child)


async def fill(
    steps: Steps, person: MemberActor, channel_id: int, name: str, options: list[dict]
) -> dict[str, object]:
    """Values for the required options of a command, and for some of the others."""
    rng, filled = steps.rng, {}
    for option in options:
        key = option["name"]
        if not option.get("required") and rng.random() > min(0.6, 2 / len(options)):
            continue
        value = _value(steps.world, option)
        if option.get("autocomplete") and rng.random() < 0.6:
            typed = rng.choice(["", str(value)])
            if offered := await steps.suggestions(person, channel_id, name, key, typed):
                value = rng.choice(offered)["value"]
        if value is not None:
            filled[key] = value
    return filled


def _value(world: World, option: dict) -> object:
    rng, kind = world.rng, option["type"]
    if option.get("choices"):
        return rng.choice(option["choices"])["value"]
    if kind == _TEXT:
        sensible = SENSIBLE.get(option["name"], _ANY_SENSIBLE)
        text = rng.choice(_NONSENSE if rng.random() < 0.2 else sensible)
        return text[: option.get("max_length")]
    if kind == _INTEGER:
        return rng.randint(option.get("min_value", -1), option.get("max_value", 100))
    if kind == _BOOLEAN:
        return rng.random() < 0.5
    if kind == _USER:
        return rng.choice(world.members())
    if kind == _CHANNEL:
        return world.handle(rng.choice(world.channels()).id)
    return None
