"""Make the clips in which the computer calls its counts, and check that two speech models understand each.

pip install -e ".[voices]"
python -m tools.assets.voices
"""

import re
import sys
import wave
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from retro_crib.rules.calls import number

Samples = NDArray[np.float32]

FOLDER = Path(__file__).parents[2] / "retro_crib" / "c64" / "voices"
SPEAKERS = {"male": "john", "female": "ljspeech"}
LISTENERS = ("openai/whisper-tiny", "openai/whisper-base")
RATE = 16000  # what the listeners take, so that they hear the very samples that are shipped
QUIET = 0.02  # of the peak
MARGIN = RATE // 30
# A voice slurs some words when they stand alone. The first way of saying each that is understood is kept.
ENDINGS = (".", "!", "", ",")
PACES = (1.0, 1.15, 1.3, 0.9, 1.45)


def load_voice(speaker: str) -> PiperVoice:
    model = f"en/en_US/{speaker}/medium/en_US-{speaker}-medium.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", name) for name in (model, f"{model}.json")))


def speak(voice: PiperVoice, text: str, pace: float) -> Samples:
    config = SynthesisConfig(length_scale=pace, noise_scale=0, noise_w_scale=0)  # without noise it repeats exactly
    sound = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, config)])
    sound = np.fft.irfft(np.fft.rfft(sound), len(sound) * RATE // voice.config.sample_rate)
    sound /= abs(sound).max()
    loud = np.flatnonzero(abs(sound) > QUIET)
    return (0.9 * sound[max(loud[0] - MARGIN, 0) : loud[-1] + MARGIN]).astype(np.float32)


def save(path: Path, sound: Samples) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound * 32767).astype("<i2").tobytes())


class Listener:
    def __init__(self, model: str) -> None:
        self.processor = WhisperProcessor.from_pretrained(model)
        self.model = WhisperForConditionalGeneration.from_pretrained(model)

    def hear(self, sound: Samples) -> str:
        features = self.processor(np.pad(sound, RATE // 4), sampling_rate=RATE, return_tensors="pt").input_features
        tokens = self.model.generate(features, language="en", task="transcribe", max_new_tokens=12)
        return str(self.processor.batch_decode(tokens, skip_special_tokens=True)[0]).strip()


def letters(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


def make_clip(voice: PiperVoice, listeners: list[Listener], path: Path, words: str) -> bool:
    """Write one clip, and tell whether it was understood."""
    for pace in PACES:
        for ending in ENDINGS:
            sound = speak(voice, words.capitalize() + ending, pace)
            if len(sound) / RATE > 0.6 + 0.05 * len(words):  # it mumbles on after the word, which a listener forgives
                continue
            if all(letters(listener.hear(sound)) in (letters(words), path.stem) for listener in listeners):
                save(path, sound)
                print(f"{path.parent.name}/{path.name}: {words + ending!r} at pace {pace}")
                return True
    sound = speak(voice, words.capitalize() + ENDINGS[0], PACES[0])
    save(path, sound)
    print(f"{path.parent.name}/{path.name}: NOT UNDERSTOOD, heard as {[ear.hear(sound) for ear in listeners]}")
    return False


def main() -> int:
    logging.set_verbosity_error()
    listeners, understood = [Listener(model) for model in LISTENERS], []
    for name, speaker in SPEAKERS.items():
        voice = load_voice(speaker)
        clips = {str(count): number(count) for count in range(1, 32)}
        clips["go"] = "that's a go" if name == "female" else "go"  # she cannot say it bare
        understood += [make_clip(voice, listeners, FOLDER / name / f"{clip}.wav", clips[clip]) for clip in clips]
    print(f"{sum(understood)} of {len(understood)} clips were understood by {' and '.join(LISTENERS)}.")
    return 0 if all(understood) else 1


if __name__ == "__main__":
    sys.exit(main())
