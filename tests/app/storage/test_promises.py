"""Whatever the screen has called kept must come back: two copies of the game, each with its real store and writer.

PROMISES_RUNS sets how many sequences are tried.
"""

import errno
import os
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from retro_crib.app.application import Application
from retro_crib.app.storage import files, settings_file, writer
from retro_crib.app.storage.folders import Folders
from retro_crib.controls.actions import Command
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.menus.files import SaveAs, load, save
from retro_crib.scenes.ui.platform import at_once
from tools.verify.rig import Rig

COPIES = st.sampled_from([0, 0, 1])


class Copy(Rig):
    """One run of the game, but for its window."""

    def __init__(self, home):
        self.time, self.folders = 0.0, Folders.under(home)
        stored, _ = settings_file.load(self.folders.settings)
        self.application = Application(self.folders, stored, stored)
        self.platform, self.stage, self.context = (
            self.application.platform,
            self.application.stage,
            self.application.context,
        )
        self.library = self.application.library
        self.store = self.application.store
        self.platform.fast, self.platform.work, self.platform.now = True, at_once, lambda: self.time
        self.last = None  # the record that was last on its table
        self.update()

    def update(self):
        self.time += 1
        self.application.update()
        self.stage.notices.clear()
        self.stage.touch()
        if self.seated:
            self.last = list(self.record.lines)

    @property
    def seated(self):
        return self.scene is GridTable

    @property
    def behind(self):
        """Whether it has anything left to write."""
        return bool(self.application._writer._jobs)

    def settle(self):
        self.application._writer.finish()
        self.update()


def begins(lines, start):
    return lines[: len(start)] == start


def lines_of(path):
    return path.read_text().splitlines()


