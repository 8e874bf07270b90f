"""Ratings are worked out again from old results, so a new openskill must give the same figures."""

import pytest

from carcassonne_bot.games.results.ratings import _skills_after


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ([[1, 1]], [1032, 1032]),
        ([[1, 1, 3]], [1171, 1171, 855]),
        ([[1, 2, 2, 4]], [1416, 1100, 1100, 784]),
        ([[1, 1, 1, 4]], [1205, 1205, 1205, 784]),
        ([[1, 2], [1, 1]], [1146, 976]),
        ([[1, 2, 3], [3, 1, 1], [1, 1, 1]], [1140, 1242, 1131]),
    ],
)
def test_ties_are_rated_as_they_were_in_the_first_release(games, expected):
    skills = {}
    for places in games:
        skills |= _skills_after(skills, dict(enumerate(places)))
    assert [skill.rating for skill in skills.values()] == expected
