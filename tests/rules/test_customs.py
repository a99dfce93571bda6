from itertools import combinations_with_replacement

import pytest

from retro_crib.record.reader import read
from retro_crib.rules.calls import number, short_calls
from retro_crib.rules.cards import DECK, parse_cards
from retro_crib.rules.counting import count_hand, total
from retro_crib.rules.shuffle import cut_for_deal


@pytest.mark.parametrize(
    ("cards", "call"),
    [
        ("6H 7S 8C 8D KS", "fifteen four, and a double run is twelve"),
        ("3C 3D 3H 4S 5C", "fifteen six, and a triple run is twenty-one"),
        ("7H 8D 8S 7C 9D", "fifteen eight, and a double-double run is twenty-four"),
        ("10C JD QH KS KD", "a double run of four for ten, and his nobs is eleven"),
        ("5C 5D 5H JS 5S", "fifteen sixteen, four of a kind is twenty-eight, and his nobs is twenty-nine"),
        ("2C 2D 2H 8S 8C", "three of a kind for six, and a pair is eight"),
    ],
)
def test_short_calls(cards, call):
    *hand, starter = parse_cards(cards)
    assert ", ".join(phrase for phrase, _ in short_calls(count_hand(hand, starter))) == call


def test_every_short_call_ends_on_the_hands_total():
    for ranks in combinations_with_replacement(range(13), 5):
        for suits in ([0, 0, 0, 0, 0], [0, 1, 2, 3, 0]):
            hand = [DECK[4 * rank + suit] for rank, suit in zip(ranks, suits, strict=True)]
            if len(set(hand)) == 5 and (items := count_hand(hand[1:], hand[0])):
                assert short_calls(items)[-1][0].split()[-1] == number(total(items))


@pytest.mark.parametrize("dealer", [0, 1])
def test_the_dealer_cuts_the_lower_card(dealer):
    for seed in range(200):
        cards = cut_for_deal(str(seed), dealer)
        assert cards[dealer].rank < cards[1 - dealer].rank


@pytest.mark.parametrize(("custom", "dealer"), [("alternate", 0), ("loser", 1)])
def test_who_deals_first_in_the_next_game(custom, dealer):
    text = f"retro-crib 1;game classic;first-deal {custom};start 120 0;seed 1;deal 2;hand 1 5H 5D 5C 6C 7C 8C"
    record = read(f"{text};hand 2 10H 10D 10C KC KD KH;cut 2S;1 toss 7C 8C;2 toss KD KH".split(";"))
    while (deal := record.match.deal).turn is not None:
        record.play(deal.turn, deal.moves()[0])
    assert (record.match.game.winner, record.match.next_dealer()) == (0, dealer)
