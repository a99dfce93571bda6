"""The WAV files of the effects, the tunes and the voices. docs/sound.md says how the first two are made."""

from importlib.resources import files
from typing import IO

# The C64's terminal program is built from these.
# Each note is a waveform, a pitch in hertz and a length in milliseconds.
EFFECTS = {
    "deal": [("noise", 5000, 45)],
    "place": [("noise", 2500, 20), ("triangle", 196, 70)],
    "peg": [("pulse", 880, 25)],
    "die": [("noise", 1200, 25), ("pulse", 330, 15)],
    "count": [("triangle", 659, 50), ("triangle", 988, 80)],
    "error": [("saw", 117, 90), ("saw", 87, 160)],
    "win": [("pulse", pitch, 110) for pitch in (392, 523, 659, 784, 659)] + [("pulse", 1047, 450)],
    "lose": [("triangle", pitch, 180) for pitch in (392, 349, 311)] + [("triangle", 262, 450)],
}


def open_clip(name: str) -> IO[bytes]:
    """Open an effect by its name, a tune such as tune/title, or a word by its voice and name, such as female/15."""
    is_word = "/" in name and not name.startswith("tune/")
    folder = "voices" if is_word else "sounds"
    return files("retro_crib.c64").joinpath(f"{folder}/{name}.wav").open("rb")


def clip(name: str) -> bytes:
    with open_clip(name) as file:
        return file.read()
