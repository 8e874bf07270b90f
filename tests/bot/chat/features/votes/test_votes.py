"""What the table decides, substitutes, and what moderators do."""

import discord

from carcassonne_bot.demo.simulation import components, find
from carcassonne_bot.games.timing import clocks
from carcassonne_bot.model.durations import DAY, HOUR, MINUTE
from tests.bot.club import deny, forge, game, has, lobby, moderator, now


def ballot_button(ballot, choice):
    return next(item for item in components(ballot) if item["custom_id"].endswith(f":{choice}"))


async def cast(sim, person, ballot, choice):
    return await sim.press(person, ballot, ballot_button(ballot, choice)["label"])


async def leave(match, person):
    await match.sim.press(person, await match.say(person, "leave"), "Leave")


async def step_out(match, person):
    await match.sim.press(person, await match.say(person, "leave"), "Offer my seat")


async def assert_views_agree(match, person):
    """The list, the board, the timer and the ping all name the same player."""
    calls = [ping for ping in match.sim.rules.pings if "**your turn**" in ping.text]
    assert (await match.up()).id == calls[-1].user_id == person.id
    assert f"<@{person.id}>, **your turn**" in (await match.board()).content
    assert "Your turn in 1 game" in (await match.say(person, "games")).content
    assert f"{person.name}: **up**" in (await match.say(person, "timer")).content


async def test_a_majority_pauses_and_anyone_resumes(sim):
    match = await game(sim, 3)
    up, (second, third) = await match.up(), await match.waiting()
    await sim.wait(HOUR)
    await match.say(second, "vote", on="pause")
    ballot = match.last
    assert {ping.user_id for ping in sim.rules.pings[1:]} == {up.id, third.id}
    assert "not playing" in (await cast(sim, sim.person("Zed"), ballot, "yes")).content
    await cast(sim, third, ballot, "yes")
    assert "passed" in ballot.content and not ballot.components

    pings = len(sim.rules.pings)
    await sim.wait(30 * DAY)
    assert len(sim.rules.pings) == pings
    await sim.press(up, match.last, "Resume")
    assert clocks.time_left(await match.table()) == 23 * HOUR
    await assert_views_agree(match, up)


async def test_a_vote_fails_or_lapses(sim):
    match = await game(sim, 3, timer="off")
    ada, bo, _ = match.people
    await sim.press(ada, await match.say(ada, "vote"), "Abandon")
    await cast(sim, bo, match.last, "no")
    assert "did not pass" in match.last.content
    await match.say(ada, "vote", on="abandon")
    await cast(sim, bo, match.last, "yes")
    await sim.wait(48 * HOUR)
    assert "lapsed" in match.last.content
    assert (await match.table()).state.status == "playing"


async def test_everyone_abandons(sim):
    match = await game(sim)
    for person in match.people:
        await match.say(person, "vote", on="abandon")
    assert "abandoned" in match.last.content
    assert not any(message.components for message in match.messages)
    await lobby(sim, match.people)


async def test_the_others_skip_an_overdue_player(sim):
    match = await game(sim, 3)
    slow, (second, third) = await match.up(), await match.waiting()
    assert "not overdue" in (await match.say(second, "vote", on="skip")).content
    await sim.wait(DAY)
    await match.say(second, "vote", on="skip")
    assert "no vote on this" in (await cast(sim, slow, match.last, "no")).content
    await cast(sim, third, match.last, "yes")
    assert (await match.table()).history.causes == ("vote",)
    # The alert and the next turn are sent independently, so either may come first.
    assert {ping.user_id for ping in sim.rules.pings[-2:]} == {slow.id, second.id}
    await assert_views_agree(match, second)


async def test_moving_cancels_a_vote_about_the_mover(sim):
    match = await game(sim, 3)
    second, third = await match.waiting()
    await sim.wait(DAY)
    await match.say(second, "vote", on="skip")
    ballot, yes = match.last, ballot_button(match.last, "yes")["custom_id"]
    await match.move()
    assert "is off" in ballot.content
    assert "closed" in (await forge(sim, third, ballot, yes)).content
    assert len((await match.table()).position.turns) == 1


