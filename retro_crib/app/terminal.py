"""Text on its way to the terminal."""

import ctypes
import errno
import io
import os
import sys

ERROR_ICON = 0x10


def prepare_streams() -> None:
    """Give a stream that is closed, or that no console stands behind, somewhere to go. Files and pipes get UTF-8."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # in this order, each takes the descriptor that is missing
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115 - it stays open
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would use its old code page, which has no suits.
            is_legacy = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="replace")


def is_closed_pipe(error: Exception) -> bool:
    """Whether our reader has gone, as `head` does. Windows calls that an invalid argument, of no file."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def show_without_console(error: Exception) -> None:
    """Or a double click that fails on Windows would do nothing at all."""
    if sys.platform == "win32" and sys.__stderr__ is None:
        ctypes.windll.user32.MessageBoxW(None, f"The game cannot start: {error}", "Retro Crib", ERROR_ICON)


def printable(text: str) -> str:
    """The text with each control character spelled out, so that a file or a device cannot command the terminal."""
    return "".join(char if char.isprintable() or char == "\xa0" else ascii(char)[1:-1] for char in text)


def complain(error: Exception | str) -> None:
    """Print one plain line on standard error."""
    if isinstance(error, OSError) and error.strerror:
        forbidden = error.errno == errno.EINVAL and set(str(error.filename)) & set('*?"<>|')  # by Windows
        cause = "No such file, and none can have that name" if forbidden else error.strerror
        error = f"{error.filename}: {cause}" if error.filename else cause
    print(f"retro-crib: {printable(str(error))}", file=sys.stderr)
