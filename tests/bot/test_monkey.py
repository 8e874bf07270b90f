"""A short run of the monkey, and a planted fault for each of its checks."""

import logging
import sqlite3
from contextlib import closing, suppress

import discord
import pytest
from simcord.backend import serializers
from simcord.http import router

from benchmarks.monkey.people import People
from benchmarks.monkey.report import Report
from benchmarks.monkey.runner import fresh_world, run_monkey

HOUR = 3600


async def test_a_short_run_with_real_pictures_finds_no_fault(shortcuts):
    report = await run_monkey(150, seed=1, thorough=True)
    assert report.faults == []
    assert report.steps == 150
    assert report.counts["games_finished"] and report.counts["exact_clock_readings"]


async def test_a_seed_always_gives_the_same_run():
    first, second, other = [await run_monkey(120, seed) for seed in (2, 2, 3)]
    assert (first.trail, first.figures()) == (second.trail, second.figures())
    assert first.trail != other.trail


async def test_what_was_never_used_is_reported():
    report = await run_monkey(1, seed=1)
    never_used = set(report.figures()["never_used"])
    assert {"/carcassonne-admin strike", "/carcassonne move spot", "rematch"} <= never_used


class Scene:
    """Two people in a lobby, and ways to make the bot misbehave."""

    def __init__(self, steps, patch):
        self.steps, self.world, self._patch = steps, steps.world, patch
        self.channel_id = self.world.sim.channel.id
        self.host, self.guest, self.third = self.world.everyone[:3]

    @property
    def game(self):
        (game,) = self.world.tables.games.values()
        return game

    @property
    def up(self):
        return self.world.member(self.game.up.user_id)

    def faults(self):
        return {fault.kind for fault in self.world.report.faults}

    async def command(self, person, name, **options):
        return await self.steps.command(person, self.channel_id, f"carcassonne {name}", **options)

    async def start(self, on_timeout="ping"):
        self.sql("UPDATE games SET setup = json_set(setup, '$.on_timeout', ?)", on_timeout)
        await self.steps.press(self.host, self.world.card(self.game), "start")
        assert self.game.status == "playing"

    async def wait(self, seconds):
        async with self.steps.step("wait"):
            await self.world.sim.wait(seconds)

    async def post(self, text, **options):
        async with self.steps.step("post"):
            with self.world.sim.env.time_context(), suppress(discord.HTTPException):
                await self.world.sim.bot.get_channel(self.channel_id).send(text, **options)

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.world.tables.path)) as db, db:
            db.execute(statement, parameters)

    def lose_edits(self):
        assert not self.faults()
        dispatch = router.dispatch

        def lossy(backend, method, path, **request):
            if method not in ("PATCH", "DELETE") or not path.startswith("/channels"):
                return dispatch(backend, method, path, **request)
            _, _, channel_id, _, message_id = path.split("/")
            message = backend.get_message(int(channel_id), int(message_id))
            return serializers.message_payload(backend, message)

        self._patch.setattr(router, "dispatch", lossy)

    def lose_pings(self):
        dispatch = router.dispatch

        def lossy(backend, method, path, *, json=None, **request):
            if json and "allowed_mentions" in json:
                json = json | {"allowed_mentions": {"parse": []}}
            return dispatch(backend, method, path, json=json, **request)

        self._patch.setattr(router, "dispatch", lossy)

    def ignore_presses(self):
        async def ignore(interaction):
            pass

        self._patch.setattr(self.world.sim.bot, "on_interaction", ignore)


@pytest.fixture
async def scene():
    async with fresh_world(Report(), seed=1, last_step=100) as steps:
        with pytest.MonkeyPatch.context() as patch:
            scene = Scene(steps, patch)
            await scene.command(scene.host, "start", timer="24h")
            await scene.command(scene.guest, "join")
            assert not scene.faults()
            yield scene


async def test_a_logged_error_is_a_fault_and_shows_the_last_steps(scene, capsys):
    logging.getLogger("carcassonne_bot").error("planted")
    await scene.wait(1)
    assert scene.faults() == {"error"}
    assert "/carcassonne join" in capsys.readouterr().out


async def test_a_broken_limit_is_a_fault(scene):
    await scene.post("🎲" * 1001)
    assert scene.faults() == {"broken_limit"}


async def test_a_control_that_the_bot_does_not_know_is_a_fault(scene):
    view = discord.ui.View().add_item(discord.ui.Button(label="New", custom_id="c1:planted::0"))
    view.stop()
    await scene.post("Press it", view=view)
    await scene.steps.press(scene.host, scene.world.with_controls[-1])
    assert scene.faults() == {"unknown_control"}


async def test_a_board_that_takes_no_move_is_a_fault(scene):
    await scene.start()
    scene.ignore_presses()
    await People(scene.steps).move()
    assert scene.faults() == {"unanswered", "cannot_move"}


@pytest.mark.parametrize(
    "damage",
    ["DELETE FROM timers", "UPDATE games SET message_id = 1", "UPDATE games SET hold = 'gone'"],
)
async def test_a_game_that_cannot_go_on_is_a_fault(scene, damage):
    await scene.start()
    scene.sql(damage)
    await scene.wait(1)
    assert "stuck" in scene.faults()


