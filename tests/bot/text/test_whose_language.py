"""Which language each text gets. Greek is the made-up language here, and Spanish is tiny."""

import discord
import pytest
from babel.messages import Catalog

from benchmarks.monkey.messages import controls
from carcassonne_bot.chat.features.move import parsing
from carcassonne_bot.games import channels
from carcassonne_bot.model.durations import HOUR
from carcassonne_bot.store import own_data
from carcassonne_bot.text import languages, locale
from carcassonne_bot.text.errors import Declined
from carcassonne_bot.text.formatting import sentences
from carcassonne_bot.text.locale import Locale
from carcassonne_engine import Deploy, Game, Rules
from tests.bot.club import Match, deal, forge, moderator
from tests.bot.clubhouse import club_card, open_club
from tests.bot.seasons import open_season
from tests.bot.text.crawl import use, use_first
from tests.bot.text.pseudo import plain_words, pseudo_catalogue
from tools import catalogues


def install(folder, code, catalogue):
    (folder / f"{code}.po").write_text(catalogues.translation_text(code, catalogue), "utf-8")


def spanish(description):
    catalogue = Catalog("es")
    catalogue.add("Play Carcassonne, a move at a time", description)
    catalogue.add("Challenge", "Retar")
    return catalogue


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    install(folder, "el", pseudo_catalogue())
    install(folder, "es", spanish("Juega"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(locale, "CATALOGUES", folder)
        patch.setattr(languages, "_loaded", {})
        forget_the_files()
        yield folder
    forget_the_files()


def forget_the_files():
    locale.catalogue_codes.cache_clear()
    languages.language_names.cache_clear()


def language(message):
    return "en" if plain_words(message.content) - {"Ada", "Bo"} else "el"


@pytest.fixture
async def ada(sim):
    person = sim.person("Ada")
    await sim.env.settle()
    return person


@pytest.fixture
async def bo(sim):
    """His Discord is in Greek."""
    person = sim.person("Bo")
    sim.locales[person.id] = "el"
    await sim.env.settle()
    return person


async def lobby(sim, host, guest):
    await sim.command(host, "start")
    game_id = await channels.active_game(sim.bot.manager, sim.channel.id)
    match = Match(sim, sim.channel, [host, guest], game_id)
    await use_first(sim, guest, await match.board(), "join")
    return match


async def choose_language(sim, person, panel, code):
    page = await use_first(sim, person, panel, "open_language")
    return await use(sim, person, page, controls(page, "set_language")[0], code)


async def choose_own(sim, person, code):
    screen = await sim.command(person, "settings")
    return await use(sim, person, screen, controls(screen, "own_language")[0], code)


async def test_private_answers_follow_discord_unless_the_settings_say_otherwise(sim, ada, bo):
    assert [language(await sim.command(p, "help")) for p in (ada, bo)] == ["en", "el"]
    assert language(await choose_own(sim, ada, "el")) == "el"
    await choose_own(sim, bo, "en")
    await sim.restart()
    assert [language(await sim.command(p, "help")) for p in (ada, bo)] == ["el", "en"]
    suggested = await ada.autocomplete(sim.channel, "carcassonne rules", "question", "")
    assert not plain_words(suggested[0]["name"])
    screen = await sim.command(ada, "settings")
    form = await sim.open_form(ada, screen, controls(screen, "settings")[0].component["label"])
    assert not plain_words(form.modal["title"])

    assert language(await choose_own(sim, bo, "discord")) == "el"
    sim.locales[bo.id] = "pl"
    assert language(await sim.command(bo, "help")) == "en"


async def test_the_host_changes_the_games_language_and_nobody_agrees_again(
    sim, ada, bo, monkeypatch
):
    deal(monkeypatch, "U", "U", ...)
    match = await lobby(sim, ada, bo)
    assert language(await match.board()) == "en"
    panel = await use_first(sim, ada, await match.board(), "setup")
    page = await choose_language(sim, ada, panel, "el")
    assert (language(page), language(await match.board())) == ("en", "el")
    await forge(sim, bo, await match.board(), controls(page)[0].component["custom_id"], ["en"])

    await use_first(sim, ada, await match.board(), "start")
    assert (await match.table()).state.status == "playing"
    assert language(await match.board()) == "el"
    score = await match.say(ada, "score")
    await sim.press(ada, score, "Show everyone")
    assert (language(score), language(match.last)) == ("en", "el")

    await match.place(1, 0, 0, "none")
    await match.place(2, 0, 0, "none")
    ending = match.last
    await use_first(sim, ada, ending, "rematch")
    assert language(match.last) == "el"
    await forge(sim, ada, ending, f"c1:try_from:{match.id}:0:1")
    thread = sim.channel.threads[-1]
    assert plain_words(thread.name) == {"Ada"} and language(sim.messages(thread)[-1]) == "el"


async def test_a_server_takes_its_first_users_language_until_its_defaults_say_otherwise(
    sim, ada, bo
):
    await sim.command(bo, "help")
    await sim.command(ada, "start", thread=True)
    thread = sim.channel.threads[-1]
    assert plain_words(thread.name) == {"Ada"} and language(sim.messages(thread)[-1]) == "el"
    await sim.command(ada, "record", player1=ada, score1=50, player2=bo, score2=40)
    card = sim.messages()[-1]
    assert language(card) == "el"

    owner = moderator(sim)
    await sim.env.settle()
    await choose_language(sim, owner, await sim.command(owner, "carcassonne-admin defaults"), "en")
    await sim.command(bo, "start")
    assert language(sim.messages()[-1]) == "en"
    assert language(sim.messages(thread)[-1]) == "el"


async def test_the_cards_of_the_club_and_a_season_follow_the_server(sim, monkeypatch):
    await open_club(sim)
    season = await open_season(sim, monkeypatch, 0, name="1")
    assert [language(await club_card(sim)), language(await season.card())] == ["en", "en"]
    panel = await sim.command(sim.mod, "carcassonne-admin defaults")
    await choose_language(sim, sim.mod, panel, "el")
    assert [language(await club_card(sim)), language(await season.card())] == ["el", "el"]


@pytest.mark.parametrize(("preferred", "posted"), [("el", "el"), ("en-US", "en")])
async def test_a_community_server_has_its_own_language(sim, ada, bo, preferred, posted):
    guild = sim.bot.get_guild(sim.guild.id)
    guild.features, guild.preferred_locale = ["COMMUNITY"], discord.Locale(preferred)
    await sim.command(ada if preferred == "el" else bo, "start")
    assert language(sim.messages()[-1]) == posted


async def test_direct_messages_and_their_edits_follow_the_last_known_language(sim, ada, bo):
    match = await lobby(sim, ada, bo)
    await use_first(sim, ada, await match.board(), "start")
    person = await match.up()
    sim.locales[person.id] = "el"
    await sim.command(person, "settings", direct_messages=True)
    await sim.restart()
    await sim.wait(13 * HOUR)
    (reminder,) = sim.messages(person.user.dm_channel)
    assert (language(reminder), language(await match.board())) == ("el", "en")

    before = reminder.content
    screen = await use_first(sim, person, await match.board(), "spot", "draft")
    await use_first(sim, person, screen, "confirm")
    assert reminder.content != before and language(reminder) == "el"


async def test_a_language_is_exported_and_erased_and_not_kept_of_an_onlooker(sim, ada, bo):
    async def stored():
        async with sim.bot.manager.database.reading() as tx:
            return (await own_data.export(tx, bo.id))["settings"]

    await sim.command(bo, "help")
    assert await stored() is None
    await choose_own(sim, bo, "en")
    assert (await stored()).items() >= {"language": "en", "discord_locale": "el"}.items()
    question = await sim.press(bo, await sim.command(bo, "privacy"), "Erase me")
    await sim.press(bo, question, "Erase me for good")
    assert await stored() is None


@pytest.mark.parametrize("translate_commands", [True])
async def test_commands_serve_both_spanish_locales_and_a_change_is_synced(sim, folder):
    def held(name, kind, field):
        return sim.env.backend.commands[None][name, kind][field]

    assert held("Challenge", 2, "name_localizations")["es-419"] == "Retar"
    install(folder, "es", spanish("Juega a Carcassonne"))
    await sim.restart()
    descriptions = held("carcassonne", 1, "description_localizations")
    assert descriptions.keys() == {"el", "es-ES", "es-419"}
    assert descriptions["es-ES"] == descriptions["es-419"] == "Juega a Carcassonne"


def test_a_move_is_typed_in_japanese_without_spaces():
    catalogue = Catalog("ja")
    for english, context, japanese in [
        ("road", "where a figure goes", "道、どうろ"),
        ("farm, field", "where a figure goes", "草原"),
        ("big, large", "a figure", "大きい"),
        ("on, in, the, my, put", "around a figure", "の, に, を, 置く"),
        ("spot", "beside a spot's number", "番"),
    ]:
        catalogue.add(english, japanese, context=f"typed words: {context}")
    tr = Locale("ja", catalogue)
    position = Game.new(Rules(sets=("base", "inns_cathedrals")), 2, "U").position
    laid = position.lay(position.placements[0])
    assert parsing.parse_figure(tr, "どうろに大きいのを置く", laid, []) == Deploy("big_meeple", 0)
    assert parsing.parse_figure(tr, "Bの草原", laid, []) == parsing.parse_figure(
        tr, "farm b", laid, []
    )
    assert parsing.parse_spot(tr, "２番", position) == parsing.parse_spot(tr, "spot 2", position)
    with pytest.raises(Declined):
        parsing.parse_figure(tr, "道に巨人", laid, [])  # a word that is not known is not dropped


def test_japanese_has_no_spaces():
    assert Locale("ja").duration(3 * HOUR) == "3時間"
    catalogue = Catalog("ja")
    catalogue.add("{label}: {value}", "{label}\uff1a{value}", context="punctuation after a label")
    assert Locale("ja", catalogue).noted("Ada", "赤") == "Ada\uff08赤\uff09"
    assert sentences("**はい。**", None, "いいえ。", "Yes.", "No.") == "**はい。**いいえ。Yes. No."