async def test_a_seat_is_opened_and_a_substitute_gets_score_figures_and_a_fresh_clock(sim):
    match = await game(sim, clock="1d")
    for _ in range(6):
        await match.move_by_controls()
    gone, (other,) = await match.up(), await match.waiting()
    await sim.wait(DAY + 71 * HOUR)
    assert "3 days overdue" in (await match.say(other, "vote", on="open_seat")).content
    await sim.wait(HOUR)
    await match.say(other, "vote", on="open_seat")
    await sim.wait(HOUR)
    await match.move()  # the overdue turn was played cautiously, so the table goes on
    before, newcomer = await match.table(), sim.person("New")
    match.people.append(newcomer)

    await match.say(newcomer, "join")

    after = await match.table()
    assert after.position == before.position
    assert clocks.time_left(after) == DAY
    await assert_views_agree(match, newcomer)
    assert "not playing" in (await match.say(gone, "move")).content
    assert "no open seat" in (await match.say(gone, "join")).content


async def test_a_takeback_needs_everyone_and_restores_the_tile(sim):
    match = await game(sim, 3)
    mover, (second, third) = await match.up(), await match.waiting()
    assert "no move" in (await match.say(mover, "vote", on="takeback")).content
    before = await match.table()
    await match.move_by_controls()
    stale = await match.close_up()
    await match.say(mover, "vote", on="takeback")
    ballot = match.last
    await cast(sim, third, ballot, "yes")
    assert len((await match.table()).position.turns) == 1
    await cast(sim, second, ballot, "yes")

    await assert_views_agree(match, mover)
    await sim.restart()
    after = await match.table()
    assert (after.game, after.state.seq) == (before.game, 2)
    await match.move()
    assert "That turn is over" in (await sim.press(second, stale, "Confirm")).content


async def test_a_takeback_is_off_once_the_next_player_has_moved(sim):
    match = await game(sim, 3)
    mover = await match.up()
    await match.move()
    await match.say(mover, "vote", on="takeback")
    ballot = match.last
    await match.move()
    assert "is off" in ballot.content


async def test_a_tournament_has_no_pauses_or_takebacks(sim):
    match = await game(sim, preset="tournament")
    await match.move()
    for motion in ("pause", "takeback"):
        assert "played without" in (await match.say(match.people[0], "vote", on=motion)).content


async def test_leaving_decides_a_vote_and_views_agree(sim):
    match = await (await game(sim, 3)).first_round()
    leaver, (second, _) = await match.up(), await match.waiting()
    await match.say(second, "vote", on="abandon")
    ballot = match.last
    await leave(match, leaver)
    await assert_views_agree(match, second)
    await cast(sim, (await match.waiting())[0], ballot, "yes")
    assert (await match.table()).state.status == "abandoned"


async def test_a_leaver_offers_their_seat_and_the_computer_takes_it(sim):
    match = await game(sim)
    leaver, (other,) = await match.up(), await match.waiting()
    await step_out(match, leaver)
    offer = match.last
    take = find(offer, "Take")["custom_id"]
    await sim.wait(23 * HOUR)
    assert len(sim.rules.pings) == 1
    await sim.choose(other, await sim.press(other, offer, "Give it"), "Choose a level", ["easy"])
    assert "Easy computer put a meeple" in match.last.content
    await assert_views_agree(match, other)
    assert "no open seat" in (await forge(sim, sim.person("Late"), offer, take)).content


async def test_nobody_swaps_seats_or_refills_a_clock_by_stepping_out(sim):
    match = await game(sim, 3)
    first, (second, _) = await match.up(), await match.waiting()
    await sim.wait(10 * HOUR)
    for person in (first, second):
        await step_out(match, person)
    assert "another seat" in (await sim.press(first, match.last, "Take the seat")).content
    await sim.press(first, match.messages[-2], "Take the seat")
    assert clocks.time_left(await match.table()) == 14 * HOUR


async def test_my_games_waiting_on_me_come_first_and_hidden_ones_stay_hidden(sim):
    ada, bo = people = [sim.person("Ada"), sim.person("Bo")]
    matches = [await game(sim, people, thread=True, timer=timer) for timer in ("1d", "3d", "2d")]
    for match, up in zip(matches, (bo, ada, ada), strict=True):
        if await match.up() is not up:
            await match.move()
    listing = (await sim.command(ada, "games")).content
    assert sorted(matches, key=lambda m: listing.index(str(m.channel.id))) == matches[::-1]
    assert f"<t:{now(sim) + 2 * DAY}:R>" in listing

    elsewhere = sim.guild.create_text_channel("general")
    await deny(sim, sim.channel, ada.id, view_channel=True)
    assert "no game" in (await sim.command(ada, "games", elsewhere)).content


