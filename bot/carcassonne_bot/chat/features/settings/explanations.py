"""Why a setting is refused, and what to do."""

from typing import assert_never

from carcassonne_bot.model import refusals
from carcassonne_bot.text.locale import Locale


def explain_settings_refusal(tr: Locale, refusal: refusals.SettingsRefusal) -> str:
    match refusal:
        case refusals.NotAway():
            return "You are not away. To go, give a length or a date, such as `5 days` or `3 Jan`."
        case refusals.QuietNeedsZone():
            return "Quiet hours need your time zone. Give `timezone` too, such as `Berlin`."
        case _:
            assert_never(refusal)
