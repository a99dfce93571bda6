"""The tunes of tunes.txt, played in three voices as a SID would."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

_SEMITONES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
_LOUDNESS = {"lead": 0.3, "chord": 0.2, "bass": 0.45}  # together they stay below 1, so no tune can clip
_ATTACK, _DECAY, _SUSTAIN, _RELEASE = 0.005, 0.15, 0.55, 0.04  # seconds, but for the level of the sustain


class Note(NamedTuple):
    start: float  # seconds
    length: float
    pitch: float  # hertz


def _pitch(name: str) -> float:
    return float(440 * 2 ** (int(name[-1]) - 4 + (_SEMITONES.index(name[:-1]) - 9) / 12))


def _notes(steps: list[str], seconds: float) -> list[Note]:
    notes: list[Note] = []
    for index, step in enumerate(steps):
        if step == "-":
            notes[-1] = notes[-1]._replace(length=notes[-1].length + seconds)
        elif step != ".":
            notes.append(Note(index * seconds, seconds, _pitch(step)))
    return notes


@cache
def tunes() -> dict[str, dict[str, list[Note]]]:
    """Each tune's notes, by voice."""
    found = {}
    for part in files("retro_crib.c64").joinpath("tunes.txt").read_text("utf-8-sig").split("\n= ")[1:]:
        (name, pace), *lines = (line.replace("|", "").split() for line in part.strip().splitlines())
        steps = {voice: [step for line in lines if line[:1] == [voice] for step in line[1:]] for voice in _LOUDNESS}
        found[name] = {voice: _notes(steps[voice], 60 / int(pace)) for voice in _LOUDNESS}
    return found


def _wave(voice: str, times: Samples, pitch: float) -> Samples:
    phase = times * pitch % 1
    if voice == "lead":
        width = 0.33 + 0.15 * np.sin(2 * np.pi * 0.7 * times)
        return 1.2 * np.where(phase < width, 1 - width, -width)  # with a mean of zero, or each note would thump
    return 2 * phase - 1 if voice == "chord" else 4 * abs(phase - 0.5) - 1


def played(voices: dict[str, list[Note]], rate: int) -> Samples:
    end = max(note.start + note.length for notes in voices.values() for note in notes)
    samples = np.zeros(int(end * rate) + 2)
    for voice, notes in voices.items():
        for start, length, pitch in notes:
            times, decayed = np.arange(int(length * rate)) / rate, min(_DECAY, length / 2)
            envelope = np.interp(times, (0, _ATTACK, decayed, length - _RELEASE, length), (0, 1, _SUSTAIN, _SUSTAIN, 0))
            samples[int(start * rate) :][: len(times)] += (
                _wave(voice, start + times, pitch) * envelope * _LOUDNESS[voice]
            )
    return samples
