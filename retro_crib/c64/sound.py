"""The WAV files of the effects, the tunes and the voices. docs/internals/sound.md says how the first two are made."""

from importlib.resources import files
from typing import IO


def open_clip(name: str) -> IO[bytes]:
    """Open an effect by its name, a tune such as tune/title, or a word by its voice and name, such as female/15."""
    is_word = "/" in name and not name.startswith("tune/")
    folder = "voices" if is_word else "sounds"
    return files("retro_crib.c64").joinpath(f"{folder}/{name}.wav").open("rb")


def clip(name: str) -> bytes:
    with open_clip(name) as file:
        return file.read()