async def test_a_ping_or_a_push_in_quiet_hours_is_a_fault(scene):
    await scene.command(scene.guest, "settings", timezone="UTC+0", quiet_hours="23-8")
    await scene.post("silent", silent=True)
    assert not scene.faults()
    await scene.post("loud")
    assert scene.faults() == {"push_in_quiet_hours"}
    await scene.post(
        scene.guest.mention,
        allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=[scene.guest]),
    )
    assert scene.faults() == {"push_in_quiet_hours", "ping_in_quiet_hours"}


@pytest.mark.parametrize(("seconds", "fault"), [(1, "overcharged"), (-1, "undercharged")])
async def test_a_clock_that_is_a_second_out_is_a_fault(scene, seconds, fault):
    await scene.start()
    await scene.wait(HOUR)
    scene.sql(
        "UPDATE games SET clock = json_set(clock, '$.used', ?)", scene.game.clock["used"] + seconds
    )
    await People(scene.steps).move()
    assert fault in scene.faults()


async def test_an_early_forfeit_is_a_fault(scene):
    await scene.start("forfeit")
    scene.sql("UPDATE games SET clock = json_set(clock, '$.used', ?)", HOUR)
    await scene.wait(24 * HOUR)
    assert "early_time_out" in scene.faults()


@pytest.mark.parametrize("pings_arrive", [True, False])
async def test_a_forfeit_without_a_warning_is_a_fault(scene, pings_arrive):
    if not pings_arrive:
        scene.lose_pings()
    await scene.start("forfeit")
    await scene.wait(25 * HOUR)
    assert scene.world.report.counts["time_outs"] == 1
    assert scene.faults() == (set() if pings_arrive else {"unwarned"})


@pytest.mark.parametrize(("stop", "faults"), [(600, set()), (2 * HOUR, {"unwarned"})])
async def test_a_warning_before_a_long_stop_no_longer_counts(scene, stop, faults):
    await scene.start("forfeit")
    await scene.wait(23 * HOUR)
    scene.lose_pings()
    async with scene.steps.step("stop"):
        scene.world.offline = True
        await scene.world.sim.restart(stop)
        scene.world.offline = False
    await scene.wait(2 * HOUR)
    assert scene.world.report.counts["time_outs"] == 1
    assert scene.faults() == faults


async def test_a_lobby_card_without_a_player_is_a_fault(scene):
    scene.lose_edits()
    await scene.command(scene.third, "join")
    assert scene.faults() == {"untrue_lobby"}


async def test_a_call_to_a_turn_that_is_over_is_a_fault(scene):
    await scene.start()
    scene.lose_edits()
    await People(scene.steps).move()
    assert scene.faults() == {"untrue_turn"}


async def test_a_deadline_that_has_moved_is_a_fault(scene):
    await scene.start()
    scene.lose_edits()
    await scene.command(scene.up, "away", until="2 days")
    assert scene.faults() == {"untrue_turn"}


async def test_a_holiday_that_was_called_off_is_a_fault(scene):
    await scene.start()
    await scene.command(scene.host, "away", until="2 days")
    scene.lose_edits()
    await scene.command(scene.host, "away", until="back")
    assert "untrue_away" in scene.faults()


async def test_a_ballot_that_lists_a_leaver_is_a_fault(scene):
    await scene.command(scene.third, "join")
    await scene.start()
    await scene.command(scene.host, "vote", on="abandon")
    scene.lose_edits()
    await scene.steps.press(scene.third, await scene.command(scene.third, "leave"), "leave:offer")
    assert "untrue_ballot" in scene.faults()


async def test_the_notice_of_a_pause_that_is_over_is_a_fault(scene):
    await scene.start()
    for person in (scene.host, scene.guest):
        await scene.command(person, "vote", on="pause")
    scene.lose_edits()
    await scene.steps.press(scene.host, await scene.command(scene.host, "vote"), "resume")
    assert "untrue_pause" in scene.faults()


async def test_the_offer_of_a_seat_that_is_taken_is_a_fault(scene):
    await scene.start()
    await scene.steps.press(scene.guest, await scene.command(scene.guest, "leave"), "leave:offer")
    scene.lose_edits()
    await scene.steps.press(scene.third, await scene.command(scene.third, "join"), "sit")
    assert "untrue_open_seat" in scene.faults()


async def test_the_card_of_a_result_that_is_gone_is_a_fault(scene):
    players = {"player1": scene.host, "player2": scene.guest}
    await scene.command(scene.host, "record", score1=50, score2=40, **players)
    assert not scene.faults()
    scene.sql("DELETE FROM results")
    await scene.wait(1)
    assert scene.faults() == {"untrue_result"}


async def test_a_club_card_that_offers_a_table_that_has_started_is_a_fault(scene):
    await scene.steps.command(scene.host, scene.channel_id, "carcassonne-admin club")
    await scene.start()
    scene.lose_edits()
    await scene.wait(60)
    assert scene.faults() == {"untrue_club_card"}
