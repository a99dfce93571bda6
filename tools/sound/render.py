"""Record each effect and tune from an emulated SID. It needs the extra `sid`: python -m tools.sound.render"""

import math
import wave

import numpy as np
from numpy.typing import NDArray
from pyresidfp._pyresidfp import SID, ChipModel, SamplingMethod

from tools.sound.clips import FINGERPRINTS, RECORDING, clip_path, fingerprint
from tools.sound.notation import read_scores
from tools.sound.score import FRAMES_A_SECOND
from tools.sound.sid import PAL_CLOCK, REGISTERS, SILENCE, compile_score

CYCLES_BETWEEN_WRITES = 16  # The C64's player takes 11 to 16.
SETTLING_FRAMES = 100  # The chip thumps when its volume is first turned up.
FULL_SCALE = 32767


def _play(chip: SID, frames: list[bytes]) -> list[int]:
    samples = []
    for frame in frames:
        for register, value in enumerate(frame):
            chip.write(register, value)
            samples += chip.clock(CYCLES_BETWEEN_WRITES)
        samples += chip.clock(round(PAL_CLOCK / FRAMES_A_SECOND) - REGISTERS * CYCLES_BETWEEN_WRITES)
    return samples


def _without_offset(samples: list[int], at_rest: int) -> list[float]:
    """A high-pass filter, like an amplifier's. The emulation's own leaves a small steady offset."""
    rate_of_following = math.tau * RECORDING.lowest_hertz / RECORDING.rate
    offset = float(at_rest)
    filtered = []
    for sample in samples:
        offset += (sample - offset) * rate_of_following
        filtered.append(sample - offset)
    return filtered


def _without_aliases(samples: list[float]) -> NDArray[np.float64]:
    """A low-pass filter. The emulation's resampler lets aliases into the top tenth of the band."""
    taps = np.arange(-48, 49)
    kernel = np.sinc(2 * taps * RECORDING.highest_hertz / RECORDING.rate) * np.blackman(len(taps))
    return np.convolve(samples, kernel / kernel.sum(), "same")


def record(frames: list[bytes], model: str = RECORDING.chip) -> NDArray[np.float64]:
    """Give the samples, of which full scale is 1."""
    chip = SID(getattr(ChipModel, model), SamplingMethod.RESAMPLE, PAL_CLOCK, RECORDING.rate)
    at_rest = _play(chip, [SILENCE] * SETTLING_FRAMES)[-1]
    centred = _without_offset(_play(chip, frames), at_rest)
    samples = _without_aliases(centred) * RECORDING.gain / FULL_SCALE
    # A faint tail is left at the last frame, and to cut it short would click.
    fade = np.linspace(1, 0, round(RECORDING.fade_seconds * RECORDING.rate))
    samples[-len(fade) :] *= fade
    return samples


def _save(name: str, samples: NDArray[np.float64]) -> None:
    if abs(samples).max() >= 1:
        raise ValueError(f"{name} is too loud, and would clip")
    path = clip_path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RECORDING.rate, 0, "NONE", ""))
        file.writeframes(np.round(samples * FULL_SCALE).astype("<i2").tobytes())


def main() -> None:
    """Leave alone the clips that are up to date, since each copy of one stays in git's history."""
    known = FINGERPRINTS.read_text().splitlines() if FINGERPRINTS.exists() else []
    lines = []
    for name, score in read_scores().items():
        frames = compile_score(score)
        if not clip_path(name).exists() or fingerprint(name, frames) not in known:
            _save(name, record(frames))
            print(f"Recorded {name}: {len(frames) / FRAMES_A_SECOND:.2f} s")
        lines.append(fingerprint(name, frames) + "\n")
    FINGERPRINTS.write_text("".join(lines))


if __name__ == "__main__":
    main()
