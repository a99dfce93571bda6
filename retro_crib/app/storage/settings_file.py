"""The settings file. docs/files.md describes it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from retro_crib.app.storage.files import read_bytes, write_whole
from retro_crib.c64.font import faces
from retro_crib.c64.palette import PALETTES
from retro_crib.controls.setup import DEVICES, PROTOCOLS, SPEEDS, Setup, parse_pins
from retro_crib.rules.cards import plain
from retro_crib.rules.errors import CribError
from retro_crib.rules.settings import NAMES
from retro_crib.rules.text import decode, split_lines
from retro_crib.scenes.ui.host import Preferences

VERSION = 1
LARGEST = 1_000_000
_SWITCH = {"off": False, "on": True}
_UNSAVED = ("game", "seed", "date", "start")


class Remembered(NamedTuple):
    preferences: Preferences = Preferences()
    setup: Setup = Setup()


def _choices() -> dict[str, dict[str, dict[str, Any] | None]]:
    """Each section's names, with the words that they take; None takes any text."""
    switches = dict.fromkeys(("four-colours", "scanlines", "full-screen", "sound"), _SWITCH)
    return {
        "window": {
            "palette": {name: name for name in PALETTES},
            "letters": {name: name for name in faces()},
            **switches,
            "folder": None,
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


def text(remembered: Remembered) -> str:
    preferences, setup = remembered
    lines = [f"# Retro Crib's settings\nformat = {VERSION}"]
    for (section, names), source in zip(_choices().items(), remembered, strict=True):
        lines.append(f"\n[{section}]")
        for name, words in names.items():
            value = getattr(source, name.replace("-", "_"))
            lines.append(
                f"{name} = {next(w for w in words if words[w] == value) if words else _escaped(value)}".strip()
            )
    lines += [f"pins = {' '.join(map(str, setup.pins))}", "\n[taught]"]
    lines += [f"{_escaped(name)} = {_escaped(layout)}" for name, layout in setup.taught.items()]
    for settings in (preferences.grid, preferences.classic):
        names_saved = [name for name in NAMES if settings.has(name) and name not in _UNSAVED]
        lines.append(f"\n[{settings.game}]")
        lines += [f"{name} = {settings.get(name)}" for name in names_saved if name != "lurch" or settings.lurch]
    return "\n".join([*lines, ""])


def _entries(lines: list[str]) -> Iterator[tuple[int, str, str, str]]:
    section = ""
    for number, line in enumerate(lines, 1):
        line = re.sub(r"(^|\s)[#;].*", "", line.replace("\ufeff", "")).strip()
        if line.startswith("[") and line.endswith("]"):
            section = plain(line[1:-1]).strip().lower()
        elif line:
            name, _, value = line.partition("=" if "=" in line else ":" if ":" in line else " ")
            yield number, section, name.strip(), re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip())


def _with(remembered: Remembered, section: str, written: str, value: str) -> Remembered:
    """Raises ValueError or KeyError for a line that means nothing."""
    preferences, setup = remembered
    name, word = re.sub("[_ ]", "-", plain(written).lower()), plain(value).lower()
    if section == "taught":
        return Remembered(preferences, replace(setup, taught={**setup.taught, unquote(written): unquote(value)}))
    if (section, name) == ("controls", "pins"):
        return Remembered(preferences, replace(setup, pins=parse_pins(word)))
    if section in ("grid", "classic") and name in NAMES and name not in _UNSAVED:
        changes: dict[str, Any] = {section: preferences.of(section).set(name, value)}
        return Remembered(replace(preferences, **changes), setup)
    if (section, name) == ("", "format") and int(word) <= VERSION:
        return remembered
    words = _choices()[section][name]
    changes = {name.replace("-", "_"): words[word] if words else unquote(value, errors="surrogateescape")}
    if section == "window":
        return Remembered(replace(preferences, **changes), setup)
    return Remembered(preferences, replace(setup, **changes))


def load(path: Path) -> tuple[Remembered, str]:
    """What the file holds, with defaults for what it lacks, and what is wrong with it, if anything."""
    remembered, faults = Remembered(), []
    try:
        lines = split_lines(decode(read_bytes(path, LARGEST)))
    except (FileNotFoundError, NotADirectoryError):
        return remembered, ""
    except (CribError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is too large"
        return remembered, f"{path.name} cannot be read: {cause}. The defaults are in use."
    for number, section, name, value in _entries(lines):
        try:
            remembered = _with(remembered, section, name, value)
        except (ValueError, KeyError):
            faults.append(number)
    grid, classic = remembered.preferences.grid.consistent(), remembered.preferences.classic.consistent()
    remembered = remembered._replace(preferences=replace(remembered.preferences, grid=grid, classic=classic))
    if not any(line.strip() for line in lines):
        faults.append(1)
    return remembered, f"{path.name} is damaged at line {faults[0]}. Defaults stand in." if faults else ""


def save(path: Path, remembered: Remembered) -> None:
    """A damaged file is moved aside, and a good one kept as the last good copy."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if load(path)[1]:
        names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in range(1, 10**6))
        with suppress(FileNotFoundError):
            path.rename(next(name for name in names if not name.exists()))
    write_whole(path, text(remembered).encode(), backup=path.with_suffix(".bak"))
