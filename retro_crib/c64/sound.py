"""Short effects in the SID's four waveforms, the tunes and the voices' clips, as WAV files."""

import io
import wave
from importlib.resources import files

import numpy as np

from retro_crib.c64 import music

RATE = 22050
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


def _note(waveform: str, pitch: int, milliseconds: int) -> bytes:
    count = RATE * milliseconds // 1000
    turns = np.arange(count) * pitch / RATE
    phase = turns % 1
    shapes = {"pulse": np.where(phase < 0.3, 0.5, -0.5), "triangle": 4 * abs(phase - 0.5) - 1, "saw": phase * 1.4 - 0.7}
    # The SID's noise holds a random level for each turn of its oscillator.
    samples = shapes[waveform] if waveform != "noise" else np.sin(np.floor(turns) ** 2) * 0.6
    envelope = np.minimum(np.arange(count) / 40, np.linspace(1, 0, count))
    return bytes((samples * envelope * 9000).astype("<i2").tobytes())


def clip(name: str) -> bytes:
    """An effect by its name, a tune such as tune/title, or a word by its voice and name, such as female/15."""
    if name in EFFECTS:
        frames = b"".join(_note(*note) for note in EFFECTS[name])
    elif name.startswith("tune/"):
        frames = (music.played(music.tunes()[name.removeprefix("tune/")], RATE) * 12000).astype("<i2").tobytes()
    else:
        return files("retro_crib.c64").joinpath(f"voices/{name}.wav").read_bytes()
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(frames)
    return file.getvalue()
