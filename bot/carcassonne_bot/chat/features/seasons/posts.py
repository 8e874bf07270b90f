"""What a season posts unasked: its card, its news, and its line on the club's card."""

from collections.abc import Container
from functools import partial
from typing import NamedTuple, assert_never

from carcassonne_bot.chat.core.club_delivery import ClubDelivery, ToSave
from carcassonne_bot.chat.core.controls import Item, button, main_button
from carcassonne_bot.chat.core.links import ShowSeason
from carcassonne_bot.chat.core.screen import Screen, lines, text_length
from carcassonne_bot.chat.features.seasons import pictures, rules, wording
from carcassonne_bot.chat.features.seasons.buttons import ShowRules, SignUp
from carcassonne_bot.games import people
from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.seasons import entries, pairing, season_cards
from carcassonne_bot.games.seasons.deadlines import STUCK_FOR, UNSTARTED_FOR
from carcassonne_bot.games.seasons.organising import MOST_SEASONS
from carcassonne_bot.games.timing.running_time import is_resting
from carcassonne_bot.model.ids import GuildId, UserId
from carcassonne_bot.model.notices import SeasonCard, SeasonNews
from carcassonne_bot.model.place import Place
from carcassonne_bot.model.season import Entrant, Season
from carcassonne_bot.text import names, season_names
from carcassonne_bot.text.formatting import facts, sentences
from carcassonne_bot.text.locale import Locale

_ROOM_FOR_NAMES = 700
_MOST_WINNERS_NAMED = 10
_MOST_STUCK_NAMED = 3
# In a game's thread, the game's last message has the button to the season.
_BESIDE_AN_ENDING = ("result", "withdrew", "removed", "absent")


class SeasonOnCard(NamedTuple):
    place: Place  # only those who can view it may be shown the season
    line: str
    button: Item


async def on_club_card(
    tr: Locale, manager: GameManager, guild_id: GuildId, *, with_names: bool = True
) -> list[SeasonOnCard]:
    listed = []
    for season in await entries.active(manager, guild_id):
        if not with_names:
            _forget_names(tr, season)
        summary = wording.summary(tr, season, pairing.matches(season))
        label = f"🏆 {names.cleaned(season.name, wording.LONGEST_NAME)}"
        line = facts(f"🏆 **{wording.title(tr, season)}**", summary)
        listed.append(SeasonOnCard(season.place, line, button(label, ShowSeason(season.id))))
    return listed[:MOST_SEASONS]  # a correction can reopen one more


async def show_card(delivery: ClubDelivery, notice: SeasonCard) -> ToSave:
    season = await _season(delivery, notice)
    if season.place != delivery.place:
        return None  # it has moved
    screen = card(delivery.tr, season)
    if season.is_active:
        message_id = await delivery.keep_current(season.message_id, screen)
        return partial(season_cards.note_shown, season=season, message_id=message_id)
    if season.message_id is not None:
        await delivery.sender.edit(season.place.channel_id, season.message_id, screen, redraw=True)
    return None


def card(tr: Locale, season: Season) -> Screen:
    top = lines(wording.heading(tr, season), wording.summary(tr, season, pairing.matches(season)))
    rules_button = button(tr("How it works"), ShowRules(season.id))
    if season.status == "sign_up":
        text = lines(top, "", rules.in_brief(tr, season), "", entrant_list(tr, season))
        buttons = [main_button(tr("Sign up"), SignUp(season.id)), rules_button]
        return Screen(text, [[*buttons, _open_button(tr, season)]])
    if not season.by_seed:
        return Screen(top)
    buttons = [main_button(tr("My season"), ShowSeason(season.id)), rules_button]
    picture = pictures.picture(tr, season, pictures.part_to_show(season, None))
    text = lines(top, winner_lines(tr, season), stuck_lines(tr, season))
    return Screen(text, [buttons], [picture])


def entrant_list(tr: Locale, season: Season) -> str | None:
    entered, shown = season.with_state("entered"), list[str]()
    for entrant in entered:
        if text_length(tr.series(shown)) > _ROOM_FOR_NAMES:
            shown.append(tr.plural("{n} other", "{n} others", len(entered) - len(shown)))
            break
        shown.append(names.escaped(tr, entrant.name))
    return tr("Signed up: {players}", players=tr.all_of(shown)) if shown else None


def winner_lines(tr: Locale, season: Season, pings: Container[UserId] = ()) -> list[str]:
    told = []
    for entrant in _winners(season):
        name = names.escaped(tr, entrant.name)
        if entrant.user_id is not None and entrant.user_id in pings:
            name = names.mention(entrant.user_id)
        if entrant.title == 1:
            told.append(tr("🥇 **{player} is the champion!**", player=name))
        else:
            told.append(tr.labelled(season_names.division(tr, entrant.title or 0), name))
    return told


def stuck_lines(tr: Locale, season: Season) -> list[str]:
    stuck = [game for game in season.open_games if game.stuck_since is not None]
    return [
        tr(
            "⚠️ The game between {one} and {other} cannot go on. I wait for {time} at most.",
            one=wording.player(tr, season, game.starter),
            other=wording.player(tr, season, game.second),
            time=tr.duration(STUCK_FOR),
        )
        for game in stuck[:_MOST_STUCK_NAMED]
    ]


