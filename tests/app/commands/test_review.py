import json
import re
from pathlib import Path

import pytest

from retro_crib.app.cli import main
from retro_crib.rules.settings import Settings
from tests.rules.table import random_record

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
    report = review(name, "--json", "--spoilers")
    assert report["luck"][0] == -report["luck"][1]
    assert report["skill"][0] == -report["skill"][1]
    for seat in (0, 1):
        losses = [move["loss"] for move in report["moves"] if move["seat"] == seat + 1]
        miscounted = sum(each["lost"] + each["given"] for each in report["miscounts"] if each["seat"] == seat + 1)
        assert report["loss"][seat] == pytest.approx((sum(losses) + miscounted) / max(len(losses), 1), abs=0.001)
        assert (report["rating"][seat] is None) == (not losses)
        assert len(report["chances"][seat]) == len(report["moves"])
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
    assert "lets them peg out with a king; best was play 6C\n* This loss is in chances" in review(record)[1]
    assert review(record, "--json")["moves"][-1]["converted"]


SEEDED = "game classic;seed 7;deal 2;1 toss 6S QD;2 toss KC KS;2 turn;1 play 8S"


def test_a_seeded_deal_in_play_is_shown_only_with_spoilers(review):
    out = review(SEEDED, "--all")[1]
    assert out.splitlines()[1:] == ["Game 1, deal 1 is still in play, so it is left out; --spoilers shows its cards."]
    report = review(SEEDED, "--json")
    assert (report["moves"], report["luck"], report["skill"]) == ([], [0, 0], [0, 0])
    assert (report["rating"], report["withheld"]) == ([None, None], {"game": 1, "deal": 1})
    assert "seat 2 toss KC KS" in review(SEEDED, "--spoilers")[1]
    spoiled = review(SEEDED, "--spoilers", "--json")
    assert len(spoiled["moves"]) == 3 and spoiled["withheld"] is None


@pytest.mark.parametrize(
    "settings",
    [
        Settings("classic", 61),
        Settings("classic", 61, pegging="manual", muggins=True),
        Settings("grid", 100, crib=True, cube="post"),
    ],
    ids=["classic", "muggins", "grid"],
)
def test_nothing_that_happens_in_a_deal_in_play_changes_the_review(review, quick_coach, settings):
    """The record stops at several lines of the second deal in turn, as the game would have saved it."""
    lines = random_record(settings.set("seed", "spoil")).lines[1:]
    second, third = [index for index, line in enumerate([*lines, "deal "]) if line.startswith("deal ")][1:3]
    last_move = max(index for index in range(third) if lines[index][:1] in ("1", "2"))
    stops = {*range(second + 1, last_move, 15), last_move - 1, last_move}
    records = [";".join([*lines[:stop], "paused"]) for stop in stops]
    reports = [(review(record, "--all")[1], review(record, "--json")) for record in records]
    assert reports == [reports[0]] * len(stops)
    assert {move["deal"] for move in reports[0][1]["moves"]} == {1}
    finished = review(";".join(lines[: last_move + 1]), "--json")
    assert {move["deal"] for move in finished["moves"]} == {1, 2}


def test_a_miscount_is_listed_where_it_happened(review):
    record = "game classic;pegging manual;muggins on;deal 2;hand 1 5H 5C JS QD 2C 9D;hand 2 KC KD QH 10S 3D 7S;cut 5D"
    record += ";1 toss 2C 9D;2 toss 3D 7S;1 play JS;2 play KC;1 play QD;2 play KD;1 play 5H;2 play QH;1 play 5C"
    record += ";2 play 10S;1 claim hand 3"
    lines = review(record)[1].splitlines()
    assert "  seat 1 claim hand 3  34.00  miscount: 20 due; 17 not pegged, 17 to muggins" in lines
    assert any(line.startswith("Seat 1: rated 0 (newcomer)") for line in lines)
    miscount = {"game": 1, "deal": 1, "seat": 1, "for": "hand", "due": 20, "claimed": 3, "lost": 17, "given": 17}
    assert review(record, "--json")["miscounts"] == [miscount]


