"""One run of the game, but for its window: the devices, the stage, and the threads that think and save."""

import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from threading import Thread
from time import sleep
from typing import Any

from retro_crib import __version__
from retro_crib.app.storage import settings_file as preferences
from retro_crib.app.storage.career_index import DiskCareerIndex
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.app.storage.store import MatchStore
from retro_crib.app.storage.writer import Writer
from retro_crib.app.terminal import complain
from retro_crib.controls.manager import DeviceManager
from retro_crib.scenes.catalogue import CATALOGUE
from retro_crib.scenes.club.club import Club
from retro_crib.scenes.menus.leaving import close_game
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.platform import Platform, changed
from retro_crib.scenes.ui.stage import Stage

LAST_WRITES = 5.0  # seconds that closing waits for a disk that does not answer
LAST_WORDS = 0.1  # and for a goodbye to leave


class Application:
    """Call `update` after each `wake`, which any thread may call, and when the time that it gave has passed."""

    def __init__(self, folders: Folders, stored: Remembered, flagged: Remembered) -> None:
        self.wake: Callable[[], None] = lambda: None
        self._folders, self._stored, self._seen = folders, stored, flagged
        self._written = stored  # only the writer's thread touches it
        self._errands: deque[Callable[[], object]] = deque()
        self._writer = Writer(self._tell)
        self.devices = DeviceManager(flagged.setup, lambda: self.wake())
        self.store = MatchStore(folders, self._writer)
        self.platform = Platform(
            self.devices, flagged.preferences, work=self._work, later=self._later, wake=lambda: self.wake()
        )
        self.stage = Stage(self.platform)
        self.club = Club(
            self.stage, CATALOGUE, self.store, flagged.games, ledger=DiskCareerIndex(folders, self.store.earlier)
        )
        self.stage.push(Title(self.club))

    def _later(self, errand: Callable[[], object]) -> None:
        self._errands.append(errand)
        self.wake()

    def _tell(self, news: str) -> None:
        self._later(lambda: self.stage.notify(news) if news else None)

    def _work(self, job: Callable[[], Any]) -> "Future[Any]":
        """Each job has a thread that nothing waits for, so one that is stuck holds up neither the rest nor closing."""
        future: Future[Any] = Future()

        def run() -> None:
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
            self.wake()

        Thread(target=run, name="worker", daemon=True).start()
        return future

    def ask_to_close(self) -> None:
        """For any thread."""
        self._later(partial(close_game, self.club))

    def update(self) -> float | None:
        """Carry out all that is due, and give the seconds until more will be."""
        while self._errands:
            self._errands.popleft()()
            self.stage.touch()
        if self.platform.closing:  # jobs are being called off, and no scene should hear of that
            return None
        for action in self.devices.poll():
            self.platform.devices.in_hand = self.devices.in_hand  # they differ where the screen is a guest's too
            self.stage.act(action)
        self.stage.tick()
        self.stage.exchange()
        self.devices.typing = self.stage.top.typing
        self._remember()
        due = min((time for time in (self.devices.deadline(), self.stage.deadline()) if time is not None), default=None)
        return None if due is None else max(due - self.platform.now(), 0)

    def for_this_run(self) -> None:
        """What has been changed so far was changed by flags, and is not to be remembered."""
        self._seen = Remembered(self.platform.preferences, self.devices.setup, self.club.usual)

    def _remember(self) -> None:
        """Save what the player has changed. What a flag set for this run alone is not among it."""
        before, now = self._seen, Remembered(self.platform.preferences, self.devices.setup, self.club.usual)
        games = {game: settings for game, settings in now.games.items() if settings != before.games.get(game)}
        window = replace(self._stored.preferences, **changed(before.preferences, now.preferences))
        self._seen, stored = now, Remembered(window, now.setup, {**self._stored.games, **games})
        if stored != self._stored:
            self._stored = stored
            self._writer.submit("settings", "The settings", partial(self._write_settings, stored))

    def _write_settings(self, stored: Remembered) -> None:
        preferences.save(self._folders.settings, stored, self._written)
        self._written = stored

    def rescue(self, error: Exception) -> None:
        """After a fault of our own: log it, say where, and go back to the title."""
        trace = "".join(traceback.format_exception(error))
        report = f"Retro Crib {__version__}, {datetime.now():%Y-%m-%d %H:%M:%S}\n{trace}\n"
        log, where = self._folders.log, f"No log could be written. The fault was {error!r}."
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="replace") as file:
                file.write(report)
            where = f"The log is {log}"
        kept = "is not saved yet" if self.store.at_risk() else "is saved, and Continue brings it back"
        text = f"The game has hit a fault of its own. Your match {kept}.\n\n{where}"
        complain(" ".join(text.split()))
        self.stage.home()
        self.stage.push(Question(self.stage, "Sorry", text))

    def close(self) -> None:
        self.platform.closing, self.wake = True, lambda: None
        self.devices.close()
        for link in self.stage.links.copy():
            link.hang_up()
            sleep(LAST_WORDS)
        self._remember()
        for loss in self._writer.close(LAST_WRITES):
            complain(loss)
