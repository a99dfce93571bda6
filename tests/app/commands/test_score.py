import io
import json
import subprocess
import sys

import pytest

from retro_crib.app.cli import main


@pytest.fixture
def score(capsys, monkeypatch):
    def run(words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(["score", *words.split(" ")]), *capsys.readouterr()

    return run


def totals(out):
    return [json.loads(line)["total"] for line in out.splitlines()]


def test_a_hand_is_counted_aloud(score):
    said = "7H 7S 8C KD 2S: fifteen two, fifteen four, and a pair is six. Total 6.\n"
    assert score("7h,7s 8♣ KD + 2S") == (0, said, "")


def test_ranks_alone_are_counted_without_flush_or_nobs_and_shown_without_suits(score):
    said = "J 2 4 6 K: no points. Total 0. Without suits, flush and nobs were not counted.\n"
    assert score("J-2-4-6-K") == (0, said, "")
    assert totals(score("- --json", b"555J5\nJJJJ2\nJ2468")[1]) == [28, 12, 0]
    assert json.loads(score("2 4 6 Q Q --line --json")[1]) == {
        "total": 2,
        "items": [{"for": "pair", "cards": ["Q", "Q"], "points": 2}],
        "uncounted": ["flush"],
    }
    assert score("--play 4 6 5")[1] == "4 6 5: fifteen two, and a run of three is five. Total 5.\n"


def test_json(score):
    assert json.loads(score("5H 4H 6H 9S KH --line --json")[1]) == {
        "total": 13,
        "items": [
            {"for": "fifteen", "cards": ["5H", "KH"], "points": 2},
            {"for": "fifteen", "cards": ["6H", "9S"], "points": 2},
            {"for": "fifteen", "cards": ["4H", "5H", "6H"], "points": 2},
            {"for": "run", "cards": ["4H", "5H", "6H"], "points": 3},
            {"for": "flush", "cards": ["5H", "4H", "6H", "KH"], "points": 4},
        ],
    }


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("5H 4H 6H 9S KH", 9),
        ("9S 8S 7S 6S 5H", 13),
        ("--crib 9S 8S 7S 6S 5H", 9),
        ("JH 2C 4D 6S 8H", 1),
        ("JH 2C 4D 6S 8H --line", 0),
        ("KC 9D 4S 5C 3H --play", 5),
        ("KC QD 10H --play", 0),
        ("5C --play", 0),
        ("5H-5D-JS-5C-5S", 29),
        ("5(H) 5(D) J(S) 5(C) 5(S)", 29),
        ("[5H,5D,JS,5C] 5S", 29),
    ],
)
def test_each_kind_of_count(score, words, points):
    assert totals(score(f"{words} --json")[1]) == [points]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("5H 4H 6H 9S", "five cards"),
        ("5H 4H 6H 9S KH 2C --line", "five cards"),
        ("5H 4H 6H 9S 5h", "5H appears twice"),
        ("5H 4H 6H 9S 1H", "'1H' is not a card"),
        ("5H 4H 6H 9S \x1b[2J", "is not a card"),
        ("5H 4H 6H 9S \udcff", "is not a card"),
        ("KC KD KH 2S --play", "would be 32"),
        (", --play", "at least one card"),
        ("5H 4H 6H 9S KH --crib --line", "not allowed"),
        ("(5S) 5H 5D JS 5C", "write the starter last"),
        ("5 5 5 JS 5S", "give every suit, or none"),
        ("--json", "required"),
    ],
)
def test_bad_input_gets_one_plain_line(score, words, cause):
    status, out, err = score(words)
    assert (status, out) == (2, "")
    assert cause in err and err.endswith("\n") and err[:-1].isprintable()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_standard_input_however_it_was_saved(score, encoding, end):
    first = "" if encoding == "utf-16" else "# top"  # only its mark can tell what a blank first line is written in
    text = end.join([first, "# two hands", "5♥ 4H 6H 9S KH", "", "5C 5D 5H JS 5S  # the best"])
    status, out, err = score("- --json", text.encode(encoding))
    assert (status, totals(out), err) == (0, [9, 29], "")


def test_a_bad_line_is_named_and_the_rest_are_counted(score):
    status, out, err = score("- --json", b"5H\n5H 4H 6H 9S KH\n")
    assert (status, totals(out)) == (2, [9])
    assert err.startswith("retro-crib: line 1: ")


def test_a_line_without_end_is_refused(score):
    assert score("-", b"5" * 20_000_001) == (2, "", "retro-crib: the input has a line that is longer than 20 MB\n")


def test_each_answer_comes_before_the_next_question():
    command = [sys.executable, "-m", "retro_crib", "score", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for hand, points in (("5H 4H 6H 9S KH", 9), ("5C 5D 5H JS 5S", 29)):
            print(hand, file=process.stdin, flush=True)
            assert totals(process.stdout.readline()) == [points]
    assert process.returncode == 0
