"""The game with no window, for a player whose screen is at the end of a line."""

import signal
from threading import Event

from retro_crib.app.application import Application

_LONGEST_SLEEP = 1.0  # seconds; Windows sleeps through Ctrl+C


def run(application: Application) -> int:
    woken, status = Event(), 0

    def end(number: int, _frame: object) -> None:
        nonlocal status
        status, application.platform.closing = 128 + number, True

    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, end)
    application.wake = woken.set
    try:
        while not application.platform.closing:
            woken.clear()
            wait = application.update()
            woken.wait(_LONGEST_SLEEP if wait is None else min(wait, _LONGEST_SLEEP))
    finally:
        application.close()
    return status
