"""Reads the text of the instruments, the effects and the tunes, which docs/internals/sound.md describes."""

import re
from collections.abc import Iterator
from pathlib import Path

from tools.sound.score import VOICES, Bend, Instrument, Note, Score, Sweep, Vibrato

SOURCES = [Path(__file__).with_name(name) for name in ("instruments.txt", "effects.txt", "tunes.txt")]

_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}
_PITCH = re.compile(r"([A-G])([#b]?)([0-7])")
_RIFF = re.compile(r"(\w+)\((.+)\)")
_NOTE = re.compile(r"(?P<slide>/?)(?P<name>[\w#]+)(?P<shift>[+-]\d+)?(:(?P<instrument>\w+))?")
_WAVES = ("triangle", "saw", "pulse", "noise")
_MIDDLE_C = 60


class NotationError(ValueError):
    """The text is wrong, at the file and the line that the message gives."""


def _pitch(name: str) -> int:
    found = _PITCH.fullmatch(name)
    if not found:
        raise ValueError(f"{name} is no note, chord or instrument")
    letter, accidental, octave = found.groups()
    return 12 * (int(octave) + 1) + _LETTERS[letter] + _ACCIDENTALS[accidental]


def _bend(word: str) -> Bend:
    return Bend(_pitch(word), is_fixed=True) if word[0].isalpha() else Bend(float(word))


def _numbers(words: list[str], lowest: int, highest: int) -> tuple[int, ...]:
    numbers = tuple(int(word) for word in words)
    if not all(lowest <= number <= highest for number in numbers):
        raise ValueError(f"these numbers must be from {lowest} to {highest}")
    return numbers


def _set_up(instrument: Instrument, keyword: str, words: list[str]) -> None:
    match keyword, words:
        case "envelope", [_, _, _, _]:
            instrument.envelope = _numbers(words, 0, 15)
        case "wave", _ if set(words) <= set(_WAVES):
            instrument.waves = tuple(words)
        case "pitch", _:
            instrument.bends = tuple(_bend(word) for word in words)
        case "cutoff", _:
            instrument.cutoffs = _numbers(words, 0, 255)
        case "pulse", [_]:
            [width] = _numbers(words, 1, 99)
            instrument.pulse = Sweep(width, width, 1)
        case "pulse", [_, _, _]:
            instrument.pulse = Sweep(*_numbers(words, 1, 99))
        case "vibrato", [_, _, _]:
            instrument.vibrato = Vibrato(*_numbers(words, 1, 255))
        case "slide", [_]:
            [instrument.slide] = _numbers(words, 1, 255)
        case "gate", [_]:
            [instrument.gate] = _numbers(words, 1, 255)
        case _:
            raise ValueError(f"an instrument cannot have {keyword} {' '.join(words)}")


class _Voice:
    """How far one voice has been read."""

    def __init__(self) -> None:
        self.notes: list[Note] = []
        self.frame = 0
        self.steps = 0  # Since the speed was set.
        self.bar_lines: list[int] = []
        self.instrument: Instrument | None = None

    def sounding(self) -> Note:
        if not self.notes or self.notes[-1].end != self.frame:
            raise ValueError("there is no note to hold or to slide from")
        return self.notes[-1]


