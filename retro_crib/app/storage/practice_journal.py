"""The practice file. Each result has an id, and a write adds to what the file holds then, so two copies lose none."""

import logging
import os
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from retro_crib.app.storage.files import read_bytes, taking_turns, write_whole
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.rescue import Rescuer
from retro_crib.app.storage.text import decode, split_lines
from retro_crib.app.storage.writer import Writer
from retro_crib.practice import lines
from retro_crib.practice.progress import Progress
from retro_crib.practice.results import Result
from retro_crib.rules.errors import CribError

_LARGEST = 20_000_000

logger = logging.getLogger(__name__)


class _Contents(NamedTuple):
    results: dict[str, Result]
    damaged: bytes | None = None  # The whole file, if any of it could not be understood.
    bad_line: int = 0


def _read(path: Path) -> _Contents:
    """Raise OSError if the disk fails, and CribError if the file is one that must never be written."""
    if not path.exists():
        return _Contents({})
    if not path.is_file():
        raise CribError("it is a folder or a device")
    data = read_bytes(path, _LARGEST)
    results, bad_lines = lines.read(split_lines(decode(data)))
    return _Contents(results, data, bad_lines[0]) if bad_lines else _Contents(results)


class DiskJournal:
    """`retro_crib.practice.keeping.Journal` describes its methods."""

    def __init__(self, folders: Folders, writer: Writer, rescuer: Rescuer) -> None:
        self._path = folders.practice
        self._backup = self._path.with_suffix(".bak")
        self._writer = writer
        self._rescuer = rescuer
        self._lock = Lock()  # The window, the writer and a worker all change what follows.
        self._results: dict[str, Result] = {}
        self._unwritten: set[str] = set()
        self._rescue_files: dict[Path, set[str]] = {}  # Each is removed once the results with these ids are written.
        self._progress: Progress | None = None
        self._is_refused = False
        self.trouble = ""

    @property
    def progress(self) -> Progress:
        with self._lock:
            self._progress = self._progress or Progress(self._results.values())
            return self._progress

    @property
    def is_unsaved(self) -> bool:
        return bool(self._unwritten and (self._is_refused or self._writer.fault(self._path)))

    def load(self) -> None:
        try:
            self._read_file()
        except OSError as error:
            self.trouble = (
                f"{self._path.name} cannot be read: {error.strerror}. It is left as it is, "
                "and what you do now is added when it can be."
            )
        for path in self._rescuer.waiting_practice():
            self._take_in(path)
        if self._unwritten:
            self._submit()

    def _take_in(self, rescue_file: Path) -> None:
        """A rescue file that cannot be read whole is left where it is."""
        with suppress(OSError, CribError):
            contents = _read(rescue_file)
            self._add(contents.results)
            if contents.damaged is None:
                self._rescue_files = self._rescue_files | {rescue_file: set(contents.results)}

    def add(self, result: Result) -> None:
        self._add({secrets.token_hex(lines.ID_BYTES): result})
        self._submit()

    def _add(self, results: dict[str, Result]) -> None:
        with self._lock:
            self._results = self._results | results
            self._unwritten = self._unwritten | results.keys()
            self._progress = None

    def _submit(self) -> None:
        self._writer.submit(self._path, "Your practice", self._write)

    def _read_file(self) -> _Contents | None:
        """Take in what the file holds. Return None if it must be left alone."""
        name = self._path.name
        try:
            contents = _read(self._path)
        except CribError as error:
            cause = str(error).removeprefix(f"{self._path}: ")
            self._is_refused = True
            self.trouble = f"{name} cannot be used: {cause}. It is left as it is, and nothing is added to it."
            return None
        self._is_refused = False
        self.trouble = ""
        results = contents.results
        if contents.damaged is not None:
            self.trouble = (
                f"{name} is damaged at line {contents.bad_line}. All that can be read still counts. "
                f"When you next practise, the file is kept as {self._aside(contents.damaged).name}."
            )
            with suppress(OSError, CribError):
                results = _read(self._backup).results | results
        with self._lock:
            # The file's results come first, so that two copies agree on which answer to a day's question counts.
            self._results = lines.without_replaced(results | self._results)
            self._progress = None
        return contents

    def _aside(self, damaged: bytes) -> Path:
        """The name follows from the contents, so a write that is tried again makes no second copy."""
        return self._path.with_stem(f"{self._path.stem}-damaged-{sha256(damaged).hexdigest()[:7]}")

    def _write(self) -> None:
        with taking_turns(self._path.parent):
            contents = self._read_file()
            if contents is None:
                return
            backup: Path | None = self._backup
            if contents.damaged is not None:
                write_whole(self._aside(contents.damaged), contents.damaged, private=True)
                backup = None  # The one that is there may be the only good copy.
            with self._lock:
                results = self._results
                writing = self._unwritten
            write_whole(self._path, lines.text_of(results).encode(), backup=backup, private=True)
        with self._lock:
            self._unwritten = self._unwritten - writing
        self.trouble = ""
        logger.info("Wrote %d results to %s", len(results), self._path)
        for path, ids in self._rescue_files.items():
            if ids.isdisjoint(self._unwritten):
                with suppress(OSError):
                    os.unlink(path)

    def rescue(self) -> list[str]:
        """Write the results that are in no file to some other place, and return the lines for standard error."""
        safe = set().union(*self._rescue_files.values())
        results = {id: result for id, result in self._results.items() if id in self._unwritten and id not in safe}
        if not results:
            return []
        text = lines.text_of(results)
        if path := self._rescuer.rescue_practice(text.encode()):
            return [f"Your practice is safe in {path}, and will be taken in when you next practise."]
        return [f"# Your practice could not be written anywhere. Add these lines to {self._path}:", *split_lines(text)]
