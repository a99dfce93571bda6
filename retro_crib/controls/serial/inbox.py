"""Carries messages from a serial adapter's thread to the window's."""

from collections import deque
from math import inf
from threading import Lock

from retro_crib.controls.reports import Message, Report, Status

LIMIT = 256  # So many changes of a switch may wait. No hand comes near it.
BATCH = 8  # Only so many are taken at once, so that a faulty device leaves the window time for the keyboard.
# Neither autofire nor a bouncing contact makes so many changes in so short a time.
WILD_CHANGES = 64
WILD_SECONDS = 0.5


class Inbox:
    """Merges moves that come in a row. Each message keeps its time, so that a busy window makes no short press long."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._waiting: deque[tuple[Message, float]] = deque()
        self._switches: Report | None = Report()  # what the last message held, if it was a report
        self._last_only_moved = False
        self._change_times: deque[float] = deque(maxlen=WILD_CHANGES)
        self._is_wild = False

    @property
    def oldest_time(self) -> float:
        """The time at which the oldest waiting message arrived, or infinity."""
        with self._lock:
            if not self._waiting:
                return inf
            _, arrived_at = self._waiting[0]
            return arrived_at

    def put(self, message: Message, now: float) -> None:
        with self._lock:
            if isinstance(message, Report):
                self._put_report(message, now)
            else:
                self._waiting.append((message, now))
                self._switches = None
                self._last_only_moved = False

    def take(self) -> list[tuple[Message, float]]:
        """Return the oldest few messages, each with the time at which it arrived."""
        with self._lock:
            count = min(len(self._waiting), BATCH)
            return [self._waiting.popleft() for _ in range(count)]

    def _put_report(self, report: Report, now: float) -> None:
        switches = report.without_motion()
        only_moved = switches == self._switches
        self._switches = switches
        if not only_moved:
            self._change_times.append(now)
        if len(self._change_times) == WILD_CHANGES and now - self._change_times[0] < WILD_SECONDS:
            self._drop_reports(now)
            return
        self._is_wild = False
        both_only_moved = only_moved and self._last_only_moved
        is_full = len(self._waiting) >= LIMIT
        last = self._waiting[-1][0] if self._waiting else None
        if isinstance(last, Report) and (both_only_moved or is_full):
            self._waiting.pop()
            report = report._replace(dx=last.dx + report.dx, dy=last.dy + report.dy)
            only_moved = both_only_moved
        self._waiting.append((report, now))
        self._last_only_moved = only_moved

    def _drop_reports(self, now: float) -> None:
        """Throw away a backlog that no hand could have made, or it would be acted out after the device is at rest."""
        if not self._is_wild:
            self._is_wild = True
            self._waiting = deque(entry for entry in self._waiting if not isinstance(entry[0], Report))
            self._waiting.append((Status.WILD, now))
