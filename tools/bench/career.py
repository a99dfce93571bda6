"""How soon the player's record opens, and how soon its worker stops. It needs no display.

python -m tools.bench.career [--matches 2000]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from retro_crib.app.application import Application
from retro_crib.app.storage.career_index import FILE_NAME
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.controls.actions import Command, Key
from retro_crib.rules.settings import Settings
from tools.verify.matches import match_of


class Seconds(NamedTuple):
    to_first_page: float
    to_goal: float
    to_stop: float


def fill(folders: Folders, matches: int) -> None:
    """Write matches of one to three games, by random moves. Half are of each kind."""
    folders.matches.mkdir()
    for seed in range(matches):
        settings = replace(Settings.of(("grid", "classic")[seed % 2]), level=1 + seed // 2 % 4)
        (folders.matches / f"{seed:06}.crib").write_text(match_of(settings, seed, 1 + seed % 3).text())


def visit(folders: Folders, until: Callable[[Application], object], rest: float = 0) -> Seconds:
    """Open the record in a new run of the game, wait for `until`, and close it `rest` seconds later."""
    application = Application(folders, Remembered(), Remembered())

    def turn_until(there: Callable[[Application], object]) -> None:
        while True:
            due = application.update()
            application.stage.page()
            if there(application):
                return
            time.sleep(min(due or 0.005, 0.005))

    jobs: list[Future[Any]] = []
    work = application.platform.work

    def watched_work(job: Callable[[], Any]) -> "Future[Any]":
        jobs.append(work(job))
        return jobs[-1]

    application.platform.work = watched_work
    start = time.monotonic()
    application.stage.act(Key("r"))
    application.stage.page()
    drawn = time.monotonic()
    turn_until(until)
    there = time.monotonic()
    turn_until(lambda _: time.monotonic() > there + rest)
    closing = time.monotonic()
    ours = list(jobs)
    application.stage.act(Command.CANCEL)
    wait(ours)
    stopped = time.monotonic()
    application.close()
    return Seconds(drawn - start, there - start, stopped - closing)


def read(application: Application) -> bool:
    findings = application.stage.top.summary.findings
    return bool(findings.games) and not findings.unread


def measure(folders: Folders) -> None:
    def tell(title: str, seconds: float) -> None:
        print(f"{title:<60}{1000 * seconds:9.1f} ms", flush=True)

    def figures(application: Application) -> object:
        return application.stage.top.summary.findings.games

    cold = []
    for _ in range(5):
        cold.append(visit(folders, figures, 1))
        (folders.cache / FILE_NAME).unlink()
    tell("No index: the first page, median of 5", median(run.to_first_page for run in cold))
    tell("  the first figures", median(run.to_goal for run in cold))
    tell("  stopping while it reads, worst of 5", max(run.to_stop for run in cold))
    tell("  all matches read", visit(folders, read).to_goal)
    warm = [visit(folders, read, 1) for _ in range(5)]
    tell("With the index: the first page, median of 5", median(run.to_first_page for run in warm))
    tell("  all figures but the rating", median(run.to_goal for run in warm))
    tell("  stopping while it rates, worst of 5", max(run.to_stop for run in warm))
    print(f"The index takes {(folders.cache / FILE_NAME).stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    count = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as home:
        fill(Folders.under(Path(home)), count)
        measure(Folders.under(Path(home)))
