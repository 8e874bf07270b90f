"""The rules and pace of a game in plain words. Each option is named by its effect."""

from carcassonne_bot.model import setups
from carcassonne_bot.model.setups import OnTimeout, Pace, Preset, Setup
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import FarmScoring
from carcassonne_engine.computer import Level

# Each entry is a name, and a line that explains it.
PRESETS: dict[Preset, tuple[str, str]] = {
    "standard": ("Standard", "The base game, current edition"),
    "family": ("Family", "No farmers, and no joining other players' cities"),
    "first_edition": ("First edition", "Two-tile cities score 2; farms score 4 a city"),
    "big_box": ("Big box", "All four expansions, up to six players"),
    "tournament": ("Tournament", "Two players, 15-minute chess clocks, no aids"),
}
EXPANSIONS = {
    "river": ("The River", "The game begins by laying a river"),
    "abbot": ("The Abbot", "A figure for monasteries and gardens that you can take back"),
    "inns_cathedrals": ("Inns & Cathedrals", "Higher stakes, a big meeple and a sixth seat"),
    "traders_builders": ("Traders & Builders", "Goods, the builder's extra turn and the pig"),
}
HOUSE_RULES = {
    "no_farmers": ("No farmers", "Fields cannot be claimed"),
    "no_joining": ("No joining other players' cities", "A tile may not merge rival cities"),
    "farmer_recall": ("A farmer may be taken back", "For no points, in place of a figure"),
    "small_city": ("A two-tile city scores 2", "Instead of 4"),
    "six_meeples": ("6 meeples each", "Instead of 7"),
}
FARMS: dict[FarmScoring, tuple[str, str]] = {
    "current": ("Farms: 3 a city, for each field", "Current edition"),
    "second_edition": ("Farms: 3 a city, once for each player", "Second edition"),
    "first_edition": ("Farms: 4 a city, to most farmers around it", "First edition"),
}
TIMEOUTS: dict[OnTimeout, tuple[str, str]] = {
    "ping": ("Out of time: keep pinging", "Nothing is lost; the table can vote to skip"),
    "move": ("Out of time: a cautious move is played", "A tile, and no meeple"),
    "forfeit": ("Out of time: forfeit", "The player is out, and ranks last"),
}
_AFTER_TIMEOUT: dict[OnTimeout, str] = {
    "ping": "reminders",
    "move": "a cautious move is played",
    "forfeit": "forfeit",
}
ALLOWANCES = {
    "aids": ("Aids (tile counts and odds)", "Projected scores, tile counts, odds and hints"),
    "plans": ("Planning ahead", "See your next tile, and queue a move"),
    "away": ("Days away", "21 each, in which your clock stands still"),
    "pauses": ("Pauses", "By a majority vote"),
    "takebacks": ("Takebacks", "If everyone agrees"),
}
LEVELS: dict[Level, str] = {
    "easy": "A sensible beginner",
    "normal": "Looks one move ahead",
    "hard": "As strong as I can be",
}


def pace(tr: Locale, chosen: Pace) -> str:
    if chosen.bank is not None:
        increment = f", plus {tr.duration(chosen.increment)} a move" if chosen.increment else ""
        return f"Chess clock: {tr.duration(chosen.bank)} each{increment}"
    return "No timer" if chosen.move_limit is None else f"{tr.duration(chosen.move_limit)} a move"


def rule_lines(tr: Locale, setup: Setup) -> list[str]:
    rules, preset = setup.rules, setups.preset_of(setup)
    expansions = [EXPANSIONS[name][0] for name in setups.expansions_of(rules)]
    title = PRESETS[preset][0] if preset else "Our own rules"
    lines = [f"**{title}**: the base game{f' with {tr.all_of(expansions)}' if expansions else ''}"]
    lines += [f"• {HOUSE_RULES[name][0]}" for name in setups.house_rules_of(rules)]
    if rules.farm_scoring != "current":
        lines.append(f"• {FARMS[rules.farm_scoring][0]}")
    if setup.two_players:
        lines.append("• For two players only, until another preset is chosen")
    return lines


def pace_lines(tr: Locale, setup: Setup) -> list[str]:
    chosen = setups.pace_of(setup)
    live = " (live: quiet hours and days away do not count)" if setups.is_realtime(setup) else ""
    then = "" if chosen == Pace() else f", then {_AFTER_TIMEOUT[setup.on_timeout]}"
    lines = [f"**{pace(tr, chosen)}**{then}{live}"]
    if off := [name.lower() for key, (name, _) in ALLOWANCES.items() if not getattr(setup, key)]:
        lines.append(f"• Off: {', '.join(off)}")
    return lines


def our_rules(tr: Locale, setup: Setup) -> list[str]:
    heading = "Our rules for this game; everything else follows the official rules."
    return [heading, *rule_lines(tr, setup), *pace_lines(tr, setup)]
