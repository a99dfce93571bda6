"""The settings file. docs/files.md describes it."""

import io
import re
from collections.abc import Mapping
from configparser import ConfigParser, ParsingError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from retro_crib.app.storage.files import read_bytes, taking_turns, write_whole
from retro_crib.app.storage.text import decode, split_lines
from retro_crib.c64.font import faces
from retro_crib.c64.palette import PALETTES
from retro_crib.controls.setup import DEVICES, PROTOCOLS, SPEEDS, Setup, parse_pins
from retro_crib.rules.cards import plain
from retro_crib.rules.errors import CribError
from retro_crib.rules.games import GAMES
from retro_crib.rules.settings import NAMES, SEAT_2_NAMES, Settings
from retro_crib.scenes.ui.platform import Preferences, changed

VERSION = 1
LARGEST = 1_000_000
_SWITCH = {"off": False, "on": True}
_GAME_NAMES = [name for name in NAMES if name not in ("game", "seed", "date", "start", *SEAT_2_NAMES)]
_USUAL = {game: Settings.of(game) for game in GAMES}
_NEWER = "is from a newer Retro Crib, and is left alone. What you change will not be remembered."
_TOP = "top"  # stands for the lines above the first heading, which configparser would refuse


class Remembered(NamedTuple):
    preferences: Preferences = Preferences()
    setup: Setup = Setup()
    games: Mapping[str, Settings] = _USUAL  # what each was last played with


class _Newer(Exception):
    """The file is of a later format, so a line that means nothing here is no damage."""


class _Ini(ConfigParser):
    """A stick's name is a key, so a key keeps its letter case and may hold a colon."""

    def __init__(self) -> None:
        super().__init__(
            delimiters=["="], inline_comment_prefixes=["#", ";"], allow_no_value=True, strict=False, interpolation=None
        )

    def optionxform(self, optionstr: str) -> str:
        return optionstr


def _choices() -> dict[str, dict[str, dict[str, Any] | None]]:
    """Each section's names, with the words that they take; None takes any text."""
    switches = dict.fromkeys(("four-colours", "scanlines", "full-screen", "sound", "music"), _SWITCH)
    return {
        "window": {
            "palette": {name: name for name in PALETTES},
            "letters": {name: name for name in faces()},
            **switches,
            "folder": None,
            "guided": None,
            "first-name": None,
            "second-name": None,
            "listen": None,
            "offered": None,
            "joined": None,
            "joined-secret": None,
        },
        "controls": {
            "device": {name: name for name in DEVICES},
            "port": None,
            "protocol": {name: name for name in PROTOCOLS},
            "speed": {str(speed): speed for speed in SPEEDS},
            "capture": _SWITCH,
        },
    }


def _escaped(text: str) -> str:
    """A name or a path that survives being a key or a value."""
    unsafe = r"[%=#;\[\x00-\x1f\x85\u2028\u2029\udc80-\udcff]|^[\s\"']|\s$"
    return re.sub(unsafe, lambda found: "%" + found[0].encode(errors="surrogateescape").hex("%"), text)


def _spelled(source: Preferences | Setup, name: str, words: dict[str, Any] | None) -> str:
    value = getattr(source, name.replace("-", "_"))
    return next(word for word in words if words[word] == value) if words else _escaped(value)


def text(remembered: Remembered) -> str:
    preferences, setup, games = remembered
    ini, choices = _Ini(), _choices()
    ini["window"] = {name: _spelled(preferences, name, words) for name, words in choices["window"].items()}
    ini["controls"] = {name: _spelled(setup, name, words) for name, words in choices["controls"].items()}
    ini["controls"]["pins"] = " ".join(map(str, setup.pins))
    ini["taught"] = {_escaped(name): _escaped(bindings) for name, bindings in setup.taught.items()}
    for game, settings in games.items():
        ini[game] = {name: settings.get(name) for name in _GAME_NAMES if settings.has(name)}
        if not settings.lurch:  # the marks then follow the target
            ini.remove_option(game, "lurch")
    ini.write(sections := io.StringIO())
    return f"# Retro Crib's settings\nformat = {VERSION}\n\n{sections.getvalue()}"


