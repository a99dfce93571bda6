"""Keeps a serial port open. Both a controller's adapter and the cable to a second screen rely on it."""

import logging
from collections.abc import Callable
from contextlib import closing
from threading import Event, Thread
from typing import Any, Generic, Protocol, TypeVar

from retro_crib.controls.reports import Problem, Status, label
from retro_crib.controls.serial.port import FAILURES, MISSING, explain

logger = logging.getLogger(__name__)

LONGEST_HANDOVER = 2  # the seconds to wait for an earlier keeper to close its port


class Closable(Protocol):
    def close(self) -> None: ...


PortT = TypeVar("PortT", bound=Closable)


class PortKeeper(Generic[PortT]):
    """Runs a thread that opens one port, and opens it again after each loss, until the keeper is closed.

    `use` works with the open port, on that thread. It raises one of FAILURES if the port is lost, and returns if it
    has finished with it. `post` hears of each opening, each loss, and each new reason why the port will not open.
    `pause` is the number of seconds between tries.
    """

    def __init__(
        self,
        path: str,
        open_port: Callable[[], PortT],
        use: Callable[[PortT], None],
        pause: float,
        post: Callable[[Status | Problem], None] = lambda message: None,
    ) -> None:
        self._name = label(path, 200)
        self._open_port = open_port
        self._use = use
        self._pause = pause
        self._post = post
        self._closing = Event()
        self._thread: Thread | None = None
        self._was_opened = False
        self._known_problems: set[Problem] = set()

    @property
    def is_closed(self) -> bool:
        return self._closing.is_set()

    def start(self, port: PortT | None = None, after: "PortKeeper[Any] | None" = None) -> None:
        """Start the thread, with `port` if that is open already. `after` is a keeper that may still hold the port."""
        self._thread = Thread(target=self._run, args=[port, after], name="serial port", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stop trying. This returns at once, and an open port is closed as soon as `use` returns."""
        self._closing.set()

    def _run(self, port: PortT | None, after: "PortKeeper[Any] | None") -> None:
        if after and after._thread:
            after._thread.join(LONGEST_HANDOVER)
        if port:
            self._serve(port)
            self._closing.wait(self._pause)
        while not self.is_closed:
            port = self._try_to_open()
            if port:
                self._serve(port)
            self._closing.wait(self._pause)

    def _try_to_open(self) -> PortT | None:
        try:
            return self._open_port()
        except FAILURES as error:
            problem = explain(error)
            if problem not in self._known_problems:
                self._known_problems.add(problem)
                logger.warning("Serial port %s will not open: %s", self._name, error)
                self._post(problem)
            return None

    def _serve(self, port: PortT) -> None:
        logger.info("%s serial port %s", "Reopened" if self._was_opened else "Opened", self._name)
        self._was_opened = True
        self._known_problems = set()
        self._post(Status.OPEN)
        try:
            with closing(port):
                self._use(port)
        except FAILURES as error:
            logger.info("Lost serial port %s: %s", self._name, error)
            self._post(Status.GONE)
            self._known_problems = {MISSING}  # It goes without saying that an unplugged port is missing.
