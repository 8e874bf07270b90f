"""`/carcassonne-admin season`: open a season, or find the panel of one."""

from typing import get_args

from discord import app_commands
from discord.app_commands import Choice, Range

from carcassonne_bot.chat.core import access
from carcassonne_bot.chat.core.controls import button, menu, one_of, option
from carcassonne_bot.chat.core.feature import answers
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.chat.features import lobby
from carcassonne_bot.chat.features.seasons import buttons, organiser, wording
from carcassonne_bot.games.seasons import entries, organising
from carcassonne_bot.model.durations import DAY, HOUR
from carcassonne_bot.model.season import Format, Terms
from carcassonne_bot.model.setups import Pace, Preset
from carcassonne_bot.text import names, season_names, setup_summary
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import facts, relative
from carcassonne_bot.text.locale import ENGLISH

_SIGN_UP_DAYS = 7
_DIVISION_SIZE = 6
_GAMES_AT_ONCE = 3
_MOST_LISTED = 10
_RULES: tuple[Preset, ...] = ("standard", "family", "first_edition", "big_box")
# Games start while their players may be asleep, so none is faster than this.
_TIMERS = {"12h": 12 * HOUR, "24h": DAY, "2d": 2 * DAY, "3d": 3 * DAY}


@app_commands.command(name="season", description="Open a league or a cup, or look after one")
@app_commands.rename(kind="format", chosen_rules="rules")
@app_commands.describe(
    kind="What to open; leave it out to look after a season",
    name="What it is called",
    sign_up_days="Days until it begins; 7 if you leave it out",
    timer="Time for each move; 24 hours if you leave it out",
    chosen_rules="The rules of its games; the base game if you leave it out",
    division_size="League: players in a division; 6 if you leave it out",
    games_at_once="League: games for each player at once; 3 if you leave it out",
    promotion="League: go on from this channel's last one; yes if you leave it out",
)
@app_commands.choices(
    kind=[Choice(name=ENGLISH(name), value=str(kind)) for kind, name in wording.FORMATS.items()],
    timer=[
        Choice(name=setup_summary.pace(ENGLISH, Pace(limit)), value=value)
        for value, limit in _TIMERS.items()
    ],
    chosen_rules=[choice for choice in lobby.PRESETS if choice.value in _RULES],
)
@answers
async def season(
    request: Request,
    kind: str | None = None,
    name: Range[str, 1, 40] | None = None,
    sign_up_days: Range[int, 1, 30] | None = None,
    timer: str | None = None,
    chosen_rules: str | None = None,
    division_size: Range[int, 3, 12] | None = None,
    games_at_once: Range[int, 1, 5] | None = None,
    promotion: bool | None = None,
) -> Screen:
    request.require_moderator()
    tr = request.tr
    for_league = any(each is not None for each in (division_size, games_at_once, promotion))
    if kind is None:
        if for_league or name or sign_up_days or timer or chosen_rules:
            raise Declined(tr("To open a season, choose its `format` too."))
        return await _choose_season(request)
    if for_league and kind != "league":
        raise Declined(tr("`division_size`, `games_at_once` and `promotion` are for leagues."))
    typed = names.cleaned(name or "", wording.LONGEST_NAME)
    if name is not None and not typed:
        raise Declined(tr("That name would show as nothing."))
    organiser.require_home(request)
    request.charge("thread")
    terms = Terms(
        one_of(kind, get_args(Format)),
        organising.season_setup(
            one_of(chosen_rules or "standard", _RULES), _TIMERS[one_of(timer or "24h", _TIMERS)]
        ),
        (sign_up_days or _SIGN_UP_DAYS) * DAY,
        division_size or _DIVISION_SIZE,
        games_at_once or _GAMES_AT_ONCE,
    )
    public = await request.in_public(None)
    opened = await organising.open_season(
        request.manager,
        request.place,
        terms,
        lambda number: typed or season_names.numbered(public.tr, number),
        promotion=kind == "league" and promotion is not False,
    )
    done = tr(
        "Sign-up is open. The season begins {when}, and I run it from there to its winner.",
        when=relative(opened.due_at or 0),
    )
    return Screen(done, [[button(tr("Organise"), buttons.Organise(opened.id))]])


async def _choose_season(request: Request) -> Screen:
    tr = request.tr
    found = await entries.newest(request.manager, request.guild_id, _MOST_LISTED)
    visible = [each for each in found if await access.can_view(request, each.place)]
    visible = [each for each in visible if each.is_active] or visible
    if not visible:
        raise Declined(tr("There is no season yet. Choose a `format` to open one."))
    if len(visible) == 1:
        return organiser.panel(request, visible[0])
    options = [
        option(
            names.cleaned(each.name, wording.LONGEST_NAME),
            each.id,
            facts(tr(wording.FORMATS[each.terms.format]), tr.day(each.opened_at)),
        )
        for each in visible
    ]
    question = tr("Which season?")
    return Screen(question, [[menu(question, buttons.ChooseSeason(), options)]])
