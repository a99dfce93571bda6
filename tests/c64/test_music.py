import numpy as np
import pytest

from retro_crib.c64 import music
from retro_crib.c64.sound import RATE

EACH_TUNE = pytest.mark.parametrize("name", music.tunes())


@EACH_TUNE
def test_three_voices_end_together_and_never_clip(name):
    voices = music.tunes()[name]
    assert len({round(notes[-1].start + notes[-1].length, 6) for notes in voices.values()}) == 1
    assert (len(voices), 0.5 < abs(music.played(voices, RATE)).max() < 1) == (3, True)


@EACH_TUNE
def test_each_note_sounds_at_its_pitch_and_its_time(name):
    for voice, notes in music.tunes()[name].items():
        samples = music.played({voice: notes}, RATE)
        for start, length, pitch in notes:
            heard = samples[int(start * RATE) : int((start + length) * RATE)]
            assert abs(np.fft.rfft(heard, 2 * RATE)).argmax() / 2 == pytest.approx(pitch, rel=0.02)
            assert abs(heard[-1]) < 0.01


def test_a_is_440():
    assert music.tunes()["loss"]["lead"][-1].pitch == 440
