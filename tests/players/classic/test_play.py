"""The classic players: their tables against the rules, their choices, and their order."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from retro_crib.players import choose
from retro_crib.players.arena.contest import Contest, play_pairs
from retro_crib.players.arena.standings import Standings
from retro_crib.players.catalogue import players_of
from retro_crib.players.classic import pegging
from retro_crib.players.classic.counting import bulk_points, hand_points
from retro_crib.players.classic.hands import COPIES, hand_number, rank_of
from retro_crib.players.classic.inference import their_hands
from retro_crib.players.classic.tables import FILE, FINISH_FILE, TABLES
from retro_crib.rules.cards import DECK, Card, parse_cards
from retro_crib.rules.counting import LIMIT, count_hand, count_play, pips, total
from retro_crib.rules.settings import LONGEST, SHORTEST, Settings
from retro_crib.rules.views import ClassicView


def in_play(hand, tossed, cut, *piles, **rest):
    """A view of the play. In a pile, a star marks our own cards."""
    counts = (tuple((word[0] == "*", Card.parse(word.lstrip("*"))) for word in pile.split()) for pile in piles)
    return ClassicView(
        hand=parse_cards(hand), tossed=parse_cards(tossed), cut=Card.parse(cut), piles=tuple(counts), **rest
    )


def standings(first, second, pairs, *, target=121, one_deal=False):
    results = Standings()
    contest = Contest(Settings("classic", target, seed="tests"), (first, second), one_deal)
    for pair in play_pairs(contest, range(pairs)):
        results.add(pair)
    return results


@pytest.mark.parametrize("crib", [False, True])
def test_the_fast_counters_agree_with_the_rules(crib):
    random = Random(1)
    two_suits = [card for card in DECK if card.suit < 2]  # so that flushes and nobs are common
    fives = [random.sample(cards, 5) for cards in (DECK, two_suits) for _ in range(2000)]
    expected = [total(count_hand(five[:4], five[4], crib=crib)) for five in fives]
    assert [hand_points(five[:4], five[4], crib=crib) for five in fives] == expected
    assert bulk_points(np.array(fives)[:, :4], np.array(fives)[:, 4], crib=crib).tolist() == expected


def test_the_pile_tables_agree_with_the_rules():
    random = Random(2)
    for _ in range(2000):
        pile = ()
        for card in random.sample(DECK[: random.choice([16, 28, 52])], 8):
            if pips(pile) + card.pips <= LIMIT:
                before, pile = pegging.pile_of(pile), (*pile, card)
                assert TABLES["pile_points"][before, rank_of(card)] == total(count_play(pile))
                assert TABLES["pile_count"][pegging.pile_of(pile)] == pips(pile)


def test_the_tables_are_small():
    assert FILE.stat().st_size + FINISH_FILE.stat().st_size <= 3_000_000
    with np.load(FILE) as file:
        assert sum(file[name].nbytes for name in file) < 10_000_000


def test_the_chances_of_winning_make_sense_at_every_length():
    wins = TABLES["wins"][1:, 1:]
    assert wins.shape == (LONGEST, LONGEST)
    assert wins[120, 120] == pytest.approx(0.56, abs=0.01)  # Colvert's figure for the first dealer
    assert wins.min() > -1e-6 and wins.max() < 1 + 1e-6
    assert np.diff(wins, axis=0).max() < 1e-3  # needing more never helps
    assert np.diff(wins, axis=1).min() > -1e-3


@pytest.mark.parametrize(("upper", "lower", "pairs"), [("2", "1", 250), ("3", "2", 250), ("4", "3", 120)])
def test_each_level_outscores_the_one_below(upper, lower, pairs):
    assert standings(upper, lower, pairs, one_deal=True).points().mean > 0.1


def test_level_one_is_as_strong_as_greedy_and_far_above_random():
    assert standings("1", "greedy", 5).wins().mean == pytest.approx(0.5, abs=0.1)
    assert standings("1", "random", 10).wins().mean >= 0.85


@pytest.mark.parametrize("target", [SHORTEST, LONGEST])
def test_expert_finishes_a_game_of_any_length(target):
    assert standings("4", "random", 1, target=target).points().mean > 0


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_no_level_misses_the_plain_moves(level):
    assert str(choose(ClassicView(dealer=True, hand=parse_cards("5C 5D 5H JS 2C 9D")), level)) == "toss 2C 9D"
    view = in_play("2C 5D 9H", "AS AD", "QS", "*3S 4D", dealer=False)
    assert str(choose(view, level)) in ("play 5D", "play 2C")
    assert str(choose(in_play("KC QD 9H", "AS AD", "QS", "10D *10S 5D", dealer=True), level)) == "go"


def test_each_level_sees_what_the_one_below_overlooks():
    lead = in_play("5C 4D KH QS", "8S 9D", "AS", "", dealer=False)
    assert [str(choose(lead, level)) for level in (1, 2)] == ["play 5C", "play 4D"]
    pone = ClassicView(dealer=False, hand=parse_cards("7C 8D 2H 2S KD KH"))
    dealer = replace(pone, dealer=True)
    assert choose(pone, 2) == choose(dealer, 2)
    assert choose(pone, 3) != choose(dealer, 3) and str(choose(dealer, 3)) == "toss 7C 8D"


def test_expert_tosses_for_the_win_and_not_for_points():
    """Two points short, against a pone who will count out first, the dealer needs cards that peg."""
    view = ClassicView(dealer=True, hand=parse_cards("KC KD QH QS AC 3D"))
    assert str(choose(view, 4)) == "toss AC 3D"
    assert {card.pips for card in choose(replace(view, scores=(119, 115)), 4).cards} == {10}


@pytest.mark.parametrize("target", [SHORTEST, 121, LONGEST])
def test_expert_pegs_out_when_it_can(target):
    view = in_play("4C 9D KH QS", "2S 8D", "AS", "4D", dealer=True, scores=(target - 2, target - 1), target=target)
    assert str(choose(view, 4)) == "play 4C"


def test_a_go_tells_expert_that_they_hold_no_low_card():
    view = in_play("AC 2D", "7S 8D", "9S", "*KH QD *4C", dealer=False)  # it is our turn again, so they said go
    _, left, chances = their_hands(view)
    assert chances.sum() == pytest.approx(1)
    assert chances @ COPIES[left, :7].sum(1) < 1e-6
    assert chances[left == hand_number(parse_cards("10C JC KC"))] > 0


def test_the_players_are_named_as_the_arena_lists_them():
    assert list(players_of("classic").levels) == ["1", "2", "3", "4", "random", "greedy", "average"]
