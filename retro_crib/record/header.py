"""The top of a record: an optional title, the format's version and the game."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from retro_crib.record.errors import RecordError
from retro_crib.record.lines import LATER_KEYWORDS, SEAT_KEYWORDS, SEATS, SETTINGS, Statement, is_valid_setting, split
from retro_crib.record.record import VERSION
from retro_crib.rules.errors import CribError, Unreadable, quoted
from retro_crib.rules.moves import parse_number
from retro_crib.rules.settings import Settings

MOST_TITLE_LINES = 20

# RTF, the zipped formats, Word's old format, PDF and web pages begin with these.
_DOCUMENT_SIGNATURES = ("{\\rtf", "PK\x03\x04", "ÐÏ\x11", "%PDF", "<!DOCTYPE", "<!doctype", "<html", "<?xml")


class Header(NamedTuple):
    end: int  # This is the index of the line after the version's.
    defaults: Settings  # These are the default settings of the record's game.


def read_header(lines: Sequence[str]) -> Header:
    if lines and lines[0].startswith(_DOCUMENT_SIGNATURES):
        raise RecordError(1, Unreadable("this is a word processor's file, or the like; save it as plain text"))
    top = list(islice(_statements(lines, 0), MOST_TITLE_LINES + 1))
    if not top:
        raise RecordError(1, Unreadable("the record is empty"))
    version = _find_version(top)
    try:
        _check_version(version)
    except Unreadable as error:
        raise _error_at(lines, version, error) from None
    for statement in top[: top.index(version)]:
        if _has_meaning(statement):
            cause = f"'{statement.word}' belongs below 'retro-crib {VERSION}'; if it is a title, put # first"
            raise _error_at(lines, statement, Unreadable(cause))
    return Header(version.line + 1, Settings.of(_find_game(lines, version)))


def _statements(lines: Sequence[str], start: int) -> Iterator[Statement]:
    for index in range(start, len(lines)):
        word, rest = split(lines[index])
        if word:
            yield Statement(index, word, rest)


def _error_at(lines: Sequence[str], statement: Statement, cause: CribError) -> RecordError:
    return RecordError(statement.line + 1, cause, lines[statement.line])


def _find_version(top: list[Statement]) -> Statement:
    """Return the statement that is most like the version's. A title may begin with the program's name too."""
    named = [statement for statement in top if statement.word == "retro-crib"]
    numbered = [statement for statement in named if statement.rest.isdigit()]
    candidates = numbered or named or top
    return candidates[0]


def _check_version(statement: Statement) -> None:
    if statement.word != "retro-crib":
        raise Unreadable(f"a record begins with 'retro-crib {VERSION}', not {quoted(statement.word)}")
    version = parse_number(statement.rest, 1, 10**9, "the format's version")
    if version > VERSION:
        raise Unreadable(f"format version {version} is newer than this program's {VERSION}; upgrade Retro Crib")


def _has_meaning(statement: Statement) -> bool:
    """Return whether a line above the version's would mean something below it, and so cannot pass for a title."""
    _, word, rest = statement
    if word in SETTINGS:
        return word not in LATER_KEYWORDS and is_valid_setting(SETTINGS[word], rest)
    if word in SEAT_KEYWORDS:
        second_word, _ = split(rest)
        return second_word in SEATS
    return word == "helped" and not rest


def _find_game(lines: Sequence[str], version: Statement) -> str:
    """Return the game, which may be named anywhere between the version and the first deal."""
    statement = version
    for statement in _statements(lines, version.line + 1):
        if statement.word == "deal":
            break
        if statement.word == "game":
            try:
                return Settings().set("game", statement.rest).game
            except Unreadable as error:
                raise _error_at(lines, statement, error) from None
    raise _error_at(lines, statement, Unreadable("'game grid' or 'game classic' is missing from the top"))
