"""When a message is deleted, rejected or cannot be made: the game can still be played."""

from simcord.backend.errors import BackendError
from simcord.http import router

from carcassonne_bot.model.durations import DAY, HOUR
from tests.bot.club import game, has, left, lobby, moderator
from tests.bot.games.posting import POSTS


async def test_a_deleted_turn_message_is_posted_again_without_a_ping(sim):
    match = await game(sim)
    await sim.wait(HOUR)
    sim.env.backend.delete_message(match.channel.id, match.last.id)
    await sim.env.settle()
    assert has(match.last, "Choose a spot")
    assert (len(sim.rules.pings), await left(match)) == (1, 23 * HOUR)


async def test_a_deleted_lobby_card_is_posted_again(sim):
    match = await lobby(sim)
    sim.env.backend.delete_message(match.channel.id, match.last.id)
    await sim.env.settle()
    await match.begin()


async def test_a_message_blocked_by_automod_goes_out_without_names(sim, monkeypatch):
    match, dispatch = await game(sim), router.dispatch
    mover = await match.up()

    def automod(backend, method, path, *, json=None, **rest):
        if path.startswith("/channels") and mover.name in (json or {}).get("content", ""):
            raise BackendError(400, 200000, "Message was blocked by automatic moderation")
        return dispatch(backend, method, path, json=json, **rest)

    monkeypatch.setattr(router, "dispatch", automod)
    await match.move()
    seat = (await match.table()).player(mover.id)
    assert f"{seat.colour.title()} laid a tile" in match.last.content
    assert match.last.attachments and seat.name == mover.name


async def test_a_failed_picture_leaves_a_turn_that_can_be_played(sim, monkeypatch, renderer):
    match = await game(sim)
    sim.expects_crashes = True
    for picture in ("turn", "close_up"):
        monkeypatch.setattr(renderer, picture, None)
    await match.move()
    assert not match.last.attachments and "has this tile" in match.last.content
    assert (await match.move_by_controls()).content.startswith("✅")


async def test_a_lost_answer_loses_no_move(sim):
    match = await game(sim)
    person, screen = await match.up(), await match.close_up()
    sim.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    await sim.press(person, screen, "Confirm")
    assert "laid a tile" in match.last.content


async def test_a_turn_that_discord_rejects_is_held_and_never_dropped(sim):
    match = await game(sim)
    sim.env.inject_error("POST", POSTS, status=400, code=50035, times=None)
    await match.move()
    await sim.wait(2 * DAY)
    assert (await match.table()).state.hold
    sim.env.backend.faults.clear()
    await sim.wait(6 * HOUR)
    assert sim.rules.pings[-1].user_id == (await match.up()).id
    assert (await match.table()).state.clock.announced


async def test_a_board_that_is_always_deleted_is_not_posted_for_ever(sim):
    match = await game(sim)
    deletions = 0
    while has(match.last, "Score") and deletions < 10:
        sim.env.backend.delete_message(match.channel.id, match.last.id)
        await sim.env.settle()
        deletions += 1
    assert deletions == 4
    await match.move()
    assert has(match.last, "Score")


async def test_a_public_answer_whose_token_fails_goes_to_the_channel(sim):
    match = await game(sim)
    ada = match.people[0]
    score = await match.say(ada, "score")
    sim.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    await sim.press(ada, score, "Show everyone")
    assert "Score" in match.last.content and not match.last.is_ephemeral


async def test_a_command_that_discord_fails_says_so(sim):
    match, mod = await game(sim), moderator(sim)
    new = sim.guild.create_text_channel("new")
    await sim.env.settle()
    sim.env.inject_error("GET", "/guilds/*", status=503)
    assert "did not answer" in (await match.say(mod, "carcassonne-admin move", to=new)).content


async def test_a_bug_of_ours_is_not_called_a_missing_permission(sim):
    match = await game(sim)
    sim.env.inject_error("POST", POSTS, status=400, code=50035, times=None)
    await match.move()
    assert "A fault of mine" in (await match.say(match.people[0], "timer")).content
