"""The button that backs out of any question."""

from carcassonne_bot.chat.core.controls import Control
from carcassonne_bot.chat.core.request import Feature, Request, on
from carcassonne_bot.chat.core.screen import Screen


class Cancel(Control, verb="cancel"): ...


UNCHANGED = Screen("Nothing has changed.")


async def cancel(_: Request, __: Cancel) -> Screen:
    return UNCHANGED


FEATURE = Feature(handlers=[on(Cancel, cancel)])
