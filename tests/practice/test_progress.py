"""What results add up to."""

from datetime import date, timedelta

import pytest

from retro_crib.practice.mistakes import Mistake, waiting
from retro_crib.practice.progress import Progress, Standing
from retro_crib.practice.results import Counted, DaysHand, Retried, Tossed

TODAY = date(2026, 12, 25)


def ago(days):
    return TODAY - timedelta(days)


@pytest.mark.parametrize(
    ("days", "streak", "longest"),
    [([], 0, 0), ([0], 1, 1), ([1, 2], 2, 2), ([2, 3], 0, 2), ([0, 1, 3, 4, 5], 2, 3), ([-9, 0], 1, 1)],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days, streak, longest):
    progress = Progress(Tossed(ago(each), True, 0) for each in days)
    assert (progress.streak(TODAY), progress.longest_streak) == (streak, longest)


def test_the_ends_of_the_calendar_do_no_harm():
    assert Progress(Tossed(day, True, 0) for day in (date.min, date.max)).longest_streak == 1


@pytest.mark.parametrize(
    ("tries", "standing"),
    [
        ([], Standing.NEW),
        ([(0, True)], Standing.MENDED),
        ([(0, False)], Standing.FAILED_TODAY),
        ([(9, False)], Standing.OPEN),
        ([(0, False), (0, True)], Standing.RESTING),
        ([(1, False), (1, True)], Standing.OPEN),
        ([(1, False), (1, True), (0, True)], Standing.MENDED),
    ],
)
def test_a_mistake_is_mended_by_a_right_answer_that_was_not_just_shown(tries, standing):
    progress = Progress(Retried(ago(days), "key", is_right) for days, is_right in tries)
    assert progress.standing("key", TODAY) is standing
    assert progress.mended == (standing is Standing.MENDED)


def test_old_failures_come_first_and_todays_last():
    found = [Mistake(key, "", 0, 1) for key in ("failed", "new", "old", "mended")]
    progress = Progress(
        [Retried(TODAY, "failed", False), Retried(ago(1), "old", False), Retried(TODAY, "mended", True)]
    )
    assert [mistake.key for mistake in waiting(found, progress, TODAY)] == ["old", "new", "failed"]


def test_only_the_first_answer_to_a_days_hand_counts():
    progress = Progress([DaysHand(TODAY, False, 2.0, ()), DaysHand(TODAY, True, 0.0, ())])
    assert (progress.hands[TODAY].loss, progress.share_of_good_tosses) == (2.0, 0)


def test_a_weakness_is_forgotten_after_five_rounds():
    rounds = [Counted(TODAY, 5, 3, ("nobs", "nobs", "run")), *[Counted(TODAY, 9, 0)] * 4]
    assert Progress(rounds).weaknesses == ["nobs", "run"]
    assert Progress([*rounds, rounds[-1]]).weaknesses == []
