"""What entrants and organisers see and do."""

import csv
import io
import random

import pytest
from PIL import Image

from carcassonne_bot.chat.core.screen import LONGEST_TEXT, text_length
from carcassonne_bot.chat.features.seasons import export, pictures, posts
from carcassonne_bot.demo import season as demo_season
from carcassonne_bot.games.seasons import entries, organising
from carcassonne_bot.model.durations import HOUR
from carcassonne_bot.text.locale import ENGLISH
from tests.bot.club import captions, deal, deny, forge, moderator
from tests.bot.seasons import COMMAND, drawn, open_season, play_on, play_on_paper, running
from tests.bot.text.pseudo import pseudo_locale


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


async def test_signing_up_and_changing_ones_mind(sim, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 3)
    club = await open_season(sim, monkeypatch, 4, name="**@everyone**")
    first, *_, late = club.people
    card = await club.card()
    assert "P1, P2 and P3" in card.content and "**@everyone" not in card.content
    assert "Ties go by" in (await sim.press(first, card, "How it works")).content
    assert "reserve" in (await sim.press(late, card, "Sign up")).content
    await sim.press(first, await club.my_season(first), "Withdraw")
    assert "P2, P3 and P4" in (await club.card()).content

    sim.env.backend.delete_message(sim.channel.id, card.id)
    await sim.wait(HOUR)
    assert (await club.card()).id != card.id


async def test_the_club_card_leads_to_the_season(sim, monkeypatch):
    club = await open_season(sim, monkeypatch, 1, name="Winter")
    newcomer = sim.person("New")
    await sim.env.settle()
    season = await sim.press(newcomer, await sim.command(newcomer, "club"), "🏆 Winter")
    assert "signed up" in (await sim.press(newcomer, season, "Sign up")).content

    elsewhere = sim.guild.create_text_channel("elsewhere")
    await deny(sim, sim.channel, club.people[0].id, view_channel=True)
    assert "Winter" not in (await sim.command(club.people[0], "club", elsewhere)).content


async def test_the_command_drops_no_option_and_has_a_limit(sim, monkeypatch):
    monkeypatch.setattr(organising, "MOST_SEASONS", 1)
    organiser = moderator(sim)
    await sim.env.settle()
    for options, answer in [
        ({}, "no season yet"),
        ({"name": "Cup"}, "`format` too"),
        ({"format": "cup", "division_size": 4}, "for leagues"),
        ({"format": "cup", "name": "\u200b"}, "as nothing"),
        ({"format": "cup", "timer": "2d", "rules": "big_box"}, "Sign-up is open"),
        ({"format": "cup"}, "End one first"),
    ]:
        assert answer in (await sim.command(organiser, COMMAND, **options)).content
    assert "2 days a move" in sim.messages()[-1].content


async def test_only_organisers_organise_and_only_viewers_view(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3)
    card, person = await club.card(), club.people[0]
    assert "Organise" not in captions(await club.my_season(person))
    await forge(sim, person, card, f"c1:season_end::0:{club.id}:now")
    await forge(sim, person, card, f"c1:season_result::0:{club.id}:1:2:1")
    assert (await club.season()).is_active and not (await club.match(1, 2)).is_decided

    elsewhere = sim.guild.create_text_channel("elsewhere")
    await deny(sim, sim.channel, person.id, view_channel=True)
    answer = await sim.command(person, "privacy", elsewhere)
    assert "cannot find" in (await forge(sim, person, answer, f"c1:season::0:{club.id}")).content


async def test_an_organiser_sets_a_result_and_corrects_a_finished_season(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3, "cup")

    async def rule(one, other, label):
        question = await sim.choose(club.organiser, await club.manage(one), "Set a", [str(other)])
        await sim.press(club.organiser, question, label)

    await rule(2, 3, "P2 wins")
    assert "has set a result. P2 wins" in club.said(await club.thread(2, 3))
    assert (await club.table(2, 3)).state.status == "abandoned"
    await club.play_all()
    assert [e.name for e in (await club.season()).entrants if e.title] == ["P2"]
    await rule(1, 2, "P1 wins")
    assert [e.name for e in (await club.season()).entrants if e.title] == ["P1"]
    assert captions(await club.manage(3)) == ["◂ Back"]


