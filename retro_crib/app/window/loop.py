"""pyglet's event loop, made to sleep until there is something to do, on each system."""

import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

import pyglet

from retro_crib.controls import pyglet_private

TICK = 1 / 60  # seconds between updates, where the system does not let the loop sleep


@contextmanager
def _woken_by_signals(wake: Callable[[], None]) -> Iterator[None]:
    """Windows and macOS sleep through a signal, and Python runs its handler only when they have woken."""
    receiver, sender = socket.socketpair()

    def listen() -> None:
        while receiver.recv(1):
            wake()

    sender.setblocking(False)
    before = signal.set_wakeup_fd(sender.fileno())
    listener = Thread(target=listen, name="signals", daemon=True)
    listener.start()
    try:
        yield
    finally:
        signal.set_wakeup_fd(before)
        sender.close()
        listener.join()
        receiver.close()


class Loop:
    """Calls `update` after each event or `wake`, and when the seconds that `update` returned have passed."""

    def __init__(self, update: Callable[[], float | None]) -> None:
        self._update = update
        self._woken = False
        self._system = pyglet.app.platform_event_loop
        self._loop: Any = pyglet.app.event_loop
        self._run_clock = self._loop.idle

    def wake(self) -> None:
        """Any thread may call this. On Linux each wake is a byte in a pipe, and a full pipe would block for good."""
        if not self._woken:
            self._woken = True
            self._system.notify()

    def run(self, ask_to_close: Callable[[], object]) -> None:
        """Run until `exit` is called."""
        if sys.platform == "darwin":
            pyglet_private.ask_before_terminating(ask_to_close)
        self._loop.idle = self._idle
        self._loop.enter_blocking = self._on_drag
        with _woken_by_signals(self._system.notify):
            # pyglet's loop for Apple's M1 cannot sleep. With no interval it would spin.
            self._loop.run(None if type(self._loop) is pyglet.app.base.EventLoop else TICK)

    def exit(self) -> None:
        self._loop.exit()

    def _idle(self) -> float | None:
        self._woken = False
        waits = [self._run_clock(), self._update()]
        return min((wait for wait in waits if wait is not None), default=None)

    def _on_drag(self) -> None:
        """While its window is dragged, Windows delivers timers and no wakes."""
        self._idle()
        self._system.set_timer(self._idle, TICK)
