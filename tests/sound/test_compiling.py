"""From the notation to the SID's registers."""

import math

import pytest

from tools.sound import sid
from tools.sound.notation import NotationError, read_scores


@pytest.fixture
def compiled(tmp_path):
    """Compiles the lines that follow `instrument plain`, and gives the frames of the last sound."""

    def compiled(*lines):
        source = tmp_path / "trial.txt"
        source.write_text("\n".join(("instrument plain", *lines)))
        *_, score = read_scores([source]).values()
        return sid.compile_score(score)

    return compiled


def effect(steps, speed="4"):
    return "effect trial", f"speed {speed}", f"lead @plain {steps}"


def words(frames, register):
    return [int.from_bytes(frame[register : register + 2], "little") for frame in frames]


def semitones_above_a(frames):
    hertz = [word * sid.PAL_CLOCK / 2**24 for word in words(frames, sid.PITCH)]
    return [round(12 * math.log2(each / 440), 1) for each in hertz]


def gates(frames):
    return "".join(str(frame[sid.CONTROL] & sid.GATE) for frame in frames)


def test_a_is_440_hertz_and_sharps_and_flats_are_a_semitone_away(compiled):
    frames = compiled(*effect("A4 A#4 Ab4 C5 A4-12"))
    assert words(frames, sid.PITCH)[0] == 7493
    assert semitones_above_a(frames)[::4] == [0, 1, -1, 3, -12]


def test_a_rest_lets_a_note_ring_and_an_attack_follows_a_hard_restart(compiled):
    frames = compiled("envelope 1 2 3 4", *effect("A4 - . A4"))
    assert gates(frames) == "1111111100001100"
    assert words(frames, sid.ENVELOPE) == [0x3412] * 10 + [0, 0, 0x3412, 0x3412, 0, 0]


def test_two_speeds_swing(compiled):
    assert gates(compiled(*effect("A4 A4 A4", speed="5 3"))) == "1110010011100"


def test_an_instrument_can_shut_the_gate_early(compiled):
    assert gates(compiled("gate 2", *effect("A4 -"))) == "11000000"


def test_a_slide_has_no_new_attack(compiled):
    frames = compiled("slide 4", *effect("A4 /B4 -"))
    assert semitones_above_a(frames)[3:9] == [0, 0.5, 1, 1.5, 2, 2]
    assert gates(frames) == "111111111100"


def test_vibrato_begins_after_its_delay(compiled):
    frames = compiled("vibrato 50 4 3", *effect("A4 -"))
    assert semitones_above_a(frames) == [0, 0, 0, 0, 0.5, 0, -0.5, 0]


def test_a_riff_takes_a_chord_which_changes_note_each_frame(compiled):
    frames = compiled("chord Am A4 C5 E5", "riff jump * *+12", *effect("jump(Am)"))
    assert semitones_above_a(frames) == [0, 3, 7, 0, 12, 15, 19, 12]


def test_the_pulse_width_goes_there_and_back(compiled):
    frames = compiled("pulse 25 75 2", *effect("A4 -"))
    assert words(frames, sid.PULSE_WIDTH)[:5] == [0x400, 0x800, 0xC00, 0x800, 0x400]


def test_a_drum_has_a_wave_and_a_pitch_for_each_frame(compiled):
    frames = compiled("instrument drum", "wave noise pulse", "pitch A6 +1 0", *effect("A4:drum A4"))
    assert [frame[sid.CONTROL] for frame in frames[:5]] == [0x81, 0x41, 0x40, 0x40, 0x11]
    assert semitones_above_a(frames)[:4] == [24, 1, 0, 0]


def test_the_bass_moves_the_filter(compiled):
    frames = compiled("cutoff 90 40", "tune trial", "speed 4", "lead .", "inner .", "bass A2:plain")
    assert [frame[sid.CUTOFF] for frame in frames] == [90, 40, 40, 40]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (effect("H4"), "trial.txt, line 4: H4 is no note"),
        (effect(". -"), "no note to hold"),
        (effect("/A4"), "to slide from"),
        (effect("@oboe"), "no instrument oboe"),
        (effect("jump(A4)"), "no riff jump"),
        (effect("A4") + effect("A4"), "trial already"),
        (("envelope 0 0 16 0",), "from 0 to 15"),
        (("wave sine",), "cannot have wave sine"),
        (("effect trial", "lead plain"), "a speed must come"),
        (("effect trial", "speed 4", "lead A4"), "instrument must be chosen"),
        (("effect trial", "speed 4", "bass plain"), "cannot begin with bass"),
        (("tune trial", "speed 4", "lead . | . .", "inner . . | .", "bass . | . ."), "bars of the same lengths"),
    ],
)
def test_a_mistake_in_the_text_is_named(compiled, lines, message):
    with pytest.raises(NotationError, match=message):
        compiled(*lines)


@pytest.mark.parametrize(("lines", "message"), [(effect("C7+12"), "too high"), (effect("A4", "2"), "too short")])
def test_a_note_that_the_sid_cannot_play_is_refused(compiled, lines, message):
    with pytest.raises(ValueError, match=message):
        compiled(*lines)
