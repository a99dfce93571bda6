"""The log file, and the trace that `--verbose` prints. Neither ever holds a code, a seed or a card.

A module logs through `logging.getLogger(__name__)`. Pass an error as an argument, as in `logger.warning("%s", error)`,
and not as text: its message is then left out if it might quote a record. Whatever still looks like a secret is blanked.
"""

import logging
import os
import re
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from retro_crib import __version__
from retro_crib.app.storage.attempt import Attempt
from retro_crib.app.storage.privacy import PRIVATE_FILE, make_folder, restrict_file
from retro_crib.app.terminal import print_error, printable

LARGEST = 250_000  # Before the log grows past this many bytes, it takes the place of the one before it.
PATIENCE = 1.0  # An entry waits for the disk for this many seconds.
_LONGEST_ENTRY = 20_000
_DEEPEST_TRACEBACK = 40
_MOST_CAUSES = 4

# Python words these itself, from the names of types and attributes. Any other message may quote a value.
_HARMLESS_ERRORS = (AttributeError, ImportError, IndexError, NameError, RecursionError, TypeError, ZeroDivisionError)
_SECRETS = re.compile(
    r"""
      (?P<autosave> \d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6}\.crib )  # An autosave's name is no secret.
    | \b[0-9a-f]{16,}\b                                        # a seed or a key
    | \d(?:[ -]?\d){5,}                                        # a code, however it is grouped
    | (?<!\w) (?:10|[2-9ATJQK]) [CDHS♣♦♥♠] (?!\w)              # a card
    """,
    re.VERBOSE,
)


def _without_secrets(text: str) -> str:
    return printable(_SECRETS.sub(lambda found: found["autosave"] or "***", text[:_LONGEST_ENTRY]))


def _describe(error: BaseException) -> str:
    """Return an error's type, with only as much of its message as can hold no secret."""
    kind = type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        return f"{kind}: {error.strerror}"
    if isinstance(error, _HARMLESS_ERRORS):
        return f"{kind}: {error}"
    return kind


def _traceback(error: BaseException) -> list[str]:
    """Return the lines that say where an error and its causes were raised. They quote no source and no value."""
    lines: list[str] = []
    cause: BaseException | None = error
    for _ in range(_MOST_CAUSES):
        if cause is None:
            break
        lines.append(("Caused by " if lines else "") + _without_secrets(_describe(cause)))
        frames = list(traceback.walk_tb(cause.__traceback__))
        for frame, number in frames[-_DEEPEST_TRACEBACK:]:
            lines.append(printable(f"  {frame.f_code.co_filename}, line {number}, in {frame.f_code.co_name}"))
        cause = cause.__cause__ or cause.__context__
    return lines


def _lines(record: logging.LogRecord) -> list[str]:
    message = _describe(record.msg) if isinstance(record.msg, BaseException) else str(record.msg)
    arguments = record.args
    if isinstance(arguments, tuple):
        arguments = tuple(_describe(each) if isinstance(each, BaseException) else each for each in arguments)
    if arguments:
        with suppress(TypeError, ValueError, KeyError):  # A message that does not fit its arguments must end no game.
            message %= arguments
    source = record.name.removeprefix("retro_crib.")
    lines = [f"{record.levelname} {source}: {_without_secrets(message)}"]
    error = record.exc_info[1] if record.exc_info else None
    if error:
        lines += _traceback(error)
    return lines


class _LogFile:
    """It is opened for each entry, so it does not exist until there is one, and two copies of the game can share it."""

    def __init__(self) -> None:
        self._overdue: Attempt | None = None  # A write that the disk did not answer in time.

    def append(self, lines: list[str], path: Path | None = None) -> Path | None:
        """Add an entry, and return the file's path if it could be written."""
        from retro_crib.app.storage.folders import folders  # Most commands never need it.

        if self._overdue and self._overdue.running:
            return None
        path = path or folders().log
        entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Retro Crib {__version__} " + "\n".join(lines)
        data = entry.encode(errors="replace")[:_LONGEST_ENTRY] + b"\n"
        write = Attempt(partial(self._write, path, data))
        if write.succeeds_within(PATIENCE):
            return path
        self._overdue = write
        return None

    @staticmethod
    def _write(path: Path, data: bytes) -> None:
        make_folder(path.parent)
        restrict_file(path)
        if path.is_file() and path.stat().st_size + len(data) > LARGEST:
            path.replace(path.with_suffix(".old.log"))
        with open(path, "ab", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE)) as file:
            file.write(data)


_log_file = _LogFile()


class _Handler(logging.Handler):
    def __init__(self, verbose: bool) -> None:
        super().__init__()
        self._verbose = verbose

    def handle(self, record: logging.LogRecord) -> bool:
        """Write a record without the usual lock, for which every thread would wait while one is stuck on a stream."""
        lines = _lines(record)
        if self._verbose:
            clock = time.strftime("%H:%M:%S", time.localtime(record.created))
            print_error(f"{clock}.{int(record.msecs):03} {lines[0]}")
            for line in lines[1:]:
                print_error(line)
        if record.levelno >= logging.WARNING:
            _log_file.append(lines)
        return True


def log_crash(error: BaseException, path: Path | None = None) -> Path | None:
    """Add a fault of the game's own to the log, and return the log's path, or None if it could not be written.

    `path` names another file than the usual log.
    """
    return _log_file.append(["CRASH", *_traceback(error)], path)


@contextmanager
def logging_for_a_command(*, verbose: bool) -> Iterator[None]:
    """Send warnings, and the crashes of other threads, to the log file. With `verbose`, print every record too."""
    logger = logging.getLogger("retro_crib")
    handler = _Handler(verbose)
    usual_hook = threading.excepthook

    def on_thread_crash(crash: threading.ExceptHookArgs) -> None:
        if isinstance(crash.exc_value, Exception):
            log_crash(crash.exc_value)
        usual_hook(crash)

    logger.setLevel(logging.DEBUG if verbose else logging.WARNING)
    logger.addHandler(handler)
    logger.propagate = False  # A library's handler would not blank the secrets.
    threading.excepthook = on_thread_crash
    try:
        yield
    finally:
        threading.excepthook = usual_hook
        logger.propagate = True
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)
