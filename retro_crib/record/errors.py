"""Errors that name a line of a record."""

import re

from retro_crib.record.lines import split
from retro_crib.rules.errors import CribError, Illegal, Unreadable


class RecordError(CribError):
    """A fault on one line of a record. `line` is its number, counted from 1, and `typed` is its text."""

    def __init__(self, line: int, cause: CribError, typed: str = "") -> None:
        kind = "not legal" if isinstance(cause, Illegal) else "cannot be read"
        message = f"line {line}: {kind}: {cause}"
        if isinstance(cause, Unreadable) and _has_unintended_comment(typed):
            message += "; # starts a comment"
        super().__init__(message)
        self.line = line


def _has_unintended_comment(typed: str) -> bool:
    """Return whether a line has something like "#2", whose writer probably did not mean a comment."""
    keyword, _ = split(typed)
    return keyword != "name" and re.search(r"#\w", typed) is not None
