"""A season as one person sees it: their matches, the standings, signing up and withdrawing."""

from collections.abc import Mapping
from dataclasses import replace

from carcassonne_bot.chat.core import controls
from carcassonne_bot.chat.core.controls import Item, button, danger_button, main_button
from carcassonne_bot.chat.core.errors import BadControl
from carcassonne_bot.chat.core.links import ShowSeason
from carcassonne_bot.chat.core.request import Request
from carcassonne_bot.chat.core.screen import Screen, lines
from carcassonne_bot.chat.features import lobby
from carcassonne_bot.chat.features.seasons import buttons, export, pictures, posts, rules, wording
from carcassonne_bot.chat.features.seasons.buttons import visible_season
from carcassonne_bot.games import people
from carcassonne_bot.games.seasons import entries, pairing
from carcassonne_bot.games.seasons.matches import Match
from carcassonne_bot.model.ids import ChannelId, GameId
from carcassonne_bot.model.season import Entrant, Season, Seed
from carcassonne_bot.text import names, season_names
from carcassonne_bot.text.formatting import facts, shortened
from carcassonne_bot.text.locale import Locale

_LONGEST_OPPONENT = 20


async def show(request: Request, control: ShowSeason) -> Screen:
    return await my_season(request, await visible_season(request, control.season))


async def choose_part(request: Request, control: buttons.ChoosePart) -> Screen:
    season, part = await visible_season(request, control.season), controls.integer(request.value)
    if not 0 <= part < len(pictures.parts(request.tr, season)):
        raise BadControl
    return await my_season(request, season, part)


async def show_rules(request: Request, control: buttons.ShowRules) -> Screen:
    tr, season = request.tr, await visible_season(request, control.season)
    text = lines(wording.heading(tr, season), rules.in_full(tr, season))
    back = button(tr("My season"), ShowSeason(season.id))
    return Screen(text, [[*_sign_up_button(tr, season, season.entrant(request.user_id)), back]])


async def sign_up(request: Request, control: buttons.SignUp) -> Screen:
    await visible_season(request, control.season)
    season = await entries.sign_up(request.manager, control.season, request.member)
    screen = await my_season(request, season)
    if await people.welcome(request.manager, request.user_id):
        return replace(screen, text=lines(screen.text, lobby.quiet_hours_tip(request.tr)))
    return screen


async def withdraw(request: Request, control: buttons.Withdraw) -> Screen:
    tr, season = request.tr, await visible_season(request, control.season)
    entrant = season.entrant(request.user_id)
    if control.step == "ask" and entrant and entrant.seed is not None:
        question = tr(
            "Withdraw for good? You leave your games in this season, and lose your remaining"
            " matches."
        )
        confirm = danger_button(tr("Withdraw"), buttons.Withdraw(season.id, "now"))
        return Screen(question, [[confirm, button(tr("Stay"), ShowSeason(season.id))]])
    season = await entries.withdraw(request.manager, season.id, request.user_id)
    return await my_season(request, season)


async def download(request: Request, control: buttons.Export) -> Screen:
    tr, season = request.tr, await visible_season(request, control.season)
    request.charge("picture")
    text = tr("The standings and every result, for a spreadsheet.")
    return Screen(text, downloads=export.files(tr, season))


async def my_season(request: Request, season: Season, part: int | None = None) -> Screen:
    tr, entrant, matches = request.tr, season.entrant(request.user_id), pairing.matches(season)
    seed = entrant.seed if entrant and entrant.state != "replaced" else None
    top = lines(
        wording.heading(tr, season),
        wording.summary(tr, season, matches),
        posts.winner_lines(tr, season)[:1],
        _own_state(tr, season, entrant),
    )
    actions = _actions(request, season, entrant)
    if not season.by_seed:
        terms = [] if entrant else ["", rules.in_brief(tr, season)]
        return Screen(lines(top, terms), [actions])
    plays_on = season.is_active and entrant is not None and entrant.state == "entered"
    own = [m for m in matches if seed in m.seeds and (plays_on or m.is_decided or m.is_ready)]
    threads = await entries.threads(request.manager, (m.games[-1] for m in own if m.games))
    text = lines(top, (_match_line(tr, season, match, seed or 0, threads) for match in own))
    part = pictures.part_to_show(season, seed) if part is None else part
    rows = [*_part_menus(tr, season, part), actions]
    return Screen(text, rows, [pictures.picture(tr, season, part)])


def _own_state(tr: Locale, season: Season, entrant: Entrant | None) -> str | None:
    if entrant is None or not season.is_active:
        return None
    if entrant.state == "reserve":
        return tr("You are a reserve. If you get a place, your first game will ping you.")
    if entrant.state != "entered":
        return tr("You are no longer in this season.")
    if season.status == "sign_up":
        return tr("✅ You are signed up. Your first game will ping you.")
    return None


def _match_line(
    tr: Locale,
    season: Season,
    match: Match,
    seed: Seed,
    threads: Mapping[GameId | None, ChannelId | None],
) -> str:
    stage = None
    if not season.is_league:
        stage = season_names.cup_round(tr, pairing.places_in_round(season, match))
    rival = match.opponent_of(seed)
    if rival is None:
        waiting = tr("Your opponent is not known yet")
        return "- " + facts(stage, tr.context("in a cup", "Bye") if match.is_decided else waiting)
    name = shortened(wording.plain_name(tr, season.by_seed[rival]), _LONGEST_OPPONENT)
    thread = threads.get(match.games[-1].game_id) if match.games else None
    state: str | None
    if match.is_decided:
        state = wording.won_or_lost(tr, match, seed)
    elif match.open_game and thread:
        state = names.channel(thread)
    else:
        state = tr("Not started") if season.is_active else None
    opponent = tr("vs {players}", players=names.escaped(tr, name))
    return "- " + facts(stage, opponent, state, _score(season, match, seed, rival))


def _score(season: Season, match: Match, seed: Seed, rival: Seed) -> str | None:
    """In games for a best of three, and otherwise in points."""
    if match.decision or not match.won_games:
        return None
    if season.terms.format == "cup_of_three":
        return f"{match.wins(seed)}:{match.wins(rival)}"
    game = match.won_games[-1]
    return f"{game.points_of(seed)}:{game.points_of(rival)}" if game.outcome == "played" else None


def _part_menus(tr: Locale, season: Season, shown: int) -> list[list[Item]]:
    parts = pictures.parts(tr, season)
    if len(parts) == 1:
        return []
    options = [controls.option(name, n, chosen=n == shown) for n, name in enumerate(parts)]
    return controls.long_menu(
        tr, tr("Show another part"), lambda menu: buttons.ChoosePart(season.id, menu), options
    )


def _actions(request: Request, season: Season, entrant: Entrant | None) -> list[Item]:
    tr = request.tr
    actions = _sign_up_button(tr, season, entrant)
    actions.append(button(tr("How it works"), buttons.ShowRules(season.id)))
    if season.by_seed:
        actions.append(button(tr("Export"), buttons.Export(season.id)))
    if entrant and entries.can_withdraw(season, entrant):
        actions.append(button(tr("Withdraw"), buttons.Withdraw(season.id, "ask")))
    if request.is_moderator and season.status != "ended":
        actions.append(button(tr("Organise"), buttons.Organise(season.id)))
    return actions


def _sign_up_button(tr: Locale, season: Season, entrant: Entrant | None) -> list[Item]:
    if entrant is not None or not season.is_active:
        return []
    label = tr("Sign up") if entries.has_free_place(season) else tr("Sign up as a reserve")
    return [main_button(label, buttons.SignUp(season.id))]