class _Reader:
    def __init__(self) -> None:
        self.scores: dict[str, Score] = {}
        self._instruments: dict[str, Instrument] = {}
        self._chords: dict[str, tuple[int, ...]] = {}
        self._riffs: dict[str, list[str]] = {}
        self._subject: Instrument | Score | None = None
        self._voices: dict[str, _Voice] = {}
        self._speed: tuple[int, ...] = ()

    def read_line(self, keyword: str, words: list[str]) -> None:
        if not words:
            raise ValueError(f"something must follow {keyword}")
        if keyword == "instrument":
            self._subject = self._instruments[words[0]] = Instrument()
        elif keyword == "chord":
            self._chords[words[0]] = tuple(_pitch(word) for word in words[1:])
        elif keyword == "riff":
            self._riffs[words[0]] = words[1:]
        elif keyword == "tune":
            self._begin(f"tune/{words[0]}", VOICES)
        elif keyword == "effect":
            self._begin(words[0], VOICES[:1])
        elif isinstance(self._subject, Instrument):
            _set_up(self._subject, keyword, words)
        elif self._subject and keyword == "speed":
            self._change_speed(_numbers(words, 1, 255))
        elif self._subject and keyword in self._voices:
            self._read_steps(self._voices[keyword], words)
            self._subject.frames = self._voices[keyword].frame
        else:
            raise ValueError(f"a line cannot begin with {keyword} here")

    def check_voices_agree(self) -> None:
        voices = self._voices.values()
        if len({(voice.frame, *voice.bar_lines) for voice in voices}) > 1:
            raise ValueError("the voices above do not have bars of the same lengths")

    def _begin(self, name: str, voices: tuple[str, ...]) -> None:
        self._change_speed(())
        if name in self.scores:
            raise ValueError(f"there is a {name} already")
        self._voices = {voice: _Voice() for voice in voices}
        notes = {voice: self._voices[voice].notes for voice in voices}
        self._subject = self.scores[name] = Score(voices=notes)

    def _change_speed(self, speed: tuple[int, ...]) -> None:
        self.check_voices_agree()
        self._speed = speed
        for voice in self._voices.values():
            voice.steps = 0

    def _read_steps(self, voice: _Voice, words: list[str]) -> None:
        if not self._speed:
            raise ValueError("a speed must come before the notes")
        for word in self._with_riffs_written_out(words):
            if word == "|":
                voice.bar_lines.append(voice.frame)
            elif word.startswith("@"):
                voice.instrument = self._instrument(word[1:])
            else:
                self._read_step(voice, word)
        voice.bar_lines.append(voice.frame)

    def _with_riffs_written_out(self, words: list[str]) -> Iterator[str]:
        for word in words:
            call = _RIFF.fullmatch(word)
            if not call:
                yield word
            elif call[1] in self._riffs:
                yield from (step.replace("*", call[2]) for step in self._riffs[call[1]])
            else:
                raise ValueError(f"there is no riff {call[1]}")

    def _read_step(self, voice: _Voice, word: str) -> None:
        end = voice.frame + self._speed[voice.steps % len(self._speed)]
        if word == "-":
            voice.sounding().end = end
        elif word != ".":
            voice.notes.append(self._note(voice, word, end))
        voice.frame = end
        voice.steps += 1

    def _note(self, voice: _Voice, word: str, end: int) -> Note:
        if word in self._instruments:
            return Note(voice.frame, end, self._instruments[word], (_MIDDLE_C,))
        found = _NOTE.fullmatch(word)
        if not found:
            raise ValueError(f"{word} is no note, chord or instrument")
        written = self._chords.get(found["name"]) or (_pitch(found["name"]),)
        pitches = tuple(pitch + int(found["shift"] or 0) for pitch in written)
        if found["slide"]:
            return Note(voice.frame, end, voice.sounding().instrument, pitches, slides=True)
        instrument = self._instrument(found["instrument"]) if found["instrument"] else voice.instrument
        if not instrument:
            raise ValueError(f"an instrument must be chosen before {word}")
        return Note(voice.frame, end, instrument, pitches)

    def _instrument(self, name: str) -> Instrument:
        if name not in self._instruments:
            raise ValueError(f"there is no instrument {name}")
        return self._instruments[name]


def read_scores(sources: list[Path] = SOURCES) -> dict[str, Score]:
    """Read each effect and tune, under the name by which the game plays it."""
    reader = _Reader()
    for source in sources:
        place = source.name
        try:
            for number, line in enumerate(source.read_text("utf-8").splitlines(), 1):
                place = f"{source.name}, line {number}"
                words = line.partition(";")[0].split()
                if words:
                    reader.read_line(words[0], words[1:])
            reader.check_voices_agree()
        except ValueError as error:
            raise NotationError(f"{place}: {error}") from None
    return reader.scores
