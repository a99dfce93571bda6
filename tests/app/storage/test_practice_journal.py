"""The practice file loses nothing: not to a second copy, a failing disk, damage or a newer release."""

import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies

from retro_crib.app.storage import rescue
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.store import MatchStore
from retro_crib.practice import day_deal, lines
from retro_crib.practice.progress import Progress
from retro_crib.practice.results import Counted, DaysHand, DealBegun
from tools.verify.rig import ImmediateWriter

SAMPLE = Path(__file__).parents[2] / "samples/practice-1.txt"
DAY = date(2027, 1, 1)


@pytest.fixture
def file(tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.setattr(rescue, "places", lambda: [tmp_path / "elsewhere"])
    path = Folders.under(tmp_path).practice
    path.parent.mkdir()
    return path


def start(file, writer=None):
    store = MatchStore(Folders.under(file.parents[1]), writer or ImmediateWriter())
    store.journal.load()
    return store


def rounds(store):
    return [each.right for each in store.journal.progress.rounds]


def fail_to_write(patch):
    def full(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    patch.setattr(os, "fsync", full)


def test_the_sample_opens_and_is_written_back_as_it_was(file):
    file.write_bytes(SAMPLE.read_bytes())
    journal = start(file).journal
    progress = journal.progress
    assert (progress.best_round, progress.weaknesses, progress.mended) == (11, ["fifteen", "nobs"], 1)
    assert (progress.streak(date(2026, 12, 26)), progress.share_of_good_tosses) == (2, 2 / 3)
    deal = progress.deals[date(2026, 12, 25)]
    assert day_deal.replayed(deal.day, deal.cells).scores == deal.scores
    assert day_deal.replayed(deal.day, deal.experts_cells).scores == deal.experts_scores
    assert progress.begun == {date(2026, 12, 26): (0, 6, 24)}
    journal.add(Counted(DAY, 3, 0))
    assert file.read_text().startswith(SAMPLE.read_text()) and not journal.trouble
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.upper().replace(" ", " \t").encode("utf-8-sig"),
        lambda text: f"# mine\n\n{text}{text}".encode(),
    ],
)
def test_it_is_read_as_editors_save_it(file, resave):
    file.write_bytes(resave(SAMPLE.read_text()))
    journal = start(file).journal
    assert not journal.trouble
    assert vars(journal.progress) == vars(Progress(lines.read(SAMPLE.read_text().split("\n")).results.values()))


def test_copies_that_write_at_once_lose_nothing(file):
    def practise(first):
        journal = start(file).journal
        for right in range(first, first + 10):
            journal.add(Counted(DAY, right, 0))

    with ThreadPoolExecutor() as pool:
        list(pool.map(practise, (0, 10, 20)))
    assert sorted(rounds(start(file))) == list(range(30))


def test_two_copies_agree_on_the_answer_that_counts(file):
    first, second = start(file).journal, start(file).journal
    first.add(DaysHand(DAY, False, 2.0, day_deal.replayed(DAY).hands[0][:2]))
    second.add(first.progress.hands[DAY]._replace(loss=0.0))
    assert second.progress.hands[DAY].loss == 2.0


def test_a_deal_under_way_takes_one_line(file):
    journal = start(file).journal
    for length in (1, 2, 3):
        journal.add(DealBegun(DAY, tuple(range(length))))
    assert [line.split()[2:] for line in file.read_text().splitlines()[1:]] == [["begun", "abc"]]


def test_a_full_disk_leaves_the_file_whole_and_is_tried_again(file, monkeypatch):
    news = []
    writer = ImmediateWriter(tell=news.append)
    store = start(file, writer)
    store.journal.add(Counted(DAY, 1, 0))
    before = file.read_bytes()
    with monkeypatch.context() as patch:
        fail_to_write(patch)
        store.journal.add(Counted(DAY, 2, 0))
    assert file.read_bytes() == before and rounds(store) == [1, 2] and store.journal.is_unsaved
    assert "Your practice could not be saved: No space left" in news[-1]
    writer.finish()
    assert rounds(start(file)) == [1, 2] and not store.journal.is_unsaved and store.rescue() == []


def test_what_is_unsaved_at_closing_is_rescued_and_taken_in_once(file, tmp_path, monkeypatch):
    store = start(file)
    with monkeypatch.context() as patch:
        fail_to_write(patch)
        store.journal.add(Counted(DAY, 7, 0))
        assert "counting 7 right" in store.rescue()[-1]
    assert "Your practice is safe in" in store.rescue()[0]
    with monkeypatch.context() as patch:
        fail_to_write(patch)
        still_full = start(file)
    assert rounds(still_full) == [7] and still_full.rescue() == [] and still_full.rescued() == []
    assert rounds(start(file)) == rounds(start(file)) == [7]
    assert not list((tmp_path / "elsewhere").iterdir())


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: b"\0\xff" * 99])
def test_a_damaged_file_is_kept_and_its_backup_fills_the_gap(file, damage):
    journal = start(file).journal
    for right in (1, 2, 3):
        journal.add(Counted(DAY, right, 0))
    file.write_bytes(damaged := damage(file.read_bytes()))
    store = start(file)
    assert "damaged at line" in (trouble := store.journal.trouble) and file.read_bytes() == damaged
    store.journal.add(Counted(DAY, 4, 0))
    (aside,) = file.parent.glob("practice-damaged-*")
    assert aside.read_bytes() == damaged and aside.name in trouble
    assert rounds(again := start(file)) == [1, 2, 4] and not again.journal.trouble


def test_a_damaged_file_stays_if_it_cannot_be_copied(file, monkeypatch):
    file.write_text("nonsense")
    journal = start(file).journal
    journal._aside(b"nonsense").mkdir()
    journal.add(Counted(DAY, 1, 0))
    assert file.read_text() == "nonsense" and journal.is_unsaved


@pytest.mark.parametrize("arrives_late", [False, True])
def test_a_newer_format_is_refused_with_its_cause_and_never_written(file, arrives_late):
    early = start(file)
    file.write_text(newer := "retro-crib practice 2\nsomething new\n")
    journal = (early if arrives_late else start(file)).journal
    journal.add(Counted(DAY, 1, 0))
    assert "format 2" in journal.trouble and journal.is_unsaved and file.read_text() == newer


def test_a_file_that_cannot_be_read_is_not_written(file, monkeypatch):
    file.write_bytes(SAMPLE.read_bytes())

    def denied(path, *limits):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr("retro_crib.app.storage.practice_journal.read_bytes", denied)
    journal = start(file).journal
    journal.add(Counted(DAY, 1, 0))
    assert "Input/output error" in journal.trouble and journal.is_unsaved and file.read_bytes() == SAMPLE.read_bytes()


@settings(max_examples=150)
@given(strategies.integers(0, 500), strategies.integers(0, 5), strategies.text(max_size=4))
def test_whatever_is_read_from_a_spoilt_file_can_be_used_and_written_again(place, length, text):
    sample = SAMPLE.read_text()
    try:
        results, _ = lines.read((sample[:place] + text + sample[place + length :]).split("\n"))
    except lines.NewerFormat:
        return
    progress = Progress(results.values())
    for day, cells in progress.begun.items():
        day_deal.replayed(day, cells)
    assert lines.read(lines.text_of(results).split("\n")) == (results, ())
