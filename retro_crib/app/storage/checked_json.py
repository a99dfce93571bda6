"""The files of the cache: JSON under a checksum. One that is missing, damaged or out of date is simply not there."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from retro_crib import __version__
from retro_crib.app.storage.files import read_bytes, write_whole
from retro_crib.app.storage.privacy import make_folder
from retro_crib.rules.errors import CribError

_LARGEST = 10**9


def _checksum(layout: str, body: bytes) -> bytes:
    return sha256(f"{__version__} {layout}\n".encode() + body).hexdigest().encode()


def save(path: Path, layout: str, value: object) -> None:
    """Write a value if the disk allows it. `layout` is any text that changes whenever the value's shape does."""
    body = json.dumps(value, separators=(",", ":")).encode()
    with suppress(OSError):
        make_folder(path.parent)
        write_whole(path, _checksum(layout, body) + b"\n" + body, private=True)


def load(path: Path, layout: str) -> Any:  # noqa: ANN401 - the layout says what it is
    """Return the value that this release saved with this layout, or None."""
    try:
        checksum, _, body = read_bytes(path, _LARGEST).partition(b"\n")
    except (OSError, CribError):
        return None
    return json.loads(body) if checksum == _checksum(layout, body) else None


def as_tuples(value: Any) -> Any:  # noqa: ANN401 - it takes whatever JSON holds
    """Turn lists back into the tuples that they were saved from."""
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value
