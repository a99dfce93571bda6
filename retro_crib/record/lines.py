"""Reading one line of a record, however it was typed."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from retro_crib.record.record import PAUSED
from retro_crib.rules.card_text import plain
from retro_crib.rules.errors import CribError, Unreadable, quoted
from retro_crib.rules.games import GAMES
from retro_crib.rules.moves import Move, parse_number
from retro_crib.rules.settings import LONE_HASH, NAMES, Settings, parse_name

# This maps each spelling of a setting, such as look_ahead or lookahead, to its name.
SETTINGS = {name.replace("-", joint): name for name in NAMES for joint in ("-", "_", "")}
CARD_KEYWORDS = ("hand", "cut", "die")
SEAT_KEYWORDS = ("deal", "hand", "name")  # A seat follows each of these.
SEATS = ("1", "2")

_KEYWORDS = {*SETTINGS, *CARD_KEYWORDS, *SEAT_KEYWORDS, "helped", PAUSED}
# Records were written before these were keywords. One may be headed "Match: best of 3", or have a seat called Guest.
LATER_KEYWORDS = ("match", "coach", "guest")
_FIRST_WORD = re.compile(r"[\s:]*(?P<word>[^\s:]*)[\s:]*(?P<rest>.*)", re.DOTALL)
_NUMBERED_SEAT = re.compile(r"(?:(?P<prefix>player|seat|p) ?)?(?P<number>[0-9]+)(?:[.),:]+ ?| :? ?|$)", re.IGNORECASE)
_UP_TO_NAME = re.compile(r"^\D*\d*[.),:]?")
_NO_NAMES = ("", "")

# A long record repeats its lines, so the functions that read them keep their answers.
parse_move = lru_cache(maxsize=8192)(Move.parse)


class Statement(NamedTuple):
    """A line that says something, which a blank line or a comment does not."""

    line: int  # This is an index into the record's lines.
    word: str  # This is a keyword in lower case, or for a move the seat's number.
    rest: str  # After one of the SEAT_KEYWORDS, this begins with the seat's number and a space.


class _SeatAndRest(NamedTuple):
    seat: str
    rest: str


@lru_cache(maxsize=8192)
def split(line: str) -> tuple[str, str]:
    """Return a line's first word in lower case, and the rest up to any comment."""
    before_comment, _, _ = plain(line).partition("#")
    found = _FIRST_WORD.match(before_comment)
    assert found  # The pattern matches any text.
    return found["word"].lower(), found["rest"].strip()


@lru_cache(maxsize=8192)
def words(typed: str, names: tuple[str, str]) -> tuple[str, str]:
    """Return the `word` and the `rest` of a line's statement, with any seat written as its number."""
    word, rest = split(typed)
    if word in SEAT_KEYWORDS:
        found = _leading_seat(rest, _NO_NAMES if word == "name" else names)
        if found is None:
            raise Unreadable(f"'{word}' takes a seat, 1 or 2, not {quoted(rest)}")
        if word == "deal" and found.rest:
            raise Unreadable(f"'deal' takes a seat and nothing more, not {quoted(found.rest)}")
        value = _name_as_typed(typed) if word == "name" else found.rest
        return word, f"{found.seat} {value}"
    may_be_name = word in LATER_KEYWORDS and not is_valid_setting(word, rest)
    if word and (may_be_name or word not in _KEYWORDS):
        found = _leading_seat(f"{word} {rest}", names)
        if found:
            return found.seat, found.rest
    return word, rest


def is_valid_setting(name: str, text: str) -> bool:
    """Return whether any game has a setting of this name that takes this value."""
    for game in GAMES:
        with suppress(CribError):
            Settings.of(game).set(name, text)
            return True
    return False


def split_seat(rest: str) -> tuple[int, str]:
    """Split what follows one of the SEAT_KEYWORDS into the seat, 0 or 1, and the value."""
    number, _, value = rest.partition(" ")
    return SEATS.index(number), value


def parse_switch(word: str, rest: str) -> bool:
    """Return whether a note such as 'helped' is on."""
    if rest.lower() in ("", "on", "yes"):
        return True
    if rest.lower() in ("off", "no"):
        return False
    raise Unreadable(f"'{word}' takes on, off or nothing, not {quoted(rest)}")


def _leading_seat(text: str, names: tuple[str, str]) -> _SeatAndRest | None:
    """Find the seat that the text begins with, by its number or by its name."""
    text = " ".join(text.split())
    readings = set()
    for seat, name in zip(SEATS, names, strict=True):
        rest = _after_name(text, name)
        if rest is not None:
            readings.add(_SeatAndRest(seat, rest))
    numbered = _NUMBERED_SEAT.match(text)
    if numbered:
        rest = text[numbered.end() :]
        # "Player 2" may also be someone's name, but a bare number is never taken for one.
        if not (numbered["prefix"] and readings):
            number = parse_number(numbered["number"], 1, 2, "a seat")
            return _SeatAndRest(str(number), rest)
        readings.add(_SeatAndRest(numbered["number"], rest))
    if not readings:
        return None
    # The longest name wins, so that "Ann Marie" is not taken for "Ann".
    best, *others = sorted(readings, key=lambda reading: len(reading.rest))
    if others and len(others[0].rest) == len(best.rest):
        raise Unreadable(f"{quoted(text)} could be either seat's; write 1 or 2")
    return best


def _after_name(text: str, name: str) -> str | None:
    """Return what follows the name, or None if the text does not begin with it."""
    name_words = plain(name).replace(":", " ").split()
    if not name_words:
        return None
    name_pattern = r"[\s:]+".join(map(re.escape, name_words))
    found = re.match(rf"{name_pattern}(?:['’]s)?(?:[\s:,]+|$)", text, re.IGNORECASE)
    return text[found.end() :] if found else None


def _name_as_typed(typed: str) -> str:
    """Return the name on a 'name' line letter for letter, since `split` would change or cut some names."""
    after_seat = _UP_TO_NAME.sub("", typed).replace("\t", " ")
    before_comment = LONE_HASH.split(after_seat)[0]
    return parse_name(before_comment)
