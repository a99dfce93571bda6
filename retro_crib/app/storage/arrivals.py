"""The note beside an autosave that began as a file, which says how far its match had gone by then.

An autosave without a note was played here from its start. docs/reference/files.md describes the note.
"""

import re
from pathlib import Path

from retro_crib.app.storage.files import read_bytes, write_whole
from retro_crib.app.storage.text import decode, split_lines
from retro_crib.matches.arrival import Arrival
from retro_crib.rules.errors import CribError

VERSION = 1
SUFFIX = ".arrival"
_LARGEST = 1000
_NOTE = re.compile(rf"retro-crib arrival {VERSION}\ngame ([1-9][0-9]*)\nsteps ([0-9]+)")


def note_of(autosave: Path) -> Path:
    return autosave.with_suffix(SUFFIX)


def save(autosave: Path, arrival: Arrival) -> None:
    text = f"retro-crib arrival {VERSION}\ngame {arrival.game + 1}\nsteps {arrival.steps}\n"
    write_whole(note_of(autosave), text.encode(), private=True)


def load(autosave: Path) -> Arrival | None:
    """Return None if there is no note. Raise CribError or OSError if there is one that cannot be read."""
    note = note_of(autosave)
    if not note.exists():
        return None
    text = decode(read_bytes(note, _LARGEST)) if note.is_file() else ""
    found = _NOTE.fullmatch("\n".join(split_lines(text.strip())))
    if not found:
        raise CribError(f"{note.name} is damaged, or is from a newer Retro Crib")
    return Arrival(int(found[1]) - 1, int(found[2]))
