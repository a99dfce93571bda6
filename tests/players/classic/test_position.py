"""Board position, and what the match makes a skunk worth."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from retro_crib.players import choose, coach
from retro_crib.players.advice import lurch_at_stake, option_for
from retro_crib.players.classic.position import board_position, par_holes
from retro_crib.players.wording import Room
from retro_crib.rules.cards import DECK, parse_cards
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import LONGEST, SHORTEST
from retro_crib.rules.stakes import CLUB_STAKES, best_of_stakes
from retro_crib.rules.views import ClassicView
from tests.players.classic.test_play import in_play

FAIR_HAND = parse_cards("2H 3H 5H 8S 10C 10D")
PRESSING = ClassicView(dealer=True, hand=parse_cards("KC KD QH QS AC 3D"), scores=(118, 85))


def test_the_par_holes_lie_two_deals_apart_back_from_the_end_of_any_game():
    for target in range(SHORTEST, LONGEST + 1):
        holes = par_holes(target)
        assert 0 < holes[0] <= 27 and holes[-1] == target - 25
        assert set(np.diff(holes)) <= {26, 27}


@pytest.mark.parametrize(
    ("scores", "tactic", "words"),
    [
        ((83, 88), "Play on", "You should next deal from 93, which is 3 short of par."),
        ((74, 69), "Play off", "They should next deal from 94, which is 2 short of par."),
        ((118, 118), "Play off", "You need 3, and count first"),
        ((80, 112), "Play on", "You need 11 to escape the lurch, at 91."),
        ((120, 20), "Balanced", "The game is as good as won."),
    ],
)
def test_the_tactic_follows_the_race(scores, tactic, words):
    position = board_position(ClassicView(dealer=False, hand=FAIR_HAND, scores=scores))
    assert position.tactic == tactic and words in " ".join(position.standings)


def test_the_tactic_follows_the_cards_too():
    def tactic(hand):
        return board_position(in_play(hand, "KC 9D", "6S", "", dealer=False, scores=(83, 82))).tactic

    assert (tactic("7C 8D KH QS"), tactic("4C 5D 5H 6H")) == ("Play on", "Play off")


def test_every_sentence_fits_the_hint_and_needs_some_points():
    random = Random(3)
    for _ in range(40):
        target = random.choice([SHORTEST, 121, LONGEST])
        scores = tuple(max(target - random.randint(11, 70), 0) for _ in range(2))
        hand = tuple(random.sample(DECK, 6))
        position = board_position(ClassicView(dealer=random.random() < 0.5, hand=hand, scores=scores, target=target))
        for text in (position.advice, *position.standings):
            assert Room(19, 4).holds(text[:-1]) and " -" not in text and " 0 " not in text, text


def test_expert_presses_for_a_skunk_only_if_the_match_counts_it():
    one_game_short = replace(PRESSING, stakes=best_of_stakes(1, 2))
    assert str(choose(one_game_short, 4)) == "toss AC 3D" != str(choose(PRESSING, 4))
    assert lurch_at_stake(coach.rank(one_game_short)) is None
    assert choose(replace(PRESSING, stakes=best_of_stakes(2, 1)), 4) == choose(PRESSING, 4)


def test_a_club_counts_a_skunk_as_half_a_game_more():
    view = in_play("7H 2C 10S 4H", "KD 9C", "QS", "8H", dealer=True, scores=(89, 120), lurch=(91, 0))
    for stakes, skunk in ((view.stakes, 1), (CLUB_STAKES, 0.5), (best_of_stakes(1, 2), 2), (best_of_stakes(2, 1), 0)):
        option = option_for(Move.parse("play 4H"), coach.rank(replace(view, stakes=stakes)))
        assert option.lurched > 0.3
        assert option.games == pytest.approx(-1 - skunk * option.lurched, abs=0.01)
