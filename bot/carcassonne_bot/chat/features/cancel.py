"""The button that backs out of any question."""

from carcassonne_bot.chat.core.controls import Control
from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen


class Cancel(Control, verb="cancel"): ...


async def cancel(request: Request, _: Cancel) -> Screen:
    return Screen(request.tr("Nothing has changed."))


FEATURE = Feature(
    handlers=[on(Cancel, cancel)],
    in_direct_messages=True,
)
