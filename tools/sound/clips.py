"""Where the clips are, how they are recorded, and the fingerprints that tell whether they match their source."""

import hashlib
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[2] / "retro_crib" / "c64" / "sounds"
FINGERPRINTS = Path(__file__).with_name("fingerprints.txt")


class Recording(NamedTuple):
    chip: str
    rate: int  # Samples in a second.
    gain: float  # It is the same for every clip, so that they have the balance that they have on a C64.
    lowest_hertz: int
    highest_hertz: int
    fade_seconds: float


# At 32 kHz the wheel would pass 10 MB.
RECORDING = Recording(chip="MOS8580", rate=24000, gain=1.5, lowest_hertz=15, highest_hertz=10200, fade_seconds=0.02)


def clip_path(name: str) -> Path:
    return FOLDER / f"{name}.wav"


def fingerprint(name: str, frames: list[bytes]) -> str:
    """A line that changes if the frames, the way of recording or the clip's file does."""
    parts = (*frames, repr(RECORDING).encode(), clip_path(name).read_bytes())
    return f"{hashlib.sha256(b''.join(parts)).hexdigest()} {name}"
