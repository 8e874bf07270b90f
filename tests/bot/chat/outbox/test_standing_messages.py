"""A message that still stands in the channel is true now."""

import json

from carcassonne_bot.games import moderation
from carcassonne_bot.games.results import reported_results
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from tests.bot.chat.features.privacy.test_privacy import erase, export
from tests.bot.club import deny, game, has, lobby, moderator, now
from tests.bot.looking import whole_text
from tests.bot.results import confirmed, record


def edits(sim):
    return sum(r.method == "PATCH" and "/channels/" in r.path for r in sim.env.http_requests)


async def test_the_board_follows_a_pause_a_holiday_and_an_outage(sim):
    match = await game(sim)
    player, board = await match.up(), await match.board()
    await match.say(player, "away", until="7d")
    notice = match.last
    assert "Away until" in board.content and f"<t:{now(sim) + 8 * DAY}:R>" in board.content
    await sim.wait(HOUR)
    await match.say(player, "away", until="back")
    assert "Away" not in board.content and f"<t:{now(sim) + DAY}:R>" in board.content
    assert "was away" in notice.content

    await sim.restart(down_for=2 * DAY)
    assert f"<t:{now(sim) + DAY}:R>" in board.content and board.attachments

    for person in match.people:
        await match.say(person, "vote", on="pause")
    paused = match.last
    assert "paused" in board.content and "due" not in board.content
    await sim.press(player, paused, "Resume")
    assert "was paused" in paused.content and not paused.components
    assert "your turn" not in board.content and not board.components


async def test_a_past_turn_keeps_its_picture_and_tells_what_was_played_in_one_edit(sim):
    match = await game(sim)
    player, board = await match.up(), await match.board()
    picture, before = sim.attachments(board), edits(sim)
    await match.move()
    assert board.content.endswith(f"{player.name} laid a tile.") and "due" not in board.content
    assert (sim.attachments(board), board.components, edits(sim)) == (picture, [], before + 1)


async def test_old_reminders_stop_calling(sim):
    match = await game(sim)
    await sim.wait(22 * HOUR)
    half_time, last_call = match.messages[-2:]
    assert "was reminded" in half_time.content and has(last_call, "Snooze")
    await match.move()
    assert "had the last call" in last_call.content and not last_call.components


async def test_an_edit_that_fails_is_made_later_and_holds_up_no_turn(sim):
    match = await game(sim)
    board = await match.board()
    sim.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await match.first_round()
    assert len(sim.rules.pings) == 3 and board.components
    sim.env.backend.faults.clear()
    await sim.wait(MINUTE)
    assert [bool(message.components) for message in match.messages] == [False] * 3 + [True]


async def test_a_ballot_drops_a_voter_who_left(sim):
    match = await (await game(sim, 4)).first_round()
    ada, bo, cy, _ = match.people
    await match.say(ada, "vote", on="abandon")
    ballot = match.last
    await sim.press(bo, ballot, "Yes")
    for leaver in (bo, cy):
        await sim.press(leaver, await match.say(leaver, "leave"), "Leave")
        assert leaver.name not in ballot.content
    assert "2 of the 2 voters" in ballot.content


async def test_a_results_card_follows_a_strike_a_lapse_and_an_erasure(sim):
    ada, bo, cy, mod = *map(sim.person, ("Ada", "Bo", "Cy")), moderator(sim)
    struck = await confirmed(sim, (ada, 70), (bo, 60))
    (choice,) = await mod.autocomplete(sim.channel, "carcassonne-admin strike", "result", "")
    question = await sim.command(mod, "carcassonne-admin strike", result=choice["value"])
    await sim.press(mod, question, "Strike it")
    assert "does not count" in struck.content and not struck.components

    orphan, lapsing = await record(sim, (ada, 1), (cy, 2)), await record(sim, (ada, 3), (bo, 4))
    assert lapsing.reference is None and lapsing.interaction_metadata is None
    await erase(sim, cy)
    assert "nobody is left" in orphan.content and "Cy" not in orphan.content
    await sim.wait(8 * DAY)
    assert "does not count" in lapsing.content and not lapsing.components


async def test_a_lobby_names_its_guests_after_an_edit_and_its_invitation_ends(sim):
    match, cy = await lobby(sim), sim.person("Cy")
    ada, bo = match.people
    card = match.last
    await sim.choose(ada, card, "Invite", [bo, cy])
    invitation = match.last
    assert "Bo and Cy, you are invited" in card.content and "<@" not in card.content
    await sim.press(cy, card, "Leave")
    assert "Cy" not in card.content + invitation.content
    await match.begin()
    assert "were invited" in invitation.content and not invitation.components


async def test_the_log_and_the_export_know_who_held_a_seat(sim):
    match, newcomer = await (await game(sim)).first_round(), sim.person("New")
    leaver, (other,) = await match.up(), await match.waiting()
    board = await match.board()
    await sim.press(leaver, await match.say(leaver, "leave"), "Offer my seat")
    await match.say(newcomer, "join")
    assert "took over this turn" in board.content and leaver.name in board.content
    match.people.append(newcomer)
    assert "Your last move" not in (await match.say(newcomer, "log")).content
    await match.move()
    for person in (other, newcomer):
        await match.say(person, "vote", on="takeback")
    await match.move()

    log = await whole_text(sim, other, await match.say(other, "log"))
    told = [line for line in log.splitlines() if "laid a tile" in line or line[0] in "🪑↩"]
    plain = [line.replace("🔴\xa0", "").replace("🔵\xa0", "") for line in told]
    assert plain == [
        "**3.** New laid a tile.",
        "↩️ Move 3 was taken back.",
        "~~**3.** New laid a tile.~~",
        f"🪑 New took over from {leaver.name}.",
        f"**2.** {other.name} laid a tile.",
        f"**1.** {leaver.name} laid a tile.",
    ]
    for person, moves in ((leaver, 1), (newcomer, 2)):
        (seat,) = json.loads(await export(sim, person))["games"]
        assert (seat["name"], sum(e[1] == "move" for e in seat["seat_log"])) == (person.name, moves)


