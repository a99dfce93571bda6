"""A thread that writes files, so that the window never waits for a disk."""

from collections.abc import Callable, Hashable
from threading import Condition, Thread
from typing import NamedTuple

RETRY = 2.0  # seconds


class _Job(NamedTuple):
    what: str
    write: Callable[[], None]


class Writer:
    """Holds the latest job under each key until it has been done, and tries those that fail again and again.

    `tell` is called after each try, with any news for the player: a fault is told once, and so is its end.
    """

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._jobs: dict[Hashable, _Job] = {}
        self._faults: dict[Hashable, str] = {}
        self._change = Condition()
        self._asked = self._answered = 0  # calls for a round of the jobs
        self._closed = False

    def submit(self, key: Hashable, what: str, write: Callable[[], None]) -> None:
        with self._change:
            self._jobs[key] = _Job(what, write)
        self._ask()

    def holds(self, key: Hashable) -> bool:
        return key in self._jobs

    def fault(self, key: Hashable) -> str:
        """Why the last try failed, if it did."""
        return self._faults.get(key, "")

    def finish(self, patience: float | None = None) -> None:
        """Wait until each job has had one more try."""
        if self._jobs:
            asked = self._ask()
            with self._change:
                self._change.wait_for(lambda: self._answered >= asked or self._closed, patience)

    def close(self, patience: float) -> list[str]:
        """Gives a line about each job that is left undone."""
        self.finish(patience)
        with self._change:
            self._closed = True
            self._change.notify_all()
            causes = {key: self.fault(key) or "the disk does not answer" for key in self._jobs}
            return [f"{self._jobs[key].what} could not be saved: {cause}." for key, cause in causes.items()]

    def _ask(self) -> int:
        with self._change:
            if not self._asked:
                Thread(target=self._run, name="writer", daemon=True).start()
            self._asked += 1
            self._change.notify_all()
            return self._asked

    def _run(self) -> None:
        while True:
            with self._change:
                self._change.notify_all()
                self._change.wait_for(
                    lambda: self._asked > self._answered or self._closed, RETRY if self._jobs else None
                )
                if self._closed:
                    return
                asked = self._asked
            self._round()
            self._answered = asked

    def _round(self) -> None:
        with self._change:
            keys = list(self._jobs)
        for key in keys:
            self._tell(self._try(key, self._jobs[key]))

    def _try(self, key: Hashable, job: _Job) -> str:
        told = self.fault(key)
        try:
            job.write()
        except Exception as error:  # even one of our own: the player must know that the file was not written
            self._faults[key] = cause = (isinstance(error, OSError) and error.strerror) or repr(error)
            return "" if told else f"{job.what} could not be saved: {cause}. Play goes on, and it will be tried again."
        with self._change:
            if self._jobs[key] is job:
                del self._jobs[key]
            self._faults.pop(key, None)
        return f"{job.what} could be saved at last." if told else ""
