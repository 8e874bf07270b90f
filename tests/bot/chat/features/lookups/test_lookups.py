"""Lookups, used as people use them: by commands, buttons and menus."""

import io
import json
import re
from unittest.mock import Mock

import pytest
from PIL import Image

from carcassonne_bot.chat.core.quotas import Quota
from carcassonne_bot.chat.features.lookups import commands
from carcassonne_bot.chat.features.lookups.tiles import percent
from carcassonne_bot.demo.simulation import find
from carcassonne_bot.games import plans, turns
from carcassonne_bot.text.locale import ENGLISH
from carcassonne_engine import Deploy, Move
from carcassonne_engine.insights import chance_to_draw, fitting_tiles
from carcassonne_engine.records import read_games
from carcassonne_renderer import spots, spots_then_squares
from tests.bot.club import captions, deal, deny, forge, game, has, lobby
from tests.bot.looking import advance, pick, whole_text

COMMANDS = ("score", "board", "tiles", "log", "rules", "timer")
SHARE = "Show everyone"
NOT_FOUND = "I can't find that game"


async def short_game(sim, monkeypatch, players=2, **options):
    """Finished after three tiles."""
    deal(monkeypatch, "E", "U", "V", ...)
    match = await game(sim, players, **options)
    await advance(match)
    return match


async def test_every_lookup_is_private_until_a_spectator_shows_the_table(sim):
    match = await game(sim)
    await advance(match, 8)
    spectator = sim.person("*Zed*")
    for command in COMMANDS:
        before = match.messages
        answer = await match.say(spectator, command)
        assert answer.is_ephemeral
        assert match.messages == before

        await sim.press(spectator, answer, SHARE)
        credit, _, text = match.last.content.partition("\n")
        assert credit.startswith(r"**\*Zed\*** asked")
        assert text.startswith(answer.content)  # and then says when it was so
        assert sim.attachments(match.last).keys() == sim.attachments(answer).keys()
        assert not match.last.components


async def test_an_old_score_button_shows_the_present_score_with_its_sums(sim):
    match = await game(sim)
    ada, board = match.people[0], await match.board()
    old_id = find(board, "Score")["custom_id"]
    position = (table := await advance(match, 25)).position

    brief = await forge(sim, ada, board, old_id)
    assert not has(brief, "More ▸") and "×" not in brief.content
    text = await whole_text(sim, ada, await sim.press(ada, brief, "Details"))

    for seat, now, then in zip(table.seats, position.scores, position.totals(), strict=True):
        assert f"{seat.name}: **{now}**, or **{then}** if it ended now" in text
    worths = re.findall(r"^[A-Z]\w+ [A-Z], [a-z ]+: \*\*(\d+)\*\*", text, re.MULTILINE)
    assert sum(map(int, worths)) == sum(position.totals()) - sum(position.scores) > 0


async def test_one_message_steps_through_the_views(sim):
    match = await game(sim)
    await advance(match, 8)
    mover = await match.up()
    screen = first = await match.say(mover, "board")
    assert has(screen, "Play")
    screen = await pick(sim, mover, screen, "Look at", "Zoom in")
    for label in ("↑ Top", "← Top left"):
        screen = await sim.press(mover, screen, label)
    assert screen.content.startswith("## The top left of the board")
    screen = await pick(sim, mover, screen, "Look at", "Farms")
    assert list(sim.attachments(screen)) == ["farms.png"]
    screen = await pick(sim, mover, screen, "Look at", "Log")
    assert not screen.attachments
    assert screen.id == first.id


async def test_a_move_can_be_chosen_and_played_from_the_words_alone(sim, monkeypatch):
    deal(monkeypatch, "E")
    match = await game(sim)
    mover = await match.up()
    overview = await match.say(mover, "board", view="words")
    assert "this tile: city at the top" in overview.content
    spot = re.search(r"Spots that complete something: (\d+)\.", overview.content)[1]
    assert f"Spot {spot}, 1 up, rotation 180: completes a free city." in overview.content

    detail = await pick(sim, mover, overview, "Describe a spot", f"Spot {spot}")
    letter = re.search(r"City, .*2 tiles, complete; free\. Letter (\w)", detail.content)[1]
    await match.say(mover, "move", spot=spot, rotation="180", meeple=letter)

    assert (await match.table()).position.scores == (4, 0)
    assert "moved on" in (await pick(sim, mover, detail, "Describe", f"Spot {spot}")).content


