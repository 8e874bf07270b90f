from carcassonne_bot.chat.features.club import card as card_screens
from carcassonne_bot.demo import club as demo_club
from carcassonne_bot.games.club import card
from tests.bot.club import NAMES, captions, deal, deny, game, has, lobby, moderator
from tests.bot.clubhouse import CLUB, club_card, games_in_threads, hide, open_club


def cards(sim, channel=None):
    return [message for message in sim.messages(channel) if has(message, "Find me a game")]


async def test_a_newcomer_joins_an_open_table_with_one_tap_and_it_becomes_a_game_to_watch(sim):
    await open_club(sim)
    side = sim.guild.create_text_channel("side")
    match = await lobby(sim, channel=side, players=2)
    shown = await club_card(sim)
    assert shown.pinned
    assert "Open tables" in shown.content and "Ada" in shown.content

    await sim.press(match.people[1], shown, "Join table 1")
    await sim.press(match.people[0], await match.board(), "Start")

    shown = await club_card(sim)
    assert "Games to watch" in shown.content and not has(shown, "Join")
    assert cards(sim) == [shown]


async def test_changes_share_one_edit_and_a_move_makes_none(sim):
    await open_club(sim)
    shown, people = await club_card(sim), [sim.person("Ada"), sim.person("Bo")]

    def edits():
        return sum(r.method == "PATCH" and str(shown.id) in r.path for r in sim.env.http_requests)

    matches = [await game(sim, people, thread=True) for _ in range(2)]
    await club_card(sim)
    assert edits() == 1
    await matches[0].move()
    await club_card(sim)
    assert edits() == 1


async def test_a_deleted_card_comes_back_even_if_the_bot_was_down(sim):
    await open_club(sim)
    sim.env.backend.delete_message(sim.channel.id, (await club_card(sim)).id)
    await sim.wait(card.BETWEEN_POSTS)
    (second,) = cards(sim)

    await sim.bot.close()
    del sim.env.backend.messages[sim.channel.id][second.id]
    await sim.restart()
    await sim.wait(card.COALESCED_FOR)
    assert len(cards(sim)) == 1


async def test_a_game_is_listed_only_to_those_who_can_see_it(sim):
    await open_club(sim)
    secret = sim.guild.create_text_channel("secret")
    match = await lobby(sim, channel=secret)
    ada, bo = match.people
    assert "Ada" in (await club_card(sim)).content

    await hide(sim, secret, but=[ada])
    assert "Ada" not in (await club_card(sim)).content
    assert "Ada" not in (await sim.command(bo, "club")).content
    assert "Ada" in (await sim.command(ada, "club")).content

    await hide(sim, sim.channel, but=[ada])  # now all the card's readers can see it
    assert "Ada" in (await club_card(sim)).content


async def test_moving_the_club_takes_the_card_along_and_removing_it_leaves_none(sim):
    await open_club(sim)
    hall = sim.guild.create_text_channel("hall")
    await sim.env.settle()
    answer = await sim.command(sim.mod, CLUB, home=hall)
    assert (len(cards(sim)), len(cards(sim, hall))) == (0, 1)
    await sim.press(sim.mod, answer, "Remove the card")
    assert not cards(sim, hall)


async def test_setting_up_names_a_missing_permission(sim):
    await deny(sim, sim.channel, sim.bot.user.id, create_public_threads=True)
    assert "Create Public Threads" in (await open_club(sim)).content
    assert not cards(sim)


async def test_new_tables_open_in_the_channel_for_games(sim):
    tables = sim.guild.create_text_channel("tables")
    await open_club(sim, games=tables)
    await sim.press(sim.person("Ada"), await club_card(sim), "New table")
    assert len(await games_in_threads(sim, [], tables)) == 1
    assert "Join table 1" in captions(await club_card(sim))


async def test_a_result_is_posted_with_ratings_where_its_readers_may_see_the_game(sim, monkeypatch):
    results, secret = (sim.guild.create_text_channel(name) for name in ("results", "secret"))
    await open_club(sim, results=results)
    deal(monkeypatch, "U", "U", ...)
    match = await game(sim, thread=True)
    await match.play_out()

    (post,) = sim.messages(results)
    assert post.attachments and "Head to head" in post.content
    assert post.content.count("rating 1") == match.last.content.count("rating 1") == 2

    await hide(sim, secret, but=match.people)
    await (await game(sim, match.people, channel=secret)).play_out()
    assert sim.messages(results) == [post]


async def test_the_demo_shows_a_club_in_use_and_a_full_card_drops_games_to_watch(sim, monkeypatch):
    organiser, members = moderator(sim), [sim.person(name) for name in NAMES]
    await sim.env.settle()
    await demo_club.set_up(sim, organiser, members)
    text = (await club_card(sim)).content
    assert "Open tables" in text and "Games to watch" in text and "waiting" in text

    monkeypatch.setattr(card_screens, "LONGEST_TEXT", len(text) - 1)
    text = (await sim.command(organiser, "club")).content
    assert "Open tables" in text and "Games to watch" not in text


async def test_a_game_that_cannot_be_played_is_not_listed_until_it_can(sim):
    await open_club(sim)
    thread_id = str((await game(sim, thread=True)).channel.id)
    await deny(sim, sim.channel, sim.bot.user.id, send_messages_in_threads=True)
    assert thread_id not in (await club_card(sim)).content
    await deny(sim, sim.channel, sim.bot.user.id)
    assert thread_id in (await club_card(sim)).content