def _with(remembered: Remembered, heading: str, key: str, value: str | None) -> Remembered:
    """Raises ValueError or KeyError for a line that means nothing."""
    preferences, setup, games = remembered
    if value is None:  # typed without "="
        key, _, value = key.partition(":" if ":" in key else " ")
    key, value = key.strip(), re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip())
    section, name, word = plain(heading).strip().lower(), re.sub("[_ ]", "-", plain(key).lower()), plain(value).lower()
    if (section, name) == (_TOP, "format"):
        if int(word) > VERSION:
            raise _Newer
        return remembered
    if section == "taught":
        return remembered._replace(setup=replace(setup, taught={**setup.taught, unquote(key): unquote(value)}))
    if (section, name) == ("controls", "pins"):
        return remembered._replace(setup=replace(setup, pins=parse_pins(word)))
    if section in GAMES and name in _GAME_NAMES:
        return remembered._replace(games={**games, section: games[section].set(name, value)})
    words = _choices()[section][name]
    changes: dict[str, Any] = {
        name.replace("-", "_"): words[word] if words else unquote(value, errors="surrogateescape")
    }
    if section == "window":
        return remembered._replace(preferences=replace(preferences, **changes))
    return remembered._replace(setup=replace(setup, **changes))


def _line_number(lines: list[str], heading: str, key: str) -> int:
    """Where a key stands, which configparser does not keep."""
    top = next(number for number, line in enumerate(lines) if line.startswith(f"[{heading}]"))
    return next((number for number in range(top + 1, len(lines)) if lines[number].startswith(key or "=")), top)


def load(path: Path) -> tuple[Remembered, str]:
    """What the file holds, with defaults for what it lacks, and what is wrong with it, if anything."""
    try:
        typed = decode(read_bytes(path, LARGEST)).replace("\ufeff", "")
    except (FileNotFoundError, NotADirectoryError):
        return Remembered(), ""
    except (CribError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is too large"
        return Remembered(), f"{path.name} cannot be read: {cause}. The defaults are in use."
    lines = [f"[{_TOP}]", *(line.strip() for line in split_lines(typed))]  # an indent would continue the value above
    ini, remembered = _Ini(), Remembered()
    with suppress(ParsingError):  # an empty key, which is kept and judged like the rest
        ini.read_file(lines)
    bad_line, newer = 0 if typed.strip() else 1, False
    for heading in ini:
        for key, value in ini[heading].items():
            try:
                remembered = _with(remembered, heading, key, value)
            except _Newer:
                newer = True
            except (ValueError, KeyError):
                bad_line = bad_line or _line_number(lines, heading, key)
    remembered = remembered._replace(games={game: each.consistent() for game, each in remembered.games.items()})
    if newer:
        return remembered, f"{path.name} {_NEWER}"
    return remembered, f"{path.name} is damaged at line {bad_line}. Defaults stand in." if bad_line else ""


def _merged(found: Remembered, before: Remembered, after: Remembered) -> Remembered:
    """What was found, with whatever has changed from before to after."""
    old, new = before.setup.taught.items(), after.setup.taught.items()
    taught = {name: bindings for name, bindings in found.setup.taught.items() if (name, bindings) not in old - new}
    taught |= sorted(new - old)
    games = {
        game: replace(found.games[game], **changed(before.games[game], settings)).consistent()
        for game, settings in after.games.items()
    }
    return Remembered(
        replace(found.preferences, **changed(before.preferences, after.preferences)),
        replace(replace(found.setup, **changed(before.setup, after.setup)), taught=taught),
        games,
    )


def save(path: Path, remembered: Remembered, before: Remembered | None = None) -> None:
    """Given `before`, only what has changed since is written, and another copy's changes stand.

    A damaged file is moved aside, and a good one kept as the last good copy.
    """
    with taking_turns(path.parent):
        found, fault = load(path)
        if fault.endswith(_NEWER):
            return
        if fault:
            names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in range(1, 10**6))
            with suppress(FileNotFoundError):
                path.rename(next(name for name in names if not name.exists()))
        elif before and path.exists():
            remembered = _merged(found, before, remembered)
        write_whole(path, text(remembered).encode(), backup=path.with_suffix(".bak"))
