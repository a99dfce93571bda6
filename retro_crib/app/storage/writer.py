"""A thread that writes files, so that the window never waits for a disk."""

import logging
from collections.abc import Callable, Hashable
from threading import Condition, Thread
from typing import NamedTuple

RETRY = 2.0  # A job that has failed is tried again after this many seconds.

logger = logging.getLogger(__name__)


class _Job(NamedTuple):
    what: str  # It begins a sentence for the player, as "The match" does.
    write: Callable[[], None]


class Writer:
    """Holds the latest job under each key until it has been done, and keeps trying those that fail.

    `tell` is called after each try, with any news for the player: a fault is told once, and so is its end.
    """

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._jobs: dict[Hashable, _Job] = {}
        self._faults: dict[Hashable, str] = {}
        self._change = Condition()
        # A round tries every job once. These count the requests for a round, and those that a round has answered.
        self._asked = 0
        self._answered = 0
        self._closed = False

    def submit(self, key: Hashable, what: str, write: Callable[[], None]) -> None:
        with self._change:
            self._jobs[key] = _Job(what, write)
        self._ask()

    def holds(self, key: Hashable) -> bool:
        return key in self._jobs

    def fault(self, key: Hashable) -> str:
        """Return why the last try failed, if it did."""
        return self._faults.get(key, "")

    def finish(self, patience: float | None = None) -> None:
        """Wait until each job has had one more try, or for `patience` seconds."""
        if self._jobs:
            request = self._ask()
            with self._change:
                self._change.wait_for(lambda: self._answered >= request or self._closed, patience)

    def close(self, patience: float) -> list[str]:
        """Give each job a last try, and return a line about each that is left undone."""
        self.finish(patience)
        with self._change:
            self._closed = True
            self._change.notify_all()
            return [
                f"{job.what} could not be saved: {self.fault(key) or 'the disk does not answer'}."
                for key, job in self._jobs.items()
            ]

    def _ask(self) -> int:
        """Ask for a round, and return the request's number. The first request starts the thread."""
        with self._change:
            if not self._asked:
                Thread(target=self._run, name="writer", daemon=True).start()
            self._asked += 1
            self._change.notify_all()
            return self._asked

    def _run(self) -> None:
        while True:
            with self._change:
                retry_after = RETRY if self._jobs else None
                self._change.wait_for(lambda: self._asked > self._answered or self._closed, retry_after)
                if self._closed:
                    return
                request = self._asked
            self._round()
            with self._change:
                self._answered = request
                self._change.notify_all()

    def _round(self) -> None:
        with self._change:
            keys = list(self._jobs)
        for key in keys:
            news = self._try(key, self._jobs[key])
            self._tell(news)

    def _try(self, key: Hashable, job: _Job) -> str:
        """Do a job, and return any news for the player."""
        failed_before = key in self._faults
        try:
            job.write()
        except Exception as error:  # Even after a bug, the player must know that the file was not written.
            is_disk_fault = isinstance(error, OSError)
            cause = getattr(error, "strerror", None) or repr(error)
            self._faults[key] = cause
            if failed_before:
                return ""
            logger.warning("%s could not be saved: %s", job.what, error, exc_info=not is_disk_fault)
            return f"{job.what} could not be saved: {cause}. Play goes on, and it will be tried again."
        with self._change:
            if self._jobs[key] is job:
                del self._jobs[key]
            self._faults.pop(key, None)
        return f"{job.what} could be saved at last." if failed_before else ""