async def test_a_square_by_menu_or_option_gives_my_chance(sim):
    match = await game(sim)
    table = await advance(match, 60)
    position, ada = table.position, match.people[0]
    number, cell = min(
        (
            (n, c)
            for n, c in enumerate(spots_then_squares(position), 1)
            if fitting_tiles(position, c)
        ),
        key=lambda square: fitting_tiles(position, square[1]).total(),
    )
    offered = await ada.autocomplete(match.channel, "carcassonne tiles", "square", f"{number} ·")
    assert str(number) in [choice["value"] for choice in offered]

    typed = await match.say(ada, "tiles", square=str(number))
    chance = chance_to_draw(position, table.state.seat_of(ada.id).seat, cell)
    assert 0 < chance < 1
    assert f"Ada: **{percent(ENGLISH, chance)}**" in typed.content.splitlines()[2]

    menus = await sim.press(ada, await match.say(ada, "tiles"), "What fits where?")
    spans = re.findall(r"(Choose a square: \d+ to (\d+))", "\n".join(captions(menus)))
    menu = next(caption for caption, last in spans if number <= int(last))
    assert (await pick(sim, ada, menus, menu, f"Square {number} ")).content == typed.content
    for wrong in ("0", "999", "@everyone"):
        assert "is not a square" in (await match.say(ada, "tiles", square=wrong)).content


async def test_a_number_means_one_square_during_a_turn(sim):
    match = await game(sim)
    table, ada = await advance(match, 12), match.people[0]
    last = len(spots(table.position))
    answer = await match.say(ada, "tiles", square=str(last))
    assert f"## Square {last}\n" in answer.content and f"fits: spot {last}." in answer.content
    assert f"Square {last}, ringed on a map" in answer.attachments[0]["description"]
    assert "fits: spot" not in (await match.say(ada, "tiles", square=str(last + 1))).content


async def test_the_odds_say_that_they_leave_out_what_plan_shows(sim):
    match = await game(sim)
    up, (waiting,) = await match.up(), await match.waiting()
    for options in ({}, {"square": "1"}):
        assert "**Plan** shows" in (await match.say(waiting, "tiles", **options)).content
        assert "Plan" not in (await match.say(up, "tiles", **options)).content


async def test_the_score_offers_no_points_that_the_tiles_left_cannot_bring(sim, monkeypatch):
    deal(monkeypatch, "B", "U", "U", "B", "B", ...)
    match = await game(sim)
    await match.place(0, 1, 0, "monastery")
    score = await match.say(match.people[0], "score")
    assert "Monastery A: " in score.content and "**2** now, blocked" in score.content
    assert "if completed" not in score.content
    assert list(sim.attachments(score)) == ["figures.png"]


async def test_a_thread_answers_about_the_game_that_ended_in_it(sim, monkeypatch):
    ended = await short_game(sim, monkeypatch, thread=True)
    await game(sim, ended.people)
    for command in COMMANDS:
        assert "This game ended" in (await ended.say(ended.people[0], command)).content


async def test_the_log_opens_on_what_i_missed_and_says_who_did_not_move_by_hand(sim, monkeypatch):
    deal(monkeypatch, "U", "E", "U", "U")
    match = await game(sim)
    first, (second,) = await match.up(), await match.waiting()
    await advance(match, 1, lambda position, _: Move(position.placements[0], None))

    async with sim.bot.manager.changing() as unit:
        table = await unit.table(match.id)
        ahead = plans.position_for(table, first.id, None)
        far = next(p for p in ahead.placements if p.y == 0 and abs(p.x) == 2)
        plans.queue(table, first.id, table.state.turn_seq, Move(far, None))
        closing = next(p for p in table.position.placements if p.cell == (0, -1))
        table.state.clock.auto_move = "timeout"
        turns.play_for_seat(table, table.state.turn_seq, Move(closing, Deploy("meeple", 0)))

    missed, earlier = (await match.say(second, "log")).content.split("### Your last move")
    assert "### Since your last move" in missed
    assert re.findall(r"\*\*(\d+)\.\*\*", missed) == ["3"]
    assert "as planned" in missed.lower()
    assert "time ran out" in earlier.lower()
    assert "**+4** · city: 2 tiles × 2 = 4" in earlier


