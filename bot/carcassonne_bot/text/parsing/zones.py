"""Time zones, by city, abbreviation or offset."""

import difflib
import re
from collections import defaultdict
from functools import cache
from importlib.resources import files

from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import echoed
from carcassonne_bot.text.parsing.normalising import normalised

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?(00|30|45))?")
_LARGEST_OFFSET = 14
_MOST_GUESSES = 4

# Names that the tz database lacks. Someone who says EST in July still means New York's clock.
_ALSO_KNOWN_AS = {
    "UTC": "utc, z, zulu",
    "Europe/London": "uk, britain, england, bst, manchester, edinburgh",
    "Europe/Berlin": "cet, cest, germany, munich, hamburg, cologne, frankfurt",
    "Europe/Athens": "eet, eest",
    "Europe/Lisbon": "wet, west",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Paris": "france",
    "Europe/Rome": "italy, milan",
    "Europe/Dublin": "ireland, ist",
    "Europe/Moscow": "msk",
    "America/New_York": "et, est, edt, eastern, nyc, boston, washington, miami, atlanta",
    "America/Chicago": "ct, cst, cdt, central, dallas, houston, austin",
    "America/Denver": "mt, mst, mdt, mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, la, san francisco, seattle",
    "Asia/Kolkata": "india, ist, delhi, new delhi, mumbai, bangalore",
    "Asia/Shanghai": "china, cst, beijing",
    "Asia/Tokyo": "japan, jst",
    "Asia/Seoul": "korea, kst",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "new zealand, nzst, nzdt, wellington",
}
_REGIONS = (
    "Africa/",
    "America/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)


def parse_zone(tr: Locale, typed: str) -> str:
    if offset := _OFFSET.fullmatch(normalised(typed)):
        sign, hours, minutes = offset.groups("00")
        if int(hours) <= _LARGEST_OFFSET:
            return f"UTC{sign}{int(hours):02}:{minutes}"
    zones = _zones_by_name().get(_key(typed), [])
    if len(zones) == 1:
        return zones[0]
    guesses = (zones or suggest_zones(typed))[:_MOST_GUESSES]
    if guesses:
        raise Declined(
            tr(
                "Which time zone do you mean by {typed}: {zones}?",
                typed=echoed(typed),
                zones=tr.one_of(f"`{guess}`" for guess in guesses),
            )
        )
    raise Declined(
        tr(
            "I don't know the time zone {typed}. Which large city is near you? Try `Berlin`,"
            " `New York`, or an offset such as `UTC+2`.",
            typed=echoed(typed),
        )
    )


def suggest_zones(typed: str) -> list[str]:
    """Best first. Before anything is typed, the zones where many people live."""
    text, known = _key(typed), _zones_by_name()
    if not text:
        return list(_ALSO_KNOWN_AS)
    matches = sorted((name for name in known if text in name), key=lambda n: (n.find(text), len(n)))
    names = matches or difflib.get_close_matches(text, known, n=_MOST_GUESSES, cutoff=0.75)
    return list(dict.fromkeys(zone for name in names for zone in known[name]))


def _key(name: str) -> str:
    return normalised(re.sub(r"[_-]", " ", name))


@cache
def _zones_by_name() -> dict[str, list[str]]:
    """From the tzdata package, so that every system knows the same names."""
    every = files("tzdata").joinpath("zones").read_text(encoding="ascii").split()
    zones: defaultdict[str, list[str]] = defaultdict(list)
    for zone in sorted(every, key=len):
        if zone.startswith(_REGIONS):
            zones[_key(zone)] = [zone]
            # Zones that end in the same city are aliases of each other. The shortest is kept.
            zones.setdefault(_key(zone.rpartition("/")[2]), [zone])
    for zone, names in _ALSO_KNOWN_AS.items():
        for name in names.split(", "):
            zones[name].append(zone)
    zones["gmt"] = ["Europe/London", "UTC"]
    return dict(zones)
