"""From a line as it was typed to its words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from retro_crib.record.record import PAUSED, VERSION
from retro_crib.rules.cards import plain
from retro_crib.rules.errors import CribError, Illegal, Unreadable, quoted
from retro_crib.rules.games import GAMES
from retro_crib.rules.moves import Move, parse_number
from retro_crib.rules.settings import LONE_HASH, NAMES, Settings, parse_name

SETTINGS = {name.replace("-", joint): name for name in NAMES for joint in ("-", "_", "")}
CARD_LINES = ("hand", "cut", "die")
SEATS = ("1", "2")
LONGEST_TITLE = 20  # lines

_KEYWORDS = {*SETTINGS, *CARD_LINES, "deal", "name", "helped", PAUSED}
_KEYWORD = re.compile(r"[\s:]*([^\s:]*)[\s:]*(.*)", re.DOTALL)
_NUMBERED = re.compile(r"(?:(player|seat|p) ?)?([0-9]+)(?:[.),:]+ ?| :? ?|$)", re.IGNORECASE)
# How RTF, the zipped formats, Word's old one, PDF and web pages begin.
_DOCUMENTS = ("{\\rtf", "PK\x03\x04", "ÐÏ\x11", "%PDF", "<!DOCTYPE", "<!doctype", "<html", "<?xml")

parse_move = lru_cache(maxsize=8192)(Move.parse)


class RecordError(CribError):
    """A fault on one line of a record, counted from 1."""

    def __init__(self, line: int, cause: CribError, typed: str = "") -> None:
        kind = "not legal" if isinstance(cause, Illegal) else "cannot be read"
        cut_short = isinstance(cause, Unreadable) and re.search(r"#\w", typed) and split(typed)[0] != "name"
        super().__init__(f"line {line}: {kind}: {cause}{'; # starts a comment' if cut_short else ''}")
        self.line = line


class Line(NamedTuple):
    place: int  # an index into the record's lines
    word: str  # a keyword in lower case, or a seat's number
    rest: str  # after 'deal', 'hand' and 'name' it begins with a seat's number


@lru_cache(maxsize=8192)
def split(line: str) -> tuple[str, str]:
    """A line's first word in lower case, and the rest up to any comment."""
    found = _KEYWORD.match(plain(line).partition("#")[0])
    assert found  # the pattern matches any text
    return found[1].lower(), found[2].strip()


def _after_name(text: str, name: str) -> str | None:
    spelled = r"[\s:]+".join(map(re.escape, plain(name).replace(":", " ").split()))
    found = re.match(rf"{spelled}(?:['’]s)?(?:[\s:,]+|$)", text, re.IGNORECASE) if spelled else None
    return text[found.end() :] if found else None


def _seated(text: str, names: tuple[str, str]) -> tuple[str, str] | None:
    """The number of the seat that the text begins with, and the rest. A bare number is never taken for a name."""
    text = " ".join(text.split())
    readings = [
        (seat, rest) for seat, name in zip(SEATS, names, strict=True) if (rest := _after_name(text, name)) is not None
    ]
    if found := _NUMBERED.match(text):
        if not (found[1] and readings):
            return str(parse_number(found[2], 1, 2, "a seat")), text[found.end() :]
        readings.append((found[2], text[found.end() :]))
    longest = {reading for reading in readings if len(reading[1]) == min(len(rest) for _, rest in readings)}
    if len(longest) > 1:
        raise Unreadable(f"{quoted(text)} could be either seat's; write 1 or 2")
    return longest.pop() if longest else None


@lru_cache(maxsize=8192)
def words(typed: str, names: tuple[str, str]) -> tuple[str, str]:
    """A line's `word` and `rest`, however it names a seat."""
    word, rest = split(typed)
    if word in ("deal", "hand", "name"):
        if not (seated := _seated(rest, ("", "") if word == "name" else names)):
            raise Unreadable(f"'{word}' takes a seat, 1 or 2, not {quoted(rest)}")
        seat, rest = seated
        if word == "deal" and rest:
            raise Unreadable(f"'deal' takes a seat and nothing more, not {quoted(rest)}")
        return word, f"{seat} {_name(typed) if word == 'name' else rest}"
    if word and word not in _KEYWORDS:
        return _seated(f"{word} {rest}", names) or (word, rest)
    return word, rest


def _name(typed: str) -> str:
    """What follows the seat's number, letter for letter."""
    name = re.sub(r"^\D*\d*[.),:]?", "", typed).replace("\t", " ")
    return parse_name(LONE_HASH.split(name)[0])


def switch(word: str, rest: str) -> bool:
    """Whether a note such as 'helped' holds."""
    if rest.lower() not in ("", "on", "yes", "off", "no"):
        raise Unreadable(f"'{word}' takes on, off or nothing, not {quoted(rest)}")
    return rest.lower() not in ("off", "no")


def _is_title(word: str, rest: str) -> bool:
    """Whether a line above the version's would mean nothing below it."""
    if word in SETTINGS:
        for game in GAMES:
            try:
                Settings.of(game).set(SETTINGS[word], rest)
            except CribError:
                continue
            return False
    return not ((word, rest) == ("helped", "") or (word in ("deal", "hand", "name") and split(rest)[0] in SEATS))


def header(lines: Sequence[str]) -> tuple[int, Settings]:
    """The index of the line after the version's, and the default settings of the record's game."""
    if lines and lines[0].startswith(_DOCUMENTS):
        raise RecordError(1, Unreadable("this is a word processor's file, or the like; save it as plain text"))
    top = list(
        islice((Line(place, *split(line)) for place, line in enumerate(lines) if split(line)[0]), LONGEST_TITLE + 1)
    )
    if not top:
        raise RecordError(1, Unreadable("the record is empty"))
    versions = sorted((line for line in top if line.word == "retro-crib"), key=lambda line: not line.rest.isdigit())
    place, word, rest = (versions or top)[0]
    try:
        if word != "retro-crib":
            raise Unreadable(f"a record begins with 'retro-crib {VERSION}', not {quoted(word)}")
        if (version := parse_number(rest, 1, 10**9, "the format's version")) > VERSION:
            raise Unreadable(f"format version {version} is newer than this program's {VERSION}; upgrade Retro Crib")
        first = place + 1
        if misplaced := next((line for line in top if line.place < place and not _is_title(*line[1:])), None):
            place = misplaced.place
            raise Unreadable(f"'{misplaced.word}' belongs below 'retro-crib {VERSION}'; if it is a title, put # first")
        for index in range(first, len(lines)):
            word, rest = split(lines[index])
            place = index if word else place
            if word == "game":
                return first, Settings.of(Settings().set("game", rest).game)
            if word == "deal":
                break
        raise Unreadable("'game grid' or 'game classic' is missing from the top")
    except Unreadable as error:
        raise RecordError(place + 1, error, lines[place]) from None
