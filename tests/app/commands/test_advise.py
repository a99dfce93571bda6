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
    ranked = options(f"{six} --dealer --score {mine} {theirs} --target {target} --lurch 0 0")
    view = ClassicView(dealer=True, hand=parse_cards(six), scores=(mine, theirs), target=target, lurch=(0, 0))
    assert ranked[0]["toss"] == list(map(str, choose(view, 4).cards)) != options(f"{six} --dealer")[0]["toss"]
    assert ranked == sorted(ranked, key=lambda option: -option["games"])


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
        (f"{SIX} --score 119-113", "or a star on the dealer's score"),
        (f"{SIX} --score 119*-113 --pone", "says that you deal, but --pone"),
        (f"{SIX} --score 119-113* --dealer", "says that they deal, but --dealer"),
        (f"{SIX} --score 119*-113*", "one star at most"),
        (f"{SIX} --pone --lurch 91* 61", "lurch"),
        (f"{SIX} --dealer --pone", "not allowed with"),
        ("5H 4H --pone", "six cards dealt, but got 2"),
        ("5H 4H 6H 9S KH 5H --pone", "5H appears twice"),
        ("5H 4H 6H 9S KH 1X --pone", "'1X' is not a card"),
        (f"{SIX} --pone --score 121 0", "from 0 to 120"),
        (f"{SIX} --pone --score 119", "takes two numbers"),
        (f"{SIX} --pone --lurch 130 61", "lurch"),
        ("A 5 6 9 9 KH --pone", "give every suit, or none"),
        ("no-such.crib", "no-such.crib"),
        (f"{SIX} --pone --target 400", "from 31 to 361"),
    ],
)
def test_a_mistake_gets_one_line(advise, words, cause):
    status, out, err = advise(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_score_counts_lurches_at_the_usual_marks_unless_told_otherwise(options, advise):
    words = "5H 5S 6D 7C 8H KD --pone --score 80 115"
    best = options(words)[0]
    assert options(f"{words} --lurch 91 61")[0] == best
    assert best["toss"] == ["8H", "KD"] and best["win"] < 0.001 and 0.1 < best["lurched"] < 0.6
    assert best["games"] == pytest.approx(-1 - best["lurched"], abs=0.01)
    assert options(f"{words} --lurch 0 0")[0]["lurched"] == 0
    assert advise(words)[1].splitlines()[1].split()[-3:] == ["wins", "lurched", "games"]
    assert options("5H 5S 6D 7C 8H KD --pone --score 20 55 --target 61")[0]["lurched"] == best["lurched"]


def test_a_score_is_read_in_one_word_or_two_before_or_after_the_cards(options):
    forms = (f"{SIX} --score 60 50", f"{SIX} --score 60-50", f"--score 60 50 {SIX}", f"--scores 60-50 {SIX}")
    first, *others = (options(f"{form} --pone") for form in forms)
    assert others == [first] * 3


def test_ranks_alone_have_no_flush_and_nobs_at_its_mean(options):
    ranked = options("5-4-6-J-K-2 --pone")
    assert ranked == options("546JK2 --pone")
    kept = next(option for option in ranked if option["toss"] == ["K", "2"])
    suited = (options(f"5C 4D 6H J{suit} KS 2S --pone") for suit in "CDHS")
    hands = [option["hand"] for ranking in suited for option in ranking if option["toss"] == ["KS", "2S"]]
    assert kept["hand"] == pytest.approx(fmean(hands), abs=1e-5)
    assert (
        len({(each["hand"], each["crib"]) for each in options("J J J J 5 5 --dealer") if each["toss"] == ["J", "5"]})
        == 1
    )


LEAD = "game classic;start 89 120;deal 1;hand 1 7H 2C 10S 4H KD 9C;hand 2 8H 7C 8D 10H AS KS;cut QS"
TOSSED = f"{LEAD};1 toss KD 9C;2 toss AS KS"


@pytest.fixture
def record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(text):
        (tmp_path / "game.crib").write_text("\n".join(["retro-crib 1", *text.split(";"), ""]))
        return "game.crib"

    return written


def test_a_record_is_advised_on_for_whoever_is_to_move(advise, record):
    file = record(f"{TOSSED};2 play 8H")
    found = json.loads(advise(f"{file} --json")[1])
    assert (found["game"], found["seat"], len(found["options"])) == ("classic", 1, 4)
    assert (found["options"][0]["move"], found["options"][0]["lurched"]) == ("play 7H", 0)
    assert "pegs 2 to reach 91" in advise(file)[1].splitlines()[2]
    assert "leave those flags out" in advise(f"{file} --pone")[2]


def test_a_record_of_the_grid_game_is_advised_on(options, record):
    ranked = options(record("game grid;seed advice;deal 1"))
    assert len(ranked) == 24 and ranked[0]["loss"] == 0 and ranked[0]["move"].startswith("place")


def test_the_seat_whose_cards_are_known_is_advised_on_its_toss(advise, record):
    assert "seat 1 to move" in advise(record("game classic;deal 1;hand 1 7H 2C 10S 4H KD 9C"))[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("game classic", "no cards have been dealt"),
        ("game classic;deal 1", "does not give all its cards"),
        (
            "game classic;deal 1;hand 1 7H 2C 10S 4H KD 9C;cut QS;1 toss KD 9C;2 play 8H;1 play 2C",
            "seat 2 is to move, and",
        ),
        (TOSSED.replace(";cut QS", ""), "no 'cut' line"),
        (f"{TOSSED};2 play 8H;1 play 7H;2 play 7C", "the game is over"),
    ],
)
def test_a_record_with_no_move_to_advise_on_is_told_why(advise, record, text, cause):
    status, out, err = advise(record(text))
    assert (status, out) == (2, "") and cause in err


