"""Text on its way to the terminal."""

import ctypes
import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

_ERROR_ICON = 0x10
_FORBIDDEN_ON_WINDOWS = set('*?"<>|')


def prepare_streams() -> None:
    """Give a stream that is closed, or that has no console behind it, somewhere to go. Files and pipes get UTF-8."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # In this order, each takes the descriptor that is missing.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115 - it stays open
    # Windows would use its old code page, which has no suits.
    needs_utf_8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if needs_utf_8 else None, errors="replace")


def is_closed_pipe(error: Exception) -> bool:
    """Return whether our reader has gone, as `head` does. Windows reports an invalid argument, and names no file."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def discard_output(stream: TextIO) -> None:
    """Send a broken stream's output nowhere, so that Python does not fail to flush it on leaving."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def show_without_console(error: Exception) -> None:
    """Show an error in a box where Windows gives no console. A double click that failed would otherwise do nothing."""
    if sys.platform == "win32" and sys.__stderr__ is None:
        ctypes.windll.user32.MessageBoxW(None, f"The game cannot start: {error}", "Retro Crib", _ERROR_ICON)


def printable(text: str) -> str:
    """Spell out each control character, so that a file or a device cannot command the terminal."""
    return "".join(char if char.isprintable() or char == "\xa0" else ascii(char)[1:-1] for char in text)


def print_error(line: str) -> None:
    """Print one line on standard error, with nothing before it. It is dropped if the stream is closed or broken."""
    if sys.stderr is None:
        return
    try:
        sys.stderr.write(printable(line) + "\n")
        sys.stderr.flush()
    except (OSError, ValueError):
        discard_output(sys.stderr)


def complain(error: Exception | str) -> None:
    """Print one plain line on standard error, after the program's name."""
    print_error(f"retro-crib: {_in_words(error)}")


def _in_words(error: Exception | str) -> str:
    if not (isinstance(error, OSError) and error.strerror):
        return str(error)
    if not error.filename:
        return error.strerror
    if error.errno == errno.EINVAL and _FORBIDDEN_ON_WINDOWS & set(str(error.filename)):
        return f"{error.filename}: No such file, and none can have that name"
    return f"{error.filename}: {error.strerror}"
