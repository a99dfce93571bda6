"""The game with no window, for a player whose screen is at the end of a line."""

import signal
from threading import Event

from retro_crib.app.application import Application

_LONGEST_SLEEP = 1.0  # Windows sleeps through Ctrl+C, so the loop wakes at least once in so many seconds.


def run(application: Application) -> int:
    """Return the exit status."""
    woken = Event()
    status = 0
    has_just_failed = False

    def end(number: int, _frame: object) -> None:
        nonlocal status
        status = 128 + number
        application.platform.closing = True

    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, end)
    application.wake = woken.set
    try:
        while not application.platform.closing:
            woken.clear()
            try:
                wait = application.update()
            except Exception as error:
                application.recover(error)
                if has_just_failed:
                    return 1
                has_just_failed = True
                continue
            has_just_failed = False
            woken.wait(_LONGEST_SLEEP if wait is None else min(wait, _LONGEST_SLEEP))
    finally:
        application.close()
    return status
