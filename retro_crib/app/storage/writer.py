"""A thread that writes files, so that the window never waits for a disk."""

from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

Job = tuple[str, Callable[[], None]]  # what is saved, and how


class Writer:
    """Of the jobs that wait under one key, only the latest is done. A fault is told once, until it has passed."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: dict[Hashable, Job] = {}
        self._failed: dict[Hashable, Job] = {}  # only the writing thread touches it

    def submit(self, key: Hashable, what: str, job: Callable[[], None]) -> None:
        self._waiting[key] = what, job
        self._thread.submit(self._take, key)

    def finish(self) -> None:
        """Wait for all jobs, and give those that have failed one more try."""
        with suppress(RuntimeError):  # Python is shutting down, and will wait for them itself
            self._thread.submit(self._retry).result()

    def _retry(self) -> None:
        for key, job in list(self._failed.items()):
            self._do(key, job)

    def _take(self, key: Hashable) -> None:
        if job := self._waiting.pop(key, None):
            self._do(key, job)

    def _do(self, key: Hashable, job: Job) -> None:
        what, write = job
        try:
            write()
            self._failed.pop(key, None)
        except Exception as error:  # even one of our own: the player must know that the file was not written
            if key not in self._failed:
                cause = error.strerror if isinstance(error, OSError) else repr(error)
                self._tell(f"{what} could not be saved: {cause}. Play goes on, and it will be tried again.")
            self._failed[key] = job
