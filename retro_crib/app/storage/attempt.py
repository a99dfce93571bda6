"""Trying a job on a disk that may never answer."""

from collections.abc import Callable
from threading import Thread


class Attempt:
    """A job that starts at once, on a thread that the program does not wait for when it ends."""

    def __init__(self, job: Callable[[], object]) -> None:
        self._job = job
        self._succeeded = False
        self._thread = Thread(target=self._run, name="disk attempt", daemon=True)
        try:
            self._thread.start()
        except RuntimeError:  # No thread can start while Python is shutting down.
            self._run()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def succeeds_within(self, seconds: float) -> bool:
        """Wait for the job, and return whether it ended in time and without an OSError."""
        if self.running:
            self._thread.join(seconds)
        return self._succeeded

    def _run(self) -> None:
        try:
            self._job()
        except OSError:
            return
        self._succeeded = True
