"""Try it from here: a game against the computer from a position of the reviewed one."""

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import link
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features.lobby import NoThread, place_for
from carcassonne_bot.chat.features.review.buttons import TryFromHere
from carcassonne_bot.chat.features.review.handlers import finished_game
from carcassonne_bot.games.reviews import practice
from carcassonne_bot.games.seating import lobbies
from carcassonne_bot.model.delivery import ThreadName
from carcassonne_bot.model.place import Place
from carcassonne_bot.text import names
from carcassonne_engine.records import positions


async def try_from_here(request: Request, control: TryFromHere) -> Screen:
    tr, reviewed = request.tr, await finished_game(request, control.game)
    if not request.guild_id or not 1 <= control.turns < len(reviewed.position.turns):
        raise BadControl
    access.require_can_post(request)
    await lobbies.check_game_limits(request.manager, request.guild_id, request.user_id)
    request.charge("review")
    position = positions(reviewed.game)[control.turns]
    seats = practice.seats_for(reviewed, position, request.member)
    language = reviewed.state.language  # as in a rematch: there is no lobby to choose it in
    public = (await request.in_public(language)).tr
    players = list(dict.fromkeys(names.plain_name(public, seat) for seat in seats))
    place, thread_name = await _place(request, players, language)
    table = await practice.start(request.manager, position, seats, place, thread_name, language)
    text = tr(
        "Your game against the computer begins at move {number} in {channel}, with the unseen"
        " tiles shuffled afresh. It counts for no rating and no stats.",
        number=control.turns + 1,
        channel=names.channel(table.state.channel_id),
    )
    return Screen(text, [[link(tr("Go to the game"), names.url(table.state.link))]])


async def _place(
    request: Request, players: list[str], language: str
) -> tuple[Place, ThreadName | None]:
    """A new thread if there can be one, which leaves the channel free for a rematch."""
    try:
        return await place_for(request, players, "always", language)
    except NoThread:
        return await place_for(request, players, "never")
