import json
from statistics import fmean

import pytest

from retro_crib.app.cli import main
from retro_crib.players import choose
from retro_crib.rules.cards import DECK, parse_cards, without
from retro_crib.rules.counting import count_hand, total
from retro_crib.rules.views import ClassicView

SIX = "5H 4H 6H JS KH 2C"


@pytest.fixture
def advise(capsys):
    return lambda words: (main(["advise", *words.split()]), *capsys.readouterr())


@pytest.fixture
def options(advise):
    return lambda words: json.loads(advise(f"{words} --json")[1])["options"]


@pytest.mark.parametrize(("seat", "sign"), [("--dealer", 1), ("--pone", -1)])
def test_all_tosses_are_ranked_by_the_sum_of_their_parts(options, seat, sign):
    ranked = options(f"{SIX} {seat}")
    assert len({frozenset(option["toss"]) for option in ranked}) == 15
    assert ranked == sorted(ranked, key=lambda option: -option["value"])
    for option in ranked:
        assert option["value"] == pytest.approx(option["hand"] + sign * option["crib"] + option["play"], abs=1e-5)
        assert sign * option["play"] > 0  # the dealer has the better of the play


def test_hand_means_are_exact(options):
    six = parse_cards(SIX)
    for option in options(f"{SIX} --pone"):
        kept = without(six, parse_cards(" ".join(option["toss"])))
        assert option["hand"] == pytest.approx(fmean(total(count_hand(kept, cut)) for cut in without(DECK, six)))


def test_crib_values_are_near_schells(options):
    """His figures are from hands in which the toss is made, so each is tried beside cards that go together."""
    published = {
        "5C 5D 7H 8S 8D 9C": (8.79, 9.37),
        "2C 3D 7H 8S 8D 9C": (7.00, 7.33),
        "7C 8D 5H JS QD KC": (6.53, 7.63),
        "AC AD 7H 8S 8D 9C": (5.38, 6.02),
        "10C KD 7H 8S 8D 9C": (2.84, 3.88),
    }
    gaps = [
        abs(option["crib"] - figure)
        for six, figures in published.items()
        for seat, figure in zip(("--dealer", "--pone"), figures, strict=True)
        for option in options(f"{six} {seat}")
        if option["toss"] == six.split()[:2]
    ]
    assert len(gaps) == 10 and fmean(gaps) < 0.3


@pytest.mark.parametrize(("mine", "theirs", "target"), [(119, 115, 121), (29, 25, 31), (359, 355, 361)])
def test_with_a_score_the_order_is_experts(options, mine, theirs, target):
    six = "KC KD QH QS AC 3D"
    ranked = options(f"{six} --dealer --score {mine} {theirs} --target {target}")
    view = ClassicView(dealer=True, hand=parse_cards(six), scores=(mine, theirs), target=target)
    assert ranked[0]["toss"] == list(map(str, choose(view, 4).cards)) != options(f"{six} --dealer")[0]["toss"]
    assert ranked == sorted(ranked, key=lambda option: -option["win"])


def test_the_table_shows_each_part(advise):
    status, out, _ = advise("5h,4♥ 6h 9s kh 2c --pone")
    title, heads, best, *rest = out.splitlines()
    assert (status, title, len(rest)) == (0, "Their crib: value = hand - crib + play.", 14)
    assert heads.split() == ["toss", "keep", "hand", "crib", "play", "value"]
    assert best.split()[:7] == ["9S", "2C", "5H", "4H", "6H", "KH", "13.96"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (SIX, "--dealer --pone is required"),
        (f"{SIX} --dealer --pone", "not allowed with"),
        ("5H 4H --pone", "six cards dealt, but got 2"),
        ("5H 4H 6H 9S KH 5H --pone", "5H appears twice"),
        ("5H 4H 6H 9S KH 1X --pone", "'1X' is not a card"),
        (f"{SIX} --pone --score 121 0", "from 0 to 120"),
        (f"{SIX} --pone --target 400", "from 31 to 361"),
    ],
)
def test_a_mistake_gets_one_line(advise, words, cause):
    status, out, err = advise(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
