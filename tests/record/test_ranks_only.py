"""Classic deals that are written as ranks alone."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_crib.record.reader import RecordError, read, salvage
from retro_crib.rules.cards import DECK, spell
from retro_crib.rules.counting import NEED_SUITS, total
from retro_crib.rules.errors import CribError
from retro_crib.rules.settings import Settings
from tests.rules.table import plays, random_record, scored, settled, typed

SUITED_CARD = re.compile(r"\b(10|[2-9AJQK])[CDHS]\b")
TOP = "game classic;deal 2;hand 1 2-4-8-J-Q-K;cut 6;1 toss Q-K;"
OTHER_HAND = "hand 2 8 8 9 10 A 3;2 toss A 3;"
PLAY = plays("18 28 14 210 1J 29 12 28")
SUITED_DEAL = "deal 1;hand 1 5C KC QC 9C AS AH;hand 2 10D 2D 8H 8S 3S 7D;cut KH;"


def test_a_whole_deal_is_counted_by_its_ranks():
    record = typed(TOP + OTHER_HAND + PLAY)
    record.settle()
    assert scored(record.match) == [
        *[(2, "play", 2), (2, "go", 1), (2, "go", 1)],
        *[(1, "hand", 0), (2, "hand", 10), (2, "crib", 0)],
    ]
    assert (record.ranks_only, record.unknown, record.match.deal.pack.suited) == ([2], [], False)


@pytest.mark.parametrize(
    "hand", ["2 4 8 J Q K", "248jqk", "2,4,8,J,Q,K", "2–4–8–J–Q–K", "two four eight jack queen king"]
)
def test_ways_to_write_the_ranks(hand):
    deal = typed(TOP.replace("2-4-8-J-Q-K", hand)).match.deal
    assert spell(deal.hands[0], deal.pack.suited) == "2 4 8 J"
    assert deal.last[1].spell(deal.pack.suited) == "toss Q K"


@pytest.mark.parametrize("lines", ["", "hand 2 8-9-?-?-?-?;", "2 toss ?-?;", "2 toss 3 ?;"])
def test_seat_2s_cards_may_be_unknown_too(lines):
    match = settled(TOP + lines + PLAY)
    assert (match.scores, match.deal.crib_unknown) == ((0, 14), True)


def test_a_toss_may_be_written_when_the_crib_is_shown():
    assert settled(TOP + PLAY + "2 toss 8 7").scores == (0, 14 + 5)


def test_his_heels_needs_no_suit():
    assert scored(settled(TOP.replace("cut 6", "cut J") + OTHER_HAND)) == [(2, "heels", 2)]


def test_four_jacks_score_no_nobs():
    text = "game classic;deal 2;hand 1 JJJJ24;hand 2 AAAA33;cut 9;1 toss 2 4;2 toss 3 3;"
    match = settled(text + plays("1J 2A 1J 2A 2A 2A 1J 1J"))
    assert (1, "hand", 12) in scored(match)


@pytest.mark.parametrize("seed", "abcdefgh")
def test_any_game_scores_the_same_but_for_flushes_and_nobs(seed):
    whole = random_record(Settings("classic", 121, seed=seed))
    record = read([SUITED_CARD.sub(r"\1", line) for line in whole.lines if not line.startswith("seed")])
    for real, unsuited in zip(whole.match.game.deals, record.match.game.deals, strict=True):
        by_rank = [total(item for item in event.items if item.kind not in NEED_SUITS) for event in real.events]
        assert [event.points for event in unsuited.events] == by_rank


@given(st.permutations(DECK[:16]) | st.permutations(DECK))
def test_the_made_up_suits_offer_the_coach_no_flush(deck):
    first, second, cut = (spell(cards, suited=False) for cards in (deck[:6], deck[6:12], deck[12:13]))
    pack = typed(f"game classic;deal 1;hand 1 {first};hand 2 {second};cut {cut}").match.deal.pack
    assert len({*pack.hands[0], *pack.hands[1], pack.cut}) == 13
    for hand in pack.hands:
        suits = [card.suit for card in hand]
        assert max(map(suits.count, suits)) < 4


@pytest.mark.parametrize(("claim", "events"), [(11, [(2, "hand", 10)]), (8, [(2, "hand", 8), (1, "muggins", 2)])])
def test_muggins_takes_missed_points_but_no_excess_that_suits_might_explain(claim, events):
    match = typed("pegging manual;muggins on;" + TOP + OTHER_HAND + PLAY + f"2 claim hand {claim}").match
    assert scored(match)[-len(events) :] == events


def test_each_deal_may_give_suits_or_not():
    record = typed(TOP + OTHER_HAND + PLAY + SUITED_DEAL)
    assert [deal.pack.suited for deal in record.match.game.deals] == [False, True]


def test_the_match_cannot_be_played_on():
    record = typed(TOP + OTHER_HAND)
    with pytest.raises(CribError, match="the deal at line 3 gives ranks without suits"):
        record.resume()
    assert record.starts == []
    assert salvage([*record.lines, "\0"], len(record.lines) + 1) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TOP + "!1 play 8H", "gives a suit, but line 4 gives ranks alone; give every suit in a deal, or none"),
        ("game classic;" + SUITED_DEAL + "!1 toss A A", "gives no suit, but line 4 does"),
        ("game classic;deal 1;!hand 1 5H 6 7 8 9 10", "some of these cards have a suit and some have none"),
        ("game classic;seed 7;deal 2;!1 toss 6 Q", "the game's seed deals suits"),
        ("game grid;deal 1;!cut 5", "'5' is not a card"),
        ("game classic;deal 1;cut 5;hand 1 555234;!hand 2 567892", "5 appears more than 4 times"),
        ("game classic;deal 1;!hand 1 5 6 7", "6 cards, not 3"),
        ("game classic;deal 1;!cut 5 6", "the cut is one card, not '5 6'"),
        (TOP + "!cut 7", "states 'cut' twice"),
        (TOP + "!1 play 5", "does not hold 5$"),
        (TOP + "!1 play Q", "does not hold Q$"),
        (TOP + "!1 play X", "could be a 10, J, Q or K"),
        (TOP + "!1 play 2 4", "expected 'play CARD', not 'play 2 4'"),
        (TOP + "!2 toss 2 4 6", "not 'toss 2 4 6'"),
        (TOP + "!1 play 2 ?", "stands only for"),
        (TOP + "!1 go", "it can play 2$"),
        (TOP + OTHER_HAND + plays("18 28") + "!1 play 8", "does not hold 8$"),
        (TOP + OTHER_HAND + "1 play 8;!2 play 7", "does not hold 7$"),
        (TOP + OTHER_HAND + PLAY + "!deal 2", "if a flush or nobs ended the game"),
    ],
)
def test_an_error_names_its_cause_and_no_made_up_suit(text, cause):
    with pytest.raises(RecordError, match=cause) as caught:
        typed(text.replace("!", ""))
    assert caught.value.line == text[: text.index("!")].count(";") + 2
    message = str(caught.value).partition("cards are written like")[0]
    assert not SUITED_CARD.search(message)