async def test_a_lobby_says_how_to_begin(sim):
    match = await lobby(sim)
    for command in ("score", "board", "tiles", "log", "timer"):
        assert "Press **Join**" in (await match.say(match.people[1], command)).content
    assert "24 hours a move" in (await match.say(match.people[1], "timer")).content
    assert "Join" in (await match.say(match.people[1], "tiles", square="1")).content


async def test_a_channel_without_a_game_offers_mine_and_the_last_one_here(sim, monkeypatch):
    ended = await short_game(sim, monkeypatch)
    ada = ended.people[0]
    elsewhere = await game(sim, ended.people, channel=sim.guild.create_text_channel("other"))
    for command in ("score", "board", "tiles", "log", "timer"):
        assert captions(await sim.command(ada, command))[:2] == [
            "Last game here",
            "Choose one of your games",
        ]

    last = await sim.press(ada, await sim.command(ada, "log"), "Last game here")
    assert "### Final scoring" in last.content
    assert has(last, SHARE)

    mine = await pick(sim, ada, await sim.command(ada, "score"), "Choose one", "Game 1")
    assert f"<#{elsewhere.channel.id}>" in mine.content
    assert not has(mine, SHARE)
    refused = await forge(sim, ada, mine, f"c1:share:{elsewhere.id}:0:score")
    assert "only in its own channel" in refused.content


async def test_nobody_posts_through_the_bot_where_they_may_not_write(sim):
    match = await game(sim)
    ada, before = match.people[0], match.messages
    answer = await match.say(ada, "score")
    await deny(sim, match.channel, ada.id, send_messages=True)
    assert (await sim.press(ada, answer, SHARE)).is_ephemeral
    assert match.messages == before


async def test_a_replay_is_an_animation_and_a_record_that_reads_back(sim):
    match = await game(sim)
    ada, table = match.people[0], await advance(match)
    replay = await sim.press(ada, match.last, "Replay")
    files = sim.attachments(replay)
    assert list(files) == ["replay.gif"]

    assert Image.open(io.BytesIO(files["replay.gif"])).n_frames == len(table.position.turns) + 1
    record = sim.attachments(await sim.press(ada, replay, "Export"))[f"carcassonne-{match.id}.json"]
    assert json.loads(record)["final"]["totals"] == list(table.position.totals())
    (read,) = read_games(record)
    assert read.game.position.turns == table.position.turns

    live = await game(sim, match.people)
    assert sim.attachments(await live.say(ada, "replay")) == files
    refused = await forge(sim, ada, live.last, f"c1:look:{live.id}:0:replay")
    assert "still being played" in refused.content
    assert not refused.attachments
    assert not (await forge(sim, ada, live.last, f"c1:record_file:{live.id}:0")).attachments
    assert "can't find a finished game" in (await live.say(ada, "replay", game=live.id)).content


async def test_replays_are_found_by_player_and_chosen_from_a_menu(sim, monkeypatch):
    first = await short_game(sim, monkeypatch)
    ada, other = first.people[0], sim.guild.create_text_channel("other")
    second = await short_game(sim, monkeypatch, [ada, sim.person("Zoë")], channel=other)

    async def offered(typed):
        choices = await ada.autocomplete(sim.channel, "carcassonne replay", "game", typed)
        return [choice["value"] for choice in choices]

    assert await offered("") == [second.id, first.id]
    assert await offered("zoe") == await offered("#other ada") == [second.id]
    both = await sim.command(ada, "replay", game="ada")
    chosen = await pick(sim, ada, both, "Choose a game", "1 Jan 2026 · #other")
    assert f"carcassonne-{second.id}.json" in sim.attachments(
        await sim.press(ada, chosen, "Export")
    )


