"""Titles, seats, names, dates and notes, as people type them."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_crib.app.storage.text import split_lines
from retro_crib.record.reader import RecordError, read
from retro_crib.record.record import Record
from retro_crib.rules.errors import Unreadable
from retro_crib.rules.settings import Settings
from tests.rules.table import typed

NAMED = "game classic;seed 7;name 1 Ann;name 2 Ann Marie;"


@pytest.mark.parametrize(
    "title", ["Thursday club, round 2", "Game 3\n======\n", "Deal of the week", "Retro-Crib night", "1. Ann v Bo"]
)
def test_a_title_is_passed_over_and_kept(title):
    text = f"{title}\nretro-crib 1\ngame classic\nlevel 2\n"
    record = read(split_lines(text))
    assert (record.match.settings, record.text()) == (Settings("classic", 121, level=2), text)


@pytest.mark.parametrize("line", ["level 3", "Muggins: on", "game grid", "helped", "name 1 Ann", "deal 2"])
def test_a_line_of_the_record_is_not_passed_over_as_a_title(line):
    with pytest.raises(RecordError, match="^line 2: .* belongs below 'retro-crib 1'"):
        read(["Club night", line, "retro-crib 1", "game classic"])


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ("Player 1", "PLAYER 2:"),
        ("1.", "2)"),
        ("seat 1,", "Seat2"),
        ("P1:", "p2 :"),
        ("ann", "ANN  MARIE:"),
        ("Ann's", "Ann\tMarie,"),
    ],
)
def test_ways_to_name_a_seat(one, two):
    text = NAMED + "deal {1};hand {0} AC 2C 3C 4C 5C 6C;{0} toss AC 2C;{1} toss KC 7H"
    assert typed(text.format(one, two)).match == typed(text.format(1, 2)).match


def test_a_name_never_takes_over_a_number_or_a_keyword():
    deal = typed("game classic;seed 7;name 1 2;name 2 deal;deal 2;2 toss KC 7H").match.deal
    assert (deal.dealer, len(deal.tossed[1])) == (1, 2)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("name 2 Zoë O’Neil", "Zoë O’Neil"),
        ("NAME: Player 2:  ｂｏ ² ", "ｂｏ ²"),
        ("name\t2\tBo\tLee", "Bo Lee"),
        ("name 2 Bo #1 # the red pegs", "Bo #1"),
        ("name 2 :)", ":)"),
        ("name 2 👩\u200d🚀", "👩\u200d🚀"),
        ("name 2 Bo;name 2", ""),
    ],
)
def test_a_name_is_kept_as_typed(line, name):
    assert typed("game grid;" + line).match.settings.names == ("", name)


@given(st.text(max_size=45) | st.text(" #:12.\n\r\t\u2028\u200b\u202e\xa0a", max_size=6))
def test_any_name_is_refused_or_comes_back_from_one_line(name):
    record = Record.new(Settings(names=("Ann", "Bo")))
    before = list(record.lines)
    try:
        record.change(replace(record.match.settings, names=("Ann", name)))
    except Unreadable as error:
        assert record.lines == before and str(error).isprintable()
        return
    lines = split_lines(record.text())
    assert len(lines) == len(record.lines) <= len(before) + 1
    assert read(lines).match == record.match
    assert record.match.settings.names[1] in name


@pytest.mark.parametrize(
    "text",
    ["2026-12-25", "2026/12/25", "25.12.2026", "12/25/2026", "25-12-2026", "20261225", "25 Dec 2026", "25-DEC-2026"]
    + ["December 25th, 2026", "Friday, 25th of December 2026", "2026 Dec 25", "25. 12. 2026"],
)
def test_a_date_with_one_reading(text):
    assert typed(f"game grid;date {text}").match.settings.date == "2026-12-25"


def test_a_date_whose_readings_agree_or_whose_weekday_decides():
    assert typed("game grid;date 05/05/2026").match.settings.date == "2026-05-05"
    assert typed("game grid;date Sun 01/02/2026").match.settings.date == "2026-02-01"


@pytest.mark.parametrize(
    ("text", "helped"),
    [("deal 1;helped off", False), ("deal 1;Helped: ON", True), ("helped;deal 1", True), ("helped no;deal 1", False)],
)
def test_helped_means_what_it_says(text, helped):
    assert typed("game grid;" + text).match.game.helped == helped


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date 01/02/2026", "could be 2026-01-02 or 2026-02-01"),
        ("date 25/12/26", "a year of four digits"),
        ("date Monday 25 Dec 2026", "wrong day of the week"),
        ("deal 1;helped a little", "'helped' takes on, off or nothing"),
        ("deal 1;paused here", "'paused' takes on, off or nothing"),
        ("deal 1 again", "nothing more, not 'again'"),
        ("deal #2", "; # starts a comment$"),
        ("level #3", "; # starts a comment$"),
        ("deal 1;Player #1 toss AC", "; # starts a comment$"),
        ("name Ann", "'name' takes a seat"),
        ("name 1 " + "x" * 41, "at most 40"),
        ("name 1 \x1b[2J", "printable text"),
        ("name 1 Bo;name 2 bo;deal Bo", "could be either seat's"),
        ("name 1 Player 2;deal Player 2", "could be either seat's"),
        ("deal 1;Ann toss AC", "a seat's number or name"),
    ],
)
def test_what_cannot_be_read_names_its_cause(text, cause):
    with pytest.raises(RecordError, match=f"^line {text.count(';') + 3}: cannot be read: .*{cause}"):
        typed("game classic;" + text)