async def test_only_a_reserve_can_replace_an_entrant(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3)
    await club.change(1, 2, play_on)
    await entries.withdraw(club.manager, club.id, club.people[1].id)
    reserve = sim.person("=1+1")
    await sim.wait(60)
    screen = await club.manage(2)
    assert "first sign up" in screen.content
    choose = f"c1:season_reserve::0:{club.id}:2"
    answer = await forge(sim, club.organiser, screen, choose, [str(reserve.id)])
    assert "no longer a reserve" in answer.content

    await sim.press(reserve, await club.my_season(reserve), "Sign up as a reserve")
    await sim.choose(club.organiser, await club.manage(2), "Replace", [str(reserve.id)])
    assert "replaced P2 with =1+1" in club.said()
    assert (await club.table(2, 3)).state.seat_of(reserve.id)
    await sim.wait(60)
    await club.play_all()
    files = sim.attachments(await sim.press(reserve, await club.my_season(reserve), "Export"))
    assert sorted(row[2:4] for row in rows_of(files["results.csv"])[1:]) == [
        ["'=1+1", "P3"],
        ["P1", "P2"],
        ["P3", "P1"],
    ]
    assert rows_of(files["standings.csv"])[2] == [
        "Division 1",
        "2",
        "'=1+1",
        "2",
        "1",
        "1",
        "0",
        "0",
    ]


async def test_the_games_of_an_ended_season_go_on_as_ordinary_ones(sim, monkeypatch):
    club = await running(sim, monkeypatch, 3, "cup")
    question = await sim.press(club.organiser, await club.panel(), "End the season")
    await sim.press(club.organiser, question, "End the season")
    assert "ordinary games" in club.said(await club.thread(2, 3))
    await club.change(2, 3, play_on)
    assert len(sim.channel.threads) == 1 and "without a winner" in (await club.card()).content


async def test_the_next_league_promotes_and_a_sleeping_winner_is_not_pinged(sim, monkeypatch):
    club = await running(sim, monkeypatch, 6, division_size=3)
    hour = sim.env.now().hour
    quiet = f"{(hour - 1) % 24}-{(hour + 3) % 24}"
    await sim.command(club.people[0], "settings", timezone="UTC", quiet_hours=quiet)
    await club.play_all()
    assert "P1 is the champion" in club.said()
    own = await club.my_season(club.people[5])
    assert "Division 1" not in own.attachments[0]["description"]
    other = await sim.choose(club.people[5], own, "Show another", ["1"])
    assert "Division 1: P1 1:1" in other.attachments[0]["description"]

    await sim.command(club.organiser, COMMAND, format="league", division_size=3)
    card = sim.messages()[-1]
    assert "carry over" in card.content
    for person in club.people:
        await sim.press(person, card, "Sign up")
    (season,) = await entries.active(club.manager, sim.guild.id)
    season = await organising.start_now(club.manager, season.id)
    assert [season.by_seed[seed].name for seed in (3, 4)] == ["P4", "P3"]


@pytest.mark.parametrize(
    "name", ["=A1", "+1", "-1", "@x", "007", "1/2", "TRUE", "May 4", ".5", "'a", "a;=A1"]
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert export.as_text(name) in (f"'{name}", name.replace(";", ";'"))
    assert export.as_text(name) != name


def test_a_cups_standings_share_places():
    season = drawn(5, "cup", name="Zoë, {}".format)
    list(play_on_paper(season, random.Random(1)))
    _, *rows = rows_of(export.files(ENGLISH, season)[0].content)
    assert [row[1] for row in rows] == ["1", "2", "3", "3", "5"]
    assert rows[0][0] == "Final" and rows[0][2].startswith("Zoë, ")


@pytest.mark.parametrize(("kind", "size"), [("league", 3), ("league", 12), ("cup_of_three", 6)])
def test_128_entrants_with_the_longest_names_fit_a_phone(renderer, kind, size):
    tr, season = pseudo_locale(), drawn(128, kind, division_size=size, name=lambda _: "*_" * 16)
    last_part = len(pictures.parts(tr, season)) - 1
    assert pictures.part_to_show(season, 2) in range(1, last_part + 1)
    for part in (pictures.OVERVIEW, last_part):
        picture = pictures.picture(tr, season, part)
        width, height = Image.open(io.BytesIO(picture.draw(renderer))).size
        assert height <= 1.4 * width and 0 < len(picture.alt) <= 1024
    season.status = "sign_up"
    assert text_length(posts.card(tr, season).text) <= LONGEST_TEXT


async def test_the_demo_shows_a_league_in_mid_season(sim, monkeypatch):
    deal(monkeypatch, "U", "U", ...)
    people = [moderator(sim), *(sim.person(f"P{n}") for n in range(7))]
    await sim.env.settle()
    await demo_season.set_up(sim, people)
    shown = [*sim.env.backend.messages[sim.channel.id].values()][-1]
    assert "decided: 3 of 12" in shown.content and shown.content.count("<#") == 2
