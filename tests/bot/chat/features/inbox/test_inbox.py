"""A day's turns from one private message, or from a direct message."""

import pytest

from benchmarks.monkey.messages import controls
from carcassonne_bot.games.seating import seats
from carcassonne_bot.model.durations import HOUR
from tests.bot.club import captions, deny, forge, game, now
from tests.bot.day import direct_messages, forfeit_game, play, turns, use, waiting_game


@pytest.fixture
def ada(sim):
    return sim.person("Ada")


async def test_three_turns_in_one_message_the_most_urgent_first(sim, ada):
    slow = await waiting_game(sim, ada, "Bo", timer="3d")
    urgent = await waiting_game(sim, ada, "Cy", timer="5h")
    usual = await waiting_game(sim, ada, "Di")
    screen = inbox = await sim.command(ada, "games")
    assert captions(inbox) == ["1. Play vs Cy", "2. Play vs Di", "3. Play vs Bo"]

    next_buttons = []
    for match in (urgent, usual, slow):
        before = await turns(match)
        screen = await use(sim, ada, screen, "play")
        assert await turns(match) == before and screen.attachments
        screen = await play(sim, ada, screen)
        assert await turns(match) == before + 1 and screen.id == inbox.id
        assert controls(screen, "plan")[0].game_id == match.id
        next_buttons.append(captions(screen)[0])
    assert next_buttons == [
        "Next game: vs Di (2 waiting)",
        "Next game: vs Bo (1 waiting)",
        "All caught up · My games",
    ]


async def test_the_inbox_tells_scores_tiles_the_deadline_and_a_waiting_vote(sim, ada):
    match = await waiting_game(sim, ada, "*Bo*")
    await match.say(match.people[1], "vote", on="pause")
    table = await match.table()

    text = (await sim.command(ada, "games")).content
    assert r"\*Bo\* **0** · you **0**" in text and f"{table.position.tiles_left} tiles" in text
    assert f"<t:{table.state.deadline}:R>" in text and f"/{match.last.id})" in text
    assert "🗳️" not in (await sim.command(match.people[1], "games")).content

    await sim.press(ada, match.last, "Yes")
    paused = await sim.command(ada, "games")
    assert controls(paused, "wake") and not controls(paused, "play")


async def test_play_opens_the_present_turn_or_says_that_there_is_none(sim, ada):
    match = await waiting_game(sim, ada, "Bo")
    first, second = await sim.command(ada, "games"), await sim.command(ada, "games")
    await match.move()
    assert "not your turn" in (await use(sim, ada, first, "play")).content
    await match.move()
    board = await use(sim, ada, second, "play")
    assert controls(board, "spot", "draft")[0].turn == (await match.table()).state.turn_seq


async def test_a_queued_move_leads_on_too(sim, ada):
    match, other = await waiting_game(sim, ada, "Bo"), await waiting_game(sim, ada, "Cy")
    plan = await use(sim, ada, await match.move(), "plan")
    assert controls(await play(sim, ada, plan), "play")[0].game_id == other.id


async def test_a_direct_message_is_played_there_and_leads_to_other_servers(sim, ada):
    far = sim.env.create_guild("Far away")
    elsewhere = await waiting_game(sim, far.add_member(ada.user, nick="Addie"), "Cy", far)
    await sim.command(ada, "settings", direct_messages=True)
    match = await waiting_game(sim, ada, "Bo")

    (ping,) = direct_messages(sim, ada)
    assert ping.content.startswith("**vs Bo**") and ping.attachments
    played = await play(sim, ada.user, ping)
    assert await match.up() is match.people[1] and not ping.components

    before = await turns(elsewhere)
    await play(sim, ada.user, await use(sim, ada.user, played, "play"))
    assert await turns(elsewhere) == before + 1
    assert (await elsewhere.table()).state.seat_of(ada.id).name == "Addie"
    assert "Cy" not in (await sim.command(ada, "games")).content


