"""The settings file. docs/reference/files.md describes it."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from retro_crib.app.storage import ini
from retro_crib.app.storage.files import read_bytes, taking_turns, write_whole
from retro_crib.app.storage.privacy import restrict_file
from retro_crib.app.storage.text import decode
from retro_crib.c64.font import faces
from retro_crib.c64.palette import PALETTES
from retro_crib.controls.setup import DEVICES, PROTOCOLS, SPEEDS, Setup, parse_pins
from retro_crib.matches.defaults import differences
from retro_crib.rules.cards import plain
from retro_crib.rules.errors import CribError
from retro_crib.rules.games import GAMES
from retro_crib.rules.settings import NAMES, SEAT_2_NAMES, Settings
from retro_crib.scenes.ui.platform import Preferences

VERSION = 1
LARGEST = 1_000_000
NOWHERE = ""  # With this as `Preferences.listen`, the game listens on no address.

_TITLE = "# Retro Crib's settings"
_GAME_SETTINGS = [name for name in NAMES if name not in ("game", "seed", "date", "start", *SEAT_2_NAMES)]
_DEFAULT_GAMES = {game: Settings.of(game) for game in GAMES}
_Section = TypeVar("_Section", Preferences, Setup)

logger = logging.getLogger(__name__)


class Remembered(NamedTuple):
    preferences: Preferences = Preferences()
    setup: Setup = Setup()
    games: Mapping[str, Settings] = _DEFAULT_GAMES  # These are the settings that each game was last played with.

    def settings(self, game: str) -> Settings:
        return self.games.get(game) or Settings.of(game)


class _Condition(Enum):
    MISSING = auto()
    SOUND = auto()
    DAMAGED = auto()
    NEWER = auto()


class _Reading(NamedTuple):
    remembered: Remembered
    condition: _Condition
    notice: str = ""
    typed: str = ""  # This is the text of a sound file.


# [window] has a line for each field of `Preferences`, and [controls] for each of `Setup` but `taught`.


def _fields(section: Preferences | Setup) -> dict[str, str]:
    """Return the name of each line in a section, with the field that it sets."""
    return {field.replace("_", "-"): field for field in vars(section) if field != "taught"}


def _choices(section: Preferences | Setup, field: str) -> dict[str, Any]:
    """Return the words that a field takes, with their values. There are none if it takes any text."""
    if isinstance(getattr(section, field), bool):
        return {"off": False, "on": True}
    if field == "letters":
        return {name: name for name in faces()}
    listed = {"palette": tuple(PALETTES), "device": DEVICES, "protocol": PROTOCOLS, "speed": SPEEDS}
    return {str(value): value for value in listed.get(field, ())}


def _spell_field(section: Preferences | Setup, field: str) -> str:
    value = getattr(section, field)
    if field == "pins":
        return " ".join(map(str, value))
    if choices := _choices(section, field):
        return next(word for word in choices if choices[word] == value)
    return ini.escape(value)


def _with_field(section: _Section, entry: ini.Entry) -> _Section:
    field = _fields(section)[entry.name]
    word = plain(entry.value).lower()
    value: Any
    if field == "pins":
        value = parse_pins(word)
    elif choices := _choices(section, field):
        value = choices[word]
    else:
        value = ini.unescape(entry.value)
    return replace(section, **{field: value})


def _spell_section(section: Preferences | Setup) -> dict[str, str]:
    return {name: _spell_field(section, field) for name, field in _fields(section).items()}


def _spell_game(settings: Settings) -> dict[str, str]:
    lines = {name: settings.get(name) for name in _GAME_SETTINGS if settings.has(name)}
    if not settings.lurch:  # Without the line, the marks follow the target.
        lines.pop("lurch", None)
    return lines


def text(remembered: Remembered) -> str:
    sections = {
        "window": _spell_section(remembered.preferences),
        "controls": _spell_section(remembered.setup),
        "taught": {ini.escape(stick): ini.escape(bindings) for stick, bindings in remembered.setup.taught.items()},
    }
    for game, settings in remembered.games.items():
        sections[game] = _spell_game(settings)
    return f"{_TITLE}\nformat = {VERSION}\n\n{ini.spell(sections)}"


def _with_entry(remembered: Remembered, entry: ini.Entry) -> Remembered:
    """Apply one line, or raise ValueError or KeyError if it means nothing."""
    if entry.section == "window":
        return remembered._replace(preferences=_with_field(remembered.preferences, entry))
    if entry.section == "controls":
        return remembered._replace(setup=_with_field(remembered.setup, entry))
    if entry.section == "taught":
        taught = {**remembered.setup.taught, ini.unescape(entry.key): ini.unescape(entry.value)}
        return remembered._replace(setup=replace(remembered.setup, taught=taught))
    if entry.section in GAMES and entry.name in _GAME_SETTINGS:
        settings = remembered.settings(entry.section).set(entry.name, entry.value)
        return remembered._replace(games={**remembered.games, entry.section: settings})
    raise KeyError(entry.name)


def _listening_on(address: str, remembered: Remembered) -> Remembered:
    return remembered._replace(preferences=replace(remembered.preferences, listen=address))


def _parse(typed: str, file_name: str) -> _Reading:
    remembered = Remembered()
    version = VERSION
    has_listen_line = False
    bad_line = 0 if typed.strip() else 1
    for entry in ini.entries(typed):
        try:
            if (entry.section, entry.name) == (ini.TOP, "format"):
                version = max(version, int(plain(entry.value)))
            else:
                remembered = _with_entry(remembered, entry)
        except (ValueError, KeyError):
            bad_line = bad_line or entry.find_line()
        if (entry.section, entry.name) == ("window", "listen"):
            has_listen_line = True
    remembered = remembered._replace(games={game: each.consistent() for game, each in remembered.games.items()})
    if bad_line and not has_listen_line:  # The bad line may have been meant to narrow the default of every address.
        remembered = _listening_on(NOWHERE, remembered)
    if version > VERSION:  # A line that means nothing here is then no damage.
        notice = f"{file_name} is from a newer Retro Crib, and is left alone. What you change will not be remembered."
        return _Reading(remembered, _Condition.NEWER, notice)
    if bad_line:
        notice = f"{file_name} is damaged at line {bad_line}. Defaults stand in."
        return _Reading(remembered, _Condition.DAMAGED, notice)
    return _Reading(remembered, _Condition.SOUND, typed=typed)


def _read(path: Path) -> _Reading:
    try:
        data = read_bytes(path, LARGEST)
    except (FileNotFoundError, NotADirectoryError):
        return _Reading(Remembered(), _Condition.MISSING)
    except (CribError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is too large"
        notice = f"{path.name} cannot be read: {cause}. The defaults are in use."
        return _Reading(_listening_on(NOWHERE, Remembered()), _Condition.DAMAGED, notice)
    return _parse(decode(data), path.name)


def load(path: Path) -> tuple[Remembered, str]:
    """Return what the file holds, with defaults for what it lacks, and a notice of anything that is wrong with it."""
    reading = _read(path)
    if reading.notice:
        logger.warning("%s", reading.notice)
    return reading.remembered, reading.notice


def _merged_sticks(found: Setup, before: Setup, after: Setup) -> dict[str, str]:
    forgotten = before.taught.items() - after.taught.items()
    learned = after.taught.items() - before.taught.items()
    kept = [stick for stick in found.taught.items() if stick not in forgotten]
    return dict(kept + sorted(learned))


def _merged(found: Remembered, before: Remembered, after: Remembered) -> Remembered:
    """Return what was found in the file, with whatever has changed from `before` to `after`."""
    preferences = replace(found.preferences, **differences(before.preferences, after.preferences))
    setup = replace(found.setup, **differences(before.setup, after.setup))
    setup = replace(setup, taught=_merged_sticks(found.setup, before.setup, after.setup))
    games = {
        game: replace(found.settings(game), **differences(before.settings(game), settings)).consistent()
        for game, settings in after.games.items()
    }
    return Remembered(preferences, setup, games)


def save(path: Path, remembered: Remembered, before: Remembered | None = None) -> None:
    """Write the settings. Given `before`, only what has changed since is written, so another copy's changes stand.

    A damaged file is moved aside, a sound one is kept as the last good copy, and a newer one is left alone.
    """
    with taking_turns(path.parent):
        found = _read(path)
        if found.condition is _Condition.NEWER:
            return
        if found.condition is _Condition.DAMAGED:
            if before and before.preferences.listen == remembered.preferences.listen:
                # The file may have been edited since the game started, and no screen has chosen an address.
                remembered = _listening_on(found.remembered.preferences.listen, remembered)
            _replace_damaged(path, remembered)
        else:
            if before and found.condition is _Condition.SOUND:
                remembered = _merged(found.remembered, before, remembered)
            commented = ini.with_comments(text(remembered), found.typed.replace(_TITLE, "", 1))
            write_whole(path, commented.encode(), backup=path.with_suffix(".bak"), private=True)
    logger.info("Saved the settings in %s", path)


def _replace_damaged(path: Path, remembered: Remembered) -> None:
    """Write the new file first. If a full disk left no file at all, the next start would listen on every address."""
    new = path.with_suffix(".new")
    write_whole(new, text(remembered).encode(), private=True)
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    restrict_file(path)
    path.rename(aside)
    new.rename(path)