class TestWithALimitOnPictures:
    @pytest.fixture
    def runtime(self, runtime):
        return runtime | {"quotas": {"picture": Quota(20, 60)}}

    async def test_an_animation_counts_as_ten(self, sim, monkeypatch):
        match = await short_game(sim, monkeypatch)
        ada = match.people[0]
        for _ in range(2):
            assert "replay.gif" in sim.attachments(await match.say(ada, "replay"))
        chart = await forge(sim, ada, match.last, f"c1:look:{match.id}:0:score")
        assert "more than 20 pictures" in chart.content

    async def test_a_refused_picture_is_not_worked_out(self, sim, monkeypatch):
        match = await game(sim)
        ada, look_up = match.people[0], Mock(wraps=commands.look_up)
        monkeypatch.setattr(commands, "look_up", look_up)
        sim.bot.services.quotas.charge(ENGLISH, ada.id, "picture", 19)
        assert (await match.say(ada, "tiles")).attachments
        assert "more than 20 pictures" in (await match.say(ada, "tiles")).content
        assert look_up.call_count == 1
        assert "is up" in (await match.say(ada, "board", view="words")).content


class TestWithALimitOnSharing:
    @pytest.fixture
    def runtime(self, runtime):
        return runtime | {"quotas": {"share": Quota(2, 60)}}

    async def test_one_person_cannot_fill_the_channel(self, sim):
        match = await game(sim)
        ada, before = match.people[0], len(match.messages)
        log = await match.say(ada, "log")
        for _ in range(3):
            answer = await sim.press(ada, log, SHARE)
        assert "more than 2 answers" in answer.content and len(match.messages) == before + 2


@pytest.mark.parametrize("where", ["hidden channel", "other server"])
async def test_a_game_out_of_sight_does_not_exist(sim, monkeypatch, where):
    outsider = sim.person("Eve")
    guild = sim.guild if where == "hidden channel" else sim.env.create_guild("Another club")
    channel = guild.create_text_channel("secret")
    people = [guild.add_member(sim.env.create_user(name)) for name in ("Ada", "Bo")]
    match = await short_game(sim, monkeypatch, people, channel=channel)
    if where == "hidden channel":
        assert await outsider.autocomplete(sim.channel, "carcassonne replay", "game", "")
        await deny(sim, channel, outsider.id, view_channel=True)

    for typed in ("", "ada", match.id):
        assert not await outsider.autocomplete(sim.channel, "carcassonne replay", "game", typed)
    assert "can't find" in (await sim.command(outsider, "replay", game=match.id)).content
    screen = await sim.command(outsider, "replay")
    assert not screen.components

    look = f"c1:look:{match.id}:0:log"
    for control in ([look], [look.replace("look", "share")], ["c1:browse::0:views", [look]]):
        assert NOT_FOUND in (await forge(sim, outsider, screen, *control)).content
    assert not sim.messages()


async def test_forged_addresses_get_an_answer(sim):
    match = await game(sim)
    ada, board = match.people[0], await match.board()

    async def forged(address):
        return (await forge(sim, ada, board, f"c1:look:{match.id}:0:{address}")).content

    for address in ("", "deck", "zoom:moon", "square:x", "spot:", "log::one"):
        assert "don't know that control" in await forged(address)
    assert "not an empty one" in await forged("square:0,0")
    assert "Nobody has moved yet" in await forged("log::999999:-5")


async def test_the_log_tells_old_moves_alike_after_a_restart(sim):
    match = await game(sim)
    await advance(match, 14)

    async def last_page():
        screen = await match.say(match.people[0], "log")
        while has(screen, "More"):
            screen = await sim.press(match.people[0], screen, "More")
        return screen.content

    before = await last_page()
    await sim.restart()
    assert (await match.table()).played.log[0].impact is None
    assert "**1.**" in before and await last_page() == before