class Promises(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch, self.patch = TemporaryDirectory(), pytest.MonkeyPatch()
        self.home, self.stick = Path(self.scratch.name, "home"), Path(self.scratch.name, "stick")
        self.stick.mkdir()
        self.full, self.clock, self.numbers = False, 1_800_000_000, count()
        self.answering = Event()
        self.answering.set()
        self.promised = []  # records that must be on the disk, whole or played on
        self.latest = None  # the seed of the match that a new run must continue, where that is certain
        self.switches = {}  # what the settings file must come to hold
        self.patch.setattr(os, "fsync", lambda handle: None)
        self.patch.setattr(writer, "RETRY", None)  # the rules say when, so that a failure can be replayed
        self.patch.setattr(files, "_replace", self.disk)
        self.copies = [Copy(self.home), Copy(self.home)]

    def disk(self, scratch, path):
        if self.home.resolve() in path.parents:
            self.answering.wait()
            if self.full:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self.clock += 1
        os.utime(scratch, (self.clock, self.clock))
        scratch.replace(path)

    def played(self, copy):
        """Two copies that both hold a match back cannot know which was played later."""
        copy.settle()
        seed = next(line for line in copy.last if line.startswith("seed"))
        other = self.copies[copy is self.copies[0]]
        self.latest = None if self.full and other.behind else seed
        self.player = copy
        if not self.full:
            self.promised.append(copy.last)

    @initialize()
    def first_match(self):
        self.begin(0)

    @rule(which=COPIES)
    def begin(self, which):
        self.played(self.copies[which].begin("grid", seed=f"s{next(self.numbers)}", target=500))

    @rule(which=COPIES, choices=st.lists(st.integers(0, 2), min_size=1, max_size=3), stalls=st.booleans())
    def move(self, which, choices, stalls):
        if not (copy := self.copies[which]).seated:
            return
        if stalls:
            self.answering.clear()
        for choice in choices:
            if copy.deal.turn is None:
                copy.table.next_deal()
            else:
                copy.table.attempt((moves := copy.deal.moves())[choice % len(moves)])
            copy.update()
        if stalls:
            copy.keys("q")
            assert "is kept" not in copy.words
            copy.keys("y", "c")
            assert copy.record.lines == copy.last
            self.answering.set()
        self.played(copy)
        assert ("Not saved" in copy.text) == self.full

    @rule(which=COPIES)
    def quit(self, which):
        if (copy := self.copies[which]).seated:
            copy.keys("q")
            if "is kept" in copy.words or "in a file" in copy.words:
                self.promised.append(copy.last)
            else:
                assert copy.behind and "NOT saved" in copy.words
            copy.keys("y")

    @rule(which=COPIES)
    def resume(self, which):
        self.quit(which)
        copy = self.copies[which]
        copy.stage.top.returned()
        copy.update()
        copy.keys("c")
        if copy.last:
            assert begins(copy.record.lines, copy.last)
        elif self.latest and not self.player.behind:
            assert self.latest in copy.record.lines
        self.played(copy)

    @rule(which=COPIES, index=st.integers(0, 5))
    def open(self, which, index):
        copy = self.copies[which]
        paths = [*copy.store.earlier(), *sorted(self.stick.glob("*.crib"))]
        load(copy.context, paths[-index % len(paths)])
        copy.update()
        assert copy.seated, copy.text
        self.played(copy)

    @rule(which=COPIES, elsewhere=st.booleans())
    def save(self, which, elsewhere):
        if (copy := self.copies[which]).seated:
            path = (self.stick if elsewhere else self.home) / f"{next(self.numbers)}.crib"
            save(copy.context, copy.library.current.opened, path)
            copy.application.update()
            if self.full and not elsewhere:
                assert "Save failed" in copy.text
                copy.act(Command.CANCEL)
            else:
                assert f"Saved as {path.name}." in copy.stage.notices.texts and lines_of(path) == copy.last
                self.promised.append(copy.last)
            copy.settle()

    @rule(which=COPIES, answer=st.sampled_from(["close", "elsewhere", "leave"]))
    def close(self, which, answer):
        copy = self.copies[which]
        at_risk = [list(match.record.lines) for match in copy.store.at_risk()]
        copy.application.ask_to_close()
        copy.update()
        assert copy.platform.closing or (copy.behind and "could not be saved" in copy.words)
        if not copy.platform.closing and answer != "elsewhere":
            copy.control(answer).press()
        else:
            while not copy.platform.closing:
                copy.control("elsewhere").press()
                assert isinstance(naming := copy.stage.top, SaveAs)
                copy.update()
                naming.folder, naming.name = self.stick, str(next(self.numbers))
                naming.finish()
                copy.update()
                copy.settle()
            self.promised += [*at_risk, *([copy.last] if copy.last else [])]
        if copy.platform.closing:
            copy.application.close()
            if self.full:
                self.latest, self.switches = None, {}
            self.copies[which] = Copy(self.home)
        self.copies[which].update()

    @rule(which=COPIES)
    def change_a_setting(self, which):
        copy, name = self.copies[which], ("scanlines", "four_colours")[which]
        self.switches[name] = not getattr(copy.platform.preferences, name)
        copy.stage.prefer(**{name: self.switches[name]})
        copy.update()
        copy.settle()

    @rule(seconds=st.sampled_from([-86_400, 86_400]))
    def clock_jumps(self, seconds):
        self.clock += seconds

    @rule()
    def disk_fills(self):
        self.full = True

    @rule()
    def disk_recovers(self):
        self.full = False

    @rule(which=COPIES)
    def retry(self, which):
        (copy := self.copies[which]).settle()
        if not self.full:
            assert "Not saved" not in copy.text
            self.promised += [copy.last] if copy.last else []

    @invariant()
    def all_that_was_promised_is_on_the_disk(self):
        found = [lines_of(path) for path in Path(self.scratch.name).rglob("*.crib")]
        for record in self.promised:
            assert any(begins(lines, record) for lines in found)

    @invariant()
    def a_new_run_would_find_the_last_match_and_every_setting(self):
        fresh = Copy(self.home)
        if not any(copy.behind for copy in self.copies):
            assert replace(fresh.platform.preferences, **self.switches) == fresh.platform.preferences
        if self.latest and not self.player.behind:
            assert self.latest in fresh.store.resume().record.lines

    def teardown(self):
        self.answering.set()
        for copy in self.copies:
            copy.application.close()
        self.patch.undo()
        self.scratch.cleanup()


STORIES = {
    "a late retry in another copy": lambda it: (
        it.disk_fills(),
        it.move(0, [0], False),
        it.disk_recovers(),
        it.begin(1),
        it.retry(0),
    ),
    "both copies play on in one match": lambda it: (it.resume(1), it.move(1, [1], False), it.move(0, [2], False)),
    "quit and continue on a full disk": lambda it: (
        it.disk_fills(),
        it.move(0, [0], False),
        it.resume(0),
        it.move(0, [1], False),
        it.disk_recovers(),
        it.retry(0),
    ),
    "saved elsewhere on closing": lambda it: (
        it.disk_fills(),
        it.move(0, [0], False),
        it.begin(0),
        it.close(0, "elsewhere"),
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_sequences_that_chance_seldom_finds(story):
    machine = Promises()
    try:
        machine.first_match()
        STORIES[story](machine)
        machine.all_that_was_promised_is_on_the_disk()
        machine.a_new_run_would_find_the_last_match_and_every_setting()
    finally:
        machine.teardown()


TestPromises = Promises.TestCase
TestPromises.settings = settings(
    max_examples=int(os.environ.get("PROMISES_RUNS", 50)),
    stateful_step_count=30,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