async def test_a_direct_message_gives_no_way_into_a_game_that_one_cannot_see(sim, ada):
    hidden = await waiting_game(sim, ada, "Cy")
    others = await game(sim, [sim.person("Di"), sim.person("Ed")])
    await sim.command(ada, "settings", direct_messages=True)
    await waiting_game(sim, ada, "Bo")
    await deny(sim, hidden.channel, ada.id, view_channel=True)
    ping = direct_messages(sim, ada)[-1]

    for match in (hidden, others):
        for verb in ("play", "more"):
            assert "can't find" in (await forge(sim, ada, ping, f"c1:{verb}:{match.id}:0")).content
    played = await play(sim, ada.user, ping)
    assert not controls(played, "play")
    assert "Cy" not in (await use(sim, ada.user, played, "games")).content


async def two_games_due_together(sim, ada):
    matches = [await waiting_game(sim, ada, "Bo", timer="10h"), await forfeit_game(sim, ada, "Cy")]
    await sim.command(ada, "settings", direct_messages=True)
    return matches


async def test_reminders_that_fall_due_together_are_one_message_and_count_as_a_warning(sim, ada):
    patient, strict = await two_games_due_together(sim, ada)
    deadline = now(sim) + 10 * HOUR
    await sim.wait(9 * HOUR)
    half_time, last_call = direct_messages(sim, ada)
    assert {control.game_id for control in controls(half_time)} == {patient.id, strict.id}
    assert [control.game_id for control in controls(last_call)] == [strict.id, patient.id]
    assert f"<t:{deadline}:R> · After that you forfeit" in last_call.content
    assert last_call.ping_user_ids == [ada.id]
    assert (await strict.table()).state.pings.warning_delivered
    assert (await use(sim, ada.user, last_call, "play")).attachments


async def test_if_direct_messages_are_refused_each_goes_to_its_own_channel(sim, ada):
    matches = await two_games_due_together(sim, ada)
    sim.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    before = len(sim.rules.pings)
    await sim.wait(5 * HOUR)
    pinged_in = sorted(ping.channel_id for ping in sim.rules.pings[before:])
    assert pinged_in == [match.channel.id for match in matches]


async def test_a_reminder_for_a_channel_that_one_cannot_see_is_left_out(sim, ada):
    visible, hidden = await two_games_due_together(sim, ada)
    await deny(sim, hidden.channel, ada.id, view_channel=True)
    await sim.wait(9 * HOUR)
    offered = {each.game_id for message in direct_messages(sim, ada) for each in controls(message)}
    assert offered == {visible.id}
    assert not (await hidden.table()).state.pings.warning_delivered


async def test_the_turn_message_keeps_the_rare_things_under_more(sim, ada):
    match = await waiting_game(sim, ada, "Bo")
    board, bo = await match.board(), match.people[1]
    assert len(controls(board)) - len(controls(board, "spot", "draft")) <= 4

    async def verbs_for(person):
        return {control.verb for control in controls(await use(sim, person, board, "more"))}

    assert await verbs_for(sim.person("Zed")) <= {"look", "help", "learn"}
    assert await verbs_for(ada) >= {"play", "snooze", "motions", "ask_leave", "look", "help"}
    await use(sim, bo, await use(sim, bo, board, "more"), "nudge")
    assert sim.rules.pings[-1].user_id == ada.id and "nudge" in match.last.content
    assert controls(await use(sim, bo, await use(sim, bo, board, "more"), "motions"), "propose")
    assert controls(await use(sim, bo, await use(sim, bo, board, "more"), "ask_leave"), "leave")

    await sim.bot.manager.change(match.id, seats.leave, bo.id)
    assert "over" in (await forge(sim, ada, board, f"c1:more:{match.id}:0")).content


async def test_a_holiday_that_every_game_grants_is_one_line(sim):
    ada = sim.person("Ada")
    for opponent in ("Bo", "Cy"):
        await waiting_game(sim, ada, opponent)
    _, granted = (await sim.command(ada, "away", until="5 days")).content.splitlines()
    assert "All your games: held" in granted
