"""Matches that end: who has won, and what each game is worth."""

import pytest

from retro_crib.rules.errors import Illegal, Unreadable
from retro_crib.rules.scorecard import Entry, Scorecard
from retro_crib.rules.settings import Settings
from retro_crib.rules.stakes import Stakes


def card(kind, *margins):
    """Each game is to 121, and a positive margin is seat 0's win."""

    def entry(margin):
        loser = 121 - abs(margin)
        if not margin:
            return Entry((40, 40), None, 0)
        worth = 1 + (loser < 91) + (loser < 61)
        return Entry((121, loser), 0, worth) if margin > 0 else Entry((loser, 121), 1, worth)

    return Scorecard(kind, tuple(map(entry, margins)))


@pytest.mark.parametrize(
    ("kind", "margins", "points", "winner"),
    [
        ("best-of-3", (5, -5), (1, 1), None),
        ("best-of-3", (5, -5, -1), (1, 2), 1),
        ("best-of-3", (31,), (2, 0), 0),
        ("best-of-3", (30,), (1, 0), None),
        ("best-of-3", (0, 0, 0, 5), (1, 0), None),
        ("best-of-5", (5, 5), (2, 0), None),
        ("best-of-5", (5, 5, -61), (2, 3), 1),
        ("best-of-7", (5, 5, 5, -31, -5), (3, 3), None),
        ("best-of-7", (5, 5, 5, -31, -5, 70), (6, 3), 0),
        ("club", (5,) * 8, (16, 0), None),
        ("club", (30, 31, 61, -1, -1, -1, -40, 2, 2), (12, 9), 0),
        ("club", (40, 40, 40, 1, -1, -1, -1, -1, -1), (11, 10), 0),
        ("open", (70,) * 20, (60, 0), None),
    ],
)
def test_a_match_ends_by_its_own_count(kind, margins, points, winner):
    found = card(kind, *margins)
    assert (found.points, found.over, found.winner) == (points, winner is not None, winner)


def test_on_a_club_card_wins_part_equal_points_before_the_spread_does():
    level = card("club", 40, 40, 20, 20, -1, -1, -1, -1, -1)
    assert (level.points, level.wins, level.spread(0), level.spread(1)) == ((10, 10), (4, 5), 115, -115)
    assert level.winner == 1
    assert card("club", 3, -9).leader == 1
    assert card("club", 9, -9).leader is None


@pytest.mark.parametrize(
    ("standing", "wins", "losses"),
    [
        (card("open", 5), (1, 2, 3), (1, 2, 3)),
        (card("club", 5), (1, 1.5, 1.5), (1, 1.5, 1.5)),
        (card("best-of-3"), (1, 2, 2), (1, 2, 2)),
        # From one up, any win takes the match. A loss leaves it even, and a skunk loses it.
        (card("best-of-3", 5), (1, 1, 1), (1, 3, 3)),
        (card("best-of-3", 5, -5), (1, 1, 1), (1, 1, 1)),
        # The chances after a win, a skunk and a double skunk are 11, 14 and 16 in 16.
        (card("best-of-5"), (1, 2, 8 / 3), (1, 2, 8 / 3)),
    ],
)
def test_a_skunk_is_worth_what_it_does_for_the_match(standing, wins, losses):
    assert standing.stakes(0) == Stakes(wins, losses)
    assert standing.stakes(1) == Stakes(losses, wins)


@pytest.mark.parametrize("typed", ["best-of-5", "Best of 5", "best_of_5", "BESTOF5"])
def test_the_kind_may_be_typed_as_it_is_said(typed):
    assert Settings.of("grid").set("match", typed).match == "best-of-5"


def test_only_the_listed_kinds_are_read():
    with pytest.raises(Unreadable, match="must be one of open, best-of-3"):
        Settings.of("classic").set("match", "best-of-4")
    with pytest.raises(Illegal, match="club card is for the classic game"):
        Settings.of("grid").set("match", "club")