async def test_moderators_are_checked_in_code_too(sim):
    match = await game(sim)
    ada = match.people[0]
    (command,) = [c for c in await sim.bot.tree.fetch_commands() if c.name.endswith("admin")]
    assert command.default_member_permissions == discord.Permissions(manage_guild=True)
    sim.guild.set_command_permissions(command, {sim.guild.default_role: True})
    for name, options in {
        "end": {},
        "defaults": {},
        "move": {},
        "open-seat": {"player": ada},
    }.items():
        answer = await match.say(ada, f"carcassonne-admin {name}", **options)
        assert "for moderators" in answer.content
    for custom_id in (f"c1:end:{match.id}:0", "c1:setup::0:rules"):
        assert "for moderators" in (await forge(sim, ada, match.last, custom_id)).content
    assert (await match.table()).state.status == "playing"


async def test_a_moderator_opens_a_seat_moves_the_game_and_ends_it(sim):
    match, mod = await game(sim), moderator(sim)
    person = await match.up()
    await match.say(mod, "carcassonne-admin open-seat", player=(await match.waiting())[0])
    assert has(match.last, "Take the seat")

    new = sim.guild.create_text_channel("new")
    await sim.env.settle()
    await match.say(mod, "carcassonne-admin move", to=new)
    assert "no game" in (await match.say(person, "move")).content
    match.channel = new
    await assert_views_agree(match, person)

    (choice,) = await mod.autocomplete(sim.channel, "carcassonne-admin end", "game", "#new")
    await sim.press(
        mod, await sim.command(mod, "carcassonne-admin end", game=choice["value"]), "End"
    )
    assert "A moderator has ended" in match.last.content


async def test_a_forfeit_cannot_be_dodged_by_stepping_out(sim):
    match = await game(sim, preset="tournament")
    (winner,) = await match.waiting()
    await sim.wait(14 * MINUTE)
    await step_out(match, await match.up())
    await sim.wait(MINUTE)
    assert f"{winner.name} wins" in match.last.content


async def test_a_substitute_cannot_refill_their_clock(sim):
    match, newcomer = await game(sim, clock="3d"), sim.person("New")
    await step_out(match, await match.up())
    await match.say(newcomer, "join")
    await sim.wait(2 * DAY)
    await step_out(match, newcomer)
    await match.say(newcomer, "join")
    assert clocks.time_left(await match.table()) == DAY


async def test_a_player_who_returns_has_their_quiet_hours_and_a_board_to_move_on(sim):
    match = await game(sim)
    (player,) = await match.waiting()
    await match.say(player, "settings", timezone="UTC", quiet_hours="6-18")
    await step_out(match, player)
    await match.move()
    await match.say(player, "join")
    await assert_views_agree(match, player)
    await sim.wait(18 * HOUR)
    assert clocks.time_left(await match.table()) == 18 * HOUR


async def test_a_player_who_returns_inherits_no_plan_or_holiday(sim):
    match, newcomer = await game(sim), sim.person("New")
    (founder,) = await match.waiting()
    await step_out(match, founder)
    await match.say(newcomer, "join")
    await sim.press(
        newcomer, await match.close_up(newcomer, await match.say(newcomer, "plan")), "Queue"
    )
    await match.say(newcomer, "away", until="20d")
    await match.say(moderator(sim), "carcassonne-admin open-seat", player=newcomer)
    await match.say(founder, "join")
    seat = (await match.table()).player(founder.id)
    assert (seat.plan, seat.away_until) == (None, 0)


async def test_a_parked_game_wakes_when_its_absent_player_leaves_or_a_substitute_comes(sim):
    match = await (await game(sim, 3)).first_round()
    absent, (second, third) = await match.up(), await match.waiting()
    await sim.wait(16 * DAY)
    await step_out(match, third)
    await match.say(sim.person("New"), "join")
    assert not (await match.table()).state.parked
    await sim.wait(15 * DAY)
    assert (await match.table()).state.parked
    await leave(match, absent)
    await assert_views_agree(match, second)


async def test_takebacks_earn_no_increment(sim):
    match = await game(sim, clock="3d+12h")
    await match.move()
    for person in match.people:
        await match.say(person, "vote", on="takeback")
    assert clocks.time_left(await match.table()) == 3 * DAY


async def test_a_repeated_motion_pings_nobody_again(sim):
    match = await game(sim)
    (nagger,) = await match.waiting()
    for _ in range(3):
        await match.say(nagger, "vote", on="abandon")
        await cast(sim, nagger, match.last, "no")
    assert len(sim.rules.pings) == 2


async def test_one_player_is_not_everyone_while_the_others_seat_is_open(sim):
    match = await game(sim)
    present, (absent,) = await match.up(), await match.waiting()
    await match.move()
    await match.say(moderator(sim), "carcassonne-admin open-seat", player=absent)
    assert "needs everyone" in (await match.say(present, "vote", on="takeback")).content
    assert "not overdue" in (await match.say(present, "vote", on="skip")).content
