"""Small private JSON files beside the autosaves, each written in the background and read back at once."""

import json
import logging
from functools import partial
from pathlib import Path
from typing import Any

from retro_crib.app.storage.files import read_bytes, stamp_of, taking_turns, write_whole
from retro_crib.app.storage.text import decode
from retro_crib.app.storage.writer import Writer
from retro_crib.rules.errors import CribError, Unreadable

_LARGEST = 10_000

logger = logging.getLogger(__name__)


class PrivateNotes:
    def __init__(self, folder: Path, kind: str, writer: Writer) -> None:
        self._folder = folder
        self._kind = kind  # It is the files' ending, and their name in a message.
        self._writer = writer
        self._latest: dict[str, dict[str, Any] | None] = {}  # These stand in for the files until they are written.

    def path(self, name: str) -> Path:
        return self._folder / f"{name}.{self._kind}"

    def names(self) -> list[str]:
        """List the notes' names, the latest written first."""
        paths = sorted(self._folder.glob(f"*.{self._kind}"), key=lambda path: stamp_of(path).modified_ns, reverse=True)
        return list(dict.fromkeys([*reversed(self._latest), *(path.stem for path in paths)]))

    def find(self, name: str) -> object:
        """Return None for one that is missing or cannot be read."""
        try:
            return self.read(name)
        except Unreadable:
            logger.warning("A file of the kind %s cannot be read.", self._kind)
            return None

    def read(self, name: str) -> dict[str, Any] | None:
        """Return None for one that is missing. One that cannot be read raises Unreadable, which gives the cause."""
        path = self.path(name)
        if self._writer.holds(path):
            return self._latest[name]
        if not path.is_file():
            return None
        try:
            fields = json.loads(decode(read_bytes(path, _LARGEST)))
        except OSError as error:
            raise Unreadable(error.strerror or "the disk does not answer") from None
        except CribError:
            raise Unreadable("it is too large") from None
        except json.JSONDecodeError as error:
            raise Unreadable(f"line {error.lineno} is damaged") from None
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise Unreadable("it holds something else")
        return fields

    def keep(self, name: str, fields: dict[str, object]) -> None:
        self._latest.pop(name, None)  # This puts it last in the order.
        self._latest[name] = fields
        self._writer.submit(self.path(name), f"The {self._kind}", partial(self._write, name, fields))

    def remove(self, name: str) -> None:
        path = self.path(name)
        self._latest[name] = None
        self._writer.submit(path, f"The removal of the {self._kind}", partial(path.unlink, missing_ok=True))

    def _write(self, name: str, fields: dict[str, object]) -> None:
        with taking_turns(self._folder):
            write_whole(self.path(name), json.dumps(fields, indent=2).encode() + b"\n", private=True)
