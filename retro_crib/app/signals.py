"""The signals that ask the game to end. Each must leave it time to save."""

import signal
from collections.abc import Callable

# A closed terminal sends SIGHUP. Windows has none, and sends SIGBREAK for Ctrl+Break.
_ENDING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def on_ending_signal(end: Callable[[int], None]) -> None:
    """Have each of them call `end` with an exit status.

    A second one does the same, and does not kill the game: a shell sends SIGHUP twice, and people press Ctrl+C twice,
    while the last moves are being rescued. Closing gives up on a dead disk by itself.
    Under `nohup`, SIGHUP stays ignored.
    """
    for number in _ENDING:
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _frame: end(128 + number))
