"""A session with no window, for a player whose screen is at the end of a line."""

import signal
from threading import Event

from retro_crib.app.window.session import Session

_LONGEST_SLEEP = 1.0  # seconds; Windows sleeps through Ctrl+C


def run(session: Session) -> int:
    woken, status = Event(), 0

    def end(number: int, _frame: object) -> None:
        nonlocal status
        status, session.host.closing = 128 + number, True

    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, end)
    session.wake = woken.set
    try:
        while not session.host.closing:
            woken.clear()
            wait = session.update()
            woken.wait(_LONGEST_SLEEP if wait is None else min(wait, _LONGEST_SLEEP))
    finally:
        session.close()
    return status
