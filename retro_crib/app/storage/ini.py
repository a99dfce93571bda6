"""The syntax of the settings file, as people type it. `configparser` reads and writes it."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from configparser import ConfigParser, ParsingError
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from retro_crib.app.storage.text import split_lines
from retro_crib.rules.cards import plain

TOP = "top"  # This section stands for the lines above the first heading, which configparser would refuse.
_UNSAFE = re.compile(r"[%=#;\[\x00-\x1f\x85\u2028\u2029\udc80-\udcff]|^[\s\"']|\s$")
_COMMENT = re.compile(r"(?<!\S)[#;].*")
_QUOTED = re.compile(r"""^(["'])(.*)\1$""")


class Entry(NamedTuple):
    find_line: Callable[[], int]  # It searches the file, so call it only for a line that is to be named.
    section: str  # It is in lower case.
    key: str
    value: str

    @property
    def name(self) -> str:
        return _name_of(self.key)


def _name_of(key: str) -> str:
    """Return a key in lower case, with hyphens between its words."""
    return re.sub("[_ ]", "-", plain(key).lower())


class _Parser(ConfigParser):
    """A stick's name is a key, so a key keeps its letter case and may hold a colon."""

    def __init__(self) -> None:
        super().__init__(
            delimiters=["="], inline_comment_prefixes=["#", ";"], allow_no_value=True, strict=False, interpolation=None
        )

    def optionxform(self, optionstr: str) -> str:
        return optionstr


def escape(text: str) -> str:
    """Spell a name or a path so that it survives being a key or a value."""
    return _UNSAFE.sub(lambda found: "%" + found[0].encode(errors="surrogateescape").hex("%"), text)


def unescape(text: str) -> str:
    return unquote(text, errors="surrogateescape")


def spell(sections: Mapping[str, Mapping[str, str]]) -> str:
    parser = _Parser()
    parser.read_dict(sections)
    text = io.StringIO()
    parser.write(text)
    return text.getvalue()


def entries(text: str) -> Iterator[Entry]:
    """Yield each key with its value. A line that is not one, nor a heading or a comment, comes as a strange key."""
    lines = [f"[{TOP}]"]
    lines += (line.strip() for line in split_lines(text.replace("\ufeff", "")))  # An indent would continue a value.
    parser = _Parser()
    with suppress(ParsingError):  # It objects to an empty key, but keeps it.
        parser.read_file(lines)
    for heading in parser:
        for key, value in parser[heading].items():
            find_line = partial(_line_number, lines, heading, key)
            if value is None:  # The line has a colon or a space in place of "=".
                key, _, value = key.partition(":" if ":" in key else " ")
            yield Entry(find_line, plain(heading).strip().lower(), key.strip(), _QUOTED.sub(r"\2", value.strip()))


def _line_number(lines: list[str], heading: str, key: str) -> int:
    """Find where a key stands, which configparser does not keep."""
    top = next(number for number, line in enumerate(lines) if line.startswith(f"[{heading}]"))
    for number in range(top + 1, len(lines)):
        if lines[number].startswith(key or "="):
            return number
    return top


class _Line(NamedTuple):
    text: str  # This is without the comment.
    comment: str
    place: tuple[str, str]  # This is the section and the key's name, which is empty for a heading.


def _lines(text: str) -> Iterator[_Line]:
    section = TOP
    for typed in split_lines(text.replace("\ufeff", "")):
        line = _COMMENT.sub("", typed).strip()
        comment = "".join(_COMMENT.findall(typed))
        key = ""
        if line.startswith("["):
            section = plain(line).strip("[] \t").lower()
        else:
            separator = next((mark for mark in "=:" if mark in line), " ")
            key = line.partition(separator)[0].strip()
        yield _Line(line, comment, (section, _name_of(key)))


def with_comments(new: str, old: str) -> str:
    """Copy each comment of the old text to the line that it stood above or beside. If that has gone, it comes last."""
    above: dict[tuple[str, str], list[str]] = {}
    beside: dict[tuple[str, str], list[str]] = {}
    waiting: list[str] = []
    for line in _lines(old):
        if line.text:
            above.setdefault(line.place, []).extend(waiting)
            waiting = []
        if line.text and line.comment:
            beside.setdefault(line.place, []).append(line.comment)
        elif line.comment:
            waiting.append(line.comment)

    written = []
    for line in _lines(new):
        if line.text:
            written += above.pop(line.place, [])
            written.append("  ".join([line.text, *beside.pop(line.place, [])]))
        else:
            written.append(line.comment)
    homeless = [comment for comments in (*above.values(), *beside.values()) for comment in comments]
    return "\n".join([*written, *homeless, *waiting, ""])
