"""The text of the practice file, which has one result on each line. docs/reference/files.md describes it."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from retro_crib.practice.counting import KINDS
from retro_crib.practice.results import Counted, DaysDeal, DaysHand, DealBegun, Result, Retried, Tossed
from retro_crib.rules.card_text import plain
from retro_crib.rules.cards import parse_cards, spell
from retro_crib.rules.dates import parse_date
from retro_crib.rules.errors import CribError, Unreadable
from retro_crib.rules.grid import PLACED
from retro_crib.rules.moves import SIDE, parse_number
from retro_crib.rules.views import CENTRE

FORMAT = 1
HEADER = f"retro-crib practice {FORMAT}"
ID_BYTES = 4
_HEADER = re.compile(r"retro-crib practice ([0-9]{1,9})")
_LINE = re.compile(rf"(?P<day>.+?) (?P<id>[0-9a-f]{{{2 * ID_BYTES}}}) (?P<result>[a-z]+ .*)")
_LOSS = re.compile(r"[0-9]{1,6}\.[0-9]{2}")
_KEY = re.compile(r"[0-9a-f]{16}")
_CELL_LETTERS = "abcdefghijklmnopqrstuvwxyz"[: SIDE * SIDE]
_MOST = 9999


class NewerFormat(CribError):
    """The file is from a later release, which may have kept things in it that this one would lose."""


class Reading(NamedTuple):
    results: dict[str, Result]  # The keys are their ids, in the file's order.
    bad_lines: tuple[int, ...] = ()  # Their numbers, from 1.


def text_of(results: Mapping[str, Result]) -> str:
    lines = [f"{result.day.isoformat()} {id} {_spelled(result)}" for id, result in results.items()]
    return "\n".join([HEADER, *lines, ""])


def _spelled(result: Result) -> str:
    match result:
        case Counted(_, right, wrong, missed):
            return " ".join([f"counting {right} right {wrong} wrong", *missed])
        case Tossed(_, is_good, loss):
            return f"toss {_verdict(is_good)} loss {loss:.2f}"
        case DaysHand(_, is_good, loss, toss):
            return f"hand {spell(toss)} {_verdict(is_good)} loss {loss:.2f}"
        case DealBegun(_, cells):
            return f"begun {_letters(cells)}"
        case DaysDeal(_, own, cells, experts, experts_cells):
            return f"deal {_playing(own, cells)} expert {_playing(experts, experts_cells)}"
        case Retried(_, mistake, is_right):
            return f"mistake {mistake} {_verdict(is_right)}"


def _verdict(is_right: bool) -> str:
    return "right" if is_right else "wrong"


def _playing(scores: tuple[int, int], cells: Iterable[int]) -> str:
    return f"{scores[0]} {scores[1]} {_letters(cells)}"


def _letters(cells: Iterable[int]) -> str:
    return "".join(_CELL_LETTERS[cell] for cell in cells)


def read(lines: Iterable[str]) -> Reading:
    """Read every line that can be read. A header may come again, so two files can be joined end to end."""
    results: dict[str, Result] = {}
    bad_lines = []
    has_header = False
    for number, typed in enumerate(lines, 1):
        line = " ".join(plain(typed).partition("#")[0].lower().split())
        if header := _HEADER.fullmatch(line):
            if int(header[1]) > FORMAT:
                raise NewerFormat(f"it has format {int(header[1])}, and this Retro Crib knows only format {FORMAT}")
            has_header = True
        elif line:
            try:
                id, result = _parse_line(line)
                if results.setdefault(id, result) != result:
                    raise Unreadable("another result has this id")
            except CribError:
                bad_lines.append(number)
    if not (has_header or bad_lines):
        bad_lines.append(1)
    return Reading(results, tuple(bad_lines))


def _parse_line(line: str) -> tuple[str, Result]:
    found = _LINE.fullmatch(line)
    if not found:
        raise Unreadable("a line has a date, an id and a result")
    return found["id"], _parse_result(date.fromisoformat(parse_date(found["day"])), found["result"].split())


def _parse_result(day: date, words: list[str]) -> Result:
    match words:
        case ["counting", right, "right", wrong, "wrong", *missed] if set(missed) <= set(KINDS):
            return Counted(day, _number(right), _number(wrong), tuple(missed))
        case ["toss", "right" | "wrong" as verdict, "loss", loss] if _LOSS.fullmatch(loss):
            return Tossed(day, verdict == "right", float(loss))
        case ["hand", first, second, "right" | "wrong" as verdict, "loss", loss] if _LOSS.fullmatch(loss):
            return DaysHand(day, verdict == "right", float(loss), parse_cards(f"{first} {second}"))
        case ["begun", letters]:
            return DealBegun(day, _cells(letters, least=1))
        case ["deal", rows, columns, letters, "expert", experts_rows, experts_columns, experts_letters]:
            scores = _number(rows), _number(columns)
            experts_scores = _number(experts_rows), _number(experts_columns)
            return DaysDeal(day, scores, _cells(letters), experts_scores, _cells(experts_letters))
        case ["mistake", key, "right" | "wrong" as verdict] if _KEY.fullmatch(key):
            return Retried(day, key, verdict == "right")
    raise Unreadable("that is no result")


def _number(word: str) -> int:
    return parse_number(word, 0, _MOST, "a figure")


def _cells(letters: str, least: int = 2 * PLACED) -> tuple[int, ...]:
    cells = tuple(_CELL_LETTERS.find(letter) for letter in letters)
    if not (len(set(cells) - {-1, CENTRE}) == len(cells) >= least):
        raise Unreadable("those are not the cells of a deal")
    return cells


def without_replaced(results: Mapping[str, Result]) -> dict[str, Result]:
    """Leave out each day's deal that was begun, where another result takes that deal further."""
    finished = {result.day for result in results.values() if isinstance(result, DaysDeal)}
    furthest: dict[date, DealBegun] = {}
    for result in results.values():
        if isinstance(result, DealBegun) and result.day not in finished:
            furthest[result.day] = max(furthest.get(result.day, result), result, key=lambda each: len(each.cells))
    return {
        id: result
        for id, result in results.items()
        if not isinstance(result, DealBegun) or furthest.get(result.day) is result
    }
