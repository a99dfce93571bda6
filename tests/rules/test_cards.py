import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_crib.rules.cards import DECK, Card, parse_cards, parse_written, spell
from retro_crib.rules.errors import Illegal, Unreadable
from retro_crib.rules.moves import Move, parse_scores, parse_starred_scores


def test_every_card_reads_back():
    assert len(set(DECK)) == 52
    assert parse_cards(spell(DECK)) == parse_cards(spell(DECK).lower()) == DECK
    assert all(DECK)
    assert [(card.rank, card.suit) for card in pickle.loads(pickle.dumps(DECK))] == [(c.rank, c.suit) for c in DECK]


@pytest.mark.parametrize(
    "text",
    [
        "as 2c th jd",
        "AS,2C,10H,JD",
        " AS , 2C,\t10H  JD, ",
        "A♠ 2♣ 10♥ J♦",
        "a♤ 2♧ t♡ j♢",
        "A♠\ufe0f 2♣\ufe0f 10❤\ufe0f J♦\ufe0e",
        "AS\xa02C\u202f10H\u3000JD",
        "\ufeffAS 2C\u200b \u200e10H JD",
        "ＡＳ，２Ｃ １０Ｈ ＪＤ",
        "AS 2C 10H + JD",
        "AS-2C-10H-JD",
        "AS – 2C — 10H − JD",
        "As2c10hJd",
        "As2cThJd",
        "AS;2C;10H;JD.",
        "AS/2C|10H_JD",
        "[AS,2C,10H,JD]",
        "['AS', '2C', \"10H\", “JD”]",
        "(As 2c Th) {Jd}",
        "SA C2 H10 DJ",
        "SAC2H10DJ",
        "♠A ♣2 ♥10 ♦J",
        "♠ A ♣ 2 ♥ 10 ♦ J",
        "A ♠ 2 ♣ 10 ♥ J ♦",
        "A♠2♣10♥J♦",
        "ace of spades, Two of Clubs, 10 of hearts and J of diamonds",
        "ace_of_spades deuce clubs ten heart knave of ♦",
        "spade ace, club 2, heart ten, diamond jack",
        "🂡🃒 🂺 🃋",
        "AS C2 10 of hearts 🃋",
    ],
)
def test_cards_as_people_type_them(text):
    assert spell(parse_cards(text)) == "AS 2C 10H JD"
    assert parse_written(text) == (parse_cards(text), True)


def test_each_of_unicodes_cards_is_the_card_that_its_name_says():
    signs = {sign: unicodedata.name(sign, "") for sign in map(chr, range(0x1F0A0, 0x1F100))}
    named = {sign: name for sign, name in signs.items() if " OF " in name and "KNIGHT" not in name}
    assert sorted(map(Card.parse, named)) == list(DECK)
    for sign, name in signs.items():
        if sign in named:
            assert Card.parse(sign) == Card.parse(name.removeprefix("PLAYING CARD "))
        else:
            with pytest.raises(Unreadable):
                Card.parse(sign)


@pytest.mark.parametrize("text", ["A-5-10-9-9-K", "A51099K", "a5t99k", "A 5 10 9 9 K", "ace, five, ten, 9, 9 and king"])
def test_ranks_alone(text):
    hand = parse_written(text)
    assert (hand.suited, hand.names(hand.cards)) == (False, ["A", "5", "10", "9", "9", "K"])
    with pytest.raises(Unreadable, match="'A' is not a card: it has no suit"):
        parse_cards(text)


@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=12, unique=True))
def test_stand_in_suits_make_different_cards_and_no_flush(cards):
    stand_ins = parse_written("".join(str(card)[:-1] for card in cards)).cards
    assert [card.rank for card in stand_ins] == [card.rank for card in cards]
    assert len(set(stand_ins)) == len(cards)
    assert all(sum(card.suit == suit for card in stand_ins) < 4 for suit in range(4))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5 5 5 JS 5S", "give every suit, or none"),
        ("5 6 of hearts", "give every suit, or none"),
        ("5-5-X-X", "could be a 10, J, Q or K"),
        ("55555", "5 appears 5 times"),
        ("1 2 3", "'1' is not a card"),
        ("11 12 13", "'11' is not a card"),
        ("♠AK ♥56", "'♠AK' is not a card"),
        ("♠ A K ♥ ♦ 5", "each suit needs one rank"),
        ("5H of 6D", "each suit needs one rank"),
        ("5 hearts spades", "each suit needs one rank"),
    ],
)
def test_what_is_ambiguous_names_its_cause(text, cause):
    with pytest.raises((Unreadable, Illegal), match=cause):
        parse_written(text)