TOTALLED = [Settings("classic", 61, pegging="manual", muggins=muggins) for muggins in (True, False)]
TOTALLED += [Settings("classic", 31), Settings("grid", cube="pre")]


@pytest.mark.parametrize("seed", ["a", "b"])
@pytest.mark.parametrize("settings", TOTALLED, ids=["muggins", "manual", "automatic", "grid"])
def test_the_parts_of_every_total_add_up_to_it(review, quick_coach, settings, seed):
    record = random_record(settings.set("seed", seed))
    typed = ";".join(record.lines[1:])
    report = review(typed, "--json")
    text = review(typed, "--all")[1]
    scores = record.match.scores
    for seat in (0, 1):
        margin = scores[seat] - scores[1 - seat]
        moves = [move for move in report["moves"] if move["seat"] == seat + 1]
        miscounts = [each for each in report["miscounts"] if each["seat"] == seat + 1]
        lost = report["lost"][seat]
        assert lost["in_moves"] == pytest.approx(sum(move["loss"] for move in moves), abs=0.0005 * (len(moves) + 1))
        assert lost["not_pegged"] == sum(each["lost"] for each in miscounts)
        assert lost["to_muggins"] == sum(each["given"] for each in miscounts)
        assert lost["total"] == pytest.approx(lost["in_moves"] + lost["not_pegged"] + lost["to_muggins"])
        assert report["loss"][seat] == pytest.approx(lost["total"] / len(moves), abs=0.001)
        assert report["luck"][seat] + report["skill"][seat] == pytest.approx(margin)

        rows = re.findall(rf"^  seat {seat + 1} .* (\d+\.\d\d)\b[ *]?( \w+:.*)?$", text, re.MULTILINE)
        mistakes = [
            remark for _, remark in rows if re.match(r" (mistake|blunder):| miscount:.*(pegged|muggins)", remark)
        ]
        pattern = rf"Seat {seat + 1}: rated (\d+) .* loss (\S+) in (\d+) moves; luck (\S+), skill (\S+)\.\n(  .*)?"
        marks, mean, count, luck, skill, detail = re.search(pattern, text).groups()
        assert (int(marks), int(count), len(rows)) == (report["rating"][seat], len(moves), len(moves + miscounts))
        assert float(luck) + float(skill) == pytest.approx(margin)
        assert float(mean) == pytest.approx(sum(float(loss) for loss, _ in rows) / len(moves), abs=0.01)
        assert report["mistakes"][seat] == len(mistakes)
        assert bool(detail) == bool(mistakes)
        if detail:
            number, total, *parts = map(float, re.findall(r"\d+(?:\.\d+)?", detail))
            assert number == len(mistakes)
            assert total == pytest.approx(lost["total"], abs=0.006)
            assert total == pytest.approx(sum(parts or [total]))
            assert bool(parts) == bool(lost["not_pegged"] + lost["to_muggins"])
    assert bool(report["miscounts"]) == (settings.game == "classic" and settings.pegging == "manual")


def test_a_record_of_ranks_alone_is_reviewed_with_no_suit_shown(review):
    record = "game classic;deal 1;hand 1 3 6 7 8 8 Q;hand 2 J J 5 5 K 2;cut 5;1 toss 8 8;2 toss J 5;2 play 5;1 play 6"
    out = review(record, "--all")[1]
    report = review(record, "--json")
    assert "seat 1 toss 8 8 " in out and "best was toss 3 Q" in out and "no flush is counted" in out
    assert report["ranks_only"] == [{"game": 1, "deal": 1}] and len(report["moves"]) == 4
    assert not re.search(r"\b(10|[2-9AJQK])[CDHS]\b", out + json.dumps(report))
