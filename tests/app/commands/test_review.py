import json
from pathlib import Path
from statistics import fmean

import pytest

from retro_crib.app.cli import main

SAMPLES = Path(__file__).parents[2] / "samples"
HANDS = "hand 1 AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC;hand 2 AD 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD"


@pytest.fixture
def review(capsys, tmp_path):
    def run(record, *flags):
        path = SAMPLES / f"{record}.crib"
        if " " in record:
            path = tmp_path / "typed.crib"
            path.write_text("retro-crib 1\n" + record.replace(";", "\n"))
        status = main(["review", str(path), *flags])
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in flags else (status, out, err)

    return run


@pytest.mark.parametrize("name", sorted(path.stem for path in SAMPLES.glob("*.crib")))
def test_the_figures_agree_with_the_moves(review, name):
    report = review(name, "--json")
    assert report["luck"][0] == -report["luck"][1]
    assert report["skill"][0] == -report["skill"][1]
    for seat in (0, 1):
        losses = [move["loss"] for move in report["moves"] if move["seat"] == seat + 1]
        assert report["loss"][seat] == pytest.approx(fmean(losses or [0]), abs=0.001)
        assert (report["rating"][seat] is None) == (not losses)
    for move in report["moves"]:
        assert 0 <= move["win"] <= 1
        assert bool(move["grade"]) == bool(move["reason"])
        assert move["loss"] == 0 or move["move"] != move["best"]


def test_luck_and_skill_make_the_result(review):
    report = review("grid-finished", "--json")
    assert report["luck"][0] + report["skill"][0] == pytest.approx(31 - 45, abs=0.011)
    assert len(report["moves"]) == 23  # the last cell is no choice


def test_every_game_of_a_match_is_reviewed(review):
    assert {move["game"] for move in review("classic-finished", "--json")["moves"]} == {1, 2}


def test_the_text_lists_the_errors_or_every_move(review):
    record = "game classic;deal 2;hand 1 5H 5C 5D JS KH 2C;hand 2 7C 8D 8S 7H 3D QC;1 toss 5H 5C;2 toss 3D QC"
    status, out, _ = review(record)
    assert status == 0
    assert "seat 1 toss 5H 5C" in out
    assert "blunder" in out
    assert "best was toss KH 2C" in out
    assert "seat 2 toss" not in out
    assert "Seat 2: rated 100 (expert), mean loss 0.00 in 1 move;" in out
    assert "seat 2 toss 3D QC" in review(record, "--all")[1]


@pytest.mark.parametrize(
    "record",
    [
        "game grid",
        "game classic;deal 2;hand 1 5H 5C 5D JS KH 2C;1 toss 5H 5C",
        "game grid;deal 2;cut KS;" + HANDS.split(";")[0] + ";1 place AC 1 1",
        f"game grid;cube post;deal 2;cut KS;{HANDS};1 place AC 1 1",
    ],
)
def test_cards_that_a_record_leaves_out_change_nothing(review, record):
    assert review(record, "--json") == review(record, "--json")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("missing", "No such file"),
        ("game grid;deal 9", "line 3"),
        (f"game grid;cube pre;deal 2;cut KS;{HANDS};1 place AC 1 1", "no 'die' line"),
        (f"game grid;target 100;crib on;deal 2;{HANDS.split(';')[0]} KC AS;1 toss AC", "no 'cut' line, and its moves"),
    ],
)
def test_a_record_that_cannot_be_judged_gets_one_line(review, record, cause):
    status, out, err = review(record)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


ONE_SIDED = "game classic;name 1 ann;deal 2;hand 1 5H 6D 7C 9S KH QD;cut 8H;1 toss KH QD;"
PLAY = "1 play 7C;2 play 4C;1 play 5H;2 play 10S;2 play 4D;1 play 6D;2 play JS;1 play 9S;"


def test_only_the_seat_whose_cards_are_known_is_graded(review):
    report, whole = review(ONE_SIDED + PLAY, "--json"), review(ONE_SIDED + "2 toss 2C 9D;" + PLAY, "--json")
    assert report["moves"] == [move for move in whole["moves"] if move["seat"] == 1] != whole["moves"]
    assert (report["rating"], report["luck"], report["skill"]) == ([whole["rating"][0], None], [None] * 2, [None] * 2)
    assert (report["unknown"], whole["unknown"]) == ([{"seat": 2, "what": "cards", "game": 1, "deal": 1}], [])
    out = review(ONE_SIDED + PLAY, "--all")[1]
    assert "\nann: rated" in out and "Seat 2: not graded" in out and "seat 1" not in out and "; luck" not in out


def test_a_known_deal_after_an_unknown_one_has_both_seats_and_its_own_luck(review):
    second = "deal 1;hand 1 5H 5C 5D JS KH 2C;hand 2 7C 8D 8S 7H 3D QC;cut AS;1 toss 5H 5C;2 toss 3D QC"
    report, alone = review(ONE_SIDED + PLAY + second, "--json"), review("game classic;start 10 3;" + second, "--json")
    assert [move | {"deal": 1} for move in report["moves"] if move["deal"] == 2] == alone["moves"]
    assert (report["luck"], report["skill"]) == (alone["luck"], alone["skill"])


def test_a_loss_that_stands_for_a_chance_is_marked_and_names_what_decides(review):
    record = "game classic;start 112 115;deal 1;hand 1 KH 9S 8D 6C 2H 3C;hand 2 KC KD 2S 9D 7H QC;cut 4H"
    record += ";1 toss 2H 3C;2 toss 7H QC;2 play KC;1 play KH"
    assert "* doubtful: risks three of a kind, and the game; best was play 6C\n* The chances" in review(record)[1]
    assert review(record, "--json")["moves"][-1]["converted"]
