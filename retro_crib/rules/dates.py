"""Reading a date as people type it."""

import re
from contextlib import suppress
from datetime import date

from retro_crib.rules.errors import Unreadable, quoted

_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SHORTEST_ABBREVIATION = 3
_EIGHT_DIGITS = re.compile(r"^(\d{4})(\d\d)(\d\d)$")
_SEPARATORS = re.compile(r"[-/.,]|(?<=\d)(?:st|nd|rd|th)\b|\bof\b")


def parse_date(text: str) -> str:
    """Return the date as YYYY-MM-DD. Text that could mean two dates is refused.

    >>> {parse_date(text) for text in ("2026-12-25", "25.12.2026", "12/25/2026", "Friday, Dec 25th 2026")}
    {'2026-12-25'}
    """
    spaced = _EIGHT_DIGITS.sub(r"\1 \2 \3", text.lower())
    parts = _SEPARATORS.sub(" ", spaced).split()
    weekday = _number_of(parts[0], _WEEKDAYS) if parts else None
    dates = _possible_dates(parts[1:] if weekday else parts)
    if not dates:
        raise Unreadable(f"{quoted(text)} is not a date with a year of four digits; write it as YYYY-MM-DD")
    readings = sorted(day.isoformat() for day in dates if weekday in (None, day.isoweekday()))
    if not readings:
        raise Unreadable(f"{quoted(text)} names the wrong day of the week")
    if len(readings) > 1:
        raise Unreadable(f"{quoted(text)} could be {' or '.join(readings)}; write it as YYYY-MM-DD")
    return readings[0]


def _number_of(word: str, names: tuple[str, ...]) -> int | None:
    """Return which of the names a word spells or abbreviates, counted from 1."""
    if len(word) >= _SHORTEST_ABBREVIATION:
        for number, name in enumerate(names, 1):
            if name.startswith(word):
                return number
    return None


def _possible_dates(parts: list[str]) -> set[date]:
    match parts:
        case [year, month, day] if len(year) == 4 and year.isdigit():
            orders = [(year, month, day)]
        case [first, second, year] if len(year) == 4:
            orders = [(year, second, first), (year, first, second)]
        case _:
            orders = []
    dates = set()
    for year, month, day in orders:
        with suppress(ValueError, OverflowError):
            dates.add(date(int(year), _number_of(month, _MONTHS) or int(month), int(day)))
    return dates
