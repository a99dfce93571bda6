"""The shipped clips, measured against the text that they were made from."""

import io
import wave

import numpy as np
import pytest

from retro_crib.c64.sound import clip
from retro_crib.link.draw_commands import SOUNDS
from tools.sound.clips import FINGERPRINTS, FOLDER, RECORDING, clip_path, fingerprint
from tools.sound.notation import read_scores
from tools.sound.score import FRAMES_A_SECOND, hertz
from tools.sound.sid import RESTART_FRAMES, compile_score

SCORES = read_scores()
TUNES = [name for name in SCORES if name.startswith("tune/")]
SAMPLES_A_FRAME = RECORDING.rate // FRAMES_A_SECOND


def samples_of(name):
    with wave.open(io.BytesIO(clip(name))) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RECORDING.rate)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


def test_the_clips_are_up_to_date():
    fingerprints = [fingerprint(name, compile_score(score)) for name, score in SCORES.items()]
    assert fingerprints == FINGERPRINTS.read_text().splitlines(), "Run python -m tools.sound.render"


def test_the_source_the_clips_and_the_link_have_the_same_sounds():
    assert set(FOLDER.rglob("*.wav")) == {clip_path(name) for name in SCORES}
    assert set(SCORES) == {name for name in SOUNDS if name and not name.startswith(("female/", "male/"))}


def test_the_title_lasts_a_minute_and_the_rest_are_short():
    seconds = {name: score.frames / FRAMES_A_SECOND for name, score in SCORES.items()}
    assert seconds.pop("tune/title") >= 60
    assert max(seconds.values()) < 7
    assert max(seconds[name] for name in ("deal", "place", "peg", "die", "count", "error")) < 0.4


@pytest.mark.parametrize("name", SCORES)
def test_a_clip_is_as_long_as_its_score_and_neither_clips_nor_clicks(name):
    samples = samples_of(name)
    assert len(samples) == pytest.approx(SCORES[name].frames * SAMPLES_A_FRAME, rel=0.001)
    assert 0.05 < abs(samples).max() < 0.9
    assert abs(samples.mean()) < 0.001
    assert abs(samples[0]) < 0.002
    assert abs(samples[-SAMPLES_A_FRAME:]).max() < 0.015
    assert samples[-1] == 0


@pytest.mark.parametrize("name", TUNES)
def test_the_tunes_are_about_equally_loud(name):
    assert -22 < 20 * np.log10(samples_of(name).std()) < -15


@pytest.mark.parametrize("name", [name for name in TUNES if SCORES[name].voices["lead"]])
def test_each_long_note_of_a_melody_is_heard_at_its_pitch_and_its_time(name):
    samples = samples_of(name)
    long_notes = [note for note in SCORES[name].voices["lead"] if note.end - note.start >= 12]
    assert long_notes
    for note in long_notes:
        start = note.start + (note.instrument.slide if note.slides else 2)
        end = min(note.end - RESTART_FRAMES, start + 10)
        heard = samples[start * SAMPLES_A_FRAME : end * SAMPLES_A_FRAME]
        spectrum = abs(np.fft.rfft(heard * np.hanning(len(heard)), RECORDING.rate))  # A bin for each hertz.
        [pitch] = note.pitches
        lowest = round(hertz(pitch - 2))
        loudest = lowest + spectrum[lowest : round(hertz(pitch + 2))].argmax()
        assert hertz(pitch - 0.3) < loudest < hertz(pitch + 0.3), note
