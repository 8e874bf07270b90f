from benchmarks.day import Tally, count_words, play_day
from carcassonne_bot.demo import day


async def test_a_short_day_is_played_in_one_channel(monkeypatch):
    monkeypatch.setattr(day, "GAMES", 2)
    monkeypatch.setattr(day, "MID_GAME", range(6, 7))
    tally = Tally()
    await play_day(0, tally)
    assert (len(tally.moves), tally.channel_changes) == (2, 0)
    assert (tally.taps["command"], tally.taps["play"], tally.taps["confirm"]) == (3, 2, 2)
    assert tally.words.total() >= tally.words_without_repeats > 0


def test_marks_are_not_words():
    assert count_words("## 🔵 <@1>, **your turn** · due <t:1:R>\n-# +4") == 6
