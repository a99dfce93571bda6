"""The game with no window, for a player whose screen is at the end of a line."""

from threading import Event

from retro_crib.app import launch
from retro_crib.app.application import Application

_LONGEST_SLEEP = 1.0  # Windows sleeps through Ctrl+C, so the loop wakes at least once in so many seconds.


def run(application: Application) -> None:
    woken = Event()
    application.wake = woken.set
    launch.finish()
    try:
        while not application.platform.closing:
            woken.clear()
            wait = application.run_once()
            woken.wait(_LONGEST_SLEEP if wait is None else min(wait, _LONGEST_SLEEP))
    finally:
        application.close()
