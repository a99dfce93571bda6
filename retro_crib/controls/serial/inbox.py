"""Messages on their way from a serial adapter's thread to the window's."""

from collections import deque
from math import inf
from threading import Lock

from retro_crib.controls.reports import Message, Report

LIMIT = 256  # changes of a switch that may wait; no hand comes near it
BATCH = 8  # taken at once, so that a device gone wild leaves the window time for the keyboard


class Inbox:
    """Moves in a row become one. Each message keeps its time, so that a busy window makes no short press long."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._waiting: deque[tuple[Message, float]] = deque()
        self._held: Report | None = Report()
        self._ends_in_move = False

    @property
    def next_time(self) -> float:
        """When the oldest of the waiting messages came."""
        with self._lock:
            return self._waiting[0][1] if self._waiting else inf

    def put(self, message: Message, now: float) -> None:
        held = Report(message.direction, message.buttons) if isinstance(message, Report) else None
        is_move = held is not None and held == self._held
        with self._lock:
            last = self._waiting[-1][0] if self._waiting else None
            merges = (is_move and self._ends_in_move) or len(self._waiting) >= LIMIT
            if merges and isinstance(last, Report) and isinstance(message, Report):
                message = message._replace(dx=last.dx + message.dx, dy=last.dy + message.dy)
                self._waiting.pop()
                is_move = is_move and self._ends_in_move
            self._waiting.append((message, now))
            self._held, self._ends_in_move = held, is_move

    def take(self) -> list[tuple[Message, float]]:
        with self._lock:
            return [self._waiting.popleft() for _ in range(min(len(self._waiting), BATCH))]