@pytest.mark.parametrize("text", ["119-118", "119 118", "119 - 118", "119–118", "119:118", "119/118", "119, 118"])
def test_scores(text):
    assert parse_scores(text, 120, "--score") == (119, 118)


@pytest.mark.parametrize("text", ["", "119", "119118", "1-2-3", "-1 0", "5 -1", "5--1", "121-0", "a-b"])
def test_what_is_not_two_scores(text):
    with pytest.raises(Unreadable, match="^--score "):
        parse_scores(text, 120, "--score")


@pytest.mark.parametrize(
    ("text", "dealer"),
    [
        *[(text, 0) for text in ("119*-113", "119* 113", "*119-113", "119* - 113", "119*–113", "119＊ to 113")],
        *[(text, 1) for text in ("119-113*", "119 113*", "119-*113", "119 *113", "119:113*")],
        ("119-113", None),
    ],
)
def test_a_star_marks_the_dealer(text, dealer):
    assert parse_starred_scores(text, 120, "--score") == ((119, 113), dealer)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("119*-113*", "one star at most"),
        ("119**-113", "one star at most"),
        ("119*113", "its star on one score"),
        ("119 * 113", "its star on one score"),
        ("119*", "two numbers"),
        ("121*-0", "from 0 to 120"),
    ],
)
def test_a_star_that_marks_no_one_side_is_refused(text, cause):
    with pytest.raises(Unreadable, match=f"^--score .*{cause}"):
        parse_starred_scores(text, 120, "--score")


def test_lurch_marks_take_no_star():
    with pytest.raises(Unreadable, match="^lurch must be a number"):
        parse_scores("91*-61", 120, "lurch")


def test_a_card_is_formatted_by_its_name_unless_a_number_is_asked_for():
    card = Card.parse("5H")
    assert f"{card}|{card:>4}|{card:4}|{card:s}|{card:3d}" == "5H|  5H|5H  |5H| 18"


@pytest.mark.parametrize(
    ("text", "move"),
    [("toss 5h6d", "toss 5H 6D"), ("play five of hearts", "play 5H"), ("place 5 of hearts 2 3", "place 5H 2 3")],
)
def test_a_move_takes_cards_in_any_form(text, move):
    assert str(Move.parse(text)) == move


@pytest.mark.parametrize("text", ["1H", "11S", "0D", "5", "H", "5X", "5H6H", "5H5", "TTH", "5\x1bH", "5" * 5000])
def test_what_is_not_a_card(text):
    with pytest.raises(Unreadable, match="is not a card") as caught:
        Card.parse(text)
    assert str(caught.value).isprintable() and len(str(caught.value)) < 120


def test_a_card_named_twice_is_illegal():
    with pytest.raises(Illegal, match="10H appears twice"):
        parse_cards("10H 5C t♥")


@pytest.mark.parametrize(
    "text",
    ["place AC 1 1", "place KS 5 4", "toss AC", "toss 2C 3D", "play AC", "go", "turn", "show", "claim go 0", "peg 12"],
)
def test_every_move_reads_back(text):
    assert str(Move.parse(text)) == str(Move.parse(text.swapcase())) == text


@pytest.mark.parametrize(
    "text",
    ["", "pass", "play", "play 5H 6H", "toss", "toss AC 2C 3C", "go 1", "claim 5", "claim nobs 1", "claim hand -1"]
    + [
        "place AC",
        "place AC 0 1",
        "place AC 1 6",
        "place AC 1 ²",
        "place 1 1 AC",
        "play +",
        "play 5H+6H",
        "peg " + "9" * 5000,
    ],
)
def test_what_is_not_a_move(text):
    with pytest.raises(Unreadable):
        Move.parse(text)
