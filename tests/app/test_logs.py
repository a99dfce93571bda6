import logging
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from retro_crib.app import cli, logs
from retro_crib.app.commands import score
from retro_crib.app.storage.folders import Folders
from retro_crib.matches.store import OpenMatch
from retro_crib.record.reader import RecordError, read
from retro_crib.rules.cards import parse_cards
from tools.verify.matches import match_of
from tools.verify.rig import Rig, settings_of

log = logging.getLogger("retro_crib.link.test")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
SCORE = ["score", "5H", "4H", "6H", "9S", "KH"]


@pytest.fixture
def path(own_home, monkeypatch):
    monkeypatch.setattr(logs, "_log_file", logs._LogFile())
    monkeypatch.setattr(logs, "PATIENCE", 60)
    return Folders.under(own_home).log


def run(monkeypatch, job, *, verbose=False):
    """Run a command that does nothing but this job."""
    monkeypatch.setattr(score, "run", lambda args: job() or 0)
    return cli.main([*SCORE, "--verbose"] if verbose else SCORE)


def raised(error):
    try:
        raise error
    except Exception as caught:
        return caught


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_command_takes_the_flag(command, capsys):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    assert "--verbose" in capsys.readouterr().out


def test_the_flag_may_come_before_the_command():
    assert cli.with_command(["--verbose", "replay", "a.crib"]) == ["replay", "--verbose", "a.crib"]
    assert cli.with_command(["--verbose"]) == ["play", "--verbose"]


@pytest.mark.parametrize("verbose", [False, True])
def test_the_file_has_the_warnings_and_standard_error_has_the_trace_if_asked(path, monkeypatch, capsys, verbose):
    run(monkeypatch, lambda: log.debug("a packet"), verbose=verbose)
    assert not list(path.parent.iterdir())
    run(monkeypatch, lambda: log.warning("a caller was refused"), verbose=verbose)
    assert path.read_text().endswith("WARNING link.test: a caller was refused\n")
    printed = capsys.readouterr().err
    assert ("a packet" in printed, "refused" in printed) == (verbose, verbose)


def test_a_save_is_traced_and_one_that_fails_is_a_warning(path, tmp_path, monkeypatch, capsys):
    store = Rig(tmp_path, writes=True).store
    match = OpenMatch(match_of(settings_of("grid"), 1))
    (tmp_path / "matches").write_text("in the way")
    run(monkeypatch, lambda: store.keep(match))
    assert "The match could not be saved: FileExistsError" in path.read_text()
    (tmp_path / "matches").unlink()
    run(monkeypatch, lambda: store.keep(match), verbose=True)
    assert store.latest().name in capsys.readouterr().err


def test_no_code_seed_or_card_is_logged(path, monkeypatch, capsys):
    with pytest.raises(RecordError, match="tulip") as bad_record:
        read(["retro-crib 1", "game classic", "seed tulip bulb"])
    chained = raised(KeyError("tulip"))
    chained.__cause__ = bad_record.value

    def careless():
        for secret in ("987654", "987 654", "987-654-321", "f00d" * 6, parse_cards("QH 10D"), "Q♥"):
            log.warning("got %s", secret)
            logs.log_crash(raised(TypeError(secret)))
        log.warning("could not open it: %s", bad_record.value)
        log.warning(bad_record.value)
        log.error("failed", exc_info=chained)
        logs.log_crash(chained)

    run(monkeypatch, careless, verbose=True)
    for text in (path.read_text("utf-8"), capsys.readouterr().err):
        words = " ".join(line for line in text.splitlines() if not line.startswith("  "))
        assert [secret for secret in ("987", "f00d", "QH", "10D", "♥", "tulip") if secret in words] == []
        assert "Caused by RecordError" in text and "test_logs.py, line" in text


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_crash_of_any_command_or_thread_is_logged(path, monkeypatch):
    def crash():
        thread = threading.Thread(target=lambda: [][0])
        thread.start()
        thread.join()
        return 1 / 0

    with pytest.raises(ZeroDivisionError):
        run(monkeypatch, crash)
    assert "IndexError" in path.read_text() and "ZeroDivisionError: division by zero" in path.read_text()


def test_the_log_is_bounded_and_ends_with_the_latest(path, monkeypatch):
    monkeypatch.setattr(logs, "LARGEST", 2000)
    for number in range(100):
        assert logs.log_crash(raised(IndexError(f"number {number}"))) == path
    assert [each.stat().st_size <= 2000 for each in path.parent.iterdir()] == [True, True]
    assert "number 99" in path.read_text()


def test_a_log_that_cannot_be_written_ends_nothing(path, monkeypatch, capsys):
    path.mkdir()
    assert logs.log_crash(KeyError()) is None
    assert run(monkeypatch, lambda: log.warning("%d", "a message that does not fit")) == 0
    assert capsys.readouterr().err == ""


@posix
def test_a_disk_that_does_not_answer_is_waited_for_once(path, monkeypatch):
    os.mkfifo(path)
    monkeypatch.setattr(logs, "PATIENCE", 0.01)
    assert [logs.log_crash(KeyError()) for _ in range(5)] == [None] * 5
    assert path.read_text().count("CRASH") == 1


TRACING = """
import logging
from retro_crib.app import cli
from retro_crib.app.commands import score
score.run = lambda args: logging.getLogger("retro_crib.test").warning("a warning") or 0
exit(cli.main(["score", "--verbose", "-"]))
"""


@posix
def test_a_trace_that_nobody_reads_ends_nothing(path):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-c", TRACING], stderr=writing, cwd=Path(__file__).parents[2])
    os.close(writing)
    assert (done.returncode, "a warning" in path.read_text()) == (0, True)
