"""Play to the score: lurches, the finish of a race, and the reasons that name them."""

from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from retro_crib.players import choose, coach
from retro_crib.players.advice import lurch_at_stake, option_for
from retro_crib.players.classic import finish_toss, luck
from retro_crib.players.classic.board import Race
from retro_crib.players.classic.hands import COPIES
from retro_crib.players.classic.inference import pegged_so_far
from retro_crib.players.classic.tables import TABLES
from retro_crib.rules.cards import DECK, parse_cards, without
from retro_crib.rules.match import Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import Stated
from retro_crib.rules.views import ClassicView
from tests.players.classic.test_play import in_play
from tests.rules.table import random_record

GONE = ClassicView(dealer=False, hand=parse_cards("5H 5S 6D 7C 8H KD"), scores=(80, 115))
ON_THE_LINE = in_play("7H 2C 10S 4H", "KD 9C", "QS", "8H", dealer=True, scores=(89, 120))


def reason(view, move, **voice):
    return coach.reason(view, Move.parse(move), **voice)


def test_in_a_lost_game_expert_tosses_to_escape_the_lurch():
    assert str(choose(GONE, 4)) == "toss 8H KD"
    assert coach.grade(GONE, option_for(Move.parse("toss 5H 5S"), coach.rank(GONE)).loss) == "blunder"
    assert reason(GONE, "toss 8H KD").count("escape the lurch") == 1
    assert lurch_at_stake(coach.rank(GONE)) == (True, coach.rank(GONE)[0].lurched)


def test_expert_pegs_past_the_lurch_line_wherever_the_match_has_it():
    for view in (ON_THE_LINE, replace(ON_THE_LINE, scores=(98, 120), lurch=(100, 0))):
        best, *others = coach.rank(view)
        assert (str(best.move), best.lurched) == ("play 7H", 0)
        assert best.games == pytest.approx(-1, abs=0.01) and all(other.games < -1.1 for other in others)
    assert reason(ON_THE_LINE, "play 10S") == "the 7 would peg 2 to reach 91, and so escape the lurch"


def test_in_a_won_game_expert_presses_for_the_lurch():
    view = ClassicView(dealer=True, hand=parse_cards("KC KD QH QS AC 3D"), scores=(118, 85))
    pressing, plain = coach.rank(view), coach.rank(replace(view, lurch=(0, 0)))
    assert str(plain[0].move) == "toss AC 3D" != str(pressing[0].move)
    assert not lurch_at_stake(pressing).against and lurch_at_stake(plain) is None


@pytest.mark.parametrize("scores", [(0, 118), (118, 0), (95, 120)])
def test_a_settled_game_is_played_for_points(scores):
    view = ClassicView(dealer=False, hand=parse_cards("5H 4H 6H 9S KH 2C"), scores=scores, lurch=(0, 0))
    assert str(choose(view, 4)) == "toss 9S 2C"


def test_the_chance_of_a_lurch_is_kept_back_until_it_matters():
    options = coach.rank(replace(GONE, scores=(0, 0)))
    assert 0 < options[0].lurched < 0.2 and lurch_at_stake(options) is None
    assert not options[1].converted and any(option.converted for option in coach.rank(GONE))


def test_a_dealer_who_must_peg_out_is_expected_to_keep_lower_cards():
    keeps, tosses = finish_toss.toss_habits(Race(3, 2, dealer=True))
    assert (keeps.sum(), tosses.sum()) == pytest.approx((1, 1), abs=1e-4)
    tens = COPIES[:, 9:].sum(1)
    assert keeps @ tens < 0.75 * (TABLES["keeps"][1] @ tens)


def test_tosses_within_the_coachs_own_error_are_no_mistakes():
    view = ClassicView(dealer=False, hand=parse_cards("AH 5S 6D 9C 9H KD"), scores=(119, 118))
    for toss in ("toss AH 5S", "toss 6D 9C"):
        assert coach.grade(view, option_for(Move.parse(toss), coach.rank(view)).loss) not in coach.GRADES[1:]


def test_the_points_pegged_so_far_are_those_of_the_rules():
    for deal in random_record(Settings("classic", 121, seed="pegged")).match.game.deals:
        for moment in deal.history():
            if moment.phase == "play":
                assert pegged_so_far(moment.view(0))[-1] == tuple(np.subtract(moment.scores, moment.start))


def test_the_starters_luck_is_zero_on_average():
    hands = parse_cards("5H 4H 6H JS KH 2C"), parse_cards("7C 8D 8S 7H 3D QC")
    match, lucks = Match(replace(Settings.of("classic"), start=(80, 112))), []
    for cut in without(DECK, hands[0] + hands[1]):
        deal = match.dealt(1, Stated(hands, cut)).deal
        before = luck.in_games(deal)
        for seat, move in ((0, "toss KH 2C"), (1, "toss 3D QC"), (1, "turn")):
            deal = deal.play(seat, Move.parse(move))
        lucks.append(luck.in_games(deal)[1] - before[1])
    assert fmean(lucks) == pytest.approx(0, abs=1e-9) and max(lucks) > 0.1


def test_a_sliver_of_a_chance_does_not_pass_for_many_points():
    view = ClassicView(dealer=False, hand=parse_cards("8S 7C 6S 7D 3H 3D"), scores=(119, 114))
    options = coach.rank(view)
    assert options[0].win - option_for(Move.parse("toss 3H 3D"), options).win < 0.01
    assert option_for(Move.parse("toss 3H 3D"), options).loss < 1
    assert [option.loss for option in options] == sorted(option.loss for option in options)
