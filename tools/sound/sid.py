"""Compiles a score to frames. A frame is a value for each of the SID's 25 registers, which are written in order."""

import math
from collections.abc import Sequence
from typing import TypeVar

from tools.sound.score import VOICES, Instrument, Note, Score, hertz

PAL_CLOCK = 985248  # Cycles in a second.
NTSC_CLOCK = 1022727

# Each voice has seven registers. The pitch, the pulse width and the envelope take two each.
VOICE_REGISTERS = 7
PITCH = 0
PULSE_WIDTH = 2
CONTROL = 4
ENVELOPE = 5
CUTOFF = 22
ROUTING = 23
VOLUME = 24
REGISTERS = 25

GATE = 0x01
WAVES = {"triangle": 0x10, "saw": 0x20, "pulse": 0x40, "noise": 0x80}

# The routing and the volume never change, because a 6581 clicks when they do.
BASS_THROUGH_FILTER = 0x94  # The high four bits are the resonance.
LOW_PASS_AT_FULL_VOLUME = 0x1F
SILENCE = bytes(ROUTING) + bytes((BASS_THROUGH_FILTER, LOW_PASS_AT_FULL_VOLUME))

# A change of the envelope's rate can stall it for 33 ms. Two frames with the gate shut and every rate at 0 let
# that pass, so that the next attack is on time. SID musicians call this a hard restart.
RESTART_FRAMES = 2

Entry = TypeVar("Entry")


def _entry(table: Sequence[Entry], age: int) -> Entry:
    return table[min(age, len(table) - 1)]


def _pitch(phrase: list[Note], frame: int) -> float:
    """The pitch of a phrase, which is a struck note and those that slide on from it."""
    begun = [note for note in phrase if note.start <= frame]
    note = begun[-1]
    instrument = note.instrument
    bend = _entry(instrument.bends, frame - phrase[0].start)
    if bend.is_fixed:
        return bend.semitones
    age = frame - note.start
    pitch: float = note.pitches[age % len(note.pitches)]
    if note.slides and age < instrument.slide:
        still_to_go = 1 - (age + 1) / instrument.slide
        pitch += (begun[-2].pitches[0] - pitch) * still_to_go
    vibrato = instrument.vibrato
    if vibrato and age > vibrato.delay:
        turn = (age - vibrato.delay) % vibrato.period / vibrato.period
        pitch += vibrato.cents / 100 * math.sin(math.tau * turn)
    return pitch + bend.semitones


def _pitch_registers(pitch: float) -> bytes:
    value = round(hertz(pitch) * 2**24 / PAL_CLOCK)
    if value > 0xFFFF:
        raise ValueError(f"{hertz(pitch):.0f} Hz is too high for the SID")
    return value.to_bytes(2, "little")


def _pulse_registers(instrument: Instrument, age: int) -> bytes:
    sweep = instrument.pulse
    if not sweep:
        return (0x800).to_bytes(2, "little")
    from_last = abs(age % (2 * sweep.frames) - sweep.frames) / sweep.frames
    percent = sweep.last + (sweep.first - sweep.last) * from_last
    return round(percent / 100 * 0x1000).to_bytes(2, "little")


def _voice_registers(phrase: list[Note], frame: int, next_attack: int) -> bytes:
    instrument = phrase[0].instrument
    age = frame - phrase[0].start
    control = WAVES[_entry(instrument.waves, age)]
    attack, decay, sustain, release = instrument.envelope
    envelope = (attack << 4 | decay, sustain << 4 | release)
    if frame >= next_attack - RESTART_FRAMES:
        envelope = (0, 0)
    elif frame < phrase[-1].end and (instrument.gate is None or age < instrument.gate):
        control |= GATE
    return _pitch_registers(_pitch(phrase, frame)) + _pulse_registers(instrument, age) + bytes((control, *envelope))


def _phrases(notes: list[Note]) -> list[list[Note]]:
    phrases: list[list[Note]] = []
    for note in notes:
        if note.slides:
            phrases[-1].append(note)
        else:
            phrases.append([note])
    return phrases


def compile_score(score: Score) -> list[bytes]:
    """Give the frames, with pitches for a PAL machine. The last two leave every voice ready for an attack."""
    frames = [bytearray(SILENCE) for _ in range(score.frames)]
    for voice, notes in score.voices.items():
        first = VOICES.index(voice) * VOICE_REGISTERS
        phrases = _phrases(notes)
        attacks = [phrase[0].start for phrase in phrases] + [score.frames]
        for phrase, start, next_attack in zip(phrases, attacks, attacks[1:], strict=False):
            if next_attack - start <= RESTART_FRAMES:
                raise ValueError(f"the {voice}'s note at frame {start} is too short to sound")
            cutoffs = phrase[0].instrument.cutoffs or (0xFF,)
            for frame in range(start, next_attack):
                frames[frame][first : first + VOICE_REGISTERS] = _voice_registers(phrase, frame, next_attack)
                if voice == "bass":
                    frames[frame][CUTOFF] = _entry(cutoffs, frame - start)
    return [bytes(frame) for frame in frames]
