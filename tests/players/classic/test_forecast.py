"""The chances that Expert states at the finish of a race."""

from dataclasses import replace

import numpy as np
import pytest

from retro_crib.players import coach
from retro_crib.players.classic import judge, rehearsal
from retro_crib.players.classic.board import GAME, Race
from retro_crib.players.classic.experts_keeps import experts_keeps
from retro_crib.players.classic.finish_toss import toss_habits
from retro_crib.players.classic.hands import COPIES, hand_number, rank_of
from retro_crib.players.classic.odds import NO_POINTS
from retro_crib.players.classic.playouts import Deals
from retro_crib.rules.cards import Card, parse_cards
from retro_crib.rules.views import ClassicView
from tests.players.classic.test_play import in_play

REPLY = in_play("4C 9D KH 7S", "2S 8D", "AS", "3D", dealer=True, scores=(116, 117))


def found(view):
    return judge.evaluate(view).figures[:, GAME]


def test_in_a_close_finish_the_stated_chance_is_less_hopeful_than_the_search_and_is_shown_roughly():
    options = coach.rank(REPLY)
    wins = [option.win for option in options]
    assert 0.01 < found(REPLY).max() - wins[0] < 0.2
    assert wins == sorted(wins, reverse=True)
    best = options[0]
    assert best.is_rough and abs(best.shown_win - best.win) <= 0.05
    assert best.win_text() in {f"~{percent}%" for percent in range(10, 100, 10)}
    assert (judge.best_move(REPLY), judge.loss(REPLY, options[-1].move)) == (best.move, options[-1].loss)


def test_a_close_race_for_a_lurch_is_shown_roughly_for_both_sides():
    escaping = coach.rank(replace(REPLY, scores=(86, 117)))[0]
    assert escaping.lurch_text(1, against=True) == f"~{round(escaping.lurched, 1):.0%}"
    assert escaping.lurch_text(1, against=False) == "0.0%"
    lurching = coach.rank(replace(REPLY, scores=(116, 87)))[0]
    assert lurching.lurch_text(1, against=False) == f"~{round(lurching.lurching, 1):.0%}"


def test_a_certain_win_stays_certain():
    best, *others = coach.rank(in_play("4C 9D KH 7S", "2S 8D", "AS", "4D", dealer=True, scores=(119, 117)))
    assert best.win_text() == "100%" and all(other.win < 1 for other in others)


def test_before_the_finish_the_stated_chance_is_the_one_found():
    view = replace(REPLY, scores=(60, 60))
    best = coach.rank(view)[0]
    assert best.win == pytest.approx(found(view)[view.moves().index(best.move)]) and not best.is_rough


@pytest.mark.parametrize(
    ("hand", "scores", "won"), [("7C JS KC 6S 6C QH", (114, 114), 0.52), ("2D 3C 4S 5C JC KH", (118, 118), 0.34)]
)
def test_a_hand_that_the_search_misjudges_is_stated_near_what_expert_wins_with_it(hand, scores, won):
    """The figures are from tools.bench.odds, in which Expert plays these finishes out against itself."""
    view = ClassicView(dealer=False, hand=parse_cards(hand), scores=scores)
    assert abs(found(view).max() - won) > 0.07
    assert coach.rank(view)[0].win == pytest.approx(won, abs=0.07)


def test_a_dealer_that_must_peg_out_is_expected_to_keep_more_aces_and_fewer_jacks_than_the_tables_would():
    """In its tosses for tools.bench.odds, Expert kept 0.10 more aces to a hand, and 0.08 fewer jacks."""
    race = Race(4, 3, dealer=True)
    aces, *_, jacks, _, _ = (experts_keeps(race) - toss_habits(race).keeps) @ COPIES
    assert aces == pytest.approx(0.10, abs=0.06)
    assert jacks == pytest.approx(-0.08, abs=0.06)


def test_no_rehearsed_mover_sees_the_hand_that_it_faces():
    """The dealer wins at once by pairing the lead, so a pone that saw its hand would lead round it."""
    finish = rehearsal.Finish.of(Race(1, 2, dealer=False), NO_POINTS, NO_POINTS)
    theirs = [hand_number(parse_cards(f"{rank}H 6H 7H 8H")) for rank in "A234"]
    ours = hand_number(parse_cards("AC 2C 3C 4C"))
    deals = Deals(*np.broadcast_arrays(ours, theirs, rank_of(Card.parse("KS")), 10, 0))
    assert rehearsal.by_search(finish, deals, []).min() == 0
    for lead in range(4):
        assert rehearsal.by_search(finish, deals, [lead])[lead] == 0