async def test_leaving_and_abandoning_among_computers_say_what_happens(sim):
    match = await lobby(sim, 1, computer="easy")
    (ada,) = match.people
    await sim.choose(ada, match.last, "Add a computer", ["easy"])
    await (await match.begin()).first_round()
    assert "The game ends" in (await match.say(ada, "leave")).content
    await match.say(ada, "vote", on="abandon")
    assert "Ada has abandoned this game" in match.last.content


async def test_the_timer_promises_no_ping_on_a_second_night(sim):
    match = await lobby(sim, timer="3d")
    for person in match.people:
        await match.say(person, "settings", timezone="UTC", quiet_hours="23-8")
    await match.begin()
    assert "the ping wait" in match.last.content
    board = match.last
    await sim.wait(DAY)
    assert "Quiet hours: the clock waits" in (await match.say(match.people[0], "timer")).content
    assert "Quiet hours" not in board.content


async def test_nobody_is_skipped_in_a_paused_game(sim):
    match = await game(sim)
    (other,) = await match.waiting()
    await sim.wait(DAY)
    for person in match.people:
        await match.say(person, "vote", on="pause")
    assert "Resume it before" in (await match.say(other, "vote", on="skip")).content
    await sim.press(other, match.last, "Resume")
    assert not (await match.table()).position.turns


async def test_a_refused_choice_in_a_lobbys_menu_can_be_sent_again(sim):
    match = await lobby(sim)
    card, before = match.last, edits(sim)
    assert "Join" in (await sim.choose(match.people[1], card, "Change my", ["pink"])).content
    assert edits(sim) == before + 1


async def test_a_card_that_had_to_go_out_as_a_reply_is_kept_true_too(sim):
    ada, bo = sim.person("Ada"), sim.person("Bo")
    await sim.env.settle()
    sim.env.inject_error("POST", "/channels/*/messages", status=503)
    await sim.command(ada, "record", player1=ada, score1=1, player2=bo, score2=2)
    await sim.wait(8 * DAY)
    assert "does not count" in sim.messages()[-1].content


async def test_a_direct_message_stops_calling_when_the_channel_is_gone(sim):
    match = await lobby(sim, channel=sim.guild.create_text_channel("doomed"))
    for person in match.people:
        await match.say(person, "settings", direct_messages=True)
    await match.begin()
    direct = sim.messages((await match.up()).user.dm_channel)[-1]
    assert has(direct, "Snooze")

    sim.env.backend.delete_channel(match.channel.id)
    await sim.env.settle()
    await moderation.end_game(sim.bot.manager, match.id)
    await sim.env.settle()
    assert not has(direct, "Snooze")


async def test_an_edit_is_made_however_long_the_channel_was_closed(sim):
    match = await lobby(sim)
    card = await match.board()
    await deny(sim, match.channel, sim.bot.user.id, view_channel=True)
    await sim.wait(23 * DAY)
    assert has(card, "Join")
    await deny(sim, match.channel, sim.bot.user.id)
    assert not has(card, "Join")


async def test_what_changed_while_a_thread_was_archived_is_edited_when_it_reopens(sim):
    match, backend = await lobby(sim, thread=True), sim.env.backend
    ada, bo = match.people
    await match.say(ada, "record", player1=ada, score1=7, player2=bo, score2=6)
    card = match.last
    await match.say(ada, "leave")
    backend.edit_channel(match.channel.id, {}, thread_metadata={"archived": True})
    await sim.wait(reported_results.LIFETIME + 1)
    assert has(card, "Confirm")
    backend.edit_channel(match.channel.id, {}, thread_metadata={"archived": False})
    await sim.env.settle()
    assert not card.components


async def test_a_card_posted_again_in_an_archived_thread_retires_the_old_one(sim):
    match = await lobby(sim, thread=True)
    old, bo = await match.board(), match.people[1]
    club_card = await sim.command(bo, "club")
    sim.env.backend.edit_channel(match.channel.id, {}, thread_metadata={"archived": True})
    await sim.press(bo, club_card, "Join")
    new = await match.board()
    assert new.id != old.id and bo.name in new.content
    assert "newer card" in old.content and not old.components


async def test_a_pause_ends_the_countdown_of_a_turn_that_ran_out_as_quiet_hours_began(sim):
    match = await lobby(sim, timer="2h")  # at midnight, UTC
    for person in match.people:
        await match.say(person, "settings", timezone="UTC", quiet_hours="2-9")
    await match.begin()
    board, morning = await match.board(), f"<t:{now(sim) + 9 * HOUR}:R>"
    await sim.wait(3 * HOUR)
    assert morning in board.content
    for person in match.people:
        await match.say(person, "vote", on="pause")
    assert "paused" in board.content and morning not in board.content