@pytest.mark.parametrize(
    ("score", "seat"),
    [
        ("60*-50", "--dealer"),
        ("60* 50", "--dealer"),
        ("*60-50", "--dealer"),
        ("60-50*", "--pone"),
        ("60 *50", "--pone"),
    ],
)
def test_a_star_marks_the_dealers_score(options, score, seat):
    expected = options(f"{SIX} --score 60 50 {seat}")
    assert options(f"--score {score} {SIX}") == options(f"{SIX} --score {score} {seat}") == expected


RANKS_ALONE = "game classic;deal 1;hand 1 3-6-7-8-8-Q"


def test_a_record_of_ranks_alone_gets_each_move_once_and_no_suit(advise, options, record):
    file = record(f"{RANKS_ALONE};1 toss 3-Q;cut 5;2 play 8")
    assert sorted(option["move"] for option in options(file)) == ["play 6", "play 7", "play 8"]
    lines = advise(file)[1].splitlines()
    assert {line[:7] for line in lines[2:-1]} == {"play 6 ", "play 7 ", "play 8 "}
    assert lines[-1].startswith("Without suits")


def test_a_toss_in_a_record_of_ranks_alone_is_judged_as_those_six_ranks_are(options, record):
    from_record = {option["move"]: option["win"] for option in options(record(RANKS_ALONE))}
    from_cards = {" ".join(["toss", *each["toss"]]): each["win"] for each in options("3-6-7-8-8-Q --score 0*-0")}
    assert from_record == from_cards


def test_a_club_values_a_skunk_at_half_a_game_more(advise, options):
    position = "5H 5S 6D 7C 8H KD --pone --score 80-115"
    for match, skunk in (("open", 1), ("club", 0.5)):
        best = options(f"{position} --match {match}")[0]
        assert best["games"] == pytest.approx(2 * best["win"] - 1 - skunk * best["lurched"], abs=1e-4)
    assert "A skunk is worth 1.5 wins." in advise(f"{position} --match club")[1]
    for words in ("--match club --target 61 --score 0 0", "--match league"):
        code, _, error = advise(f"{SIX} --pone {words}")
        assert code and "club" in error
