"""Wrong claims in a review, and the figures that they count in."""

import pytest

from retro_crib.players import coach
from retro_crib.players.coach.miscounts import miscounts_in
from retro_crib.rules.settings import Settings
from tests.rules.table import random_record, settled

CARDS = "deal 2;hand 1 5H 5C JS QD 2C 9D;hand 2 KC KD QH 10S 3D 7S;cut 5D;1 toss 2C 9D;2 toss 3D 7S"
# Seat 1 pegs 3 and holds 20. Seat 2 pegs 2 and a last card.
PLAY = "1 play JS;2 play KC;1 play QD;2 play KD;1 play 5H;2 play QH;1 play 5C;2 play 10S"


def game(claim, settings="muggins on", cards=CARDS, play=PLAY):
    return settled(f"game classic;pegging manual;{settings};{cards};{play};{claim}").game


def miscounts(*args):
    return [(each.seat, each.kind, each.due, each.claimed, each.lost, each.given) for each in miscounts_in(game(*args))]


@pytest.mark.parametrize(
    ("claim", "settings", "expected"),
    [
        ("1 claim hand 20", "muggins on", []),
        ("1 claim hand 6", "muggins on", [(0, "hand", 20, 6, 14, 14)]),
        ("1 claim hand 6", "muggins off", [(0, "hand", 20, 6, 14, 0)]),
        ("1 claim hand 23", "muggins on", [(0, "hand", 20, 23, 0, 3)]),
        ("1 claim hand 23", "muggins off", [(0, "hand", 20, 23, 0, 0)]),
    ],
)
def test_a_miscount_says_what_it_cost(claim, settings, expected):
    assert miscounts(claim, settings) == expected


def test_points_past_the_game_hole_are_not_counted():
    at_show = game("1 show", "start 105 110").deal.scores
    need, their_need = (121 - score for score in at_show)
    assert miscounts(f"1 claim hand {need}", "muggins on;start 105 110") == []
    assert miscounts("1 claim hand 1", "muggins on;start 105 110") == [(0, "hand", 20, 1, need - 1, their_need)]


def test_without_suits_a_high_claim_may_be_right():
    cards, play = (text.translate(str.maketrans("", "", "CDHS")) for text in (CARDS, PLAY))
    assert miscounts("1 claim hand 21", "muggins on", cards, play) == []
    assert miscounts("1 claim hand 19", "muggins on", cards, play) == [(0, "hand", 20, 19, 1, 1)]


def test_a_miscount_shows_in_every_figure(quick_coach):
    right, wrong = (game(f"1 claim hand {points};2 show;2 show;2 claim crib 2") for points in (20, 6))
    before, after = coach.review(right), coach.review(wrong)
    assert wrong.deal.turn is None
    assert after.losses(0).total - before.losses(0).total == pytest.approx(28)
    assert before.skill[0] - after.skill[0] == pytest.approx(28)
    assert after.luck == before.luck
    assert after.mistake_count(0) == before.mistake_count(0) + 1
    assert after.mistakes(0)[0] == after.miscounts_of(0)[0]
    assert after.rating(0) == (0, "newcomer") != before.rating(0)
    assert coach.mean_loss(wrong, 0) == after.loss[0] == after.losses(0).total / after.losses(0).moves
    assert coach.mean_loss(wrong, 0, include=lambda finding: not finding.before.shown) == before.loss[0]
    assert after.losses(1) == before.losses(1)


def test_in_a_deal_in_play_skill_counts_a_miscount_too(quick_coach):
    before, after = (coach.review(game(f"1 claim hand {points}")) for points in (20, 6))
    assert before.skill[0] - after.skill[0] == pytest.approx(28)


def test_the_moves_to_retry_are_the_mistakes_that_were_moves():
    review = coach.review(
        random_record(Settings("classic", 61, seed="retry", pegging="manual", muggins=True)).match.game
    )
    assert {verdict.grade for verdict in review.verdicts} == {"", *coach.GRADES}
    for seat in (0, 1):
        retry = review.moves_to_retry(seat)
        graded = [each for each in review.verdicts if each.seat == seat and each.grade in ("mistake", "blunder")]
        costly = [miscount for miscount in review.miscounts_of(seat) if miscount.loss]
        assert retry == sorted(graded, key=lambda verdict: -verdict.loss)
        assert retry and costly and review.mistake_count(seat) == len(retry) + len(costly)
    assert len(review.mistakes(0, 1)) == review.mistake_count(0) + review.mistake_count(1)
