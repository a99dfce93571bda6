"""One run of the game, apart from its window: the devices, the stage, and the threads that think and save."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread
from time import sleep
from typing import Any

from retro_crib.app.logs import log_crash
from retro_crib.app.settings_keeper import SettingsKeeper
from retro_crib.app.storage.career_index import DiskCareerIndex
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.friends import DiskFriends
from retro_crib.app.storage.invitations import DiskInvitations
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.app.storage.store import MatchStore
from retro_crib.app.storage.writer import Writer
from retro_crib.app.terminal import complain, print_error
from retro_crib.controls.manager import DeviceManager
from retro_crib.matches.defaults import Defaults
from retro_crib.matches.library import Library
from retro_crib.matches.session import Services
from retro_crib.scenes.catalogue import CATALOGUE
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.menus.leaving import close_window
from retro_crib.scenes.menus.rescued import offer_rescued
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.platform import Platform
from retro_crib.scenes.ui.stage import Stage

DISK_WAIT = 5.0  # Closing waits this many seconds for a disk that does not answer.
FAREWELL_WAIT = 0.1  # It waits this long for the other screen to be told that the game is closing.


class Application:
    """Call `update` after each `wake`, which any thread may call, and when the time that it returned has passed.

    `stored` is what the settings file holds, and `flagged` is that as the flags of this run have changed it.
    """

    def __init__(self, folders: Folders, stored: Remembered, flagged: Remembered) -> None:
        self.wake: Callable[[], None] = lambda: None
        self.exit_status = 0
        self._faults_in_a_row = 0
        self._folders = folders
        self._calls: deque[Callable[[], object]] = deque()  # What other threads want done on the window's.
        self._writer = Writer(self._tell)
        self._settings = SettingsKeeper(folders.settings, self._writer, stored, flagged)
        self.devices = DeviceManager(flagged.setup, self._wake)
        self.store = MatchStore(folders, self._writer)
        self.platform = Platform(self.devices, flagged.preferences, work=self._work, later=self._later, wake=self._wake)
        self.stage = Stage(self.platform)
        self.library = Library(
            Services(lambda job: self.platform.work(job), self.store, Defaults(flagged.games)),
            DiskCareerIndex(folders, self.store.earlier),
            DiskInvitations(folders.matches, self._writer),
            DiskFriends(folders.matches, self._writer),
        )
        self.context = Context(self.stage, CATALOGUE, self.library)
        self.stage.push(Title(self.context))

    def _wake(self) -> None:
        """The window replaces `wake` after the devices and the platform have been made, so they are given this."""
        self.wake()

    def _later(self, call: Callable[[], object]) -> None:
        self._calls.append(call)
        self.wake()

    def _tell(self, news: str) -> None:
        # Even without news the screen is drawn again, since "Not saved" may have come or gone.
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
        """Any thread may call this."""
        self._later(partial(close_window, self.context))

    def end(self, exit_status: int) -> None:
        """Close without asking. It sets a flag, because an exception in a callback from the system would be lost."""
        self.exit_status = exit_status
        self.platform.closing = True

    def run_once(self, draw: Callable[[], None] = lambda: None) -> float | None:
        """Update and draw. After a fault the game goes back to the title, and after two in a row it ends."""
        try:
            wait = self.update()
            if not self.platform.closing:
                draw()
        except Exception as error:
            self.recover(error)
            self._faults_in_a_row += 1
            if self._faults_in_a_row > 1:
                self.end(1)
            return 0
        self._faults_in_a_row = 0
        return wait

    def update(self) -> float | None:
        """Carry out all that is due, and return the seconds until more will be."""
        while self._calls:
            self._calls.popleft()()
            self.stage.touch()
        if self.platform.closing:
            # Closing cancels jobs, and no scene should be woken by a cancelled one.
            return None
        for action in self.devices.poll():
            # The two differ while this screen is served to the end of a line.
            self.platform.devices.in_hand = self.devices.in_hand
            self.stage.act(action)
        self.stage.tick()
        self.stage.exchange()
        self.devices.typing = self.stage.top.typing
        self._settings.save_changes(self._in_use())
        deadlines = [time for time in (self.devices.deadline(), self.stage.deadline()) if time is not None]
        return max(min(deadlines) - self.platform.now(), 0) if deadlines else None

    def _in_use(self) -> Remembered:
        return Remembered(self.platform.preferences, self.devices.setup, self.library.defaults.by_game)

    def for_this_run(self) -> None:
        """Say that what has been changed so far was changed by flags, and is not to be remembered."""
        self._settings.ignore_changes(self._in_use())

    def offer_rescued_match(self) -> None:
        """Look on the other thread for a match that an earlier run could not autosave, and offer it."""

        def look() -> None:
            if paths := self.store.rescued():
                summary = self.store.describe(paths[0])
                self._later(partial(offer_rescued, self.context, paths[0], summary))

        self._work(look)

    def recover(self, error: Exception) -> None:
        """After a fault of our own, log it, say where, and go back to the title."""
        log = log_crash(error, self._folders.log)
        where = f"The log is {log}" if log else f"No log could be written. The fault was {type(error).__name__}."
        kept = "is not saved yet" if self.store.at_risk() else "is saved, and Continue brings it back"
        text = f"The game has hit a fault of its own. Your match {kept}.\n\n{where}"
        complain(" ".join(text.split()))
        self.stage.home()
        self.stage.push(Question(self.stage, "Sorry", text))

    def close(self) -> None:
        self.platform.closing = True
        self.wake = lambda: None
        self.devices.close()
        for peer in self.stage.peers.copy():
            peer.hang_up()
            sleep(FAREWELL_WAIT)
        self._settings.save_changes(self._in_use())
        for loss in self._writer.close(DISK_WAIT):
            complain(loss)
        for line in self.store.rescue():
            print_error(line)