async def post_news(delivery: ClubDelivery, news: SeasonNews) -> None:
    tr, season = delivery.tr, await _season(delivery, news)
    if news.event == "result" and _ranking_says_it(season, news):
        return
    if news.event != "finished":
        text = facts(f"🏆 **{wording.title(tr, season)}**", _news(tr, season, news))
        in_thread = delivery.place.channel_id != season.place.channel_id
        rows = [] if in_thread and news.event in _BESIDE_AN_ENDING else [[_open_button(tr, season)]]
        await delivery.sender.send(Screen(text, rows))
    elif season.status == "finished":  # or else a correction has reopened it
        pings = await _awake(delivery.manager, _winners(season))
        text = lines(
            wording.heading(tr, season), _news(tr, season, news), winner_lines(tr, season, pings)
        )
        picture = pictures.picture(tr, season, pictures.OVERVIEW)
        await delivery.sender.send(
            Screen(text, [[_open_button(tr, season)]], [picture], pings=pings)
        )


def _ranking_says_it(season: Season, news: SeasonNews) -> bool:
    """Whether the match was one game, which was played to its end."""
    match = pairing.match_between(season, *news.seeds)
    if match is None or match.winner is None or match.decision:
        return False
    return [game.outcome for game in match.won_games] == ["played"]


def _news(tr: Locale, season: Season, news: SeasonNews) -> str:
    player, other = [*(wording.player(tr, season, seed) for seed in news.seeds), "", ""][:2]
    match = pairing.match_between(season, *news.seeds) if len(news.seeds) == 2 else None
    state = wording.match_state(tr, season, match) if match else None
    walkovers = tr("Their remaining matches go to their opponents.")
    games_go_on = tr("Games that have started go on as ordinary games.") if season.games else None
    match news.event:
        case "begun":
            return tr("The draw is made. I open a thread for each game, and ping whoever is up.")
        case "finished":
            return tr("Every match is decided. Thank you all for playing!")
        case "too_few":
            return tr("Too few have signed up, so this season does not take place.")
        case "ended":
            return sentences(tr("An organiser has ended this season."), games_go_on)
        case "cannot_start":
            why = tr(
                "For {time} I could not start a game, so this season ends here.",
                time=tr.duration(UNSTARTED_FOR),
            )
            return sentences(why, games_go_on)
        case "withdrew":
            return sentences(tr("{player} has withdrawn.", player=player), walkovers)
        case "removed":
            return sentences(tr("An organiser has withdrawn {player}.", player=player), walkovers)
        case "absent":
            why = tr("{player} has again lost without a move, and is withdrawn.", player=player)
            return sentences(why, walkovers)
        case "replaced":
            return _replacement(tr, season, news.seeds[0])
        case "no_room":
            return tr(
                "{one} and {other} cannot start yet: one of them, or this server, has too many"
                " games. A player who has no room after {time} loses.",
                one=player,
                other=other,
                time=tr.duration(STUCK_FOR),
            )
        case "result":
            return state or tr("This game no longer counts.")
        case "ruled":
            return sentences(tr("An organiser has set a result."), state)
        case "struck":
            return sentences(tr("A moderator has struck a game's result."), state)
        case "stuck":
            why = tr("A game could not go on for {time}, and is void.", time=tr.duration(STUCK_FOR))
            return sentences(why, state)
        case "could_not_play":
            why = tr(
                "{player} could not play for {time}, and loses the game.",
                player=player,
                time=tr.duration(STUCK_FOR),
            )
            return sentences(why, state)
        case "stopped":
            return tr("This game ends here, unrated.")
        case _:
            assert_never(news.event)


def _replacement(tr: Locale, season: Season, seed: int) -> str:
    former = [entrant for entrant in season.with_state("replaced") if entrant.seed == seed]
    last = max(former, key=lambda entrant: entrant.replaced_at or 0)
    return tr(
        "An organiser has replaced {player} with {reserve}, who takes over their results.",
        player=names.escaped(tr, last.name),
        reserve=wording.player(tr, season, seed),
    )


def _open_button(tr: Locale, season: Season) -> Item:
    return button(tr("My season"), ShowSeason(season.id))


def _winners(season: Season) -> list[Entrant]:
    winners = [entrant for entrant in season.entrants if entrant.title]
    return sorted(winners, key=lambda entrant: entrant.title or 0)[:_MOST_WINNERS_NAMED]


async def _awake(manager: GameManager, entrants: list[Entrant]) -> list[UserId]:
    now = manager.uptime.now()
    found = [await people.settings(manager, each.user_id) for each in entrants if each.user_id]
    return [person.user_id for person in found if not is_resting(person, now)]


async def _season(delivery: ClubDelivery, notice: SeasonCard | SeasonNews) -> Season:
    season = await entries.view(delivery.manager, notice.season_id)
    if not delivery.sender.with_names:
        _forget_names(delivery.tr, season)
    return season


def _forget_names(tr: Locale, season: Season) -> None:
    """For a message that Discord has objected to."""
    season.name = season_names.numbered(tr, season.number)
    for entrant in season.entrants:
        entrant.name = ""
